//! How much of a level is to be played.

use crate::level::Level;
use crate::level::program::{Kind, Spawn};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::{Game, Setup, Status, Stock};

/// What the pilot wants besides not being hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Ambition {
    #[default]
    Clear,
    /// It grazes, destroys units from close by, and flares.
    Score,
}

/// It ends with the level, or with the wave or phase that the setup starts from.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub level: Level,
    pub setup: Setup,
    /// It ends after so many ticks at the latest, and all that is asked is to survive.
    pub ticks: Option<Tick>,
    pub ambition: Ambition,
}

impl Scenario {
    /// A level that lasts longer is taken to have no end.
    pub const LONGEST: Tick = 20 * 60 * TICKS_PER_SECOND;

    /// To its end, with no more ambition than to clear it.
    pub fn new(level: Level, setup: Setup) -> Self {
        Self { level, setup, ticks: None, ambition: Ambition::Clear }
    }

    /// The whole of `level`, as the next stage of this run, which has left `stock`.
    pub fn followed_by(&self, stock: Stock, level: &Level) -> Self {
        Self {
            level: level.clone(),
            setup: Setup { carried: Some(stock), ..self.setup.clone() },
            ticks: None,
            ambition: self.ambition,
        }
    }

    pub fn start(&self) -> Game {
        Game::with_setup(&self.level, self.setup.clone())
    }

    /// The same start with a ship that cannot be hit.
    pub fn ghost(&self) -> Game {
        Game::with_setup(&self.level, Setup { is_ghost: true, ..self.setup.clone() })
    }

    /// It is asked after every tick.
    pub fn is_done(&self, game: &Game) -> bool {
        game.status() == Status::Cleared || self.ticks == Some(game.tick()) || game.has_section_ended()
    }

    pub fn is_overdue(&self, game: &Game) -> bool {
        self.ticks.is_none() && game.tick() >= Self::LONGEST
    }

    /// Whether the level's text alone shows that it never ends.
    pub fn is_endless(&self) -> bool {
        let program = self.level.program();
        let fires_for_ever = |spawn: &Spawn| {
            spawn.kind == Kind::Emitter
                && spawn.until.is_none()
                && program.fires_for_ever(&program.emitters[spawn.call.target])
        };
        let has_boss = program.spawns.iter().any(|spawn| spawn.kind == Kind::Boss);
        let has_end = self.ticks.is_some() || self.setup.section.is_some() || has_boss;
        !has_end && (program.is_bare_bulletml || program.spawns.iter().any(fires_for_ever))
    }
}
