//! One file a system. Each is a plain function; [`Game::step`](super::Game::step) gives their order.
//!
//! The bulk systems take one block of columns. They are always inlined, so that they are compiled for each
//! instruction set that their caller is.

pub mod animation;
pub mod births;
pub mod bystanders;
pub mod collision;
pub mod distance;
mod flagged;
pub mod motion;
pub mod offscreen;
pub mod packing;
pub mod steering;

pub(super) mod clearing;
pub(super) mod combat;
pub(super) mod items;
pub(super) mod lasers;
pub(super) mod outcome;
pub(super) mod player;
pub(super) mod shots;
