//! How a run begins.

use super::loading::{Rules, ShipKind};
use crate::level::{Error, Level};
use crate::replay::MOST_IN_STOCK;
use crate::sim::{Difficulty, Game, Setup, Stock};

/// How a run begins. Whatever is not chosen is as in Seaglow, on normal, with the seed 0.
///
/// ```
/// use seaglow::{Difficulty, Game, Level, Rules, Start};
///
/// let rules = Rules::parse("player.spare_lives = 9")?;
/// let start = Start::new().difficulty(Difficulty::Hard).phase("Drizzle").power(100).rules(&rules);
/// let game = Game::start(&Level::load("twilight")?, &start)?;
/// assert_eq!((game.stock().lives, game.stock().power), (9, 100));
/// # Ok::<(), seaglow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Start {
    difficulty: Difficulty,
    seed: u64,
    phase: Option<String>,
    ship: Option<ShipKind>,
    rules: Option<Rules>,
    stock: Option<Stock>,
    power: Option<u32>,
}

impl Start {
    /// With nothing chosen.
    pub fn new() -> Self {
        Self::default()
    }

    /// The difficulty sets `rank`, and which value each `diff(...)` in the level takes.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// The seed of all chance in the level.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Begins at one of the level's [waves or boss phases](Level::phases).
    pub fn phase(self, name: &str) -> Self {
        Self { phase: Some(name.into()), ..self }
    }

    /// The ship to fly.
    pub fn ship(self, ship: &ShipKind) -> Self {
        Self { ship: Some(ship.clone()), ..self }
    }

    /// The rules to play under.
    pub fn rules(self, rules: &Rules) -> Self {
        Self { rules: Some(rules.clone()), ..self }
    }

    /// Begins with what [another game](Game::stock) has left, as a next stage does. Its fields may be changed first.
    pub fn stock(self, stock: Stock) -> Self {
        Self { stock: Some(stock), ..self }
    }

    /// Begins with this much power, or with the most that the rules allow.
    pub fn power(self, power: u32) -> Self {
        Self { power: Some(power), ..self }
    }

    /// The level under its rules, and the rest of it.
    pub(super) fn apply_to(&self, level: &Level) -> Result<(Level, Setup), Error> {
        let ship = self.ship.as_ref().map_or(&level.rules().ship, |ship| &ship.0);
        let rules =
            self.rules.as_ref().map_or(level.rules(), |rules| &rules.0).clone().with_ship(ship.clone());
        let carried = (self.stock.is_some() || self.power.is_some()).then(|| {
            let stock = self.stock.unwrap_or_else(|| Stock::new(&rules));
            let power = self.power.unwrap_or(stock.power).min(rules.player.max_power);
            Stock {
                power,
                lives: stock.lives.min(MOST_IN_STOCK),
                bombs: stock.bombs.min(MOST_IN_STOCK),
                glow: stock.glow.min(rules.glow.full),
                chain: stock.chain.min(rules.glow.most_multiplier.saturating_sub(1)),
                ..stock
            }
        });
        let section = self.phase.as_ref().map(|name| level.find_section(name)).transpose()?;
        let setup =
            Setup { difficulty: self.difficulty, seed: self.seed, section, carried, ..Setup::default() };
        Ok((level.under(rules)?, setup))
    }
}

impl Game {
    /// Begins a run. It fails if the level has no such phase, or no room for the ship's sprites.
    pub fn start(level: &Level, start: &Start) -> Result<Self, Error> {
        start.apply_to(level).map(|(level, setup)| Self::with_setup(&level, setup))
    }
}
