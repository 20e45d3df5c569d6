//! The keys of `[unit.NAME]` and `[boss.NAME]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::name_schemas::{ColorName, CreatureName, Either, MusicName, OneOrMore};
use super::{At, BackgroundKey, Choice, LayerTable, Name, NameOr, NameTable, Number, Pair};
use crate::level::Zone;
use crate::math::Ease;

/// A creature.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of unit keys")]
#[schemars(rename = "Unit")]
pub struct UnitTable {
    /// Another unit, which supplies every key that this one leaves out.
    pub extends: Option<String>,
    /// Names that `with` may give, and their values if it does not.
    pub params: Option<NameTable>,
    /// Default: "jelly".
    #[schemars(with = "Option<CreatureName>")]
    pub sprite: Option<Name>,
    /// Size. Default: 1.
    pub scale: Option<Number>,
    /// The radius that shots hit. Default: the sprite's, times `scale`.
    pub hitbox: Option<Number>,
    /// The damage that destroys it. The ship deals 2 a tick, and 4 at full power. Default: 16.
    pub health: Option<Number>,
    /// Points for destroying it. Default: 500.
    pub score: Option<Number>,
    /// What it leaves when destroyed.
    pub drops: Option<DropsTable>,
    /// New values for names of the state, when it is destroyed.
    pub set: Option<NameTable>,
    /// Amounts to add to names of the state, when it is destroyed.
    pub add: Option<NameTable>,
    /// How it moves, leg by leg. Default: it stays where it is.
    pub path: Option<At<Vec<At<LegTable>>>>,
    /// After the last leg, go on from the leg with this number, from 0.
    pub loop_from: Option<At<f64>>,
    /// The emitters that it carries.
    pub emitters: Option<At<Vec<At<NameOr<MountTable>>>>>,
    /// Currents that are centred on it, and act while it lives.
    pub currents: Option<At<Vec<Name>>>,
    /// The water inside its hitbox moves with it, by this share. Default: 0.
    pub stirs: Option<Number>,
    /// Square units of clear water that its death pours, over a fifth of a second. Default: 0.
    pub burst: Option<Number>,
    /// The unit or boss that fired it takes no damage while it lives.
    pub shields: Option<At<bool>>,
}

/// One stretch of a path: `to` or `by` a place, `warp`, `wait`, or swim on at an `angle` and `speed`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a leg, such as { to = [0, -200], over = 60 }")]
#[schemars(rename = "Leg")]
pub struct LegTable {
    /// Move to this place.
    pub to: Option<Pair<Number>>,
    /// Move by this much.
    pub by: Option<Pair<Number>>,
    /// Curve towards this place on the way. With `by`, it too is relative.
    pub via: Option<Pair<Number>>,
    /// Vanish, and appear at this place after a warning.
    pub warp: Option<Pair<Number>>,
    /// Stay still for this many ticks.
    pub wait: Option<Number>,
    /// Swim in this direction. Default: the present heading.
    pub angle: Option<Number>,
    /// Swim at this speed. Default: that of the leg before if it swam, else 2.
    pub speed: Option<Number>,
    /// Turn by this many degrees in the course of the leg, clockwise.
    pub turn: Option<Number>,
    /// Ticks that the leg takes. Default: 60 to a place, 45 for a warp, else for ever.
    pub over: Option<Number>,
    /// How the move or the turn is spread over them. Default: "linear".
    pub ease: Option<At<Ease>>,
    /// Start this emitter as the leg begins, or one of a list.
    #[schemars(with = "Option<OneOrMore<String>>")]
    pub emit: Option<Choice>,
    /// The index into that list, wrapping. Default: a unit's `i`, and 0 for a boss.
    pub pick: Option<Number>,
    /// Names to hand to that emitter.
    pub with: Option<NameTable>,
}

/// An emitter on a unit or a boss.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a name, or a table such as { emitter = \"name\", at = 60 }")]
#[schemars(rename = "Mount")]
pub struct MountTable {
    /// The emitter, or a BulletML file.
    pub emitter: Name,
    /// Ticks from the start of the unit or phase to the start of the emitter. Default: 0.
    pub at: Option<Number>,
    /// Ticks from the start of the unit or phase to the end of the emitter.
    pub until: Option<Number>,
    /// Start as soon as this is not 0.
    pub when: Option<Number>,
    /// Start when this happens. `at` and `until` then count from there.
    pub on: Option<At<UnitEvent>>,
    /// Names to hand to the emitter.
    pub with: Option<NameTable>,
}

