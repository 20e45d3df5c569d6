//! The first run's tutorial on the controls, which the pause menu also shows.

use macroquad::math::{Rect, Vec2, vec2};

use super::prompts;
use crate::hud::Layout;
use crate::render::ui::{Block, Style, around, column, row, text, theme};
use crate::shell::Frame;
use crate::shell::controls::{Action, Device, ShipIntent};
use crate::sim::Game;
use crate::words::say;

/// Each has the id of a message, as has each of the lessons.
const STEPS: [(&[Action], &str); 5] = [
    (&[Action::Up, Action::Left, Action::Down, Action::Right], "move"),
    (&[Action::Fire], "step-fire"),
    (&[Action::Focus], "step-focus"),
    (&[Action::Bomb], "step-bomb"),
    (&[Action::Flare], "step-flare"),
];
/// Without sidebars there is no room for the card, so one thing is taught at a time: a step, in words for a finger, or else
/// only those words. The Flare has a prompt of its own.
const LESSONS: [(Option<usize>, &str); 5] = [
    (Some(0), "lesson-move"),
    (Some(1), "lesson-fire"),
    (Some(2), "lesson-focus"),
    (None, "lesson-hitbox"),
    (Some(3), "lesson-bomb"),
];
/// A lesson stays for at least the first, and goes once it has been tried, or after the second.
const LESSON_TICKS: [u32; 2] = [240, 480];
const CARD_WIDTH: f32 = 350.0;
/// It stays for at least the first, and goes once the ship has moved, fired and focused, or after the second.
const TICKS_SHOWN: [u32; 2] = [300, 720];
const FADE_TICKS: u32 = 40;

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
    pub fn watch(&mut self, intent: ShipIntent, game: &Game, layout: Layout) -> bool {
        let seen = [intent.direction != Vec2::ZERO, intent.fire, intent.focus, intent.bomb, intent.flare];
        self.is_done = std::array::from_fn(|step| self.is_done[step] || seen[step]);
        if layout.sidebars().is_none() {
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
        match (layout.sidebars(), LESSONS[self.lesson]) {
            (Some([left, _]), _) => self.draw_card(frame, game, layout.field, left),
            (None, (Some(step), _)) if frame.device != Device::Touch => {
                prompts::draw_line(frame, &keys_for(frame, STEPS[step].0), STEPS[step].1, game, layout.words)
            }
            (None, (_, id)) => prompts::draw_line(frame, &[], id, game, layout.words),
        }
    }

    /// It starts over the field, and moves to the foot of the `sidebar`.
    fn draw_card(&self, frame: &Frame, game: &Game, field: Rect, sidebar: Rect) {
        let (ui, moved) = (frame.ui, 1.0 - (self.aside as f32 / -6.0).exp());
        let has_mouse = matches!(frame.device, Device::Keyboard | Device::Mouse);
        let mouse = if has_mouse { say!("lesson-mouse") } else { String::new() };
        let notes = [
            text(mouse, Style::SMALL.dim().centred()),
            text(say!("lesson-hitbox"), Style::SMALL.color(theme::reward()).centred()),
        ];
        let card = column(6.0, [controls(frame, game, Style::BODY, self.is_done)].into_iter().chain(notes));
        let mut card = card.padded(16.0, 12.0).over(|ui, place| ui.faded(0.7 + moved, || ui.panel(place)));
        let size = vec2(CARD_WIDTH, card.height(ui, CARD_WIDTH));
        let beside = vec2((field.x - 16.0).max(ui.window().x + size.x), sidebar.bottom() - 16.0) - size / 2.0;
        let place = around((field.center() + vec2(0.0, 80.0)).lerp(beside, moved), size);
        ui.faded(1.0 - self.faded as f32 / FADE_TICKS as f32, || card.draw(ui, place));
    }
}

/// A row for each step, with the keys that are bound now. A game with no Glow leaves out the last.
pub fn controls<'a>(frame: &Frame, game: &Game, style: Style, is_done: [bool; STEPS.len()]) -> Block<'a> {
    let steps =
        STEPS.into_iter().zip(is_done).take(STEPS.len() - usize::from(!game.level().rules().glow.is_on()));
    let rows = steps.map(|((actions, id), is_done)| {
        let color = if is_done { theme::accent() } else { theme::text() };
        row(8.0, [text(say!(id), style.color(color)).flex(), frame.ui.keys(&keys_for(frame, actions), color)])
    });
    column(3.0, rows)
}

fn keys_for(frame: &Frame, actions: &[Action]) -> Vec<String> {
    match (actions, frame.device) {
        ([_, _, ..], Device::Pad) => vec![say!("control-stick")],
        ([any, _, ..], Device::Touch | Device::Mouse) => vec![frame.label(*any)],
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
