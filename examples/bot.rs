//! A bot that plays a level with no window, and records its run: `cargo run --release --example bot -- [LEVEL] [REPLAY]`.
//!
//! It sees only what a player would. In each tick it tries nine moves, and takes the one that keeps it clearest.

use seaglow::scene::{Scene, Ship};
use seaglow::{Difficulty, Game, Input, Level, Recorder, Replay, Start, Status};

const MOST_TICKS: u32 = 10 * 60 * 60;
/// How far it imagines itself and the bullets going on as they are, in ticks.
const FORESIGHT: u8 = 16;
/// What is further off than this is no threat yet.
const SIGHT: f32 = 160.0;

/// A place, a velocity and a radius.
type Threat = ([f32; 2], [f32; 2], f32);

fn distance([x, y]: [f32; 2], [other_x, other_y]: [f32; 2]) -> f32 {
    (x - other_x).hypot(y - other_y)
}

fn after(ticks: f32, [x, y]: [f32; 2], [dx, dy]: [f32; 2]) -> [f32; 2] {
    [x + dx * ticks, y + dy * ticks]
}

/// The cost of holding a velocity: near misses, the sooner the worse, and then the way to `goal`.
fn cost(scene: Scene, ship: &Ship, velocity: [f32; 2], threats: &[Threat], goal: [f32; 2]) -> f32 {
    let danger_in = |ticks: f32| {
        let place = after(ticks, ship.position, velocity);
        let gaps = threats
            .iter()
            .map(|&(start, moving, radius)| distance(place, after(ticks, start, moving)) - radius);
        let laser = scene.lasers().any(|laser| laser.is_touching(place, ship.hitbox + 6.0));
        gaps.chain(laser.then_some(0.0)).map(|gap| (ship.hitbox + 6.0 - gap).max(0.0).powi(2)).sum::<f32>()
            / ticks
    };
    let danger: f32 = (1..=FORESIGHT).map(f32::from).map(danger_in).sum();
    100.0 * danger + distance(after(4.0, ship.position, velocity), goal)
}

fn choose(game: &Game) -> Input {
    let scene = game.scene();
    let Some(ship) = scene.ship() else { return Input::default() };
    let bullets = scene.bullets().map(|bullet| (bullet.position, bullet.velocity, bullet.hitbox));
    let units = scene.units().map(|unit| (unit.position, unit.velocity, unit.hitbox));
    let threats =
        Vec::from_iter(bullets.chain(units).filter(|threat| distance(threat.0, ship.position) < SIGHT));
    let prey = scene.units().find(|unit| unit.can_be_hurt);
    let goal = [prey.map_or(0.0, |unit| unit.position[0]), 0.35 * game.level().field_size()[1]];

    let moves = [-1i8, 0, 1].into_iter().flat_map(|dx| [-1, 0, 1].map(|dy| [dx, dy]));
    let costed = moves.map(|way| {
        let share = ship.focused_speed / distance(way.map(f32::from), [0.0; 2]).max(1.0);
        (cost(scene, &ship, way.map(|part| f32::from(part) * share), &threats, goal), way)
    });
    let [dx, dy] = costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0, 0], |(_, way)| way);
    // A bomb just after a hit saves the ship.
    let bomb = if ship.is_hit { Input::BOMB } else { 0 };
    Input::new(dx * Input::FULL, dy * Input::FULL, Input::FIRE | Input::FOCUS | Input::SKIP | bomb)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let level = Level::load(arguments.next().unwrap_or("twilight".into()))?;
    let mut recorder =
        Recorder::new(Game::start(&level, &Start::new().difficulty(Difficulty::Normal).seed(1))?)?;
    while recorder.game().status() == Status::Playing && recorder.game().tick() < MOST_TICKS {
        recorder.step(choose(recorder.game()))?;
    }
    let file = recorder.finish()?;
    let verdict = Replay::from_bytes(&file)?.verify();
    assert_eq!(verdict.first_bad_tick, None, "the replay plays as it was recorded");
    let outcome = if verdict.cleared { "Cleared" } else { "Did not clear" };
    println!(
        "{outcome} {} in {} ticks, with {} hits and {} points.",
        level.name(),
        verdict.ticks,
        verdict.hits,
        verdict.score
    );
    if let Some(path) = arguments.next() {
        std::fs::write(path, file)?;
    }
    Ok(())
}
