//! Messages that show over any screen for a while, such as that a file could not be saved.

use std::collections::VecDeque;

use macroquad::math::{Rect, Vec2};

use crate::platform::host::print_error;
use crate::render::ui::{Style, Ui, inset, text, theme};

const SECONDS_SHOWN: f64 = 8.0;
const MOST_WAITING: usize = 5;
const WIDTH: f32 = 340.0;

#[derive(Default)]
pub struct Notices {
    /// Each with the time at which it was first drawn.
    all: VecDeque<(String, Option<f64>)>,
}

impl Notices {
    /// It also goes to standard error, where it outlasts the window.
    pub fn add(&mut self, message: String) {
        print_error(format_args!("warning: {message}"));
        self.show(message);
    }

    /// For one that has been printed already.
    pub fn show(&mut self, message: String) {
        // Each retry on a full disk would add another.
        self.all.truncate(MOST_WAITING);
        self.all.push_back((message, None));
    }

    /// In the top right corner, clear of the field.
    pub fn draw(&mut self, ui: &Ui, now: f64) {
        self.all.retain(|(_, since)| since.is_none_or(|since| now - since < SECONDS_SHOWN));
        let mut room = inset(ui.window(), 12.0);
        room = Rect { x: room.right() - room.w.min(WIDTH), w: room.w.min(WIDTH), ..room };
        for (message, since) in self.all.iter_mut().take(3) {
            let seconds_left = SECONDS_SHOWN - (now - *since.get_or_insert(now));
            let card = text(&*message, Style::SMALL).lines(9).padded(14.0, 14.0).least(WIDTH, 0.0).over(
                |ui, card| {
                    ui.rounded(card, 10.0, theme::mix(theme::deep(), theme::reward(), 0.08));
                    ui.outline(card, 10.0, theme::reward());
                },
            );
            ui.faded(seconds_left as f32 * 2.0, || room.y = card.float(ui, room, Vec2::ZERO).bottom() + 8.0);
        }
    }
}
