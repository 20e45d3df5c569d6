//! What a kind of bullet may do in its life, which decides the components that it is given.

use std::ops::BitOr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// Whether its direction, its speed or its BulletML `accel` may change gradually.
    pub ramps_heading: bool,
    pub ramps_speed: bool,
    pub ramps_drift: bool,
    /// Whether a step may set these.
    pub sets_gravity: bool,
    pub sets_homing: bool,
    pub sets_look: bool,
    pub sets_scale: bool,
    pub sets_damage: bool,
    pub sets_floats: bool,
    /// Whether a step uses the `pick` that the bullet was fired with.
    pub keeps_pick: bool,
    /// Whether currents or drag may act on it.
    pub flows: bool,
    /// Whether a step waits for a condition or an event, and whether one waits for its end or for a shot.
    pub reacts: bool,
    pub reacts_to_end: bool,
    pub reacts_to_shots: bool,
    /// Whether a step waits for something that must be looked for in every tick.
    pub watches: bool,
    pub draws_random: bool,
    /// Whether it may start an emitter or fire a bullet.
    pub fires: bool,
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            ramps_heading: self.ramps_heading | other.ramps_heading,
            ramps_speed: self.ramps_speed | other.ramps_speed,
            ramps_drift: self.ramps_drift | other.ramps_drift,
            sets_gravity: self.sets_gravity | other.sets_gravity,
            sets_homing: self.sets_homing | other.sets_homing,
            sets_look: self.sets_look | other.sets_look,
            sets_scale: self.sets_scale | other.sets_scale,
            sets_damage: self.sets_damage | other.sets_damage,
            sets_floats: self.sets_floats | other.sets_floats,
            keeps_pick: self.keeps_pick | other.keeps_pick,
            flows: self.flows | other.flows,
            reacts: self.reacts | other.reacts,
            reacts_to_end: self.reacts_to_end | other.reacts_to_end,
            reacts_to_shots: self.reacts_to_shots | other.reacts_to_shots,
            watches: self.watches | other.watches,
            draws_random: self.draws_random | other.draws_random,
            fires: self.fires | other.fires,
        }
    }
}
