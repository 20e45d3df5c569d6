//! The first run's tutorial on the controls, which the pause menu also shows.

use macroquad::math::{Rect, Vec2, vec2};

use super::prompts;
use crate::hud::Layout;
use crate::render::ui::{Style, Ui, around, inset, theme};
use crate::shell::Frame;
use crate::shell::controls::{Action, Device, ShipIntent};
use crate::shell::menu::in_row;
use crate::sim::Game;

const STEPS: [(&[Action], &str); 5] = [
    (&[Action::Up, Action::Left, Action::Down, Action::Right], "Move"),
    (&[Action::Fire], "Hold to fire"),
    (&[Action::Focus], "Hold to move slowly"),
    (&[Action::Bomb], "Bomb: keeps you safe"),
    (&[Action::Flare], "Flare: spends Glow"),
];
const HITBOX_NOTE: &str = "Only the bright dot at the ship's heart can be hit. Slow down to see it.";
/// A compact page has no room for the card, and teaches one thing at a time: a step, in words for a finger, or else
/// only those words. The Flare has a prompt of its own.
const LESSONS: [(Option<usize>, &str); 5] = [
    (Some(0), "Drag anywhere to move"),
    (Some(1), "The ship fires while you touch"),
    (Some(2), "Hold a second finger down to move slowly"),
    (None, HITBOX_NOTE),
    (Some(3), "A bomb keeps you safe for a while"),
];
/// A lesson stays for at least the first, and goes once it has been tried, or after the second.
const LESSON_TICKS: [u32; 2] = [240, 480];
const ROW_HEIGHT: f32 = 34.0;
/// It stays for at least the first, and goes once the ship has moved, fired and focused, or after the second.
const TICKS_SHOWN: [u32; 2] = [300, 720];
const FADE_TICKS: u32 = 40;

/// A game with no Glow leaves out the last.
pub fn step_count(game: &Game) -> usize {
    STEPS.len() - usize::from(!game.level().rules().glow.is_on())
}

#[derive(Default)]
pub struct Tutorial {
    is_done: [bool; STEPS.len()],
    age: u32,
    /// Ticks since it began to fade.
    faded: u32,
    /// Ticks since it began to leave the field, where it would hide the first bullets.
    aside: u32,
    /// An index into [`LESSONS`], and the ticks since that one began.
    lesson: usize,
    lesson_age: u32,
}

impl Tutorial {
    /// Returns whether it is over.
    pub fn watch(&mut self, intent: ShipIntent, game: &Game, ui: &Ui) -> bool {
        let seen = [intent.direction != Vec2::ZERO, intent.fire, intent.focus, intent.bomb, intent.flare];
        self.is_done = std::array::from_fn(|step| self.is_done[step] || seen[step]);
        if ui.is_compact() {
            return self.advance_lesson();
        }
        self.age += 1;
        self.aside += u32::from(self.aside > 0 || game.bullet_count() > 0 || game.view().boss().is_some());
        let is_learnt = self.is_done[..3] == [true; 3];
        self.faded += u32::from(self.age > TICKS_SHOWN[usize::from(!is_learnt)]);
        self.faded >= FADE_TICKS
    }

    fn advance_lesson(&mut self) -> bool {
        let is_tried = LESSONS[self.lesson].0.is_some_and(|step| self.is_done[step]);
        self.lesson_age += 1;
        if self.lesson_age >= LESSON_TICKS[usize::from(!is_tried)] {
            (self.lesson, self.lesson_age) = (self.lesson + 1, 0);
        }
        self.lesson == LESSONS.len()
    }

    pub fn draw(&self, frame: &Frame, game: &Game, layout: Layout) {
        // In a low field the usual place would be that of the stage's title.
        let room = layout.words.offset(vec2(0.0, if layout.field.h < 420.0 { -46.0 } else { 0.0 }));
        match (frame.ui.is_compact(), LESSONS[self.lesson]) {
            (false, _) => self.draw_card(frame, game, layout.field),
            (true, (Some(step), _)) if frame.device != Device::Touch => {
                prompts::draw_line(frame, &keys_for(frame, STEPS[step].0), STEPS[step].1, room)
            }
            (true, (_, words)) => prompts::draw_line(frame, &[], words, room),
        }
    }

    fn draw_card(&self, frame: &Frame, game: &Game, field: Rect) {
        let rows = ROW_HEIGHT * step_count(game) as f32;
        let (size, moved) = (vec2(340.0, rows + 76.0), 1.0 - (self.aside as f32 / -6.0).exp());
        let beside = vec2((field.x - 16.0).max(size.x) - size.x / 2.0, 696.0 - size.y / 2.0);
        let card = around((field.center() + vec2(0.0, 80.0)).lerp(beside, moved), size);
        frame.ui.faded(1.0 - self.faded as f32 / FADE_TICKS as f32, || {
            let inside = inset(card, 16.0);
            frame.ui.faded(0.7 + moved, || frame.ui.panel(card));
            draw_controls(frame, game, Rect { h: ROW_HEIGHT, ..inside }, Style::BODY, self.is_done);
            let below = inside.offset(vec2(0.0, rows + 4.0));
            frame.ui.paragraph(HITBOX_NOTE, below, Style::SMALL.color(theme::GOLD).centred());
        });
    }
}

/// One row for each step, from `first` down, with the keys that are bound now.
pub fn draw_controls(frame: &Frame, game: &Game, first: Rect, style: Style, is_done: [bool; STEPS.len()]) {
    for (number, (actions, words)) in STEPS.into_iter().enumerate().take(step_count(game)) {
        let row = first.offset(vec2(0.0, first.h * number as f32));
        let color = if is_done[number] { theme::ACCENT } else { theme::TEXT };
        let keys = keys_for(frame, actions);
        let width = frame.ui.keycaps_width(&keys);
        frame.ui.keycaps(&keys, in_row(row, row.w - width), color);
        frame.ui.text_within(words, in_row(row, 0.0), row.w - width - 8.0, style.color(color));
    }
}

fn keys_for(frame: &Frame, actions: &[Action]) -> Vec<&'static str> {
    match actions {
        [_, _, ..] if frame.device == Device::Pad => vec!["Left stick"],
        [any, _, ..] if frame.device == Device::Touch => vec![frame.label(*any)],
        _ => actions.iter().map(|&action| frame.label(action)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lesson_stays_four_seconds_if_it_is_tried_at_once_and_eight_if_never() {
        for (is_done, seconds) in [(true, [4, 4, 4, 8, 4]), (false, [8; 5])] {
            let (mut tutorial, mut ticks) =
                (Tutorial { is_done: [is_done; 5], ..Tutorial::default() }, [0; 5]);
            while {
                ticks[tutorial.lesson] += 1;
                !tutorial.advance_lesson()
            } {}
            assert_eq!(ticks, seconds.map(|seconds| 60 * seconds));
        }
    }
}
