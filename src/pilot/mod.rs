//! Plays a level, through the same [`Input`](crate::Input) as a person.
//!
//! A `forecast` runs a copy of the game ahead and marks on a `lattice` where the ship may be in each tick.
//! `route` finds a way through that, which the `solver` tries in the real game and the `live` pilot just flies.
//! `person` sees no forecast, and `safespots` does not move at all.

mod bearing;
mod bitmap;
mod clear_water;
mod crowd;
mod flares;
mod forecast;
mod goal;
mod lattice;
mod live;
mod log;
pub mod person;
mod route;
pub mod safespots;
mod scenario;
pub mod solver;
mod special;
mod standing_grid;
#[cfg(test)]
mod tests;
mod threats;

pub use live::Pilot;
pub use log::{Log, SectionLog};
pub use scenario::{Ambition, Scenario};
