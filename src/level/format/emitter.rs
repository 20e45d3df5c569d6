//! The keys of `[emitter.NAME]` and of its steps.

use schemars::JsonSchema;
use serde::Deserialize;

use super::keys::{CompileKey, Key, KeyGroup, Moment, emitter_table};
use super::name_schemas::{BulletName, ColorName, Either, FileName, OneOrMore};
use super::{At, Choice, DropsTable, Name, NameTable, Number};
use crate::level::expr::{Expr, Formula};
use crate::level::{limits, slot};
use crate::math::Ease;

emitter_table! {
    /// A pattern of fire.
    #[derive(Debug, Default, Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields, expecting = "a table of emitter keys")]
    #[schemars(rename = "Emitter")]
    pub struct EmitterTable {
        /// Another emitter, which supplies every key that this one leaves out.
        pub extends: Option<String>,
        /// A BulletML file that does the firing.
        pub bulletml: Option<Name>,
        /// Fire this unit in place of bullets.
        pub unit: Option<Name>,
        /// Names to hand to each unit.
        pub with: Option<NameTable>,
        /// A PNG file. A layer has one bullet for each of its pixels that is at least half opaque.
        pub picture: Option<Name>,
        /// The currents that act on the bullet.
        pub currents: Option<At<Vec<Name>>>,
                /// Names that `with` may give, and their values if it does not.
        pub params: Option<NameTable>,
        /// Names of your own, evaluated once a volley.
        pub vars: Option<NameTable>,
        /// Names of your own, evaluated once a bullet.
        pub each: Option<NameTable>,
        /// A sprite, or a list that `pick` indexes. Default: "ball".
        #[schemars(with = "Option<OneOrMore<BulletName>>")]
        pub bullet: Option<Choice>,
        /// A colour, or a list that `pick` indexes. Default: "pink".
        #[schemars(with = "Option<OneOrMore<ColorName>>")]
        pub color: Option<Choice>,
        /// Harmless and uncounted, and ends with whatever carries its emitter.
        pub carrier: Option<bool>,
        /// A bomb does not clear it.
        pub bombproof: Option<At<bool>>,
        /// The edges that bounce or wrap. Default: all but the bottom.
        pub edges: Option<At<Vec<Edge>>>,
        /// Move along with the emitter until a step releases it.
        pub follow: Option<At<bool>>,
        /// What the bullet does later.
        pub steps: Option<At<Vec<At<StepTable>>>>,
        /// While this is not 0, its bullets do not hurt. It is evaluated in each tick.
        pub harmless: Option<Number>,
        /// New values for names of the state, at each volley.
        pub set: Option<NameTable>,
        /// Amounts to add to names of the state, at each volley.
        pub add: Option<NameTable>,
        /// Points to pay at each volley.
        pub score: Option<Number>,
        /// Items to leave at each volley.
        pub drops: Option<DropsTable>,
        /// What each volley sounds like: a name, or an Ogg Vorbis, MP3 or WAV file. Default: "pop", but "none" for a carrier.
        #[schemars(with = "Option<Either<Sound, FileName>>")]
        pub sound: Option<Name>,
    }

    /// When an emitter's volleys begin, and begin again.
    keys TimingKeys {
        /// Ticks before the first volley. Default: 0.
        delay in Volley;
        /// Begin the volleys again this many ticks after their last beginning.
        repeat in Volley;
        /// How many runs in all. Default: endless.
        repeats in Volley;
    }

    /// What is evaluated once, with an emitter's first bullet.
    keys StyleKeys {
        /// Retire the bullet when it is more than this far outside the field. Default: 32.
        margin in MovingBullet, default 32.0;
        /// Size. Default: 1.
        scale in MovingBullet, limit HITBOX, default 1.0;
        /// The radius that hits the player. Default: the sprite's, times `scale`.
        hitbox in MovingBullet, limit HITBOX;
        /// From -4 to 4. A higher layer is drawn above a lower one. Default: 0.
        layer in MovingBullet, limit LAYER, default 0.0;
    }

    /// What shapes the volleys of rings. BulletML shapes its own, so none of these may stand beside `bulletml`.
    keys VolleyKeys {
        /// Volleys in a run. Default: endless with `every`, else 1.
        volleys in Volley;
        /// Ticks to the next volley, at least 1.
        every in AfterVolley;
        /// Layers in a volley. Default: 1.
        layers in Volley, limit COUNT, default 1.0;
        /// Bullets in a layer. Default: 1.
        count in Layer, limit COUNT, default 1.0;
        /// Units from one pixel of the `picture` to the next. Default: 1.
        picture_scale in Layer, limit POSITION;
        /// Fan the layer over this many degrees, ends included. Default: a ring.
        spread in CountedLayer, limit TURN;
        /// 0 leaves this bullet out. Default: 1.
        when in Bullet;
        /// Degrees: 0 up, 90 right. Default: 180.
        angle in Bullet, default 180.0;
        /// Units a tick. Default: 2.
        speed in AimedBullet, limit SPEED, default 2.0;
        /// Start this far to the right.
        dx in MovingBullet, limit POSITION;
        /// Start this far down.
        dy in MovingBullet, limit POSITION;
        /// Start this far along the bullet's direction.
        radius in MovingBullet, limit POSITION;
        /// Retire the bullet once it has flown this far.
        range in MovingBullet;
        /// Retire the bullet after this many moves.
        life in MovingBullet;
        /// The share of its velocity that the bullet loses before each move. Default: 0.
        drag in MovingBullet, limit DRAG;
        /// The index into those lists, wrapping. Default: "i".
        pick in MovingBullet, default Expr::Slot(slot::I as u8);
    }

    /// What only some bullets do. Each key with no default gives a bullet a script, and the rest adjust those.
    keys BehaviorKeys {
        /// Ticks for which the bullet is only a harmless glow, or a laser only a thin line.
        warn in MovingBullet;
        /// Units a tick that are added to the velocity in each tick.
        gravity in MovingBullet, limit SPEED;
        /// The direction of `gravity`. Default: 180.
        gravity_angle in MovingBullet, default 180.0;
        /// Turn towards the player by at most this many degrees a tick.
        homing in MovingBullet, limit TURN;
        /// Bounce off the field's edges this many times.
        bounces in MovingBullet;
        /// Wrap round the field's edges this many times.
        wraps in MovingBullet;
        /// Follow the emitter, and circle it by this many degrees a tick.
        orbit in MovingBullet, limit TURN;
        /// The share of the water's velocity that is added to its move. Default: 0.
        floats in MovingBullet, limit FLOATS;
        /// The bullet is the player's, and takes this much from the first unit that it meets.
        damage in MovingBullet;
        /// The bullet stops shots. Where one stops, all such bullets within this radius count as shot.
        crater in MovingBullet, limit HITBOX;
        /// Fire straight lasers of this length.
        laser in MovingBullet, limit POSITION;
        /// Fire curved lasers: each leaves a harmful trail that lasts this many ticks.
        trail in MovingBullet, limit TRAIL_TICKS;
        /// The width of a laser. Default: 12.
        width in MovingBullet, limit HITBOX, default 12.0;
    }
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
    /// Run once, as soon as this is not 0.
    pub when: Option<Number>,
    /// Run each time that this happens.
    pub on: Option<At<BulletEvent>>,
    /// With `when` or `on`: run this many ticks later. Default: 0.
    pub after: Option<Number>,
    /// Run again after this many ticks.
    pub every: Option<Number>,
    /// Run at most this often. Default: endless.
    pub times: Option<Number>,
    /// The new size. The hitbox follows.
    pub scale: Option<Number>,
    /// The currents that act from now on.
    pub currents: Option<At<Vec<Name>>>,
    /// The new drag.
    pub drag: Option<Number>,
    /// The new share of the water's velocity.
    pub floats: Option<Number>,
    /// The new speed.
    pub speed: Option<Number>,
    /// The new direction, reached by the shorter way round.
    pub angle: Option<Number>,
    /// Degrees to add to the direction, clockwise.
    pub turn: Option<Number>,
    /// Spread these changes over this many moves. Default: at once.
    pub over: Option<Number>,
    /// How they are spread. Default: "linear".
    pub ease: Option<At<Ease>>,
    /// The new gravity.
    pub gravity: Option<Number>,
    /// The new homing rate.
    pub homing: Option<Number>,
    /// The new rate of orbit.
    pub orbit: Option<Number>,
    /// Stop following the emitter.
    pub release: Option<At<bool>>,
    /// The new sprite.
    #[schemars(with = "Option<OneOrMore<BulletName>>")]
    pub bullet: Option<Choice>,
    /// The new colour.
    #[schemars(with = "Option<OneOrMore<ColorName>>")]
    pub color: Option<Choice>,
    /// The bullet becomes the player's, and takes this much from the first unit that it meets.
    pub damage: Option<Number>,
    /// New values for names of the state.
    pub set: Option<NameTable>,
    /// Amounts to add to names of the state.
    pub add: Option<NameTable>,
    /// Points to pay.
    pub score: Option<Number>,
    /// Items to leave where the bullet is.
    pub drops: Option<DropsTable>,
    /// Start an emitter that rides on the bullet, or one of a list.
    #[schemars(with = "Option<OneOrMore<String>>")]
    pub emit: Option<Choice>,
    /// The index into this step's lists, wrapping. Default: the `pick` that the bullet was fired with.
    pub pick: Option<Number>,
    /// Names to hand to that emitter.
    pub with: Option<NameTable>,
    /// Retire the bullet now.
    pub vanish: Option<bool>,
}

/// Something that happens to a bullet. With "end", its `life` or `range` has run out.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BulletEvent {
    Bounce,
    Wrap,
    Graze,
    Touch,
    Shot,
    End,
}

impl BulletEvent {
    /// Whether it can happen to one bullet more than once.
    #[inline(always)]
    pub fn recurs(self) -> bool {
        matches!(self, Self::Bounce | Self::Wrap | Self::Shot)
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Sound {
    /// Silence.
    None,
    /// A short, soft pop.
    #[default]
    Pop,
    /// A plucked string.
    Pluck,
    /// A high chime.
    Chime,
    /// A bell.
    Bell,
    /// A rush of water.
    Whoosh,
    /// A low hum.
    Thrum,
    /// A laser's buzz.
    Zap,
    /// A file of the level's own.
    #[serde(skip)]
    Own,
}
