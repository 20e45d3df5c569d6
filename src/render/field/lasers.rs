//! Lasers, as rows of sprites.

use macroquad::math::{Rect, Vec2};

use super::batch::{ART, Batch, heading, place, units};
use crate::math::Point;
use crate::render::ui::around;
use crate::sim::{Grid, LaserView, Sprite};

/// Pieces of `streak` this far apart add up to an even line, which looks about as wide.
const PIECE: f32 = 12.0;
/// The width of a warning line, as a share of the field's height.
const THINNEST: f32 = 2.4 / 640.0;
/// A laser swells to its width just before it can hit, and thins as it ends.
const SWELL_TICKS: f32 = 6.0;
/// Bounds the memory that a level with a great many long lasers can take. Past it, only what is near the ship is drawn.
const MOST_INSTANCES: usize = 2_000_000;
const NEAR_THE_SHIP: f32 = 48.0;

pub fn add(batch: &mut Batch, laser: &LaserView, ship: Vec2) {
    let half_field = units(batch.program.half_field);
    let thinnest = (2.0 * half_field.y * THINNEST).max(1.0);
    let until_lit = laser.lit as f32 - batch.now();
    let left = laser.head.expires.map_or(f32::INFINITY, |last| last as f32 - batch.now());
    let share = (1.0 - until_lit / SWELL_TICKS).min(0.5 + 0.5 * left / SWELL_TICKS).clamp(0.0, 1.0);
    // While it can hit, it is never thinner than its hitbox.
    let width = ((laser.width as f32).max(4.0 * laser.head.hitbox.to_f32()) * share).max(thinnest);
    let shown = match batch.sprites.len() {
        ..MOST_INSTANCES => around(Vec2::ZERO, 2.0 * (half_field + 2.0 * width + Grid::USUAL_OVERHANG)),
        _ => around(ship, Vec2::splat(2.0 * (NEAR_THE_SHIP + width))),
    };
    let tint = batch.program.looks.tint(laser.head.sprite.look());
    let piece = batch.tinted(ART.streak, tint).with_fade(if share > 0.0 { 0 } else { 2 });
    for points in strands(laser, batch.lag) {
        add_line(batch, piece.with_scale((width / PIECE).into()), &points, shown);
        for end in [points[0], points[points.len() - 1]].into_iter().filter(|&end| shown.contains(end)) {
            batch.add_faded(batch.tinted(ART.beam, tint), end, width / 16.0, 1.0);
        }
    }
    let source = batch.place(laser.head.position, laser.head.velocity);
    if shown.contains(source) {
        batch.add_faded(batch.tinted(ART.halo, tint), source, 0.6 + width / 10.0, 0.8);
    }
}

/// Its unbroken stretches from the head on, as they were `lag` of a tick ago.
pub fn strands(laser: &LaserView, lag: f32) -> impl Iterator<Item = Vec<Vec2>> {
    laser.strands().map(move |points| {
        let last_move = |index: usize| match points.get(index + 1) {
            _ if laser.is_straight => laser.head.velocity,
            // Each point of a trail is where the one before it was a tick ago.
            Some(&next) => points[index] - next,
            None => Point::ZERO,
        };
        (0..points.len()).map(|index| place(points[index], last_move(index), lag)).collect()
    })
}

/// Lays pieces evenly along the line, leaving out those that are not in `shown`.
fn add_line(batch: &mut Batch, piece: Sprite, points: &[Vec2], shown: Rect) {
    let spacing = PIECE * piece.scale();
    let mut next = spacing / 2.0;
    for pair in points.windows(2) {
        let (way, length) = ((pair[1] - pair[0]).normalize_or_zero(), pair[0].distance(pair[1]));
        let piece = piece.with_direction(heading(way));
        while next < length {
            let at = pair[0] + way * next;
            if shown.contains(at) {
                batch.add(piece, at);
            }
            next += spacing;
        }
        next -= length;
    }
}
