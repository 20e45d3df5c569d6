//! How each wave and phase of a run went.

use crate::math::Tick;
use crate::sim::{EventKind, Game, PhaseEnd};

/// One wave or phase, or what comes before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SectionLog {
    /// An index into the level's sections.
    pub section: Option<usize>,
    /// The tick before its first. A phase is counted from when the boss opens fire.
    pub start: Tick,
    pub ticks: Tick,
    /// The ship's power at the start.
    pub power: u32,
    pub hits: u32,
    /// What the score had come to before it, and after it.
    pub scores: [u64; 2],
    pub flares: u32,
    pub most_bullets: usize,
    /// How a phase ended.
    pub end: Option<PhaseEnd>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub sections: Vec<SectionLog>,
}

impl Log {
    /// It is called after every tick.
    pub fn note(&mut self, game: &Game) {
        let (start, power) = (game.tick() - 1, game.stock().power);
        if self.sections.last().is_none_or(|last| last.section != game.section()) {
            let first_score = game.setup().carried.map_or(0, |stock| stock.score);
            let scores = [self.sections.last().map_or(first_score, |last| last.scores[1]); 2];
            self.sections.push(SectionLog {
                section: game.section(),
                start,
                power,
                scores,
                ..SectionLog::default()
            });
        }
        let section = self.sections.last_mut().expect("there is one by now");
        if section.end.is_none() {
            section.ticks += 1;
        }
        section.scores[1] = game.score();
        section.most_bullets = section.most_bullets.max(game.bullet_count());
        for event in game.events() {
            match event.kind {
                EventKind::PhaseBegan => *section = SectionLog { start, power, ticks: 1, ..*section },
                EventKind::PhaseEnded { how, .. } => section.end = Some(how),
                EventKind::ShipHit => section.hits += 1,
                EventKind::Flare => section.flares += 1,
                _ => {}
            }
        }
    }
}
