//! The playground's files, as the source of a preview.

use serde::Deserialize;

use crate::level::{Error, Folder, Level, Rules};
use crate::platform::page;
use crate::studio::{Export, Source};

#[derive(Default, Deserialize)]
struct Edit {
    /// Its ending tells TOML from BulletML.
    main_file: String,
    /// Whether it is another level, and not a change to the last one.
    is_another: bool,
}

#[derive(Default)]
pub struct Editor {
    edit: Edit,
    /// What the page is showing under the text.
    report: Option<String>,
}

impl Source for Editor {
    fn name(&self) -> String {
        self.edit.main_file.clone()
    }

    fn poll(&mut self, _: f64) -> Option<Result<Level, Error>> {
        (self.edit, self.report) = (page::ask("takeEdit")?, None);
        let folder = Folder::Memory(page::level_files());
        let outcome = Level::from_folder(folder, &self.edit.main_file, Rules::default());
        page::tell(
            "noteWantedFiles",
            &serde_json::json!([outcome.wanted, outcome.result.is_ok()]).to_string(),
        );
        Some(outcome.result)
    }

    fn is_another(&self) -> bool {
        self.edit.is_another
    }

    fn show(&mut self, report: &str) -> bool {
        if self.report.as_deref() != Some(report) {
            page::tell("showProblems", self.report.insert(report.to_owned()));
        }
        true
    }

    fn wants_panels(&self) -> bool {
        page::ask("isInspecting") == Some(true)
    }

    fn export(&mut self, make: &mut dyn FnMut(Export) -> Result<Vec<u8>, Error>) {
        match page::ask("takeExport").map(make) {
            Some(Ok(bytes)) => _ = page::send("saveExport", "", &bytes),
            Some(Err(error)) => page::tell("notify", &error.to_string()),
            None => {}
        }
    }
}
