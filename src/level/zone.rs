//! The depths of the ocean, each with its background and its music. They are listed in `assets/zones.toml`.

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

/// One of the zones. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Zone(usize);

/// A zone's entry in the list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneInfo {
    /// The name is also that of the shader in `assets/backgrounds/`.
    pub name: String,
    /// These two name tracks in `assets/music/`.
    pub music: String,
    pub boss_music: String,
}

static ZONES: LazyLock<Vec<ZoneInfo>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        zone: Vec<ZoneInfo>,
    }
    toml::from_str::<File>(include_str!("../../assets/zones.toml"))
        .expect("the embedded zones are valid")
        .zone
});

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| ZONES.iter().map(|zone| &*zone.name).collect());

impl Zone {
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ZONES.len()).map(Self)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().copied()
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|&known| known == name).map(Self)
    }

    pub fn info(self) -> &'static ZoneInfo {
        &ZONES[self.0]
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::unknown_variant(&name, &NAMES))
    }
}

impl JsonSchema for Zone {
    fn schema_name() -> Cow<'static, str> {
        "Zone".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "A depth of the ocean.", "type": "string", "enum": *NAMES })
    }
}
