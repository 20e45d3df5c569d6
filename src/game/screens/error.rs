//! Why a level or a replay could not be opened, or could not go on.

use crate::game::profile::Profile;
use crate::platform::host::print_error;
use crate::render::ui::inset;
use crate::shell::controls::Nav;
use crate::shell::{Frame, Screen, Shell, Transition, menu, page};

pub struct ErrorScreen {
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
        Self::new("This game cannot be played", report)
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
        let (ui, room) = (frame.ui, page::draw_page(frame, self.heading, &[]));
        ui.report(
            &self.report,
            inset(page::draw_panel(frame, room, 1000.0), if ui.is_compact() { 4.0 } else { 14.0 }),
        );
    }
}
