//! Why a level or a replay could not be opened, or could not go on.

use crate::app::controls::Nav;
use crate::app::{App, Flow, Screen, menu};
use crate::platform::host::say;
use crate::render::ui::inset;

pub struct Problem {
    heading: &'static str,
    report: String,
}

impl Problem {
    /// The report also goes to standard error, where none of it is cut.
    pub fn new(heading: &'static str, report: impl ToString) -> Self {
        let report = report.to_string();
        say(&report);
        Self { heading, report }
    }
}

impl Screen for Problem {
    fn update(&mut self, app: &mut App) -> Flow {
        // Not by the player's bindings, which they may still be pressing from the game.
        match menu::sounded(app, app.controls.fixed_nav()) {
            Some(Nav::Back) => Flow::Back,
            _ => Flow::Stay,
        }
    }

    fn close(&mut self, app: &mut App) {
        app.has_failed = true;
    }

    fn draw(&mut self, app: &App) {
        menu::draw_page(app, self.heading, &[]);
        app.ui.report(&self.report, inset(menu::draw_sheet(app, 1000.0, 124.0, 650.0), 14.0));
    }
}
