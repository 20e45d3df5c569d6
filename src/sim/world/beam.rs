//! The shape of a laser. Its points are kept in its head's locals, from the head on.

use serde::{Deserialize, Serialize};

use crate::math::{Fixed, Point, Tick};

/// A gap stands among the points of a trail where its head has jumped. No position is this far out.
const GAP: Point = Point { x: Fixed(i32::MIN), y: Fixed(i32::MIN) };

/// The unbroken stretches of a beam's points, from the head on.
pub fn strands(points: &[Point]) -> impl Iterator<Item = &[Point]> {
    points.split(|&point| point == GAP).filter(|strand| !strand.is_empty())
}

pub fn segments(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    strands(points).flat_map(|strand| strand.array_windows().copied())
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Beam {
    pub width: f64,
    pub shape: BeamShape,
    /// A straight laser points this way in the coming move, in degrees.
    pub heading: f64,
    /// The first tick in which it can hit. Until then it is a warning.
    pub lit: Tick,
    /// A straight laser's ends were here before its last move.
    pub swept_from: Option<[Point; 2]>,
    /// Where among the locals its points begin, and how many it has now.
    first_word: u16,
    count: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum BeamShape {
    /// A straight laser's points are its two ends.
    Straight { length: f64 },
    /// A trail's points are the latest places of its head.
    Trail { ticks: Tick },
}

impl Default for BeamShape {
    fn default() -> Self {
        Self::Trail { ticks: 0 }
    }
}

impl BeamShape {
    /// Counts the words of a row's locals that the points take.
    pub fn words(self) -> usize {
        match self {
            Self::Straight { .. } => 2,
            Self::Trail { ticks } => 1 + ticks.max(1) as usize,
        }
    }
}

impl Beam {
    /// The beam's points will lie in the locals from `first_word` on, once [`Self::begin`] has put them there.
    pub fn new(shape: BeamShape, width: f64, lit: Tick, first_word: usize) -> Self {
        let count = if matches!(shape, BeamShape::Straight { .. }) { 2 } else { 1 };
        Self { width, shape, heading: 0.0, lit, swept_from: None, first_word: first_word as u16, count }
    }

    pub fn begin(&mut self, locals: &mut [u64], head: Point, heading: f64) {
        locals[usize::from(self.first_word)] = bytemuck::cast(head);
        self.jump(locals, head, heading);
    }

    /// Whether its points lie within locals of so many words, and always will.
    pub fn fits(&self, words: usize) -> bool {
        let counts = match self.shape {
            BeamShape::Straight { .. } => 2..=2,
            BeamShape::Trail { ticks } if ticks as usize > words => return false,
            BeamShape::Trail { .. } => 1..=self.shape.words(),
        };
        counts.contains(&self.count.into()) && usize::from(self.first_word) + self.shape.words() <= words
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.shape, BeamShape::Straight { .. })
    }

    #[inline(always)]
    pub fn points<'l>(&self, locals: &'l [u64]) -> &'l [Point] {
        bytemuck::cast_slice(&locals[self.first_word.into()..][..self.count.into()])
    }

    /// Starts its next move from this pose, so that the way there is neither swept nor a part of a trail.
    pub fn jump(&mut self, locals: &mut [u64], head: Point, heading: f64) {
        let points: &mut [Point] = bytemuck::cast_slice_mut(&mut locals[self.first_word.into()..]);
        match self.shape {
            BeamShape::Straight { length } => {
                points[..2].copy_from_slice(&[head, head + Point::polar(heading, length)]);
            }
            BeamShape::Trail { ticks } if points[0] != head => {
                let kept = self.count.min(ticks.saturating_sub(1) as u16);
                points.copy_within(..usize::from(kept), 2);
                points[..2].copy_from_slice(&[head, GAP]);
                self.count = kept + 2;
            }
            BeamShape::Trail { .. } => {}
        }
    }

    /// Follows the head's move. A straight laser returns where its ends were before.
    #[inline(always)]
    pub fn advance(&mut self, locals: &mut [u64], head: Point, moves_left: Tick) -> Option<[Point; 2]> {
        let points: &mut [Point] = bytemuck::cast_slice_mut(&mut locals[self.first_word.into()..]);
        match self.shape {
            BeamShape::Straight { length } => {
                self.swept_from = Some([points[0], points[1]]);
                points[..2].copy_from_slice(&[head, head + Point::polar(self.heading, length)]);
                self.swept_from
            }
            BeamShape::Trail { ticks } => {
                // The tail catches up at the end of its life, so that the laser does not vanish all at once.
                let kept = self.count.min(ticks.min(moves_left).max(1) as u16);
                points.copy_within(..usize::from(kept), 1);
                points[0] = head;
                self.count = kept + 1;
                None
            }
        }
    }
}
