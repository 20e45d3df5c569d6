//! Seaglow.
#![allow(dead_code, unused_imports)]

mod app;
mod audio;
mod cli;
#[doc(hidden)]
pub mod internals;
mod level;
mod math;
mod platform;
mod render;
mod sim;

pub use level::{Error, Level};
