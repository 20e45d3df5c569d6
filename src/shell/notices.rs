//! Messages that show over any screen for a while, such as that a file could not be saved.

use std::collections::VecDeque;

use macroquad::math::{Rect, vec2};

use crate::platform::host::print_error;
use crate::render::ui::{Style, Ui, inset, theme};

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
        let mut card = Rect::new(ui.window().right() - WIDTH - 12.0, ui.window().y + 12.0, WIDTH, 220.0);
        for (message, since) in self.all.iter_mut().take(3) {
            let seconds_left = SECONDS_SHOWN - (now - *since.get_or_insert(now));
            let text = inset(card, 14.0);
            let height =
                ui.lines(message, text, Style::SMALL).len() as f32 * Style::SMALL.line_height() + 28.0;
            ui.faded(seconds_left as f32 * 2.0, || {
                ui.rounded(Rect { h: height, ..card }, 10.0, theme::mix(theme::DEEP, theme::GOLD, 0.08));
                ui.outline(Rect { h: height, ..card }, 10.0, theme::GOLD);
                ui.paragraph(message, text, Style::SMALL);
            });
            card = card.offset(vec2(0.0, height + 8.0));
        }
    }
}
