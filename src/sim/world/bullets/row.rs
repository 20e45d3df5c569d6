//! The columns of a bullet. Each is declared here and nowhere else.

use crate::level::program::Needs;
use crate::math::{Point, Ramp, Tick};
use crate::sim::world::columns::columns;
use crate::sim::world::components::{Collider, Expiry, Position, Velocity};
use crate::sim::world::optional_columns::optional_columns;
use crate::sim::world::random::Generator;
use crate::sim::world::steering::*;
use crate::sim::world::{Beam, Sprite};

columns! {
    /// What every bullet has, and all that a straight one has.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bullet / BulletColumns {
        pub position: Position,
        pub velocity: Velocity,
        pub expiry: Expiry,
        pub sprite: Sprite,
        pub collider: Collider,
    }
}

optional_columns! {
    /// What a bullet may also have. One that has more than a label has a heading and a speed, or else a free velocity.
    pub struct Steering / SteeringColumns / SteeringQueue {
        pub heading: Heading,
        pub speed: Speed,
        pub heading_tween: HeadingTween,
        pub speed_tween: SpeedTween,
        pub drift: Drift,
        pub steers_until: SteersUntil,
        pub odometer: Odometer,
        pub warning: Warning,
        pub gravity: Gravity,
        pub homing: Homing,
        pub rebounds: Rebounds,
        pub following: Following,
        pub wakes: Wakes,
        pub steps: Steps,
        pub actions: Actions,
        pub acceleration: Acceleration,
        pub generator: Generator,
        pub beam: Beam,
        pub script: Script,
        pub currents: Currents,
        pub drag: Drag,
        pub free_velocity: FreeVelocity,
        pub scaling: Scaling,
        pub scales_until: ScalesUntil,
        pub waiting: Waiting,
        pub ending: Ending,
        pub label: Label,
    }
}

impl Steering {
    /// What a bullet that starts with this heading and speed has for the sake of its script's `needs`.
    #[inline(always)]
    pub fn new(heading: f64, speed: f64, needs: Needs) -> Self {
        Self {
            heading: Some(Heading(heading)),
            speed: Some(Speed(speed)),
            heading_tween: needs.ramps_heading.then(HeadingTween::default),
            speed_tween: needs.ramps_speed.then(SpeedTween::default),
            drift: needs.ramps_drift.then(Drift::default),
            gravity: needs.sets_gravity.then(Gravity::default),
            homing: needs.sets_homing.then(Homing::default),
            currents: needs.flows.then(Currents::default),
            drag: needs.flows.then(Drag::default),
            scales_until: needs.sets_scale.then(ScalesUntil::default),
            ending: needs.reacts_to_end.then(Ending::default),
            ..Self::default()
        }
    }
}

impl SteeringColumns<'_> {
    #[inline(always)]
    pub fn trajectory(&self, row: usize) -> Trajectory {
        let (heading, speed) = (self.heading_tween.get(row), self.speed_tween.get(row));
        Trajectory {
            heading: Ramp { to: self.heading[row].0, tween: heading.copied().unwrap_or_default().0 },
            speed: Ramp { to: self.speed[row].0, tween: speed.copied().unwrap_or_default().0 },
            drift: self.drift.get(row).copied().unwrap_or_default().0,
        }
    }

    /// It may ramp only what the bullet has a tween for. The bullet is steered from `tick` until it has settled.
    #[inline(always)]
    pub fn set_trajectory(&mut self, row: usize, trajectory: &Trajectory, tick: Tick) {
        let Trajectory { heading, speed, drift } = *trajectory;
        (self.heading[row], self.speed[row]) = (Heading(heading.to), Speed(speed.to));
        set_if_there(self.heading_tween, row, HeadingTween(heading.tween));
        set_if_there(self.speed_tween, row, SpeedTween(speed.tween));
        set_if_there(self.drift, row, Drift(drift));
        let until = SteersUntil { heading: tick.max(heading.ends()), speed: tick.max(speed.ends()) };
        set_if_there(self.steers_until, row, until);
    }
}

#[inline(always)]
pub fn set_if_there<T>(column: &mut [T], row: usize, value: T) {
    if let Some(slot) = column.get_mut(row) {
        *slot = value;
    }
}

impl Bullet {
    /// At rest in a corner of the field, where the bulk systems pass over it without a test of their own.
    #[inline(always)]
    pub fn vacant(half_field: Point) -> Self {
        Self {
            position: Position(Point::ZERO - half_field),
            velocity: Velocity::default(),
            expiry: Expiry::VACANT,
            sprite: Sprite::HIDDEN,
            collider: Collider::default(),
        }
    }
}
