//! What a tick costs, and which emitters cost most.

use crate::platform::time;
use crate::sim::Game;

/// Emitters that are named.
pub const NAMED: usize = 3;

/// Times the ticks that are played.
#[derive(Default)]
pub struct TickTimer {
    began: Option<f64>,
    /// A running mean, so that the figure can be read.
    seconds: Option<f64>,
}

impl TickTimer {
    pub fn begin(&mut self) {
        self.began = Some(time::now());
    }

    /// A tick that was reached by stepping, and not by playing, has not begun here and is not counted.
    pub fn end(&mut self) {
        if let Some(last) = self.began.take().map(|began| time::now() - began) {
            self.seconds = Some(self.seconds.map_or(last, |mean| mean + (last - mean) / 16.0));
        }
    }

    /// Empty until a tick has been played.
    pub fn text(&self) -> String {
        self.seconds.map(|seconds| format!("{:.2} ms a tick", seconds * 1e3)).unwrap_or_default()
    }
}

/// Each name with its estimated share of what the live bullets cost, in percent.
pub fn costliest(game: &Game) -> impl Iterator<Item = (&str, u32)> {
    let shares = game.view().cost_shares().into_iter().take(NAMED);
    shares
        .map(|(origin, share)| (&*game.level().program().origin(origin).name, (share * 100.0).round() as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::{Difficulty, Input};

    #[test]
    fn lasers_cost_more_than_twice_as_many_straight_ones() {
        let text = "spawn = [{ emitter = 'plain' }, { emitter = 'rain' }]
            emitter.plain = { count = 60000 }
            emitter.rain = { count = 30000, trail = 4 }";
        let mut game = Game::new(&Level::parse("level.toml", text).unwrap(), Difficulty::Normal, 0);
        game.step(Input::default()).unwrap();
        let [("rain", rain), ("plain", plain)] = costliest(&game).collect::<Vec<_>>()[..] else { panic!() };
        assert!(rain > 75 && rain + plain == 100, "{rain} and {plain}");
    }
}
