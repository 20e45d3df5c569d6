//! The places that the pilot considers, and which of them a tick's threats cover.

use glam::Vec2;
use multiversion::multiversion;

use super::bearing::Bearing;
use super::bitmap::{Bitmap, Cell};
use super::crowd::Crowd;
use super::threats::{self, Capsule, Disc, Discs};
use crate::sim::Game;
use crate::sim::world::blocks::BLOCK;

/// How finely and how fast the ship moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    /// Cells to a focused move.
    pub fineness: f32,
    /// The most cells that it crosses in a tick; at most twice `fineness`.
    pub steps: i32,
}

impl Resolution {
    pub const USUAL: Self = Self { fineness: 1.0, steps: 2 };
    /// For gaps that the usual one cannot see.
    pub const FINE: Self = Self { fineness: 2.0, steps: 4 };
    /// A slow ship needs the least room.
    pub const CREEPING: Self = Self { fineness: 2.0, steps: 2 };
}

/// Cells on each side that the ship never enters. No bitmap is grown by more.
const BORDER: i32 = 6;
/// How far from the ship the lattice reaches in a very large field.
const REACH: f32 = 640.0;
/// With more bullets than this, small ones are rounded to a cell and all grown at once.
const CROWD: usize = 5_000;

/// The ship is on one of its cells at the start.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub resolution: Resolution,
    /// The cells within the ship's bounds.
    pub open: Bitmap,
    anchor: Vec2,
    /// The place of the first cell.
    corner: Vec2,
    spacing: f32,
    cells_per_unit: f32,
    size: Cell,
    /// The length of the ship's longest move.
    stride: f32,
}

impl Lattice {
    pub fn around_ship(game: &Game, resolution: Resolution) -> Self {
        let (rules, bounds) = (&game.level().rules().ship, Vec2::from(game.level().ship_bounds()));
        let anchor = Vec2::from(game.view().ship().position);
        // The longest move of two steps is a knight's.
        let knight = 5f32.sqrt();
        let spacing =
            (rules.focused_speed as f32).min(rules.speed as f32 / knight).max(1.0) / resolution.fineness;
        let cells = |room: f32| (room.clamp(0.0, REACH) / spacing) as i32 + BORDER;
        let [left, top] = [cells(bounds.x + anchor.x), cells(bounds.y + anchor.y)];
        let size = [left + 1 + cells(bounds.x - anchor.x), top + 1 + cells(bounds.y - anchor.y)];
        let mut open = Bitmap::empty(size);
        (BORDER..size[1] - BORDER).for_each(|row| open.add_span(row, BORDER, size[0] - BORDER - 1));
        let corner = anchor - Vec2::new(left as f32, top as f32) * spacing;
        let stride = spacing * knight * resolution.steps as f32 / 2.0;
        Self { resolution, open, anchor, corner, spacing, cells_per_unit: 1.0 / spacing, size, stride }
    }

    /// Whether a ship that is at `place` has room on all sides, as far as the field gives it any.
    pub fn still_suits(&self, place: Vec2) -> bool {
        (place - self.anchor).length() < REACH / 2.0
    }

    pub fn empty(&self) -> Bitmap {
        Bitmap::empty(self.size)
    }

    #[inline(always)]
    pub fn place(&self, [column, row]: Cell) -> Vec2 {
        self.corner + Vec2::new(column as f32, row as f32) * self.spacing
    }

    #[inline(always)]
    fn in_cells(&self, place: Vec2) -> Vec2 {
        (place - self.corner) * self.cells_per_unit
    }

    /// The nearest open cell.
    pub fn cell(&self, place: Vec2) -> Cell {
        let Vec2 { x, y } = self.in_cells(place);
        [(x, self.size[0]), (y, self.size[1])]
            .map(|(along, size)| (along.round() as i32).clamp(BORDER, size - BORDER - 1))
    }

    /// The cells that are within `half_width` of `x`, as the ship sees them. A lane outside the field keeps its nearest edge.
    pub fn lane(&self, Bearing { right }: Bearing, x: f32, half_width: f32) -> Bitmap {
        let mut lane = self.empty();
        let sides = [x - half_width, x + half_width];
        if right.x == 0.0 {
            let [a, b] = sides.map(|side| self.cell(right * side)[1]);
            (a.min(b)..=a.max(b)).for_each(|row| lane.add_span(row, 0, self.size[0] - 1));
            return lane;
        }
        for row in 0..self.size[1] {
            let y = self.place([0, row]).y;
            let [a, b] = sides.map(|side| self.cell(Vec2::new((side - y * right.y) / right.x, y))[0]);
            if a != b || right.y == 0.0 {
                lane.add_span(row, a.min(b), a.max(b));
            }
        }
        lane
    }

    /// The cells at which the ship, coming or going at any speed, might be hit within half a tick of now.
    pub fn covered(&self, game: &Game, capsules: &[Capsule]) -> Bitmap {
        let mut covered = self.empty();
        let mut crowd = (game.bullet_count() > CROWD).then(|| Crowd::new(self.size, BORDER));
        threats::for_each_batch(game, |discs| match &mut crowd {
            Some(crowd) => self.draw_crowd(&mut covered, crowd, discs),
            None => discs
                .iter()
                .filter(|disc| !disc.is_warning)
                .for_each(|disc| self.draw_threat(&mut covered, disc)),
        });
        capsules
            .iter()
            .filter(|capsule| !capsule.is_warning)
            .for_each(|capsule| self.draw_swinging_capsule(&mut covered, capsule));
        crowd.into_iter().flat_map(Crowd::grown).fold(covered, |covered, small| covered.or(&small))
    }

