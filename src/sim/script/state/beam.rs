//! The shape of a laser.

use std::collections::VecDeque;

use crate::math::{Point, Tick};

#[derive(Clone, Debug)]
pub struct Beam {
    pub width: f64,
    /// The first tick in which it can hit. Until then it is a warning.
    pub lit: Tick,
    shape: BeamShape,
    /// From the head on: both ends of a straight laser, or the latest places of a curved one's head.
    pub points: VecDeque<Point>,
}

#[derive(Clone, Copy, Debug)]
pub enum BeamShape {
    Straight { length: f64 },
    Trail { ticks: Tick },
}

impl Beam {
    /// `points` is an empty buffer.
    pub fn new(
        shape: BeamShape,
        width: f64,
        lit: Tick,
        head: Point,
        heading: f64,
        mut points: VecDeque<Point>,
    ) -> Self {
        points.push_back(head);
        if let BeamShape::Straight { length } = shape {
            points.push_back(head + Point::polar(heading, length));
        }
        Self { width, lit, shape, points }
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.shape, BeamShape::Straight { .. })
    }

    /// Follows the head's move. A straight laser returns where its ends were before.
    pub fn advance(&mut self, head: Point, heading: f64, moves_left: Tick) -> Option<[Point; 2]> {
        match self.shape {
            BeamShape::Straight { length } => {
                let before = [self.points[0], self.points[1]];
                (self.points[0], self.points[1]) = (head, head + Point::polar(heading, length));
                Some(before)
            }
            BeamShape::Trail { ticks } => {
                // The tail catches up at the end of its life, so that the laser does not vanish all at once.
                self.points.truncate(ticks.min(moves_left).max(1) as usize);
                self.points.push_front(head);
                None
            }
        }
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.iter().zip(self.points.iter().skip(1)).map(|(&start, &end)| [start, end])
    }
}
