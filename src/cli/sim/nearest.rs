//! The bullets that are nearest to the ship, for `sim --stdin --near`.

use crate::api::scene::Bullet;
use crate::sim::Game;

/// Returns at most `count` harmful bullets, nearest first. `reach` is where the last search found enough, and is kept up to date.
///
/// The engine finds those in a circle much sooner than all can be read, so the circle grows only until it holds enough.
pub fn of<'g>(game: &'g Game, count: usize, reach: &mut f32) -> Vec<Bullet<'g>> {
    const LEAST_REACH: f32 = 8.0;
    /// Beyond this the circle is no longer worth its search.
    const MOST_REACH: f32 = 1_000.0;
    let scene = game.scene();
    let ship = glam::Vec2::from(game.view().ship().position);
    let distance = |bullet: &Bullet| ship.distance(bullet.position.into());
    let mut found = Vec::new();
    *reach = reach.max(LEAST_REACH);
    while found.len() < count && *reach < MOST_REACH {
        found =
            scene.bullets_touching(ship.into(), *reach).filter(|bullet| distance(bullet) <= *reach).collect();
        *reach *= if found.len() < count { 1.5 } else { 1.0 };
    }
    if found.len() < count {
        found = scene.bullets().filter(|bullet| bullet.is_harmful).collect();
    }
    found.sort_by_cached_key(|bullet| distance(bullet).to_bits());
    found.truncate(count);
    *reach = found.last().map_or(0.0, |last| 1.05 * distance(last) + LEAST_REACH / 2.0);
    found
}
