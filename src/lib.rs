//! Seaglow.
#![allow(dead_code, unused_imports)]

mod audio;
mod level;
mod math;
mod platform;
mod sim;

pub use level::{Error, Level};
