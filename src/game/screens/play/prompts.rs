//! One line over the field that says what to do now: the lesson on Glow and Flare, and the offer to rewind.

use macroquad::math::{Rect, vec2};

use crate::game::profile::Progress;
use crate::game::run::Run;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, around, rows, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::shell::menu::in_row;
use crate::sim::{EventKind, Game};

/// The lesson on filling the lantern ends once that holds this share.
const LEARNT_SHARE: f32 = 0.3;
/// A lesson lies over the field, so it stays only for long enough to be read.
const LESSON_TICKS: Tick = 6 * TICKS_PER_SECOND;

/// The ticks for which each lesson has been due.
#[derive(Default)]
pub struct Prompts {
    filling: Tick,
    flaring: Tick,
}

fn is_filling(game: &Game) -> bool {
    let glow = game.stock().glow;
    glow > 0 && (glow as f32) < LEARNT_SHARE * game.level().rules().glow.full as f32
}

fn is_flare_ready(game: &Game) -> bool {
    game.stock().is_flare_ready(game.level().rules())
}

impl Prompts {
    /// Call it after each tick. Each phase that is announced brings the lesson on flaring back.
    pub fn observe(&mut self, game: &Game) {
        if game.events().iter().any(|event| event.kind == EventKind::PhaseAnnounced) {
            self.flaring = 0;
        }
        if !game.view().is_talking() {
            self.filling += Tick::from(is_filling(game));
            self.flaring += Tick::from(is_flare_ready(game));
        }
    }

    pub fn draw(&self, frame: &Frame, progress: &Progress, run: &Run, room: Rect) {
        let is_learning = !progress.knows_flare() && !run.game.view().is_talking();
        let prompts = [
            (
                run.was_just_hit() && !run.plan.practice_setup().retries_on_hit,
                Some(Action::Rewind),
                "Go back five seconds",
            ),
            (
                is_learning && is_flare_ready(&run.game) && self.flaring < LESSON_TICKS,
                Some(Action::Flare),
                "Flare, when the bullets are thickest",
            ),
            (
                is_learning && is_filling(&run.game) && self.filling < LESSON_TICKS,
                None,
                "Fly close to bullets to fill the ring with Glow",
            ),
        ];
        if let Some((_, action, words)) = prompts.into_iter().find(|&(is_due, ..)| is_due) {
            draw_line(frame, action.map(|action| frame.label(action)).as_slice(), words, room);
        }
    }
}

/// Near the top of `room`, and wrapped to its width.
pub fn draw_line(frame: &Frame, keys: &[&str], words: &str, room: Rect) {
    let (ui, style) = (frame.ui, Style::BODY.color(theme::GOLD));
    let indent = if keys.is_empty() { 0.0 } else { ui.keycaps_width(keys) + 10.0 };
    let lines = ui.lines(words, Rect { w: room.w - 28.0 - indent, h: 99.0, ..room }, style);
    let width = lines.iter().map(|line| ui.width(line, style)).fold(0.0, f32::max);
    let size = vec2(indent + width, lines.len() as f32 * style.line_height());
    let text = around(vec2(room.center().x, room.y + 56.0 + size.y / 2.0), size);
    ui.rounded(around(text.center(), size + vec2(28.0, 10.0)), 18.0, theme::with_opacity(theme::DEEP, 0.55));
    ui.keycaps(keys, in_row(text, 0.0), theme::TEXT);
    for (line, row) in lines.iter().zip(rows(Rect { h: style.line_height(), ..text })) {
        ui.text(line, in_row(row, indent + width / 2.0), style.centred());
    }
}
