//! The ship's shots in order of place, so that each of a great many units can find the few that are near it.

use hecs::Entity;

use super::Shot;
use crate::math::{Fixed, Point};

/// Rows of the grid are 32 units high. Within a row, shots are in order of x.
const ROW_SHIFT: u32 = Fixed::FRACTION_BITS + 5;

const ACROSS_ANY_FIELD: Point = Point::new(20_000.0, 20_000.0);

pub struct GridShot {
    pub entity: Entity,
    pub shot: Shot,
    pub position: Point,
    pub velocity: Point,
    /// The serial number of the oldest unit so far that it hits.
    pub target: Option<u64>,
}

#[derive(Default)]
pub struct ShotGrid {
    shots: Vec<GridShot>,
    /// The most that any shot moves along each axis in a tick.
    fastest: Point,
}

impl ShotGrid {
    pub fn refill(&mut self, shots: impl Iterator<Item = GridShot>) {
        self.shots.clear();
        self.shots.extend(shots);
        self.shots.sort_unstable_by_key(|shot| place(shot.position));
        let fastest = |axis: fn(&GridShot) -> Fixed| self.shots.iter().map(|shot| axis(shot).abs()).max();
        let x = fastest(|shot| shot.velocity.x);
        let y = fastest(|shot| shot.velocity.y);
        self.fastest = Point { x: x.unwrap_or_default(), y: y.unwrap_or_default() };
    }

    /// The shots that have a target, in its order. It is no grid after this, until it is filled again.
    pub fn hits_by_target(&mut self) -> &[GridShot] {
        self.shots.retain(|shot| shot.target.is_some());
        self.shots.sort_unstable_by_key(|shot| shot.target);
        &self.shots
    }

    /// Visits at least the shots that came within `radius` of something that has just moved to `position`.
    pub fn visit_near(
        &mut self,
        position: Point,
        velocity: Point,
        radius: Fixed,
        mut visit: impl FnMut(&mut GridShot),
    ) {
        let reach = Point { x: radius + velocity.x.abs(), y: radius + velocity.y.abs() } + self.fastest;
        // A unit that jumps could otherwise reach past what a position can hold.
        let reach = ACROSS_ANY_FIELD.confine(reach);
        let (top, left) = place(position - reach);
        let (bottom, right) = place(position + reach);
        for row in top..=bottom {
            let first = self.shots.partition_point(|shot| place(shot.position) < (row, left));
            self.shots[first..]
                .iter_mut()
                .take_while(|shot| place(shot.position) <= (row, right))
                .for_each(&mut visit);
        }
    }
}

fn place(position: Point) -> (i32, Fixed) {
    (position.y.0 >> ROW_SHIFT, position.x)
}