/// Something that happens to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnitEvent {
    Death,
}

/// How many of each item.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { power = 1, pearl = 2 }")]
#[schemars(rename = "Drops")]
pub struct DropsTable {
    /// Each strengthens the ship's shots.
    pub power: Option<Number>,
    /// Each is worth points.
    pub pearl: Option<Number>,
    /// Each is a spare ship.
    pub life: Option<Number>,
    /// Each is a bomb.
    pub bomb: Option<Number>,
}

/// A large creature that fights in phases.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of boss keys")]
#[schemars(rename = "Boss")]
pub struct BossTable {
    /// The name on screen. Default: the table's.
    pub name: Option<Name>,
    /// Default: "medusa".
    #[schemars(with = "Option<CreatureName>")]
    pub sprite: Option<Name>,
    /// Size. Default: 1.
    pub scale: Option<Number>,
    /// The radius that shots hit. Default: the sprite's, times `scale`.
    pub hitbox: Option<Number>,
    /// The colour of its aura. Default: "pink".
    #[schemars(with = "Option<ColorName>")]
    pub color: Option<Name>,
    /// The zone whose boss music plays during the fight, a file, or "none". Default: the level's music plays on.
    #[schemars(with = "Option<MusicName>")]
    pub music: Option<Name>,
    /// The second of that file from which it plays again. Default: 0.
    pub loop_from: Option<At<f64>>,
    /// The portrait beside its lines: "medusa", "angler", "leviathan", or a sprite whose frames are the faces.
    pub portrait: Option<Name>,
    /// What is said before the fight.
    pub dialogue: Option<Vec<LineTable>>,
    /// What is said after its last phase.
    pub last_words: Option<Vec<LineTable>>,
    /// The boss's attacks, in order.
    pub phase: Vec<At<PhaseTable>>,
}

/// One line of dialogue.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a line, such as { who = \"boss\", text = \"Hello.\" }")]
#[schemars(rename = "Line")]
pub struct LineTable {
    /// Who speaks.
    pub who: Speaker,
    /// The speaker's expression. Default: "calm".
    pub face: Option<Face>,
    /// What they say.
    pub text: Name,
    /// The speaker's name. Default: the hero's or the boss's.
    pub name: Option<Name>,
    /// The speaker's portrait, or "none". Default: the hero's or the boss's.
    pub portrait: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(extend("enum" = ["hero", "boss", "diver"]))]
pub enum Speaker {
    #[serde(alias = "diver")]
    Hero,
    Boss,
}

/// In the order of a face sprite's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    #[default]
    Calm,
    Glad,
    Angry,
    Hurt,
}

/// One attack of a boss. It ends by health or by time, and its bullets turn into score.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of phase keys")]
#[schemars(rename = "Phase")]
pub struct PhaseTable {
    /// The name on screen.
    pub name: Name,
    /// If this is 0 when its turn comes, it is passed over.
    pub when: Option<Number>,
    /// What is said before it.
    pub dialogue: Option<Vec<LineTable>>,
    /// The background from here on.
    #[schemars(with = "Option<Either<Zone, Vec<LayerTable>>>")]
    pub background: Option<BackgroundKey>,
    /// The music from here on: a zone's boss music, a file, or "none".
    #[schemars(with = "Option<MusicName>")]
    pub music: Option<Name>,
    /// The damage that ends it. Without it the boss cannot be hurt, and the phase is won by lasting.
    pub health: Option<Number>,
    /// The ticks that end it. Default: "60s".
    pub timeout: Option<Number>,
    /// Points for winning it with no hit and no bomb. Default: 100000.
    pub bonus: Option<Number>,
    /// Where the boss goes before it begins. Default: [0, -170].
    pub position: Option<Pair<Number>>,
    /// What the boss leaves when the phase is won.
    pub drops: Option<DropsTable>,
    /// New values for names of the state, when the phase is won.
    pub set: Option<NameTable>,
    /// Amounts to add to names of the state, when the phase is won.
    pub add: Option<NameTable>,
    /// How the boss moves, leg by leg.
    pub path: Option<At<Vec<At<LegTable>>>>,
    /// After the last leg, go on from the leg with this number, from 0.
    pub loop_from: Option<At<f64>>,
    /// The emitters that the boss carries.
    pub emitters: Option<At<Vec<At<NameOr<MountTable>>>>>,
    /// Currents that are centred on the boss, and act during the phase.
    pub currents: Option<At<Vec<Name>>>,
}
