//! Separation, alignment and cohesion: what its neighbours make a fish want to do.

use macroquad::math::{Vec2, vec2};

use super::cells::{Cells, Fish, LANES, SIGHT};

/// A fish shies from its own kind within this distance, and from any other as soon as it sees it.
pub const ELBOW_ROOM: f32 = 1.4;
pub const SEPARATION: f32 = 0.012;
pub const ALIGNMENT: f32 = 0.15;
pub const COHESION: f32 = 0.0009;

type Lanes = [f32; LANES];

/// Each lane adds up its own share of the neighbours. So the loop vectorises, and yet the order of the
/// additions, and with it the result, is the same on every processor.
#[derive(Default)]
struct Sums {
    /// Towards those that are too near.
    crowding: [Lanes; 2],
    /// Towards its kind and along their course.
    pull: [Lanes; 2],
    /// Of its kind, itself included.
    kin: Lanes,
}

impl Sums {
    /// Takes in the [`LANES`] rows from `first`, or as many of them as come before `end`.
    #[inline(always)]
    fn add(&mut self, cells: &Cells, fish: &Fish, first: usize, end: usize) {
        let (x, y) = (lanes(&cells.x, first), lanes(&cells.y, first));
        let (dx, dy, sprite) =
            (lanes(&cells.dx, first), lanes(&cells.dy, first), lanes(&cells.sprite, first));
        let rows = (end - first) as i32;
        for lane in 0..LANES {
            let (right, down) = (x[lane] - fish.place.x, y[lane] - fish.place.y);
            let squared = right * right + down * down;
            let is_seen = ((lane as i32) < rows) & (squared < SIGHT * SIGHT);
            let is_kin = sprite[lane].id() == fish.sprite.id();
            let nearness =
                1.0 - squared * if is_kin { 1.0 / (ELBOW_ROOM * ELBOW_ROOM) } else { 1.0 / (SIGHT * SIGHT) };
            let push = nearness * nearness * urgency(squared);
            let crowding = if is_seen & (nearness > 0.0) { push } else { 0.0 };
            let kin = if is_seen & is_kin { 1.0 } else { 0.0 };
            self.crowding[0][lane] += crowding * right;
            self.crowding[1][lane] += crowding * down;
            self.pull[0][lane] += kin * (COHESION * right + ALIGNMENT * dx[lane]);
            self.pull[1][lane] += kin * (COHESION * down + ALIGNMENT * dy[lane]);
            self.kin[lane] += kin;
        }
    }
}

/// It grows steeply as two fish touch. Without that, a school under pressure would collapse into pairs.
#[inline(always)]
pub fn urgency(distance_squared: f32) -> f32 {
    0.6 + 0.3 / (distance_squared + 0.03)
}

#[inline(always)]
fn lanes<T>(column: &[T], first: usize) -> &[T; LANES] {
    column[first..].first_chunk().expect("the columns are padded")
}

#[inline(always)]
fn total([a, b, c, d, e, f, g, h]: Lanes) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The change that it wants in its velocity.
#[inline(always)]
pub fn urge(cells: &Cells, fish: &Fish) -> Vec2 {
    let mut sums = Sums::default();
    for strip in cells.around(fish.place) {
        let mut first = strip.start;
        while first < strip.end {
            sums.add(cells, fish, first, strip.end);
            first += LANES;
        }
    }
    let (kin, pull) = (total(sums.kin), vec2(total(sums.pull[0]), total(sums.pull[1])));
    // In a crowd it may have heeded none of its kind, not even itself.
    let schooling = (pull - kin * ALIGNMENT * fish.velocity) / kin.max(1.0);
    schooling - SEPARATION * vec2(total(sums.crowding[0]), total(sums.crowding[1]))
}
