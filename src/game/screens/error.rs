//! Why a level or a replay could not be opened, or could not go on.

use crate::game::profile::Profile;
use crate::platform::host::print_error;
use crate::render::ui::picture;
use crate::shell::controls::Nav;
use crate::shell::{Frame, Page, Screen, Shell, Transition, menu};
use crate::words::say;

pub struct ErrorScreen {
    /// The id of a message.
    heading: &'static str,
    report: String,
}

impl ErrorScreen {
    /// The report also goes to standard error, where none of it is cut.
    pub fn new(heading: &'static str, report: impl ToString) -> Self {
        let report = report.to_string();
        print_error(&report);
        Self { heading, report }
    }

    pub fn of_game(report: impl ToString) -> Self {
        Self::new("cannot-play-game", report)
    }
}

impl Screen<Profile> for ErrorScreen {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        // Not by the player's bindings, which they may still be pressing from the game.
        match menu::with_sound(shell, shell.controls.fixed_nav()) {
            Some(Nav::Back) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn close(&mut self, shell: &mut Shell, _: &mut Profile) {
        shell.has_failed = true;
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let report = picture(0.0, frame.ui.page().h, |ui, place| _ = ui.report(&self.report, place));
        Page::new(frame, say!(self.heading), 1000.0).show(report);
    }
}
