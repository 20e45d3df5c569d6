//! Runs what a level says of units, bosses, and when each comes.

pub mod bosses;
pub mod currents;
mod dialogue;
pub mod fired_units;
pub mod harmless;
pub mod hosted;
mod lead_in;
pub mod mounts;
mod path;
mod remains;
mod routine;
mod setting;
mod spawning;
pub mod standalone;
mod timeline;
mod triggers;
pub mod units;
pub mod water;

pub use path::PathLeg;
pub use remains::Remains;
pub use routine::UnitScript;
pub use setting::Setting;
pub use spawning::{spawn_due, time_all, time_spawns};
pub use timeline::{TimedSpawn, Timeline};