    #[inline(always)]
    fn draw_threat(&self, bitmap: &mut Bitmap, disc: Disc) {
        match self.clearance(disc) {
            f32::INFINITY => self.draw_streak(bitmap, disc),
            radius => self.draw_disc(bitmap, self.in_cells(disc.center), radius),
        }
    }

    /// In cells, the distance that two things must keep before and after a tick not to have touched during it.
    /// It is infinite for one that is too fast to be taken for a disc.
    #[inline(always)]
    fn clearance(&self, disc: Disc) -> f32 {
        let speed = disc.velocity.length();
        let passing = (speed + self.stride) / 2.0;
        let radius = (disc.radius * disc.radius + passing * passing).sqrt() * self.cells_per_unit;
        if speed > self.stride + disc.radius / 2.0 { f32::INFINITY } else { radius }
    }

    /// Small discs go into `crowd`, by a loop that vectorises. Only the others are drawn.
    fn draw_crowd(&self, bitmap: &mut Bitmap, crowd: &mut Crowd, discs: &Discs) {
        let (marks, has_large) = mark_small(self, crowd, discs);
        crowd.add(&marks);
        if has_large {
            let large =
                discs.iter().filter(|&disc| !disc.is_warning && self.clearance(disc) >= BORDER as f32);
            large.for_each(|disc| self.draw_threat(bitmap, disc));
        }
    }

    fn draw_streak(&self, bitmap: &mut Bitmap, Disc { center, velocity, radius, .. }: Disc) {
        // It may be retired after its next move, and then no later tick shows that move.
        self.draw_capsule(bitmap, [center - velocity * 0.5, center + velocity], radius);
    }

    fn draw_swinging_capsule(&self, bitmap: &mut Bitmap, capsule: &Capsule) {
        let swing = capsule.velocities[0].length().max(capsule.velocities[1].length());
        let poses = (swing / capsule.radius.max(1.0)) as i32 + 1;
        for pose in 0..poses {
            let time = (pose as f32 + 0.5) / poses as f32 - 0.5;
            let ends = [0, 1].map(|end| capsule.ends[end] + capsule.velocities[end] * time);
            self.draw_capsule(bitmap, ends, capsule.radius + swing / poses as f32 / 2.0);
        }
    }

    /// In field units. The ship's own move is allowed for here.
    fn draw_capsule(&self, bitmap: &mut Bitmap, ends: [Vec2; 2], radius: f32) {
        let [start, end] = ends.map(|end| self.in_cells(end));
        let radius = (radius + self.stride / 2.0) * self.cells_per_unit;
        self.draw_disc(bitmap, start, radius);
        self.draw_disc(bitmap, end, radius);
        let along = end - start;
        if along.length() < 1.0 {
            return;
        }
        let aside = Vec2::new(-along.y, along.x) * (radius / along.length());
        let corners = [start + aside, end + aside, end - aside, start - aside, start + aside];
        let (top, bottom) = (start.y.min(end.y) - aside.y.abs(), start.y.max(end.y) + aside.y.abs());
        for row in between(top, bottom, self.size[1]) {
            let (y, mut left, mut right) = (row as f32, f32::MAX, f32::MIN);
            for edge in 0..4 {
                let (from, to) = (corners[edge], corners[edge + 1]);
                if (from.y < y) != (to.y < y) {
                    let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                    (left, right) = (left.min(x), right.max(x));
                }
            }
            self.draw_span(bitmap, row, left, right);
        }
    }

    /// In cells.
    #[inline(always)]
    fn draw_disc(&self, bitmap: &mut Bitmap, center: Vec2, radius: f32) {
        for row in between(center.y - radius, center.y + radius, self.size[1]) {
            let height = row as f32 - center.y;
            let half_width = (radius * radius - height * height).abs().sqrt();
            self.draw_span(bitmap, row, center.x - half_width, center.x + half_width);
        }
    }

    #[inline(always)]
    fn draw_span(&self, bitmap: &mut Bitmap, row: i32, left: f32, right: f32) {
        let columns = between(left, right, self.size[0]);
        if columns.start < columns.end {
            bitmap.add_span(row, columns.start, columns.end - 1);
        }
    }
}

/// Returns each disc's mark in `crowd`, and whether any that can hit is too large or fast to have one.
#[multiversion(targets("x86_64+avx2"))]
fn mark_small(lattice: &Lattice, crowd: &Crowd, discs: &Discs) -> ([u32; BLOCK], bool) {
    /// Adding it to a whole number leaves that number in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    // Rounds towards zero like `as`, which does not vectorise. Far cells come out as some other far cell.
    let whole =
        |value: f32| (value.clamp(-1e6, 1e6).trunc() + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32;
    let (mut marks, mut large) = ([Crowd::NO_MARK; BLOCK], 0);
    for (lane, mark) in marks.iter_mut().enumerate() {
        let disc = discs.get(lane);
        let (radius, center) = (lattice.clearance(disc), lattice.in_cells(disc.center));
        let (can_hit, is_small) = (discs.is_live[lane] & !disc.is_warning, radius < BORDER as f32);
        let cell = [whole(center.x + 0.5), whole(center.y + 0.5)];
        let is_inside =
            ((cell[0] as u32) < lattice.size[0] as u32) & ((cell[1] as u32) < lattice.size[1] as u32);
        *mark = if can_hit & is_small & is_inside {
            crowd.mark(whole(radius - 0.2), cell)
        } else {
            Crowd::NO_MARK
        };
        large |= u32::from(can_hit & !is_small);
    }
    (marks, large != 0)
}

/// The whole numbers between `low` and `high`, of those from 0 up to `size`.
#[inline(always)]
fn between(low: f32, high: f32, size: i32) -> std::ops::Range<i32> {
    ((low + 1.0) as i32).max(0)..((high + 1.0) as i32).min(size)
}
