//! A bullet's heading, speed and forces in a script's terms, which are degrees and units a tick.
//!
//! Each function takes the rows of a batch, one for each lane.

use glam::DVec2;

use super::{Rows, set_if_there};
use crate::level::expr::{LaneSet, each_lane};
use crate::math::{Point, Ramp, Tick, angle_of};
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::steering::*;

impl Rows<'_> {
    /// The headings are not brought within one turn, since BulletML tells whole turns apart.
    #[inline(always)]
    pub fn headings<const N: usize>(&self, rows: &[usize; N], tick: Tick) -> [f64; N] {
        let bullets = &self.bullets;
        if !bullets.polar.is_empty() {
            return rows.map(|row| bullets.polar[row].heading.at(tick));
        }
        let mut headings: [f64; N] = each_lane(|lane| bullets.heading[rows[lane]].0);
        let has = self.pool.has();
        if has.deflection {
            for (heading, &row) in headings.iter_mut().zip(rows) {
                let deflection = bullets.deflection[row];
                if deflection != Deflection::default() {
                    *heading += angle_of(deflection.0.y.into(), (-deflection.0.x).into());
                }
            }
        }
        if has.heading_tween {
            let tweens: [_; N] = each_lane(|lane| bullets.heading_tween[rows[lane]].0);
            if tweens.iter().any(|tween| tween.ends() > tick) {
                headings = each_lane(
                    #[inline(always)]
                    |lane| headings[lane] + tweens[lane].towards(0.0, tick),
                );
            }
        }
        headings
    }

    #[inline(always)]
    pub fn speeds<const N: usize>(&self, rows: &[usize; N], tick: Tick) -> [f64; N] {
        let bullets = &self.bullets;
        each_lane(|lane| {
            within_speed_limit(match (bullets.polar.get(rows[lane]), bullets.speed_tween.get(rows[lane])) {
                (Some(polar), _) => polar.speed.at(tick),
                (_, Some(tween)) => bullets.speed[rows[lane]].0 + tween.0.towards(0.0, tick),
                _ => bullets.speed[rows[lane]].0,
            })
        })
    }

    /// Only a bullet that has a tween may be given a ramp that takes time.
    #[inline(always)]
    pub fn set_headings<const N: usize>(&mut self, rows: &[usize; N], lanes: LaneSet, ramps: &[Ramp; N]) {
        if !self.bullets.polar.is_empty() {
            return lanes.for_each(|lane| self.bullets.polar[rows[lane]].heading = ramps[lane]);
        }
        for lane in lanes {
            let row = rows[lane];
            let Ramp { to, tween } = ramps[lane];
            self.bullets.heading[row] = Heading(to);
            set_if_there(self.bullets.deflection, row, Deflection::default());
            set_if_there(self.bullets.heading_tween, row, HeadingTween(tween.starting_at(tween.from - to)));
            let summary = &mut self.summaries[row / BLOCK];
            summary.turns_until = summary.turns_until.max(tween.ends());
            summary.redirected |= u64::from(tween.ends() == 0) << (row % BLOCK);
        }
    }

    /// Only a bullet that has a tween may be given a ramp that takes time.
    #[inline(always)]
    pub fn set_speeds<const N: usize>(&mut self, rows: &[usize; N], lanes: LaneSet, ramps: &[Ramp; N]) {
        if !self.bullets.polar.is_empty() {
            return lanes.for_each(|lane| self.bullets.polar[rows[lane]].speed = ramps[lane]);
        }
        for lane in lanes {
            let row = rows[lane];
            let Ramp { to, tween } = ramps[lane];
            self.bullets.speed[row] = Speed(to);
            set_if_there(self.bullets.speed_tween, row, SpeedTween(tween.starting_at(tween.from - to)));
            let summary = &mut self.summaries[row / BLOCK];
            summary.accelerates_until = summary.accelerates_until.max(tween.ends());
            summary.redirected |= u64::from(tween.ends() == 0) << (row % BLOCK);
        }
    }

    pub fn set_gravity(&mut self, row: usize, gravity: DVec2) {
        match self.bullets.polar.get_mut(row) {
            Some(polar) => polar.gravity = gravity,
            None => self.bullets.gravity[row] = Gravity(gravity.as_vec2()),
        }
    }

    pub fn set_homing(&mut self, row: usize, degrees: f64) {
        match self.bullets.polar.get_mut(row) {
            Some(polar) => polar.homing = degrees,
            None => self.bullets.homing[row] = Homing::new(degrees),
        }
    }

    /// Mirrors all of a bullet's motion along one axis, 0 for x or 1 for y.
    #[inline(always)]
    pub fn reverse(&mut self, row: usize, axis: usize) {
        let mirrored = |degrees: f64| [0.0, 180.0][axis] - degrees;
        let bullets = &mut self.bullets;
        bullets.velocity[row].0[axis] = -bullets.velocity[row].0[axis];
        bullets.sprite[row] =
            bullets.sprite[row].with_direction(mirrored(bullets.sprite[row].direction().into()));
        if let Some(FineVelocity(velocity)) = bullets.fine_velocity.get_mut(row) {
            velocity[axis] = -velocity[axis];
        }
        if let Some(Carried(carried)) = bullets.carried.get_mut(row) {
            carried[axis] = -carried[axis];
        }
        if let Some(Heading(heading)) = bullets.heading.get_mut(row) {
            *heading = mirrored(*heading);
        }
        if let Some(Deflection(deflection)) = bullets.deflection.get_mut(row) {
            deflection.y = -deflection.y;
        }
        if let Some(HeadingTween(tween)) = bullets.heading_tween.get_mut(row) {
            tween.from = -tween.from;
        }
        if let Some(polar) = bullets.polar.get_mut(row) {
            polar.heading.transform(mirrored);
        }
    }

    /// Gives a bullet a new velocity between two ticks. Its ramps end and it follows nothing, but its forces and steps go on.
    ///
    /// The water's share is part of `velocity`, as it is of the one that a host is shown.
    pub fn redirect(&mut self, row: usize, velocity: Point, tick: Tick) {
        let bullets = &mut self.bullets;
        let own = velocity - bullets.carried.get(row).map_or(Point::ZERO, |carried| carried.0);
        bullets.sprite[row] = bullets.sprite[row].pointing(velocity.into());
        set_if_there(bullets.fine_velocity, row, FineVelocity(own.into()));
        // A warning stands still, and sets off with its heading and speed.
        if bullets.warning.get(row).is_none_or(|warning| warning.0 <= tick) {
            bullets.velocity[row].0 = velocity;
            if let Some(odometer) = bullets.odometer.get_mut(row) {
                odometer.stride = velocity.length();
            }
            let fastest = &mut self.summaries[row / BLOCK].fastest;
            *fastest = velocity.x.abs().max(velocity.y.abs()).max(*fastest);
        }
        if self.pool.has().heading || self.pool.has().polar {
            // A bullet that is stopped still faces the way that it did.
            let [faced] = self.headings(&[row], tick);
            let heading = if own == Point::ZERO { faced } else { own.angle() };
            self.set_headings(&[row], LaneSet::ONE, &[Ramp::steady(heading)]);
            self.set_speeds(&[row], LaneSet::ONE, &[Ramp::steady(own.length())]);
        }
        self.let_go(row);
    }

    /// Stops a bullet following its emitter, if it does.
    #[inline]
    pub fn let_go(&mut self, row: usize) {
        if self.bullets.following.get_mut(row).and_then(|following| following.anchor.take()).is_some() {
            self.summaries[row / BLOCK].redirected |= 1 << (row % BLOCK);
        }
    }
}
