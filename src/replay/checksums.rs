//! What a recording keeps of the game's state, to tell later whether the same run is being played.

use crate::math::Tick;
use crate::sim::{Game, Status};

/// Up to this many bullets, the whole state is hashed in every tick. It is part of the format.
const CHEAP_TO_HASH: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    pub hash: u64,
    /// These two let a list show a run's result without playing it.
    pub score: u64,
    pub is_cleared: bool,
}

impl Checkpoint {
    pub fn of(game: &Game) -> Self {
        Self { hash: game.hash(), score: game.score(), is_cleared: game.status() == Status::Cleared }
    }
}

/// One byte for every tick, which places a difference within the second that a checkpoint places it in.
pub fn check_byte(game: &Game) -> u8 {
    let bullets = game.bullet_count();
    if bullets <= CHEAP_TO_HASH {
        return game.hash() as u8;
    }
    let ship = game.view().ship().position;
    let words = [bullets as u32, game.score() as u32, ship.x.0.cast_unsigned(), ship.y.0.cast_unsigned()];
    crc32fast::hash(words.map(u32::to_le_bytes).as_flattened()) as u8
}

/// Those of one stage.
#[derive(Clone, Debug, Default)]
pub struct Checksums {
    /// The first is for tick 1.
    pub bytes: Vec<u8>,
    /// In the order of their ticks.
    pub checkpoints: Vec<(Tick, Checkpoint)>,
}

impl Checksums {
    /// Whether `game`, after the tick that it has just run, is not as it was recorded.
    pub fn differ_from(&self, game: &Game) -> bool {
        let byte = (game.tick() as usize).checked_sub(1).and_then(|index| self.bytes.get(index));
        let checkpoint = self.checkpoints.binary_search_by_key(&game.tick(), |&(tick, _)| tick);
        byte.is_some_and(|&byte| byte != check_byte(game))
            || checkpoint.is_ok_and(|index| self.checkpoints[index].1 != Checkpoint::of(game))
    }
}
