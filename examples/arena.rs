//! A game for two with its own players, enemies, walls and drawing, whose bullets are Seaglow's: `cargo run --example arena`.
//!
//! One player has W A S D, fires with F and parries with G. The other has the arrows, K and L. F5 saves, and F9 loads.

use std::error::Error;

use macroquad::input::KeyCode::*;
use macroquad::prelude::*;
use seaglow::scene::Bullet;
use seaglow::{BulletField, Difficulty, EmitterId, Fate, Level};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const TICK_SECONDS: f32 = 1.0 / 60.0;
const SAVE_FILE: &str = "arena.save";
const HALF_FIELD: Vec2 = vec2(400.0, 300.0);
const STONE: Rect = Rect::new(-220.0, -90.0, 24.0, 180.0);
const MIRROR: Rect = Rect::new(196.0, -90.0, 24.0, 180.0);
const PLAYER_RADIUS: f32 = 4.0;
const PARRY_RADIUS: f32 = 40.0;
const ENEMY_RADIUS: f32 = 18.0;
/// Each player has keys for up, left, down, right, firing and parrying.
const KEYS: [[KeyCode; 6]; 2] = [[W, A, S, D, F, G], [Up, Left, Down, Right, K, L]];
/// An enemy's bullets are tagged 0 or 1, after the player whom they are aimed at. The players' own have this tag.
const SHOT: u32 = 2;

struct Actor {
    position: Vec2,
    health: u32,
    gun: EmitterId,
}

struct Arena {
    field: BulletField,
    /// The two players come first, and then the enemies.
    actors: Vec<Actor>,
}

impl Arena {
    fn new(level: &Level) -> Fallible<Self> {
        let mut arena = Self { field: BulletField::new(level, Difficulty::Normal, 0), actors: Vec::new() };
        arena.add("gun", vec2(-60.0, 0.0), SHOT)?;
        arena.add("gun", vec2(60.0, 0.0), SHOT)?;
        Ok(arena)
    }

    fn add(&mut self, emitter: &str, position: Vec2, tag: u32) -> Fallible {
        let gun = self.field.start(emitter, position.into())?;
        self.field.set_tag(gun, tag);
        self.actors.push(Actor { position, health: 10, gun });
        Ok(())
    }

    /// `held` says which of each player's keys are down. All that happens follows from it, so a rollback can call this again.
    fn step(&mut self, held: [[bool; 6]; 2]) -> Fallible {
        let tick = self.field.tick();
        if tick.is_multiple_of(150) {
            let number = tick / 150;
            let place = Vec2::from_angle(number as f32 * 2.4) * (HALF_FIELD - 40.0);
            self.add(["darts", "spiral", "seekers"][number as usize % 3], place, number % 2)?;
        }
        let Self { field, actors } = self;
        let (players, enemies) = actors.split_at_mut(2);
        for (tag, (player, [up, left, down, right, fire, parry])) in (0..).zip(players.iter_mut().zip(held)) {
            let way = vec2(f32::from(right) - f32::from(left), f32::from(down) - f32::from(up));
            let next = (player.position + 3.0 * way.normalize_or_zero()).clamp(-HALF_FIELD, HALF_FIELD);
            if !STONE.contains(next) && !MIRROR.contains(next) {
                player.position = next;
            }
            // The gun keeps its aim while it fires.
            if way != Vec2::ZERO && !fire {
                field.turn_to(player.gun, way.x.atan2(-way.y).to_degrees());
            }
            field.move_to(player.gun, player.position.into());
            field.set_param(player.gun, "trigger", (fire && !parry).into())?;
            field.set_target_for(tag, player.position.to_array());
        }
        field.step()?;

        let circles = Vec::from_iter(enemies.iter().map(|enemy| (enemy.position.into(), ENEMY_RADIUS)));
        field.edit_touching(circles, SHOT.., |enemy, _| hurt(&mut enemies[enemy]));
        let parries = held.map(|[.., parry]| parry);
        let circles = [0, 1]
            .map(|n| (players[n].position.into(), if parries[n] { PARRY_RADIUS } else { PLAYER_RADIUS }));
        field.edit_touching(circles, ..SHOT, |player, bullet| match parries[player] {
            true => Fate::Redirect {
                position: bullet.position,
                velocity: bullet.velocity.map(|part| -2.0 * part),
                tag: SHOT,
            },
            false => hurt(&mut players[player]),
        });
        field.edit(meet_walls);
        actors.extract_if(2.., |enemy| enemy.health == 0).for_each(|enemy| field.stop(enemy.gun));
        Ok(())
    }

