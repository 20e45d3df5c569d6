//! The overlay that shows currents as arrows.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::math::Point;
use crate::render::Gizmo;
use crate::render::ui::theme;
use crate::sim::Game;

/// Arrows along the field's longer side.
const ACROSS: f32 = 20.0;
/// The acceleration at which an arrow has half its full length.
const MIDDLING: f32 = 0.01;
const INK: Color = theme::with_opacity(theme::GOLD, 0.7);

/// Each arrow is the sum of all the currents, and a ring marks where each one ends.
pub fn of_currents(game: &Game) -> Vec<Gizmo> {
    let (view, half_field) = (game.view(), Vec2::from(game.level().program().half_field));
    let spacing = 2.0 * half_field.max_element() / ACROSS;
    let counts = (2.0 * half_field / spacing).round().as_ivec2();
    let currents = view
        .currents
        .iter()
        .flat_map(|current| current.centers.iter().map(|&(_, center)| (center, current.force)));
    let bounded = currents.clone().filter(|(_, force)| force.falloff > 0.0);
    let mut gizmos: Vec<_> =
        bounded.map(|(center, force)| Gizmo::circle(center.into(), 1.0 / force.falloff, INK)).collect();
    for (column, row) in (0..counts.x).flat_map(|column| (0..counts.y).map(move |row| (column, row))) {
        let place = (vec2(column as f32, row as f32) + 0.5 - counts.as_vec2() / 2.0) * spacing;
        let position = Point::from(place.as_dvec2().to_array());
        let force: Vec2 = currents.clone().map(|(center, force)| force.acceleration(center - position)).sum();
        if force != Vec2::ZERO {
            let half = 0.45 * spacing * force / (force.length() + MIDDLING);
            let barbs = [half.perp(), -half.perp()].map(|side| place + 0.4 * (half + side));
            gizmos.extend(
                barbs.into_iter().chain([place - half]).map(|end| Gizmo::line(end, place + half, INK)),
            );
        }
    }
    gizmos
}
