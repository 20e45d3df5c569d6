//! The rules of the game, one file to a system. Each is a plain function whose parameters say what it reads and
//! writes. `field/tick.rs` and `game/tick.rs` give their order.
//!
//! The bulk systems take one block of columns, and the three passes run them. They are always inlined, so that they
//! are compiled for each instruction set that their caller is.

pub mod animation;
pub mod bullet_pass;
pub mod clearing;
pub mod collision;
pub mod combat;
pub mod defeat;
mod distance;
pub mod editing;
pub mod glow;
pub mod harmless;
pub mod lasers;
pub mod layers;
pub mod motion;
mod offscreen;
pub mod outcome;
pub mod packing;
pub mod pickups;
pub mod reaction_pass;
pub mod scoring;
pub mod script_pass;
pub mod shields;
pub mod ship;
pub mod shots;
pub mod steering;
pub mod strikes;
pub mod unit_ends;
pub mod water;
