//! The figures that decide a run besides its level: the ship, scoring, hitboxes and limits.

mod bounds;
mod file;
mod forward;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use std::ops::Not;

use serde::{Deserialize, Serialize};

pub use self::forward::Forward;
use super::loader::{Loader, Outcome};
use super::ship::ShipKind;
use super::{Folder, catalogue};
use crate::math::Tick;

/// Lengths are field units and speeds are units a tick. Today's values are in `assets/rules.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The ship has files of its own.
    #[serde(skip)]
    pub ship: ShipKind,
    #[serde(default, skip_serializing_if = "Forward::is_up")]
    pub forward: Forward,
    pub player: PlayerRules,
    pub items: ItemRules,
    pub units: UnitRules,
    pub scoring: Scoring,
    #[serde(default)]
    pub glow: GlowRules,
    pub limits: Limits,
    #[serde(default)]
    pub corrections: Corrections,
    /// The radius of each built-in sprite that has one, by name.
    #[serde(default = "catalogue::hitboxes")]
    pub hitboxes: BTreeMap<String, f64>,
}

impl Default for Rules {
    fn default() -> Self {
        static CURRENT: LazyLock<Rules> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../assets/rules.toml")).expect("the embedded rules are valid")
        });
        CURRENT.clone()
    }
}

impl Rules {
    pub fn with_ship(self, ship: ShipKind) -> Self {
        Self { ship, ..self }
    }

    /// Returns the direction on the field of the ship's strongest gun, in degrees.
    pub fn firing_angle(&self) -> f64 {
        self.ship.firing_angle() + self.forward.angle()
    }

    /// Returns all but the ship, with every number to its last bit.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("rules are plain tables")
    }

    /// Every number is checked, so that a new rule has a bound before anyone thinks of one.
    pub fn check_bounds(&self) -> Result<(), String> {
        bounds::check(
            &toml::Value::try_from(self).map_err(|error| format!("the rules are out of range: {error}"))?,
        )
    }

    /// Reads an author's file, in which each key takes the place of one of Seaglow's own.
    pub fn from_folder(folder: Folder, path: &str) -> Outcome<Self> {
        let loaded = Loader::load("game", folder, path, |loader, bytes| {
            let mut tables = toml::Table::try_from(Self::default()).expect("rules are plain tables");
            file::read_over(loader, path, bytes, &mut tables);
            Some(tables.try_into().expect("each value has the type of the one that it replaced"))
        });
        loaded.map(|(rules, _)| rules)
    }
}

/// What holds for whichever ship is flown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    pub start: [f64; 2],
    /// How near the field's edge the ship's centre may go.
    pub edge_gap: f64,
    pub spare_lives: u32,
    /// Bombs that come with each life.
    pub bombs: u32,
    /// Ticks after a hit in which a bomb still saves the ship.
    pub rescue_ticks: Tick,
    pub safe_ticks_after_loss: Tick,
    /// The share of a unit's hitbox that harms the ship; all of it stops shots.
    pub ramming_share: f64,
    pub max_power: u32,
    pub power_lost_with_ship: u32,
    /// As much of the lost power as this comes back as items.
    #[serde(default)]
    pub power_dropped_with_ship: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemRules {
    /// Upwards, when dropped.
    pub toss_speed: f64,
    /// The k-th item of a drop also flies outwards at this times the root of k.
    pub scatter_speed: f64,
    /// The share of its sideways speed that an item keeps in each tick.
    pub drag: f64,
    pub fall_speed: f64,
    pub gravity: f64,
    pub pull_speed: f64,
    pub pickup_reach: f64,
    pub focused_pull_reach: f64,
    /// The share of the field, from the top, in which the ship draws in every item.
    pub pull_all_share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitRules {
    /// How far beyond the field a unit's hitbox must be for the unit to have left.
    pub margin: f64,
    /// A unit that has not entered the field in this time has left.
    pub entry_ticks: Tick,
    pub boss_entrance_ticks: Tick,
    /// Before each phase, while the boss moves into place.
    pub boss_pause_ticks: Tick,
    pub boss_exit_ticks: Tick,
    /// A line of dialogue lasts this long, and longer for each of its letters.
    pub line_ticks: Tick,
    pub ticks_per_letter: Tick,
    /// Between the end of a bare BulletML pattern and its next start.
    pub restart_ticks: Tick,
    /// How long after its root has ended such a pattern may wait for its bullets' scripts to end.
    pub longest_coda_ticks: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub graze: u32,
    pub pearl: u32,
    /// What each graze so far adds to the worth of a pearl.
    pub pearl_per_graze: u32,
    pub cleared_bullet: u32,
    /// A unit that is destroyed this soon after it appears pays double.
    pub quick_kill_ticks: Tick,
    /// The scores at which a life is granted.
    pub extra_lives: Vec<u64>,
    /// Bullets that are grazed or cleared together count as the cube root of their number, so that no crowd outweighs a game.
    #[serde(default)]
    pub crowds_count_less: bool,
    /// Nothing pays points or Glow while a bomb or the loss of a ship keeps the ship safe.
    #[serde(default)]
    pub safety_pays_nothing: bool,
    /// A phase that runs out of time takes back what was earned in it, and ends the multiplier.
    #[serde(default)]
    pub timeouts_pay_nothing: bool,
}

/// Glow fills the ship's lantern, and a full one can be spent as a Flare. By default there is none.
///
/// A key that an earlier release lacked is not written while it has the value that gives that release's rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GlowRules {
    /// What the lantern holds. With 0, the game has no Glow.
    pub full: u32,
    pub per_graze: u32,
    /// For a unit that is destroyed within `close_reach` of the ship.
    pub per_close_kill: u32,
    pub close_reach: f64,
    /// What a Flare pays for one bullet.
    pub points: u32,
    pub most_multiplier: u32,
    /// A Flare raises the multiplier by 1 as its catch reaches each of these counts.
    #[serde(default = "any_catch", skip_serializing_if = "is_any_catch")]
    pub catches: Vec<u64>,
    /// The multiplier falls by 1 after so long without a change. With 0 it never does.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub drain_ticks: Tick,
    /// After a Flare the lantern fills no faster than in this time, however much is grazed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub refill_ticks: Tick,
    /// Grazes give no Glow once a phase with health has lasted so long, so that stalling earns no Flares. With 0 they always do.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub phase_ticks: Tick,
}

