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
            draws_random: self.draws_random | other.draws_random,
            fires: self.fires | other.fires,
        }
    }
}
