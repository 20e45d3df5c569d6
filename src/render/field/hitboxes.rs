//! The overlay of true hitboxes.

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::batch::place;
use super::lasers;
use crate::render::Gizmo;
use crate::sim::Game;

const HURTS_THE_SHIP: Color = Color::new(0.3, 1.0, 0.35, 1.0);
const STOPS_SHOTS: Color = Color::new(1.0, 0.9, 0.2, 1.0);
const SHIP: Color = Color::new(0.3, 0.9, 1.0, 1.0);

pub fn add(gizmos: &mut Vec<Gizmo>, game: &Game, lag: f32) {
    let rules = game.level().rules();
    for unit in game.view().units() {
        let (at, radius) = (place(unit.position, unit.velocity, lag), unit.hitbox.units() as f32);
        gizmos.extend(unit.health.map(|_| Gizmo::circle(at, radius, STOPS_SHOTS)));
        gizmos.extend(
            unit.is_harmful
                .then(|| Gizmo::circle(at, radius * rules.player.ramming_share as f32, HURTS_THE_SHIP)),
        );
    }
    gizmos.extend(game.view().bullets().filter(|bullet| !bullet.is_harmless).map(|bullet| {
        Gizmo::circle(
            place(bullet.position, bullet.velocity, lag),
            bullet.hitbox.units() as f32,
            HURTS_THE_SHIP,
        )
    }));
    for laser in game.view().lasers().filter(|laser| laser.lit <= game.level_tick()) {
        lasers::strands(&laser, lag).for_each(|points| add_tube(gizmos, &points, laser.head.hitbox.to_f32()));
    }
    let ship = place(game.view().ship().position, game.view().ship().velocity, lag);
    gizmos.push(Gizmo::circle(ship, rules.ship.hitbox as f32, SHIP));
    gizmos.push(Gizmo::circle(
        ship,
        (rules.ship.hitbox + rules.ship.graze_reach) as f32,
        Color { a: 0.4, ..SHIP },
    ));
}

/// Its two sides and its ends. A capsule for each short segment would fill it in.
fn add_tube(gizmos: &mut Vec<Gizmo>, points: &[Vec2], radius: f32) {
    for ends in points.windows(2) {
        let aside = (ends[1] - ends[0]).normalize_or_zero().perp() * radius;
        gizmos.extend(
            [aside, -aside].map(|aside| Gizmo::line(ends[0] + aside, ends[1] + aside, HURTS_THE_SHIP)),
        );
    }
    let ends = [points.first(), points.last()].into_iter().flatten();
    gizmos.extend(ends.map(|&end| Gizmo::circle(end, radius, HURTS_THE_SHIP)));
}
