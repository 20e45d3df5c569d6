//! What the binary, the benchmarks and the fuzzers need. None of it is stable.

pub use crate::app::{Progress, Scores, Settings, saved_again};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::cli::main;
pub use crate::level::section_name;
pub use crate::math::{Fixed, Point, Tick};
pub use crate::pilot::Pilot;
pub use crate::platform::threads::start_pool;
pub use crate::replay::{MarkKind, Notes, Recorder, Seeker, Track};
pub use crate::sim::bullets::Birth;
pub use crate::sim::components::{Contact, Expiry, Position, Traits, Velocity};
pub use crate::sim::systems::collision::{Contacts, Target};
pub use crate::sim::{Grid, Instance, Sprite};
pub use crate::stress::probe::Probe;
#[cfg(target_arch = "wasm32")]
pub use crate::web::main;

/// The run that the preview makes of a level.
pub fn ghost(level: &crate::Level) -> crate::Game {
    crate::Game::with_setup(level, crate::sim::Setup { is_ghost: true, ..Default::default() })
}

/// The run of a level that follows `ended` in a dive.
pub fn game_after(ended: &crate::Game, level: &crate::Level) -> crate::Game {
    let setup = crate::sim::Setup { carried: Some(*ended.stock()), ..ended.setup().clone() };
    crate::Game::with_setup(level, setup)
}
