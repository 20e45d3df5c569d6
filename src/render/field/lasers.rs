//! Lasers, as rows of sprites.

use macroquad::math::Vec2;

use super::batch::{ART, Batch, heading, units};
use crate::sim::{Game, LaserView, Sprite};

/// Pieces of `streak` this far apart add up to an even line, which looks about as wide.
const PIECE: f32 = 12.0;
/// The width of a warning line, as a share of the field's height.
const THINNEST: f32 = 2.4 / 640.0;
/// A laser swells to its width just before it can hit, and thins as it ends.
const SWELL_TICKS: f32 = 6.0;
/// Bounds the memory that a level with a great many long lasers can take.
const MOST_INSTANCES: usize = 2_000_000;

pub fn add(batch: &mut Batch, game: &Game) {
    let half_field = units(game.level().program().half_field);
    let thinnest = (2.0 * half_field.y * THINNEST).max(1.0);
    for laser in game.view().lasers() {
        if batch.instances.len() >= MOST_INSTANCES {
            break;
        }
        let until_lit = laser.lit as f32 - batch.now();
        let left = laser.head.expires.map_or(f32::INFINITY, |last| last as f32 - batch.now());
        // While it can hit, it is never thinner than its hitbox.
        let share = (1.0 - until_lit / SWELL_TICKS).min(0.5 + 0.5 * left / SWELL_TICKS).clamp(0.0, 1.0);
        let width = (laser.width as f32 * share).max(thinnest);
        let sprite =
            ART.streak.with_tint(laser.head.sprite.tint()).with_fade(if share > 0.0 { 0 } else { 2 });
        let points = points(batch, &laser);
        add_line(batch, sprite.with_scale((width / PIECE).into()), &points, half_field + width);
        for &end in [points.first(), points.last()].into_iter().flatten() {
            batch.add_faded(ART.beam.with_tint(sprite.tint()), end, width / 16.0, 1.0);
        }
        if let Some(&source) = points.first() {
            batch.add_faded(ART.halo.with_tint(sprite.tint()), source, 0.6 + width / 10.0, 0.8);
        }
    }
}

/// From the head on, at the moment that is drawn.
pub fn points(batch: &Batch, laser: &LaserView) -> Vec<Vec2> {
    let points = &laser.points;
    let last_move = |index: usize| match points.get(index + 1) {
        _ if laser.is_straight => laser.head.velocity,
        // Each point of a trail is where the one before it was a tick ago.
        Some(&next) => points[index] - next,
        None => crate::math::Point::ZERO,
    };
    (0..points.len()).map(|index| batch.place(points[index], last_move(index))).collect()
}

/// Lays pieces evenly along the line, leaving out those beyond `bounds`.
fn add_line(batch: &mut Batch, piece: Sprite, points: &[Vec2], bounds: Vec2) {
    let spacing = PIECE * piece.scale();
    let mut next = spacing / 2.0;
    for pair in points.windows(2) {
        let (way, length) = ((pair[1] - pair[0]).normalize_or_zero(), pair[0].distance(pair[1]));
        let piece = piece.with_direction(heading(way));
        while next < length {
            let at = pair[0] + way * next;
            if at.abs().cmple(bounds).all() {
                batch.add(piece, at);
            }
            next += spacing;
        }
        next -= length;
    }
}
