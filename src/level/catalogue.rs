//! The sprites and colours that a level can name. What they look like is the renderer's business.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// Never turned.
    #[default]
    Upright,
    /// Drawn pointing up, and turned to its direction.
    Heading,
    /// Turning all the time.
    Spin,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Bullet,
    Unit,
    Ship,
    Item,
    Effect,
    Portrait,
    /// A level's own, which serves as a bullet or a unit.
    Sheet,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SpriteInfo {
    pub name: String,
    pub role: Role,
    /// One frame has this size, in field units.
    pub size: [f32; 2],
    #[serde(default)]
    pub hitbox: f64,
    #[serde(default)]
    pub facing: Facing,
    #[serde(default)]
    pub tinted: bool,
    /// Atlas pixels to a field unit.
    #[serde(default = "usual_density")]
    pub density: f32,
    /// The ticks that each frame is shown for. Without it, a loop takes 32.
    #[serde(default)]
    pub frame_ticks: Option<u8>,
    /// A great creature bends and breathes, and takes the light of the bullets round it.
    #[serde(default)]
    pub bends: bool,
}

impl SpriteInfo {
    /// Half of its longer side.
    pub fn half_length(&self) -> f64 {
        f64::from(self.size[0].max(self.size[1])) / 2.0
    }

    /// From its centre to a corner.
    pub fn reach(&self) -> f32 {
        self.size[0].hypot(self.size[1]) / 2.0
    }
}

fn usual_density() -> f32 {
    2.0
}

/// An index into [`built_in`], or well past its end into a level's sheets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpriteId(pub u16);

impl SpriteId {
    /// Draws nothing.
    pub const NONE: Self = Self(0);

    /// A built-in sprite that the game's own code needs.
    pub fn named(name: &str) -> Self {
        let index = built_in().iter().position(|sprite| sprite.name == name);
        Self(index.unwrap_or_else(|| panic!("assets/sprites.toml has no `{name}`")) as u16)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portrait {
    /// A bust, and the faces that go over it.
    BuiltIn([SpriteId; 2]),
    /// Each frame is a whole portrait.
    Own(SpriteId),
}

impl Portrait {
    pub const NAMES: [&str; 5] = ["diver", "medusa", "angler", "leviathan", "snailfish"];

    /// `name` is one of [`Self::NAMES`].
    pub fn built_in(name: &str) -> Self {
        Self::BuiltIn(Self::sprites_of(name))
    }

    pub fn sprites_of(name: &str) -> [SpriteId; 2] {
        ["portrait", "face"].map(|part| SpriteId::named(&format!("{name}_{part}")))
    }
}

pub fn built_in() -> &'static [SpriteInfo] {
    #[derive(Deserialize)]
    struct Manifest {
        sprite: Vec<SpriteInfo>,
    }
    static ALL: LazyLock<Vec<SpriteInfo>> = LazyLock::new(|| {
        const NONE: &str = "[[sprite]]\nname = 'none'\nrole = 'bullet'\nsize = [0, 0]\n";
        let text = [NONE, include_str!("../../assets/sprites.toml")].concat();
        toml::from_str::<Manifest>(&text).expect("the embedded catalogue is valid").sprite
    });
    &ALL
}

pub fn hitboxes() -> BTreeMap<String, f64> {
    let solid = built_in().iter().filter(|sprite| sprite.hitbox > 0.0);
    solid.map(|sprite| (sprite.name.clone(), sprite.hitbox)).collect()
}

/// What the red of a tinted sprite becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Color {
    #[default]
    Pink,
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Violet,
    White,
}
