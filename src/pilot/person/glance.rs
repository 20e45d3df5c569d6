//! What a person takes in from the screen: the places and velocities of the nearer threats, roughly.

use rand::RngExt;

use super::{Dice, Skill};
use crate::pilot::bitmap::Bitmap;
use crate::pilot::threats::{self, Disc, Rod};
use crate::pilot::vector::Vector;
use crate::sim::Game;

/// Among more bullets than this, small ones that lie together are seen as one shape.
const CROWD: usize = 3_000;
/// The width of the squares in each of which only one of those is seen, and how many there are across.
const GRAIN: f32 = 7.0;
const GRAINS: i32 = 64;
/// Nothing is heeded that stays farther from the ship.
const FARTHEST: f32 = 260.0;

/// The threats as they are expected to be after the reaction time, when the ship is at `ship`. Nearest first.
pub fn take(game: &Game, rods: &[Rod], ship: Vector, skill: &Skill, dice: &mut Dice) -> Vec<Disc> {
    let screen = Vector::from(game.level().program().half_field);
    let mut grains = (game.bullet_count() > CROWD).then(|| Bitmap::empty([GRAINS; 2]));
    let mut seen = Vec::new();
    let mut notice = |disc: Disc| {
        let is_on_screen =
            disc.center.x.abs() < screen.x + disc.radius && disc.center.y.abs() < screen.y + disc.radius;
        let center = disc.center + disc.velocity * skill.reaction as f32;
        if is_on_screen
            && grains.as_mut().is_none_or(|grains| disc.radius > GRAIN || is_first(grains, center - ship))
        {
            let (time, distance) = (center - ship).nearest_approach(disc.velocity, skill.foresight);
            let remoteness = distance - disc.radius + time / 2.0;
            seen.extend((remoteness < FARTHEST).then_some((remoteness, Disc { center, ..disc })));
        }
    };
    threats::for_each_disc(game, &mut notice);
    for rod in rods {
        let beads = ((rod.ends[1] - rod.ends[0]).length() / rod.radius.max(GRAIN)) as usize + 1;
        (0..beads).for_each(|bead| notice(rod.disc((bead as f32 + 0.5) / beads as f32)));
    }
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    seen.into_iter().take(skill.attention).map(|(_, disc)| misjudge(disc, skill, dice)).collect()
}

/// Whether nothing has been seen yet in the square that lies `away` from the ship.
#[inline(always)]
fn is_first(grains: &mut Bitmap, away: Vector) -> bool {
    let grain = |along: f32| (along / GRAIN + (GRAINS / 2) as f32) as i32;
    let cell = [grain(away.x), grain(away.y)];
    let is_new = cell[0] > 0 && cell[0] < GRAINS && cell[1] > 0 && cell[1] < GRAINS && !grains.has(cell);
    if is_new {
        grains.add(cell);
    }
    is_new
}

fn misjudge(disc: Disc, skill: &Skill, dice: &mut Dice) -> Disc {
    let mut error =
        |most: f32| Vector::new(dice.random::<f32>() - 0.5, dice.random::<f32>() - 0.5) * (2.0 * most);
    let drift = error(skill.misjudgement * disc.velocity.length());
    let center = disc.center + error(skill.blur) + drift * skill.reaction as f32;
    Disc { center, velocity: disc.velocity + drift, ..disc }
}
