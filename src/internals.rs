//! What the binary, the benchmarks and the fuzzers need. None of it is stable.

pub use crate::cli::main;
pub use crate::math::{Fixed, Point, Tick};
pub use crate::platform::threads::start_pool;
pub use crate::sim::bullets::Birth;
pub use crate::sim::components::{Contact, Expiry, Position, Traits, Velocity};
pub use crate::sim::systems::collision::{Contacts, Target};
pub use crate::sim::{Grid, Instance, Sprite};
pub use crate::stress::probe::Probe;
