//! Runs what a level says of units, bosses, and when each comes.

pub mod bosses;
pub mod currents;
pub mod fired_units;
pub mod hosted;
mod lead_in;
pub mod mounts;
mod path;
mod remains;
mod routine;
mod spawning;
pub mod standalone;
mod timeline;
pub mod units;

pub use path::PathLeg;
pub use remains::Remains;
pub use routine::UnitScript;
pub use spawning::{spawn_due, time_all, time_spawns};
pub use timeline::{TimedSpawn, Timeline};
