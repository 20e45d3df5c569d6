//! A whole frame of a twin-stick game with rollback: `cargo bench --bench rollback [BULLETS]`.
//!
//! 2,000 enemies of the host's own circle about and fire at either of two players, who fire back. Walls stop bullets or
//! reflect them, shots are used up, and one player parries. Every frame goes back 8 ticks, plays those again and then one more.

use std::time::Instant;

use glam::Vec2;
use seaglow::{BulletField, Difficulty, EmitterId, Fate, Level};

const LEVEL: &str = r#"
field = [1920, 1080]
emitter.spray = { params = { ways = 1 }, bullet = "mote", delay = "rand(0, 20)", every = 20, count = "ways", spread = 120, angle = "aim", speed = 1, life = 250 }
emitter.gun = { bullet = "needle", every = 1, count = 12, spread = 90, angle = "heading", speed = 9 }
"#;
const ENEMIES: usize = 2_000;
const ROLLBACK: usize = 8;
const FRAMES: usize = 400;
/// The enemies' bullets have the tags 0 and 1, after the player at whom they are aimed.
const SHOT: u32 = 2;
/// The walls are tiles of this size, in a square of 64 by 64 round the field.
const TILE: f32 = 32.0;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Open,
    Stone,
    Mirror,
}

#[derive(Clone, Copy)]
struct Actor {
    position: Vec2,
    velocity: Vec2,
    hits: u32,
    gun: EmitterId,
}

struct World {
    field: BulletField,
    /// The two players come first.
    actors: Vec<Actor>,
}

impl World {
    fn new(bullets: usize) -> Self {
        let mut field = BulletField::new(&Level::parse("twin.toml", LEVEL).unwrap(), Difficulty::Normal, 0);
        // A volley's bullets live for 7.4 volleys on average, since walls take some.
        let ways = bullets as f64 / (7.4 * ENEMIES as f64);
        let actor = |number: usize| {
            let way = Vec2::from_angle(number as f32 * 2.4);
            let position = way * Vec2::new(900.0, 500.0) * ((number + 9) as f32 / ENEMIES as f32).sqrt();
            let gun = match number {
                0 | 1 => field.start("gun", position.into()),
                _ => field.start_with(
                    "spray",
                    position.into(),
                    &[("ways", (ways + (number % 16) as f64 / 16.0).floor())],
                ),
            };
            let gun = gun.unwrap();
            field.set_tag(gun, if number < 2 { SHOT } else { number as u32 % 2 });
            Actor { position, velocity: way.perp(), hits: 0, gun }
        };
        let actors = (0..ENEMIES + 2).map(actor).collect();
        Self { field, actors }
    }

    fn restore(&mut self, source: &Self) {
        self.field.clone_from(&source.field);
        self.actors.clone_from(&source.actors);
    }

    fn step(&mut self, tiles: &[Tile; 64 * 64], seconds: &mut [f64; 6]) {
        let Self { field, actors } = self;
        let mut laps = seconds[1..].iter_mut();
        let mut start = Instant::now();
        let mut lap =
            || *laps.next().unwrap() += std::mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64();

        let turn = Vec2::from_angle(0.02);
        for actor in actors.iter_mut() {
            actor.velocity = turn.rotate(actor.velocity);
            actor.position += actor.velocity;
            field.move_to(actor.gun, actor.position.into());
        }
        let (players, enemies) = actors.split_at_mut(2);
        for (tag, player) in (0..).zip(&*players) {
            field.set_target_for(tag, player.position.to_array());
            field.turn_to(player.gun, field.tick() as f32 * 3.0);
        }
        lap();
        field.step().unwrap();
        lap();
        let cell = |units: f32| (units * (1.0 / TILE) + 32.0) as i32 as usize % 64;
        let tile = |x, y| tiles[cell(y) * 64 + cell(x)];
        field.edit(|bullet| {
            let ([x, y], [dx, dy]) = (bullet.position, bullet.velocity);
            match tile(x, y) {
                Tile::Open => Fate::Keep,
                Tile::Mirror if tile(x - dx, y - dy) == Tile::Open => {
                    Fate::Redirect { position: [x - dx, y - dy], velocity: [-dx, -dy], tag: bullet.tag }
                }
                Tile::Stone | Tile::Mirror => Fate::Remove,
            }
        });
        lap();
        field.edit_touching(
            enemies.iter().map(|enemy| (enemy.position.into(), 6.0)).collect::<Vec<_>>(),
            SHOT..,
            |enemy, _| {
                enemies[enemy].hits += 1;
                Fate::Remove
            },
        );
        lap();
        let circles = [(players[0].position.into(), 3.0), (players[1].position.into(), 20.0)];
        field.edit_touching(circles, ..SHOT, |player, bullet| {
            players[player].hits += 1;
            let parried = Fate::Redirect {
                position: bullet.position,
                velocity: bullet.velocity.map(|part| -4.0 * part),
                tag: SHOT,
            };
            if player == 1 { parried } else { Fate::Remove }
        });
        lap();
    }
}

fn main() {
    let bullets = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(150_000);
    let tiles = &std::array::from_fn(|index| match index * 37 % 101 {
        0..=6 => Tile::Stone,
        7..=9 => Tile::Mirror,
        _ => Tile::Open,
    });
    let (mut confirmed, mut shown) = (World::new(bullets), World::new(0));
    (0..400).for_each(|_| confirmed.step(tiles, &mut [0.0; 6]));
    let mut frame = |_| {
        let (start, mut seconds) = (Instant::now(), [0.0; 6]);
        shown.restore(&confirmed);
        shown.step(tiles, &mut seconds);
        confirmed.restore(&shown);
        (0..ROLLBACK).for_each(|_| shown.step(tiles, &mut seconds));
        let whole = start.elapsed().as_secs_f64();
        seconds[0] = whole - seconds.iter().sum::<f64>();
        (whole, seconds)
    };
    let mut frames = Vec::from_iter((0..FRAMES).map(&mut frame));
    frames.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (median, parts) = frames[FRAMES / 2];
    println!(
        "{} bullets, {} threads: a frame takes {:.2} ms in the median, and {:.2} at the 99th percentile",
        shown.field.bullet_count(),
        rayon::current_num_threads(),
        1e3 * median,
        1e3 * frames[FRAMES * 99 / 100].0
    );
    let names = [
        "restoring and saving",
        "moving the guns",
        "stepping",
        "walls",
        "shots against enemies",
        "bullets against players",
    ];
    names.iter().zip(parts).for_each(|(name, seconds)| println!("  {:5.2} ms  {name}", 1e3 * seconds));
}
