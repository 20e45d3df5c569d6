//! The game's screens, one to a file.

mod attract;
mod breakdown;
mod daily;
mod difficulty;
mod difficulty_tabs;
mod ending;
mod error;
mod extras;
mod high_scores;
mod letter_grid;
mod level_picture;
mod levels;
pub mod listing;
mod medals;
mod music_room;
mod name_entry;
pub mod open;
mod options;
mod play;
mod practice;
mod practice_setup;
mod ranks;
mod rebinding;
mod replays;
mod results;
#[cfg(test)]
pub mod samples;
mod ships;
mod title;

pub use error::ErrorScreen;
pub use play::Play;
pub use title::Title;
