use schemars::JsonSchema;
use serde::Deserialize;

use super::schema::{BulletName, ColorName, OneOrMore};
use super::{At, Choice, Name, NameTable, Number};
use crate::math::Ease;

/// A pattern of fire.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of emitter keys")]
#[schemars(rename = "Emitter")]
pub struct EmitterTable {
    /// Another emitter, which supplies every key that this one leaves out.
    pub extends: Option<String>,
    /// A BulletML file that does the firing.
    pub bulletml: Option<Name>,
    /// Names of your own, evaluated once a volley.
    pub vars: Option<NameTable>,
    /// Names of your own, evaluated once a bullet.
    pub each: Option<NameTable>,
    /// Ticks before the first volley. Default: 0.
    pub delay: Option<Number>,
    /// Begin the volleys again this many ticks after their last beginning.
    pub repeat: Option<Number>,
    /// How many runs in all. Default: endless.
    pub repeats: Option<Number>,
    /// Volleys in a run. Default: endless with `every`, else 1.
    pub volleys: Option<Number>,
    /// Layers in a volley. Default: 1.
    pub layers: Option<Number>,
    /// Bullets in a layer. Default: 1.
    pub count: Option<Number>,
    /// Fan the layer over this many degrees, ends included. Default: a ring.
    pub spread: Option<Number>,
    /// 0 leaves this bullet out. Default: 1.
    pub when: Option<Number>,
    /// Degrees: 0 up, 90 right. Default: 180.
    pub angle: Option<Number>,
    /// Units a tick. Default: 2.
    pub speed: Option<Number>,
    /// Start this far to the right.
    pub dx: Option<Number>,
    /// Start this far down.
    pub dy: Option<Number>,
    /// Start this far along the bullet's direction.
    pub radius: Option<Number>,
    /// Retire the bullet once it has flown this far.
    pub range: Option<Number>,
    /// Retire the bullet after this many moves.
    pub life: Option<Number>,
    /// Retire the bullet when it is more than this far outside the field. Default: 32.
    pub margin: Option<Number>,
    /// A sprite, or a list that `pick` indexes. Default: "ball".
    #[schemars(with = "Option<OneOrMore<BulletName>>")]
    pub bullet: Option<Choice>,
    /// A colour, or a list that `pick` indexes. Default: "pink".
    #[schemars(with = "Option<OneOrMore<ColorName>>")]
    pub color: Option<Choice>,
    /// The index into those lists, wrapping. Default: "i".
    pub pick: Option<Number>,
    /// Size. Default: 1.
    pub scale: Option<Number>,
    /// The radius that hits the player. Default: the sprite's, times `scale`.
    pub hitbox: Option<Number>,
    /// Harmless and uncounted, and ends with whatever carries its emitter.
    pub carrier: Option<bool>,
    /// Ticks for which the bullet is only a harmless glow, or a laser only a thin line.
    pub warn: Option<Number>,
    /// Units a tick that are added to the velocity in each tick.
    pub gravity: Option<Number>,
    /// The direction of `gravity`. Default: 180.
    pub gravity_angle: Option<Number>,
    /// Turn towards the player by at most this many degrees a tick.
    pub homing: Option<Number>,
    /// Bounce off the field's edges this many times.
    pub bounces: Option<Number>,
    /// Wrap round the field's edges this many times.
    pub wraps: Option<Number>,
    /// The edges that bounce or wrap. Default: all but the bottom.
    pub edges: Option<Vec<Edge>>,
    /// Move along with the emitter until a step releases it.
    pub follow: Option<bool>,
    /// Follow the emitter, and circle it by this many degrees a tick.
    pub orbit: Option<Number>,
    /// Fire straight lasers of this length.
    pub laser: Option<Number>,
    /// Fire curved lasers: each leaves a harmful trail that lasts this many ticks.
    pub trail: Option<Number>,
    /// The width of a laser. Default: 12.
    pub width: Option<Number>,
    /// What the bullet does later.
    pub steps: Option<At<Vec<At<StepTable>>>>,
    /// Ticks to the next volley, at least 1.
    pub every: Option<Number>,
    /// What each volley sounds like. Default: "pop".
    pub sound: Option<Sound>,
}

/// Something that a bullet does later.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a step, such as { at = 30, speed = 0 }")]
#[schemars(rename = "Step")]
pub struct StepTable {
    /// Run after this many moves.
    pub at: Option<Number>,
    /// Run when `time` is this.
    pub at_time: Option<Number>,
    /// The new speed.
    pub speed: Option<Number>,
    /// The new direction, reached by the shorter way round.
    pub angle: Option<Number>,
    /// Degrees to add to the direction, clockwise.
    pub turn: Option<Number>,
    /// Spread these changes over this many moves. Default: at once.
    pub over: Option<Number>,
    /// How they are spread. Default: "linear".
    pub ease: Option<Ease>,
    /// The new gravity.
    pub gravity: Option<Number>,
    /// The new homing rate.
    pub homing: Option<Number>,
    /// The new rate of orbit.
    pub orbit: Option<Number>,
    /// Stop following the emitter.
    pub release: Option<bool>,
    /// The new sprite.
    #[schemars(with = "Option<OneOrMore<BulletName>>")]
    pub bullet: Option<Choice>,
    /// The new colour.
    #[schemars(with = "Option<OneOrMore<ColorName>>")]
    pub color: Option<Choice>,
    /// Start an emitter that rides on the bullet.
    pub emit: Option<Name>,
    /// Names to hand to that emitter.
    pub with: Option<NameTable>,
    /// Retire the bullet now.
    pub vanish: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// What a volley sounds like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sound {
    None,
    #[default]
    Pop,
    Pluck,
    Chime,
    Bell,
    Whoosh,
    Thrum,
    Zap,
}
