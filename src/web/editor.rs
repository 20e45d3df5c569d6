//! The playground's text, as the source of a preview.

use std::path::Path;

use serde::Deserialize;

use crate::level::{self, BUILT_IN, Bundle, Error, Folder, Level, Rules};
use crate::platform::page;
use crate::studio::Source;

const STARTER: &str = include_str!("../../assets/starter.toml");

#[derive(Default, Deserialize)]
struct Edit {
    /// Its ending tells TOML from BulletML.
    file_name: String,
    text: String,
    /// Whether it is another level, and not a change to the last one.
    is_another: bool,
}

pub struct Editor {
    /// The text lies among the examples, so that it can use their parts.
    examples: Bundle,
    edit: Edit,
    /// What the page is showing under the text.
    report: Option<String>,
}

impl Editor {
    /// Gives the page the levels for its menu.
    pub fn open() -> Self {
        let examples = examples();
        page::send("addExample", "starter.toml", STARTER.as_bytes());
        for (path, text) in &examples {
            if level::bulletml::is_bulletml(path) || !path.contains('/') {
                page::send("addExample", path, text);
            }
        }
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
        self.edit.file_name.clone()
    }

    fn poll(&mut self, _: f64) -> Option<Result<Level, Error>> {
        (self.edit, self.report) = (page::ask("takeEdit")?, None);
        let mut files = self.examples.clone();
        files.insert(self.name(), self.edit.text.clone().into());
        Some(Level::from_folder(Folder::Memory(files), &self.edit.file_name, Rules::default()).result)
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
}
