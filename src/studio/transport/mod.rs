//! Playing a run forwards and back: the play head, and the bar that moves it.

mod bar;
mod command;
mod stages;
mod state;
#[cfg(test)]
mod tests;
mod timeline;

pub use bar::TransportBar;
pub use command::Command;
pub use stages::Stages;
pub use state::{SEEK_SECONDS, Transport, TransportEvent, clock_time, within};
