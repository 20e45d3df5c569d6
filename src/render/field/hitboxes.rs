//! The overlay of true hitboxes.

use macroquad::color::Color;

use super::batch::Batch;
use super::lasers;
use crate::render::Gizmo;
use crate::sim::{Game, UnitView};

const HURTS_THE_SHIP: Color = Color::new(0.3, 1.0, 0.35, 1.0);
const STOPS_SHOTS: Color = Color::new(1.0, 0.9, 0.2, 1.0);
const SHIP: Color = Color::new(0.3, 0.9, 1.0, 1.0);

pub fn add(gizmos: &mut Vec<Gizmo>, batch: &Batch, game: &Game, units: &[UnitView]) {
    let rules = &game.level().rules().ship;
    for unit in units {
        let (at, radius) = (batch.place(unit.position, unit.velocity), unit.hitbox.units() as f32);
        gizmos.extend(unit.health.map(|_| Gizmo::circle(at, radius, STOPS_SHOTS)));
        gizmos.extend(
            unit.is_harmful.then(|| Gizmo::circle(at, radius * rules.ramming_share as f32, HURTS_THE_SHIP)),
        );
    }
    gizmos.extend(game.bullets().filter(|bullet| !bullet.is_harmless).map(|bullet| {
        Gizmo::circle(
            batch.place(bullet.position, bullet.velocity),
            bullet.hitbox.units() as f32,
            HURTS_THE_SHIP,
        )
    }));
    for laser in game.lasers().filter(|laser| laser.lit <= game.tick()) {
        let (points, radius) = (lasers::points(batch, &laser), laser.head.hitbox.units() as f32);
        gizmos.extend(points.windows(2).map(|ends| Gizmo::capsule(ends[0], ends[1], radius, HURTS_THE_SHIP)));
    }
    let ship = batch.place(game.ship().position, game.ship().velocity);
    gizmos.push(Gizmo::circle(ship, rules.hitbox as f32, SHIP));
    gizmos.push(Gizmo::circle(ship, (rules.hitbox + rules.graze_reach) as f32, Color { a: 0.4, ..SHIP }));
}
