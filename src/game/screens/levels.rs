//! The player's own levels, and the built-in examples.

use std::path::{Path, PathBuf};

use macroquad::math::vec2;

use super::difficulty_tabs::DifficultyTabs;
use super::level_picture::LevelPicture;
use super::open;
use crate::game::profile::Profile;
use crate::level;
use crate::platform::storage;
use crate::render::ui::{Style, label, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Screen, Shell, Transition};
use crate::words::say;

struct LevelFile {
    name: String,
    /// What [`open::file`] takes. A level is loaded anew when chosen, so that edits show and errors can be read.
    path: PathBuf,
    is_built_in: bool,
}

pub struct Levels {
    menu: Menu,
    tabs: DifficultyTabs,
    entries: Vec<LevelFile>,
    picture: LevelPicture,
}

impl Levels {
    pub fn new(profile: &Profile) -> Self {
        // So that the folder that the screen names is there to be opened. Without it the list is only shorter.
        let _ = storage::make_folder(&profile.levels_folder);
        Self {
            menu: Menu::default(),
            tabs: DifficultyTabs::default(),
            entries: entries(&profile.levels_folder),
            picture: LevelPicture::default(),
        }
    }
}

fn entries(folder: &Path) -> Vec<LevelFile> {
    let folders = std::iter::once(folder.to_owned()).chain(storage::folders_in(folder));
    let files = folders.flat_map(|folder| storage::files_in(&folder));
    let own = files.filter(|path| open::is_playable(path)).map(|path| {
        let name = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
        LevelFile { name, path, is_built_in: false }
    });
    let examples = level::built_in_names().into_iter().filter_map(|path| {
        let name = path.strip_prefix("examples/")?.replace(['_', '-'], " ");
        Some(LevelFile { name, path: path.into(), is_built_in: true })
    });
    own.chain(examples).collect()
}

impl Screen<Profile> for Levels {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate_showing(shell, self.entries.len());
        self.tabs.navigate(shell, profile, nav);
        let chosen = self.entries.get(self.menu.chosen);
        chosen.inspect(|entry| self.picture.update(&entry.path, profile.difficulty(), shell.elapsed));
        match (nav, chosen) {
            (Some(Nav::Back), _) => Transition::Back,
            (Some(Nav::Confirm), Some(entry)) => open::file(&entry.path, shell, profile),
            _ => Transition::Stay,
        }
    }

    fn resume(&mut self, _: &mut Shell, profile: &mut Profile) {
        self.entries = entries(&profile.levels_folder);
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let note = match storage::HAS_OPEN_FOLDERS {
            _ if !frame.ui.shows_hints => String::new(),
            true => say!("levels-folder", folder = profile.levels_folder.display().to_string()),
            false => say!("levels-links"),
        };
        let row = |row: usize| {
            let LevelFile { name, is_built_in, .. } = &self.entries[row];
            let (source, color) =
                if *is_built_in { ("example", theme::faint()) } else { ("yours", theme::reward()) };
            Entry { value: label(&say!(source), Style::LABEL.color(color)), ..Entry::new(name, Style::BODY) }
        };
        let page =
            self.tabs.page(frame, say!("levels"), 800.0, profile).confirm("play").tap("tap-level").note(note);
        page.picture(vec2(3.0, 4.0), |place| self.picture.draw(frame, place))
            .list(&mut self.menu, List::new(self.entries.len(), row));
    }
}
