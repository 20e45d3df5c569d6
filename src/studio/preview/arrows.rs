//! The overlays that show currents and the water's flow as arrows.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::math::Point;
use crate::render::Gizmo;
use crate::render::ui::theme;
use crate::sim::Game;

/// Arrows along the field's longer side.
const ACROSS: f32 = 20.0;
/// At this acceleration, and this speed, an arrow has half its full length.
const MIDDLING_FORCE: f32 = 0.01;
const MIDDLING_SPEED: f32 = 1.0;

/// Each arrow is the sum of all the currents, and a ring marks where each one ends.
pub fn of_currents(game: &Game) -> Vec<Gizmo> {
    let currents = game
        .view()
        .currents
        .iter()
        .flat_map(|current| current.centers.iter().map(|&(_, center)| (center, current.force)));
    let bounded = currents.clone().filter(|(_, force)| force.falloff > 0.0);
    let rings = bounded.map(|(center, force)| {
        Gizmo::circle(center.into(), 1.0 / force.falloff, theme::with_opacity(theme::reward(), 0.7))
    });
    let force_at =
        |position: Point| currents.clone().map(|(center, force)| force.acceleration(center - position)).sum();
    rings.chain(arrows(game, MIDDLING_FORCE, theme::with_opacity(theme::reward(), 0.7), force_at)).collect()
}

pub fn of_water(game: &Game) -> Vec<Gizmo> {
    let Some(water) = game.view().water() else { return Vec::new() };
    arrows(game, MIDDLING_SPEED, theme::with_opacity(theme::text(), 0.8), |position| {
        water.moves::<1>(|_| position)[0].into()
    })
}

fn arrows(game: &Game, middling: f32, ink: Color, vector_at: impl Fn(Point) -> Vec2) -> Vec<Gizmo> {
    let half_field = Vec2::from(game.level().program().half_field);
    let spacing = 2.0 * half_field.max_element() / ACROSS;
    let counts = (2.0 * half_field / spacing).round().as_ivec2();
    let mut gizmos = Vec::new();
    for (column, row) in (0..counts.x).flat_map(|column| (0..counts.y).map(move |row| (column, row))) {
        let place = (vec2(column as f32, row as f32) + 0.5 - counts.as_vec2() / 2.0) * spacing;
        let vector = vector_at(Point::from(place.as_dvec2().to_array()));
        if vector != Vec2::ZERO {
            let half = 0.45 * spacing * vector / (vector.length() + middling);
            let barbs = [half.perp(), -half.perp()].map(|side| place + 0.4 * (half + side));
            gizmos.extend(
                barbs.into_iter().chain([place - half]).map(|end| Gizmo::line(end, place + half, ink)),
            );
        }
    }
    gizmos
}
