//! Seaglow.
#![allow(dead_code, unused_imports)]

mod app;
mod audio;
mod cli;
#[doc(hidden)]
pub mod internals;
mod level;
mod math;
mod pilot;
mod platform;
mod render;
mod replay;
mod sim;
mod stress;

pub use level::format::Sound;
pub use level::{Error, Level};
pub use replay::{Replay, Verdict};
pub use sim::{Difficulty, Event, EventKind, Game, Input, Item, PhaseEnd, Snapshot, Status};
