//! The flags by which `play` and `solve` take a game's daily run or its boss rush.

use crate::campaign::{LevelSource, Manifest, Remix};
use crate::game::date;
use crate::level::Error;
use crate::platform::time;

#[derive(clap::Args)]
pub struct RemixOptions {
    /// The game's daily run, of a day such as 2026-12-25 or of `today`. It has its own ship and seed
    #[arg(long, value_name = "DAY", value_parser = day, conflicts_with_all = ["boss_rush", "ship", "seed", "stage"])]
    daily: Option<String>,
    /// Only the game's bosses, one after another
    #[arg(long, conflicts_with = "stage")]
    boss_rush: bool,
}

fn day(text: &str) -> Result<String, &'static str> {
    let time = if text == "today" {
        Some(time::since_1970() as u64)
    } else {
        date::time_of_stamp(&format!("{text}-000000"))
    };
    time.map(date::day).ok_or("expected a day such as 2026-12-25, or `today`")
}

impl RemixOptions {
    /// `None` unless one was asked for.
    pub fn load(&self, source: &LevelSource) -> Result<Option<Remix>, Error> {
        if self.daily.is_none() && !self.boss_rush {
            return Ok(None);
        } else if !source.is_whole_game() {
            return Err(Error::plain("`--daily` and `--boss-rush` are for a whole game, such as `dive`"));
        }
        let manifest = Manifest::load(source.folder.clone()).result?;
        match &self.daily {
            Some(day) => Remix::daily(&manifest, day).map(Some),
            None => Remix::boss_rush(&manifest, &source.ship_of(&manifest)?).map(Some),
        }
    }
}
