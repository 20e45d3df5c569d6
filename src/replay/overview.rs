//! What a timeline shows of a run.

use crate::level::Error;
use crate::math::Tick;
use crate::sim::{EventKind, Game, Touch};

/// A ghost that sits in a stream of bullets gets one mark in this many ticks.
const TOUCH_GAP: Tick = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: Tick,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    /// The ship was hit, or a ghost was touched.
    Hit(Touch),
    Bomb,
    /// A wave or a phase began: an index into the level's sections.
    Section(usize),
    Cleared,
}

/// It covers the run from its start to [`Overview::ticks`].
#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// In the order of their ticks.
    pub marks: Vec<Mark>,
    /// Live after each tick, from tick 1.
    pub bullets: Vec<u32>,
    /// The tick in which the level stopped, and why.
    pub failure: Option<(Tick, Error)>,
    /// The first tick that is not as a replay recorded it.
    pub first_bad_tick: Option<Tick>,
}

impl Overview {
    pub fn ticks(&self) -> Tick {
        self.bullets.len() as Tick
    }

    /// Adds the tick that `game` has just run, which is the next one. `section` is the one it was in before.
    pub(super) fn observe(&mut self, game: &Game, section: Option<usize>) {
        let tick = game.tick();
        let touch = game.stats().last_touch;
        self.bullets.push(game.bullet_count() as u32);
        let began = game.section().filter(|&now| Some(now) != section).map(MarkKind::Section);
        let ghost_touch = touch.filter(|touch| {
            let mut recent = self.marks.iter().rev().take_while(|mark| mark.tick + TOUCH_GAP > tick);
            game.setup().is_ghost
                && touch.tick == tick
                && !recent.any(|mark| matches!(mark.kind, MarkKind::Hit(_)))
        });
        let reported = game.events().iter().filter_map(|event| match event.kind {
            EventKind::ShipHit => touch.map(MarkKind::Hit),
            EventKind::Bomb => Some(MarkKind::Bomb),
            EventKind::LevelCleared => Some(MarkKind::Cleared),
            _ => None,
        });
        let kinds = began.into_iter().chain(ghost_touch.map(MarkKind::Hit)).chain(reported);
        self.marks.extend(kinds.map(|kind| Mark { tick, kind }));
    }

    /// Forgets all after `tick`.
    pub(super) fn cut(&mut self, tick: Tick) {
        self.bullets.truncate(tick as usize);
        self.marks.truncate(self.marks.partition_point(|mark| mark.tick <= tick));
        self.failure.take_if(|(failed, _)| *failed > tick);
    }
}
