//! The sound data that is built into the game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use strum::VariantArray;

use super::effects::EffectDefinition;
use super::song::{Instruments, Song};
use super::{Effect, Track};

/// Parsed on first use. The tests do so too, so a mistake in the data never reaches a player.
pub(super) static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::parse().unwrap_or_else(|mistake| panic!("assets/{mistake}")));

pub(super) struct Library {
    /// In the order of [`Effect::VARIANTS`].
    pub definitions: Vec<EffectDefinition>,
    /// In the order of [`Track::all`].
    pub songs: Vec<Song>,
}

impl Library {
    fn parse() -> Result<Self, String> {
        let definitions = definitions().map_err(|cause| format!("sounds.toml: {cause}"))?;
        let instruments: Instruments = toml::from_str(include_str!("../../assets/instruments.toml"))
            .map_err(|cause| format!("instruments.toml: {cause}"))?;
        let songs = Track::all().map(|track| {
            Song::parse(track.score(), &instruments)
                .map_err(|cause| format!("music/{}.toml: {cause}", track.name()))
        });
        Ok(Self { definitions, songs: songs.collect::<Result<_, _>>()? })
    }
}

fn definitions() -> Result<Vec<EffectDefinition>, String> {
    let mut by_name: BTreeMap<String, EffectDefinition> =
        toml::from_str(include_str!("../../assets/sounds.toml")).map_err(|error| error.to_string())?;
    if let Some(name) =
        by_name.keys().find(|name| Effect::VARIANTS.iter().all(|effect| <&str>::from(effect) != *name))
    {
        return Err(format!("the game has no effect `{name}`"));
    }
    let names = Effect::VARIANTS.iter().map(<&str>::from);
    names.map(|name| by_name.remove(name).ok_or(format!("`{name}` is missing"))).collect()
}
