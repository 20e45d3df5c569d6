//! Which keys a person presses: the best of a handful of simple moves, if every threat flies straight on.

use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;

use glam::Vec2;

use super::skill::Skill;
use crate::level::ShipKind;
use crate::pilot::bearing::Bearing;
use crate::pilot::threats::{Disc, nearest_approach};
use crate::sim::Input;

pub const AT_REST: Input = Input::new(0, 0, Input::FOCUS);

/// The longest that a key is meant to be held, in ticks.
const LONGEST_HOLD: f32 = 60.0;
/// Ticks for which a warning is trusted to stay harmless.
const GRACE: f32 = 14.0;

// The costs of a hit that is due at once; and of each unit off the goal or travelled.
const HIT: f32 = 60.0;
const OFF_SIDEWAYS: f32 = 0.016;
const OFF_IN_HEIGHT: f32 = 0.01;
const TRAVEL: f32 = 0.003;
const CHANGE_OF_KEYS: f32 = 0.12;
/// A threat that is this many ticks away counts a quarter as much.
const URGENT_TICKS: f32 = 18.0;

/// Keys that are held for some ticks, after which the ship rests.
#[derive(Clone, Copy, Debug)]
pub struct Manoeuvre {
    pub keys: Input,
    pub hold: usize,
}

/// As it is expected to be after the reaction time.
pub struct Situation<'a> {
    pub skill: &'a Skill,
    pub rules: &'a ShipKind,
    pub bearing: Bearing,
    pub bounds: Vec2,
    pub start: Vec2,
    pub goal: Vec2,
    pub threats: Vec<Disc>,
}

impl Situation<'_> {
    pub fn choose(&self, plan: Manoeuvre, rng: &mut Xoshiro128PlusPlus) -> Manoeuvre {
        let mut best = (self.cost(plan, f32::MAX), plan);
        let mut weigh = |manoeuvre: Manoeuvre| {
            let effort = if manoeuvre.keys == plan.keys { 0.0 } else { CHANGE_OF_KEYS };
            let cost = effort + self.cost(manoeuvre, best.0 - effort);
            if cost < best.0 {
                best = (cost, manoeuvre);
            }
        };
        weigh(Manoeuvre { keys: AT_REST, hold: 0 });
        for option in 0..self.skill.options {
            for keys in all_keys() {
                // Short moves are tried more densely than long ones.
                let share = (option as f32 + rng.random::<f32>()) / self.skill.options as f32;
                weigh(Manoeuvre { keys, hold: 2 + (LONGEST_HOLD * share * share) as usize });
            }
        }
        best.1
    }

    /// It stops counting at `limit`.
    fn cost(&self, Manoeuvre { keys, hold }: Manoeuvre, limit: f32) -> f32 {
        let hold = hold as f32;
        let end =
            (self.start + Vec2::from(keys.velocity(self.rules)) * hold).min(self.bounds).max(-self.bounds);
        let (way, off) = (end - self.start, self.bearing.to_ship(end - self.goal));
        let velocity = way * (1.0 / hold.max(1.0));
        let mut cost = off.x.abs() * OFF_SIDEWAYS + off.y.abs() * OFF_IN_HEIGHT + way.length() * TRAVEL;
        for threat in &self.threats {
            if cost >= limit {
                break;
            }
            let moving = self.risk(threat, self.start, velocity, 0.0, hold);
            cost += moving.max(self.risk(threat, end, Vec2::ZERO, hold, self.skill.foresight));
        }
        cost
    }

    /// For a ship that is at `ship + velocity * time` between two times.
    #[inline(always)]
    fn risk(&self, threat: &Disc, ship: Vec2, velocity: Vec2, from: f32, until: f32) -> f32 {
        let from = if threat.is_warning { from.max(GRACE) } else { from };
        let closing = threat.velocity - velocity;
        let (time, distance) = nearest_approach(threat.center - ship + closing * from, closing, until - from);
        let room = (distance - threat.radius) / self.skill.clearance;
        if room >= 1.0 || from >= until {
            return 0.0;
        }
        // It goes on rising inside a threat, so that the way out of a large one is plain.
        let closeness = if room > 0.0 { (1.0 - room).powi(4) } else { 1.0 - room };
        HIT * closeness * (URGENT_TICKS / (URGENT_TICKS + from + time)).powi(2)
    }
}

/// The eight directions, at both speeds.
fn all_keys() -> impl Iterator<Item = Input> {
    const TILTS: [i8; 3] = [-Input::FULL, 0, Input::FULL];
    let directions = TILTS.into_iter().flat_map(|dx| TILTS.map(|dy| (dx, dy))).filter(|&tilt| tilt != (0, 0));
    directions.flat_map(|(dx, dy)| [Input::FOCUS, 0].map(|buttons| Input::new(dx, dy, buttons)))
}
