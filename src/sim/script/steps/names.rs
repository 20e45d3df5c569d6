//! The names of a step: the bullet's own for where it is and goes, and the rest as they were at its firing.

use crate::level::expr::{Bindings, LaneSet, LevelValues, each_lane, map_lanes};
use crate::level::program::Volley;
use crate::level::slot;
use crate::math::{Point, normalized};
use crate::sim::script::env::Evaluator;
use crate::sim::script::globals::Globals;
use crate::sim::world::bullets::Rows;

/// A name is worked out when it is read, as it is before this tick's move and this tick's share of any ramp.
pub struct BulletNames<'a, 'r, const N: usize> {
    pub globals: &'a Globals,
    pub volley: &'a Volley,
    pub rows: &'a mut Rows<'r>,
    /// Each lane has this row.
    pub batch: &'a [usize; N],
    pub lanes: LaneSet,
}

impl<const N: usize> BulletNames<'_, '_, N> {
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Point {
        self.rows.bullets.position[self.batch[lane]].0
    }

    #[inline(always)]
    fn positions(&self) -> [Point; N] {
        each_lane(|lane| self.position(lane))
    }

    #[inline(always)]
    fn targets(&self) -> [Point; N] {
        self.globals.targets_of(|lane| self.rows.bullets.collider[self.batch[lane]].tag)
    }

    #[inline(always)]
    fn ways_to_targets(&self) -> [Point; N] {
        let positions = self.positions();
        let targets = self.targets();
        each_lane(|lane| targets[lane] - positions[lane])
    }
}

impl<const N: usize> Bindings<N> for BulletNames<'_, '_, N> {
    #[inline(always)]
    fn level_values(&self) -> &LevelValues {
        &self.globals.level_values
    }

    #[inline(always)]
    fn slot(&self, slot: usize) -> [f64; N] {
        let tick = self.globals.tick;
        match slot {
            slot::TIME => [self.globals.time(); N],
            slot::PLAYER_X => map_lanes(&self.targets(), |target| target.x.units()),
            slot::PLAYER_Y => map_lanes(&self.targets(), |target| target.y.units()),
            slot::X => map_lanes(&self.positions(), |position| position.x.units()),
            slot::Y => map_lanes(&self.positions(), |position| position.y.units()),
            slot::DISTANCE => map_lanes(
                &self.ways_to_targets(),
                #[inline(always)]
                |way| way.length(),
            ),
            slot::AIM => map_lanes(
                &self.ways_to_targets(),
                #[inline(always)]
                |way| way.angle(),
            ),
            slot::DENSITY => {
                let water = self.globals.water.as_ref().expect("the name is known only where there is water");
                water.densities(
                    #[inline(always)]
                    |lane| self.position(lane),
                )
            }
            slot::SPEED => self.rows.speeds(self.batch, tick - 1),
            slot::HEADING => {
                let headings = self.rows.headings(self.batch, tick - 1);
                each_lane(|lane| normalized(headings[lane]))
            }
            _ => {
                let word = self.volley.captures.partition_point(|&other| other < slot);
                each_lane(|lane| f64::from_bits(self.rows.local(self.batch[lane], word)))
            }
        }
    }

    /// Each bullet has a stream of its own.
    #[inline(always)]
    fn draw(&mut self, lanes: LaneSet) -> [f64; N] {
        let mut draws = [0.0; N];
        for lane in lanes {
            draws[lane] = self.globals.draw(&mut self.rows.bullets.generator[self.batch[lane]]);
        }
        draws
    }
}

impl<const N: usize> Evaluator<N> for BulletNames<'_, '_, N> {
    #[inline(always)]
    fn globals(&self) -> &Globals {
        self.globals
    }

    #[inline(always)]
    fn lanes(&self) -> LaneSet {
        self.lanes
    }
}
