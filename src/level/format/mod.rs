//! The level format's own types, key for key. Their doc comments are what editors show, through the schema.

mod background;
pub mod bounded;
mod current;
mod emitter;
mod keys;
mod name_schemas;
mod schema;
mod sprite;
mod state;
mod unit;
mod values;
mod water;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

pub use background::{BackgroundKey, LayerTable};
pub use current::CurrentTable;
pub use emitter::{
    BehaviorKeys, BulletEvent, Edge, EmitterTable, Sound, StepTable, StyleKeys, TimingKeys, VolleyKeys,
};
pub use keys::{Key, KeyGroup, Moment};
pub use schema::schema;
pub use sprite::{Nose, Rect, SheetTable};
pub use state::{PlayerEvent, StateEntry, StateTable, TriggerTable};
pub use unit::{
    BossTable, DropsTable, Face, LegTable, LineTable, MountTable, PhaseTable, Speaker, UnitTable,
};
pub use values::{At, Choice, Name, NameOr, NameTable, Number, Numeric, Pair, Scroll, value_of};

pub use water::WaterTable;

use self::name_schemas::{Either, MusicName};
use super::Zone;

pub const FORMAT_VERSION: u32 = 1;

/// A Seaglow level.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Level")]
pub struct LevelFile {
    /// The version of the level format: 1.
    #[serde(rename = "format")]
    _format: Option<f64>,
    /// Other files whose emitters, units, bosses, sprites and spawns become this level's.
    #[serde(rename = "include")]
    _include: Option<Vec<String>>,
    /// The level's title. Default: the file's name.
    pub name: Option<Name>,
    /// Width and height in units. Default: [480, 640].
    pub field: Option<At<Pair<f64>>>,
    /// The ocean zone behind the field, or pictures of your own, back to front. Default: twilight.
    #[schemars(with = "Option<Either<Zone, Vec<LayerTable>>>")]
    pub background: Option<BackgroundKey>,
    /// The zone whose music plays, a file, or "none". Default: the background's.
    #[schemars(with = "Option<MusicName>")]
    pub music: Option<Name>,
    /// The second of that file from which it plays again. Default: 0.
    pub loop_from: Option<At<f64>>,
    /// Names of your own for the whole level, worked out once.
    pub vars: Option<NameTable>,
    /// Numbers that can change in play, by name.
    pub state: Option<BTreeMap<String, At<StateEntry>>>,
    /// What happens when the player does something, or when something becomes true.
    pub trigger: Option<At<Vec<At<TriggerTable>>>>,
    /// Fills the field with water that can be stirred and poured into.
    pub water: Option<At<WaterTable>>,
    /// Forces on crowds of bullets, by name.
    pub current: Option<BTreeMap<String, At<CurrentTable>>>,
    /// Sprites from the level's own PNG sheets, by name.
    pub sprite: Option<BTreeMap<String, At<SheetTable>>>,
    /// Patterns of fire, by name.
    pub emitter: Option<BTreeMap<String, At<EmitterTable>>>,
    /// Creatures, by name.
    pub unit: Option<BTreeMap<String, At<UnitTable>>>,
    /// Bosses, by name.
    pub boss: Option<BTreeMap<String, At<BossTable>>>,
    /// What appears when.
    pub spawn: Option<Vec<At<SpawnTable>>>,
}

/// Starts an emitter, a wave of units or a boss, or sets the scene.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of spawn keys")]
#[schemars(rename = "Spawn")]
pub struct SpawnTable {
    /// The emitter to start, or a BulletML file.
    pub emitter: Option<Name>,
    /// The unit to send in.
    pub unit: Option<Name>,
    /// The boss to send in.
    pub boss: Option<Name>,
    /// Marks the start of a wave that the preview and practice can jump to.
    pub name: Option<Name>,
    /// Starts in the tick after this one. Default: 0.
    pub at: Option<Number>,
    /// If this is 0 when its turn comes, it is passed over.
    pub when: Option<Number>,
    /// An emitter's last tick.
    pub until: Option<Number>,
    /// Where it starts. Default: 0.
    pub x: Option<Number>,
    /// Where it starts. Default: 0, but above the field for a boss.
    pub y: Option<Number>,
    /// Names to hand to what is started.
    pub with: Option<NameTable>,
    /// How many units, numbered by `i`. Default: 1.
    pub count: Option<Number>,
    /// Ticks from one unit to the next. Default: 0.
    pub every: Option<Number>,
    /// Also send each unit's mirror image.
    pub mirror: Option<At<bool>>,
    /// Send the mirror image instead.
    pub flip: Option<At<bool>>,
    /// Hold later spawns until these units are gone. Default: only for a boss.
    pub wait: Option<At<bool>>,
    /// Give this named wave an entry in practice, and show it on the title screen.
    pub practice: Option<At<bool>>,
    /// What is said before it starts.
    pub dialogue: Option<Vec<LineTable>>,
    /// The background from here on.
    #[schemars(with = "Option<Either<Zone, Vec<LayerTable>>>")]
    pub background: Option<BackgroundKey>,
    /// The music from here on: a zone's, a file, or "none".
    #[schemars(with = "Option<MusicName>")]
    pub music: Option<Name>,
    /// The second of that file from which it plays again. Default: 0.
    pub loop_from: Option<At<f64>>,
}
