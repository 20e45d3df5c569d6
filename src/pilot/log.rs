//! How each wave and phase of a run went.

use crate::math::Tick;
use crate::sim::{EventKind, Game, PhaseEnd};

/// One wave or phase, or what comes before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    /// An index into the level's sections.
    pub section: Option<usize>,
    /// The tick before its first. A phase is counted from when the boss opens fire.
    pub start: Tick,
    pub ticks: Tick,
    /// The ship's power at the start.
    pub power: u32,
    pub hits: u32,
    pub most_bullets: usize,
    /// How a phase ended.
    pub end: Option<PhaseEnd>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub stretches: Vec<Stretch>,
}

impl Log {
    /// It is called after every tick.
    pub fn note(&mut self, game: &Game) {
        let (start, power) = (game.tick() - 1, game.stock().power);
        if self.stretches.last().is_none_or(|last| last.section != game.section()) {
            self.stretches.push(Stretch { section: game.section(), start, power, ..Stretch::default() });
        }
        let stretch = self.stretches.last_mut().expect("there is one by now");
        if stretch.end.is_none() {
            stretch.ticks += 1;
        }
        stretch.most_bullets = stretch.most_bullets.max(game.bullet_count());
        for event in game.events() {
            match event.kind {
                EventKind::PhaseBegan => *stretch = Stretch { start, power, ticks: 1, ..*stretch },
                EventKind::PhaseEnded { how, .. } => stretch.end = Some(how),
                EventKind::ShipHit => stretch.hits += 1,
                _ => {}
            }
        }
    }
}
