//! The playground's files, as the source of a preview.

use std::path::Path;

use serde::Deserialize;

use crate::level::{BUILT_IN, Bundle, Error, Folder, Level, Rules};
use crate::platform::page;
use crate::studio::{Export, Source};

#[derive(Default, Deserialize)]
struct Edit {
    /// Its ending tells TOML from BulletML.
    main_file: String,
    /// Whether it is another level, and not a change to the last one.
    is_another: bool,
}

pub struct Editor {
    /// The level lies among the examples, so that it can use their parts.
    examples: Bundle,
    edit: Edit,
    /// What the page is showing under the text.
    report: Option<String>,
}

impl Editor {
    /// Gives the page the examples and their parts.
    pub fn open() -> Self {
        let examples = examples();
        examples.iter().for_each(|(path, bytes)| _ = page::send("addExample", path, bytes));
        Self { examples, edit: Edit::default(), report: None }
    }
}

fn examples() -> Bundle {
    let top = BUILT_IN.get_dir("examples").expect("the examples are built in");
    let files = std::iter::once(top).chain(top.dirs()).flat_map(|folder| folder.files());
    let name = |path: &Path| path.strip_prefix(top.path()).unwrap_or(path).to_string_lossy().into_owned();
    files.map(|file| (name(file.path()), file.contents().to_vec())).collect()
}

impl Source for Editor {
    fn name(&self) -> String {
        self.edit.main_file.clone()
    }

    fn poll(&mut self, _: f64) -> Option<Result<Level, Error>> {
        (self.edit, self.report) = (page::ask("takeEdit")?, None);
        let files = self.examples.clone().into_iter().chain(page::level_files()).collect();
        let outcome = Level::from_folder(Folder::Memory(files), &self.edit.main_file, Rules::default());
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
