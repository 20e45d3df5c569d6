//! The sound data that is built into the game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::effects::Recipe;
use super::song::{Instruments, Song};
use super::{Effect, Track};

/// Parsed on first use. The tests do so too, so a mistake in the data never reaches a player.
pub(super) static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::parse().unwrap_or_else(|mistake| panic!("assets/{mistake}")));

pub(super) struct Library {
    /// In the order of [`Effect::ALL`].
    pub recipes: Vec<Recipe>,
    /// In the order of [`Track::ALL`].
    pub songs: Vec<Song>,
}

impl Library {
    fn parse() -> Result<Self, String> {
        let recipes = recipes().map_err(|cause| format!("sounds.toml: {cause}"))?;
        let instruments: Instruments = toml::from_str(include_str!("../../assets/music/instruments.toml"))
            .map_err(|cause| format!("music/instruments.toml: {cause}"))?;
        let songs = Track::ALL.iter().map(|&track| {
            Song::parse(score(track), &instruments)
                .map_err(|cause| format!("music/{}.toml: {cause}", track.name()))
        });
        Ok(Self { recipes, songs: songs.collect::<Result<_, _>>()? })
    }
}

fn recipes() -> Result<Vec<Recipe>, String> {
    let mut by_name: BTreeMap<String, Recipe> =
        toml::from_str(include_str!("../../assets/sounds.toml")).map_err(|error| error.to_string())?;
    if let Some(name) = by_name.keys().find(|name| Effect::ALL.iter().all(|effect| effect.name() != *name)) {
        return Err(format!("the game has no effect `{name}`"));
    }
    let names = Effect::ALL.iter().map(|effect| effect.name());
    names.map(|name| by_name.remove(name).ok_or(format!("`{name}` is missing"))).collect()
}

fn score(track: Track) -> &'static str {
    match track {
        Track::Title => include_str!("../../assets/music/title.toml"),
        Track::Twilight => include_str!("../../assets/music/twilight.toml"),
        Track::TwilightBoss => include_str!("../../assets/music/twilight_boss.toml"),
        Track::Midnight => include_str!("../../assets/music/midnight.toml"),
        Track::MidnightBoss => include_str!("../../assets/music/midnight_boss.toml"),
        Track::Abyss => include_str!("../../assets/music/abyss.toml"),
        Track::AbyssBoss => include_str!("../../assets/music/abyss_boss.toml"),
        Track::Ending => include_str!("../../assets/music/ending.toml"),
    }
}
