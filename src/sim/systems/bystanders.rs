//! Ships that stand still on a grid and take no part in the game, so that one run shows which would be hit.

use std::ops::Range;

use super::collision::Target;
use super::{combat, lasers, steering};
use crate::math::{Fixed, Point, Tick};
use crate::sim::Game;
use crate::sim::bullets::{PoolId, Rows};
use crate::sim::components::{Position, Velocity};
use crate::sim::script::Scripts;
use crate::sim::stage::Unit;

/// What it finds is what a real ship would meet, as long as nothing [has aimed](Game::has_aimed).
pub struct Bystanders {
    /// The x of each column and the y of each row, in rising order.
    lines: [Vec<Fixed>; 2],
    hitbox: Fixed,
    /// Row by row, whether each has been touched.
    pub touched: Vec<bool>,
}

impl Bystanders {
    pub fn new(game: &Game, lines: [Vec<Fixed>; 2]) -> Self {
        let (hitbox, count) = (Fixed::new(game.level.rules().ship.hitbox), lines[0].len() * lines[1].len());
        Self { lines, hitbox, touched: vec![false; count] }
    }

    /// Tests those that are within `radius` of the box around `points`.
    #[inline(always)]
    fn meet(&mut self, points: &[Point], radius: Fixed, touches: impl Fn(&Target, Fixed) -> bool) {
        let radius = radius + self.hitbox;
        for row in near(&self.lines[1], points, radius, |point| point.y) {
            for column in near(&self.lines[0], points, radius, |point| point.x) {
                let place = Point { x: self.lines[0][column], y: self.lines[1][row] };
                let ship =
                    Target { tick: 0, path: [place; 2], hitbox: self.hitbox, graze_reach: Fixed::ZERO };
                let touched = &mut self.touched[row * self.lines[0].len() + column];
                *touched = *touched || touches(&ship, radius);
            }
        }
    }

    #[inline(always)]
    fn meet_disc(&mut self, position: Point, velocity: Point, hitbox: Fixed) {
        let after = position + velocity;
        self.meet(&[position, after], hitbox, |ship, radius| ship.is_passed(after, velocity, radius));
    }
}

#[inline(always)]
fn near(lines: &[Fixed], points: &[Point], radius: Fixed, axis: impl Fn(&Point) -> Fixed) -> Range<usize> {
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for point in points {
        (least, most) = (least.min(axis(point).0), most.max(axis(point).0));
    }
    let (least, most) = (least.saturating_sub(radius.0), most.saturating_add(radius.0));
    let first = lines.partition_point(|line| line.0 < least);
    first..first + lines[first..].iter().take_while(|line| line.0 <= most).count()
}

/// Runs before anything but the ship has moved, and works with the moves that are to come.
pub fn collide(game: &mut Game, bystanders: &mut Bystanders) {
    let (tick, scripts) = (game.tick, &game.scripts);
    for pool in game.bullets.pools.iter_mut().filter(|pool| pool.rows() > 0) {
        let is_lasers = pool.id == PoolId::LASERS;
        pool.with_rows(&game.world, |mut rows| {
            rows.blocks().for_each(|block| steering::steer(&mut rows, block, tick));
            for row in (0..rows.len()).filter(|&row| rows.is_live(row)) {
                if is_lasers {
                    meet_laser(bystanders, &rows, row, scripts, tick);
                } else if !rows.traits[row].is_harmless {
                    bystanders.meet_disc(rows.position[row].0, rows.velocity[row].0, rows.traits[row].hitbox);
                }
            }
        });
    }
    let rules = &game.level.rules().ship;
    for (unit, position, velocity) in game.world.query_mut::<(&Unit, &Position, &Velocity)>() {
        if unit.is_harmful() {
            bystanders.meet_disc(position.0, velocity.0, combat::ramming_radius(unit, rules));
        }
    }
}

fn meet_laser(bystanders: &mut Bystanders, rows: &Rows, row: usize, scripts: &Scripts, tick: Tick) {
    let Some(mut beam) = scripts.beam(rows.schedule[row].script).filter(|beam| tick >= beam.lit).cloned()
    else {
        return;
    };
    let before = lasers::follow_head(&mut beam, rows, row, tick);
    for after in beam.segments() {
        let before = before.unwrap_or(after);
        let touches = |ship: &Target, radius| lasers::touches(ship, before, after, radius);
        bystanders.meet([before, after].as_flattened(), rows.traits[row].hitbox, touches);
    }
}
