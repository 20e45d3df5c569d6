//! What a person takes in from the screen: the places and velocities of the nearer threats, roughly.

use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;

use glam::Vec2;

use super::skill::Skill;
use crate::pilot::bitmap::Bitmap;
use crate::pilot::threats::{self, Capsule, Disc, nearest_approach};
use crate::sim::Game;

/// Among more bullets than this, small ones that lie together are seen as one shape.
const CROWD: usize = 3_000;
/// The width of the squares in each of which only one of those is seen, and how many there are across.
const GRAIN: f32 = 7.0;
const GRAINS: i32 = 64;
/// Nothing is heeded that stays farther from the ship.
const FARTHEST: f32 = 260.0;

/// The threats as they are expected to be after the reaction time, when the ship is at `ship`. Nearest first.
pub fn threats(
    game: &Game,
    capsules: &[Capsule],
    ship: Vec2,
    skill: &Skill,
    rng: &mut Xoshiro128PlusPlus,
) -> Vec<Disc> {
    let screen = Vec2::from(game.level().program().half_field);
    let mut grains = (game.bullet_count() > CROWD).then(|| Bitmap::empty([GRAINS; 2]));
    let mut seen = Vec::new();
    let mut notice = |disc: Disc| {
        let is_on_screen =
            disc.center.x.abs() < screen.x + disc.radius && disc.center.y.abs() < screen.y + disc.radius;
        let center = disc.center + disc.velocity * skill.reaction as f32;
        if is_on_screen
            && grains.as_mut().is_none_or(|grains| disc.radius > GRAIN || is_first(grains, center - ship))
        {
            let (time, distance) = nearest_approach(center - ship, disc.velocity, skill.foresight);
            let remoteness = distance - disc.radius + time / 2.0;
            seen.extend((remoteness < FARTHEST).then_some((remoteness, Disc { center, ..disc })));
        }
    };
    threats::for_each_disc(game, &mut notice);
    for capsule in capsules {
        let beads = ((capsule.ends[1] - capsule.ends[0]).length() / capsule.radius.max(GRAIN)) as usize + 1;
        (0..beads).for_each(|bead| notice(capsule.disc((bead as f32 + 0.5) / beads as f32)));
    }
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    seen.into_iter().take(skill.attention).map(|(_, disc)| misjudge(disc, skill, rng)).collect()
}

/// Whether nothing has been seen yet in the square that lies `away` from the ship.
#[inline(always)]
fn is_first(grains: &mut Bitmap, away: Vec2) -> bool {
    let grain = |along: f32| (along / GRAIN + (GRAINS / 2) as f32) as i32;
    let cell = [grain(away.x), grain(away.y)];
    let is_new = cell[0] > 0 && cell[0] < GRAINS && cell[1] > 0 && cell[1] < GRAINS && !grains.has(cell);
    if is_new {
        grains.add(cell);
    }
    is_new
}

fn misjudge(disc: Disc, skill: &Skill, rng: &mut Xoshiro128PlusPlus) -> Disc {
    let mut error =
        |most: f32| Vec2::new(rng.random::<f32>() - 0.5, rng.random::<f32>() - 0.5) * (2.0 * most);
    let drift = error(skill.misjudgement * disc.velocity.length());
    let center = disc.center + error(skill.blur) + drift * skill.reaction as f32;
    Disc { center, velocity: disc.velocity + drift, ..disc }
}
