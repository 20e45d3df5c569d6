//! The player's own levels, and the built-in examples.

use std::path::{Path, PathBuf};

use macroquad::math::Rect;

use crate::app::controls::Nav;
use crate::app::menu::{self, Menu, Tabs, in_row, lit};
use crate::app::{App, Flow, Screen, open};
use crate::level;
use crate::platform::storage;
use crate::render::ui::{Style, theme};

const WIDTH: f32 = 800.0;

struct Entry {
    name: String,
    /// What [`level::Level::load`] takes. A level is loaded only when chosen, so that edits show and errors can be read.
    path: PathBuf,
    is_built_in: bool,
}

pub struct Levels {
    menu: Menu,
    entries: Vec<Entry>,
}

impl Levels {
    pub fn new(app: &App) -> Self {
        // So that the folder that the screen names is there to be opened. Without it the list is only shorter.
        let _ = storage::make_folder(&app.saves.levels_folder);
        Self { menu: Menu::default(), entries: entries(&app.saves.levels_folder) }
    }
}

fn entries(folder: &Path) -> Vec<Entry> {
    let folders = std::iter::once(folder.to_owned()).chain(storage::folders_in(folder));
    let files = folders.flat_map(|folder| storage::files_in(&folder));
    let own = files.filter(|path| open::is_level(path)).map(|path| {
        let name = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
        Entry { name, path, is_built_in: false }
    });
    let examples = level::built_in_names().into_iter().filter_map(|path| {
        let name = path.strip_prefix("examples/")?.replace(['_', '-'], " ");
        Some(Entry { name, path: path.into(), is_built_in: true })
    });
    own.chain(examples).collect()
}

impl Screen for Levels {
    fn update(&mut self, app: &mut App) -> Flow {
        let nav = self.menu.navigate(app, self.entries.len());
        Tabs::navigate(app, nav);
        match (nav, self.entries.get(self.menu.chosen)) {
            (Some(Nav::Back), _) => Flow::Back,
            (Some(Nav::Confirm), Some(entry)) => Flow::Open(open::level(app, &entry.path)),
            _ => Flow::Stay,
        }
    }

    fn resume(&mut self, app: &mut App) {
        self.entries = entries(&app.saves.levels_folder);
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen, folder) = (&app.ui, self.menu.chosen, app.saves.levels_folder.display());
        menu::draw_page(app, "Levels", &[Tabs::HINT, (&[app.controls.menu_labels()[0]], "Play")]);
        let other_way = match storage::HAS_OPEN_FOLDERS {
            true => format!("put it in\n{folder}"),
            false => "write one in the playground.".into(),
        };
        menu::draw_footnote(app, &format!("Drop a .toml or BulletML file on the window, or {other_way}"));
        Tabs::draw(app);
        let area = menu::draw_sheet(app, WIDTH, 158.0, 614.0);
        self.menu.draw(app, area, 38.5, self.entries.len(), |number, row| {
            let Entry { name, is_built_in, .. } = &self.entries[number];
            ui.text_within(name, in_row(row, 18.0), 620.0, lit(Style::BODY, number == chosen));
            let (source, color) =
                if *is_built_in { ("EXAMPLE", theme::FAINT) } else { ("YOURS", theme::GOLD) };
            ui.text(source, in_row(row, -18.0), Style::LABEL.color(color).right());
        });
    }
}
