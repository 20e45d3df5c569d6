//! The rules of the game, one file to a system. Each is a plain function whose parameters say what it reads and
//! writes, and [`Game::step`](super::Game::step) gives their order.
//!
//! The bulk systems take one block of columns, and [`steering_pass`] and [`bullet_pass`] run them. They are always inlined, so that
//! they are compiled for each instruction set that their caller is.

pub mod animation;
pub mod bullet_pass;
pub mod clearing;
pub mod collision;
pub mod combat;
mod courses;
mod currents;
pub mod defeat;
mod distance;
mod edges;
mod forces;
pub mod glow;
mod jumps;
pub mod lasers;
pub mod layers;
pub mod motion;
mod offscreen;
pub mod outcome;
pub mod packing;
pub mod pickups;
pub mod reaction_pass;
mod scaling;
pub mod scoring;
pub mod shields;
pub mod ship;
pub mod shots;
mod steering;
pub mod steering_pass;
mod warnings;