impl Default for GlowRules {
    fn default() -> Self {
        Self {
            full: 0,
            per_graze: 0,
            per_close_kill: 0,
            close_reach: 0.0,
            points: 0,
            most_multiplier: 0,
            catches: any_catch(),
            drain_ticks: 0,
            refill_ticks: 0,
            phase_ticks: 0,
        }
    }
}

fn any_catch() -> Vec<u64> {
    vec![0]
}

fn is_any_catch(catches: &[u64]) -> bool {
    catches == [0]
}

fn is_zero(ticks: &Tick) -> bool {
    *ticks == 0
}

impl GlowRules {
    /// Counts the steps of the multiplier that a catch of so many bullets earns.
    pub fn steps_for(&self, bullets: u64) -> u32 {
        self.catches.iter().filter(|&&catch| catch <= bullets).count() as u32
    }

    pub fn is_on(&self) -> bool {
        self.full > 0
    }
}

/// What a running level may use, past which it stops with an error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// Live bullets of every sort, carriers included.
    pub bullets: u32,
    /// So many of them may do more than fly straight.
    pub steered_bullets: u32,
    pub units: u32,
    /// Items of one kind past this many are not dropped, which is no error.
    pub items: u32,
    /// Operations in one tick: about one for each number, name or sign that is evaluated.
    pub work: u64,
}

/// Each mends a fault that changed how a run went. Where a replay's rules lack one it is off, as it was when that was recorded.
/// One that is off is not written either, so that adding one changes no replay's fingerprint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corrections {
    /// What wraps, jumps or snaps round hits nothing on the way.
    #[serde(skip_serializing_if = "Not::not")]
    pub jumps_are_not_swept: bool,
    /// The ship cannot be hit from a boss's first line until its first phase begins.
    #[serde(skip_serializing_if = "Not::not")]
    pub dialogue_is_safe: bool,
    /// A run from a wave or phase finds what began earlier still running.
    #[serde(skip_serializing_if = "Not::not")]
    pub sections_have_a_lead_in: bool,
    /// A level's own sprite replaces the built-in one of its name where that is the default, too.
    #[serde(skip_serializing_if = "Not::not")]
    pub own_sprites_replace_defaults: bool,
    /// An element of another namespace is skipped, even if BulletML has one of the same name.
    #[serde(skip_serializing_if = "Not::not")]
    pub foreign_elements_are_skipped: bool,
    /// A field that is full of one kind of item still has room for the others.
    #[serde(skip_serializing_if = "Not::not")]
    pub items_are_limited_by_kind: bool,
    /// Bullets are steered in x and y, and not by a heading and a speed, which rounds in another way.
    #[serde(skip_serializing_if = "Not::not")]
    pub steering_is_cartesian: bool,
}
