//! The overlay of where units and bullets are going, found by playing on in a copy of the game.

use std::collections::HashSet;

use macroquad::color::Color;
use macroquad::math::Vec2;

use crate::math::{Point, Tick};
use crate::render::Gizmo;
use crate::render::ui::theme;
use crate::replay::Seeker;
use crate::sim::{BulletView, Game};

const BULLET_TICKS: Tick = 60;
const UNIT_TICKS: Tick = 180;
/// More lines than these would hide the pattern, and slow the picture.
const MOST_STRAIGHT: usize = 5_000;
const MOST_CURVED: usize = 400;
/// In a larger crowd, looking ahead in every frame costs too much, and all paths are drawn straight.
const MOST_TO_LOOK_AHEAD: usize = 10_000;

pub fn ahead(seeker: &Seeker) -> Vec<Gizmo> {
    let game = seeker.game();
    let looks_ahead = game.bullet_count() <= MOST_TO_LOOK_AHEAD;
    let straight =
        game.view().bullets().filter(|bullet| !(bullet.is_steered && looks_ahead)).take(MOST_STRAIGHT);
    let mut lines: Vec<_> = straight.map(|bullet| straight_on(bullet, game.level_tick())).collect();
    if looks_ahead {
        add_curves(seeker, &mut lines);
    }
    lines
}

fn straight_on(bullet: BulletView, now: Tick) -> Gizmo {
    let ticks = bullet.expires.map_or(BULLET_TICKS, |last| BULLET_TICKS.min(last.saturating_sub(now)));
    Gizmo::line(
        Vec2::from(bullet.position),
        Vec2::from(bullet.position) + Vec2::from(bullet.velocity) * ticks as f32,
        bullet_color(),
    )
}

fn steered(game: &Game) -> impl Iterator<Item = BulletView> {
    game.view().bullets().filter(|bullet| bullet.is_steered)
}

fn add_curves(seeker: &Seeker, lines: &mut Vec<Gizmo>) {
    let last_move = |position: Point, velocity: Point, color| {
        Gizmo::line(Vec2::from(position - velocity), Vec2::from(position), color)
    };
    let key = |position: Point| (position.x.0, position.y.0);
    let mut game = seeker.game().clone();
    // Only what is there now is followed, and not what is born on the way.
    let mut heads: HashSet<_> = steered(&game).take(MOST_CURVED).map(|bullet| key(bullet.position)).collect();
    let newest = game.view().units().last().map(|unit| unit.serial);
    for ticks in 0..if newest.is_some() { UNIT_TICKS } else { BULLET_TICKS } {
        if seeker.track().step(&mut game).is_err() || game.bullet_count() > 2 * MOST_TO_LOOK_AHEAD {
            return;
        }
        let units =
            game.view().units().into_iter().filter(|unit| Some(unit.serial) <= newest).take(MOST_CURVED);
        lines.extend(units.map(|unit| last_move(unit.position, unit.velocity, theme::reward())));
        if ticks < BULLET_TICKS && !heads.is_empty() {
            let moved =
                steered(&game).filter(|bullet| heads.contains(&key(bullet.position - bullet.velocity)));
            let moved: Vec<_> = moved.take(MOST_CURVED).collect();
            lines.extend(
                moved.iter().map(|bullet| last_move(bullet.position, bullet.velocity, bullet_color())),
            );
            heads = moved.iter().map(|bullet| key(bullet.position)).collect();
        }
    }
}

fn bullet_color() -> Color {
    theme::with_opacity(theme::text(), 0.4)
}