    /// The file has a line of the actors' numbers, and then the field.
    fn save(&self) -> Fallible {
        let numbers = self.actors.iter().map(|Actor { position, health, gun }| {
            format!("{} {} {health} {} ", position.x, position.y, gun.to_bits())
        });
        Ok(std::fs::write(
            SAVE_FILE,
            [String::from_iter(numbers).as_bytes(), b"\n", &self.field.to_bytes()?].concat(),
        )?)
    }

    fn load(level: &Level) -> Fallible<Self> {
        let bytes = std::fs::read(SAVE_FILE)?;
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or("the save is cut short")?;
        let field = BulletField::from_bytes(level, &bytes[end + 1..])?;
        let mut actors = Vec::new();
        for [x, y, health, gun] in
            Vec::from_iter(str::from_utf8(&bytes[..end])?.split_whitespace()).as_chunks().0
        {
            actors.push(Actor {
                position: vec2(x.parse()?, y.parse()?),
                health: health.parse()?,
                gun: EmitterId::from_bits(gun.parse()?),
            });
        }
        if actors.len() < 2 { Err("the save lacks a player".into()) } else { Ok(Self { field, actors }) }
    }

    fn draw(&self) {
        let view = vec2(screen_width(), screen_height());
        let zoom = (view / HALF_FIELD).min_element() / view;
        set_camera(&Camera2D { zoom, ..Default::default() });
        clear_background(BLACK);
        for (area, color) in [
            (Rect::new(-400.0, -300.0, 800.0, 600.0), Color::from_hex(0x0a1020)),
            (STONE, DARKGRAY),
            (MIRROR, SKYBLUE),
        ] {
            draw_rectangle(area.x, area.y, area.w, area.h, color);
        }
        for (number, Actor { position: Vec2 { x, y }, health, .. }) in self.actors.iter().enumerate() {
            let (radius, color) = [(8.0, PINK), (8.0, ORANGE), (ENEMY_RADIUS, DARKPURPLE)][number.min(2)];
            draw_circle(*x, *y, radius, color);
            draw_circle_lines(*x, *y, radius + 1.0, 2.0, WHITE);
            draw_rectangle(x - 15.0, y + radius + 4.0, 3.0 * *health as f32, 3.0, GREEN);
            if KEYS.get(number).is_some_and(|&[.., parry]| is_key_down(parry)) {
                draw_circle_lines(*x, *y, PARRY_RADIUS, 2.0, color);
            }
        }
        for Bullet { position: [x, y], hitbox, tag, .. } in self.field.scene().bullets() {
            draw_poly(x, y, 8, hitbox + 1.5, 0.0, [PINK, ORANGE, WHITE][tag.min(SHOT) as usize]);
        }
        set_default_camera();
    }
}

fn meet_walls(bullet: Bullet) -> Fate {
    let [position, velocity] = [bullet.position, bullet.velocity].map(Vec2::from);
    if MIRROR.contains(position) {
        let before = position - velocity;
        let flip =
            if MIRROR.contains(vec2(position.x, before.y)) { vec2(-1.0, 1.0) } else { vec2(1.0, -1.0) };
        return Fate::Redirect {
            position: before.into(),
            velocity: (velocity * flip).into(),
            tag: bullet.tag,
        };
    }
    if STONE.contains(position) { Fate::Remove } else { Fate::Keep }
}

/// The bullet that does it is used up.
fn hurt(actor: &mut Actor) -> Fate {
    actor.health = actor.health.saturating_sub(1);
    Fate::Remove
}

#[macroquad::main("Arena")]
async fn main() -> Fallible {
    let level = Level::parse("arena.toml", include_str!("arena.toml"))?;
    let mut arena = Arena::new(&level)?;
    let mut message = "WASD, F and G. Arrows, K and L. F5 saves, and F9 loads.".to_owned();
    let mut seconds_owed = 0.0;
    loop {
        if is_key_pressed(F5) {
            message = arena.save().map_or_else(|error| error.to_string(), |()| "Saved".into());
        } else if is_key_pressed(F9) {
            message = Arena::load(&level)
                .map(|loaded| arena = loaded)
                .map_or_else(|error| error.to_string(), |()| "Loaded".into());
        }
        seconds_owed += get_frame_time().min(0.1);
        while seconds_owed >= TICK_SECONDS {
            seconds_owed -= TICK_SECONDS;
            arena.step(KEYS.map(|keys| keys.map(is_key_down)))?;
            if arena.actors[..2].iter().any(|player| player.health == 0) {
                message = format!("You lasted {} seconds", arena.field.tick() / 60);
                arena = Arena::new(&level)?;
            }
        }
        arena.draw();
        draw_text(&message, 12.0, 24.0, 24.0, WHITE);
        next_frame().await;
    }
}
