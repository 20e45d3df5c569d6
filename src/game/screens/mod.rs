//! The game's screens, one to a file.

mod attract;
mod difficulty;
mod difficulty_tabs;
mod ending;
mod error;
mod high_scores;
mod levels;
mod name_entry;
pub mod open;
mod options;
mod play;
mod practice;
mod rebinding;
mod replays;
mod results;
mod ships;
mod title;

pub use error::ErrorScreen;
pub use play::Play;
pub use title::Title;
