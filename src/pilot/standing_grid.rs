//! Ships that stand still on a grid and take no part in the game, so that one run shows which would be hit.

use std::ops::Range;

use crate::level::Rules;
use crate::level::program::OriginId;
use crate::math::{Fixed, Point};
use crate::sim::systems::collision::ShipCollider;
use crate::sim::{Hazard, View};

/// What it finds is what a real ship would meet, as long as nothing [has aimed](View::has_aimed).
pub struct StandingGrid {
    /// The x of each column and the y of each row, in rising order.
    lines: [Vec<Fixed>; 2],
    /// Any one of the ships, wherever it is.
    ship: ShipCollider,
    /// Row by row, whether each has been touched.
    pub touched: Vec<bool>,
}

impl StandingGrid {
    pub fn new(rules: &Rules, lines: [Vec<Fixed>; 2]) -> Self {
        let touched = vec![false; lines[0].len() * lines[1].len()];
        Self { lines, ship: ShipCollider::new(rules, 0, [Point::ZERO; 2]), touched }
    }

    /// For a game that has planned a tick's moves and not yet made them.
    pub fn collide(&mut self, game: View, is_wanted: impl Fn(Option<OriginId>) -> bool) {
        game.for_each_hazard(is_wanted, |hazard, radius| self.meet(&hazard, radius + self.ship.hitbox));
    }

    /// Tests the ships that are within `radius` of the box around the hazard.
    #[inline(always)]
    fn meet(&mut self, hazard: &Hazard, radius: Fixed) {
        for row in near(&self.lines[1], hazard.corners(), radius, |point| point.y) {
            for column in near(&self.lines[0], hazard.corners(), radius, |point| point.x) {
                let path = [Point { x: self.lines[0][column], y: self.lines[1][row] }; 2];
                let touched = &mut self.touched[row * self.lines[0].len() + column];
                *touched = *touched || hazard.touches(&ShipCollider { path, ..self.ship }, radius);
            }
        }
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
