//! The `bullets` scene, which keeps `levels/stress.toml` at its count by firing what it is short of.

use super::crowd::Director;
use super::input::SceneInput;
use crate::render::ui::Hint;
use crate::sim::Game;

/// In each tick the scene fires at least one in the first of these of its count, and at most one in the second.
/// The pattern's mean life lies between them.
const TURNOVER_TICKS: [f64; 2] = [395.0, 200.0];
/// At first it takes this long to reach its count. Sooner, and it would overshoot before the first bullets retire,
/// which would leave a tenth of the rows vacant for good.
const RISE_TICKS: u32 = 295;

#[derive(Default)]
pub struct Silk {
    /// The last tick could not fire this part of a bullet.
    credit: f64,
    /// So many bullets had retired before the last tick.
    retired: usize,
}

impl Director for Silk {
    const LEVEL: &str = "stress.toml";
    const HINTS: &[Hint<'static>] = SceneInput::SHIP_HINTS;
    const FILL_TICKS: u32 = 480;
    const RESTARTS: bool = false;
    const COUNTS_CONTACTS: bool = true;

    /// Sets the level's `rank`, which it reads as thousands of bullets a tick.
    fn direct(&mut self, game: &mut Game, count: usize) {
        let retired = game.view().fired() as usize - game.bullet_count();
        let retired_last_tick = retired - std::mem::replace(&mut self.retired, retired);
        let missing = (count + retired_last_tick).saturating_sub(game.bullet_count());
        let [least, most] = TURNOVER_TICKS.map(|ticks| count as f64 / ticks);
        let most = if game.tick() < RISE_TICKS { count as f64 / f64::from(RISE_TICKS) } else { most };
        self.credit += (missing as f64).clamp(least, most);
        game.setup_mut().rank = Some(self.credit.floor() / 1000.0);
        self.credit = self.credit.fract();
    }
}
