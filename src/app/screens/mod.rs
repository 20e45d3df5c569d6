//! The screens around the game, one to a file.

mod attract;
mod difficulty;
mod ending;
mod high_scores;
mod levels;
mod name_entry;
mod options;
mod practice;
mod problem;
mod rebinding;
mod replays;
mod results;
mod stress;
mod title;

pub use ending::Ending;
pub use options::Options;
pub use problem::Problem;
pub use results::Results;
pub use title::Title;

use self::difficulty::Depths;
use self::high_scores::HighScores;
use self::levels::Levels;
use self::name_entry::NameEntry;
use self::practice::Practice;
use self::rebinding::Rebinding;
use self::replays::Replays;
use self::stress::Stress;
