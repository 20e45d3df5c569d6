//! One line over the field that says what to do now: the lesson on Glow and Flare, and the offer to rewind.

use macroquad::math::{Rect, vec2};

use crate::game::profile::Progress;
use crate::game::run::Run;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, plate, row, split_top, text, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::sim::{EventKind, Game};
use crate::words::say;

/// The lesson on gathering Glow ends once the ship has this share.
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
        // The banner for this gives the same advice.
        if game.events().iter().any(|event| event.kind == EventKind::FlareRefused) {
            self.filling = LESSON_TICKS;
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
                "prompt-rewind",
            ),
            (
                is_learning && is_flare_ready(&run.game) && self.flaring < LESSON_TICKS,
                Some(Action::Flare),
                "prompt-flare",
            ),
            (is_learning && is_filling(&run.game) && self.filling < LESSON_TICKS, None, "prompt-graze"),
        ];
        if let Some((_, action, words)) = prompts.into_iter().find(|&(is_due, ..)| is_due) {
            draw_line(frame, action.map(|action| frame.label(action)).as_slice(), words, &run.game, room);
        }
    }
}

/// Shows some keys and a message near the top of `room`.
pub fn draw_line(frame: &Frame, keys: &[String], id: &str, game: &Game, room: Rect) {
    let keys = (!keys.is_empty()).then(|| frame.ui.keys(keys, theme::text()));
    let line = row(
        10.0,
        keys.into_iter().chain([text(say!(id), Style::BODY.color(theme::reward()).centred()).flex()]),
    );
    // It keeps under a boss's bar, and in a low field over the stage's title.
    let top = if game.view().boss().is_some() {
        72.0
    } else if room.h < 420.0 {
        4.0
    } else {
        52.0
    };
    plate(line, 0.55).float(frame.ui, split_top(room, top).1, vec2(0.5, 0.0));
}
