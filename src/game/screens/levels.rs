//! The player's own levels, and the built-in examples.

use std::path::{Path, PathBuf};

use super::difficulty_tabs::DifficultyTabs;
use super::level_picture::LevelPicture;
use super::open;
use crate::game::profile::Profile;
use crate::level;
use crate::platform::storage;
use crate::render::ui::{Style, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, page};

const WIDTH: f32 = 800.0;

struct Entry {
    name: String,
    /// What [`open::file`] takes. A level is loaded anew when chosen, so that edits show and errors can be read.
    path: PathBuf,
    is_built_in: bool,
}

pub struct Levels {
    menu: Menu,
    entries: Vec<Entry>,
    picture: LevelPicture,
}

impl Levels {
    pub fn new(profile: &Profile) -> Self {
        // So that the folder that the screen names is there to be opened. Without it the list is only shorter.
        let _ = storage::make_folder(&profile.levels_folder);
        Self {
            menu: Menu::default(),
            entries: entries(&profile.levels_folder),
            picture: LevelPicture::default(),
        }
    }
}

fn entries(folder: &Path) -> Vec<Entry> {
    let folders = std::iter::once(folder.to_owned()).chain(storage::folders_in(folder));
    let files = folders.flat_map(|folder| storage::files_in(&folder));
    let own = files.filter(|path| open::is_playable(path)).map(|path| {
        let name = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
        Entry { name, path, is_built_in: false }
    });
    let examples = level::built_in_names().into_iter().filter_map(|path| {
        let name = path.strip_prefix("examples/")?.replace(['_', '-'], " ");
        Some(Entry { name, path: path.into(), is_built_in: true })
    });
    own.chain(examples).collect()
}

impl Screen<Profile> for Levels {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate_showing(shell, self.entries.len());
        DifficultyTabs::navigate(shell, profile, nav);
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
        let (ui, chosen, folder) = (&frame.ui, self.menu.chosen, profile.levels_folder.display());
        let mut room =
            page::draw_page(frame, "Levels", &[DifficultyTabs::HINT, (&[frame.menu_labels()[0]], "Play")]);
        let note = match storage::HAS_OPEN_FOLDERS {
            _ if !ui.shows_hints => "Tap the chosen level to play it.".into(),
            true => format!("Drop a level or a game's zip file on the window, or put it in\n{folder}"),
            false => "The title screen has links to open your own level, or to write one.".into(),
        };
        page::draw_footnote(frame, &mut room, &note);
        DifficultyTabs::draw(frame, &mut room, profile);
        let (area, picture) = page::list_and_field(ui, page::draw_panel(frame, room, WIDTH));
        self.picture.draw(frame, picture);
        self.menu.draw(frame, area, 38.5, self.entries.len(), |number, row| {
            let Entry { name, is_built_in, .. } = &self.entries[number];
            ui.text_within(name, in_row(row, 18.0), row.w - 140.0, row_style(Style::BODY, number == chosen));
            let (source, color) =
                if *is_built_in { ("EXAMPLE", theme::FAINT) } else { ("YOURS", theme::GOLD) };
            ui.text(source, in_row(row, -18.0), Style::LABEL.color(color).right());
        });
    }
}
