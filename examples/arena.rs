//! A small game with its own player, enemies and drawing, whose bullets are Seaglow's: `cargo run --example arena`.
//!
//! Arrow keys move. Touch the circling enemies to destroy them, and keep off what they fire.

use macroquad::prelude::*;
use seaglow::{BulletField, Difficulty, EmitterId, Error, Level};

const TICK_SECONDS: f32 = 1.0 / 60.0;
const PLAYER_SPEED: f32 = 3.5;
const PLAYER_RADIUS: f32 = 3.0;
const ENEMY_RADIUS: f32 = 22.0;
const PATTERNS: [&str; 3] = ["spiral", "darts", "blossom"];

struct Enemy {
    /// Its place on the circle, in radians.
    angle: f32,
    gun: EmitterId,
}

struct Arena {
    field: BulletField,
    half_size: Vec2,
    player: Vec2,
    enemies: Vec<Enemy>,
    score: u32,
}

fn on_circle(angle: f32) -> Vec2 {
    Vec2::from_angle(angle) * vec2(320.0, 230.0)
}

impl Arena {
    fn new(level: &Level) -> Self {
        let (field, half_size) =
            (BulletField::new(level, Difficulty::Normal, 0), Vec2::from(level.field_size()) / 2.0);
        Self { field, half_size, player: Vec2::ZERO, enemies: Vec::new(), score: 0 }
    }

    /// Returns whether the player is still alive.
    fn step(&mut self, direction: Vec2) -> Result<bool, Error> {
        let Self { field, half_size, player, enemies, score } = self;
        *player = (*player + direction * PLAYER_SPEED).clamp(-*half_size, *half_size);
        if field.tick() % 120 == 0 {
            let (angle, pattern) =
                (field.tick() as f32, PATTERNS[field.tick() as usize / 120 % PATTERNS.len()]);
            enemies.push(Enemy { angle, gun: field.start(pattern, on_circle(angle).into())? });
        }
        for enemy in enemies.iter_mut() {
            enemy.angle += 0.004;
            field.move_to(enemy.gun, on_circle(enemy.angle).into());
        }
        for enemy in
            enemies.extract_if(.., |enemy| on_circle(enemy.angle).distance(*player) < 2.0 * ENEMY_RADIUS)
        {
            field.stop(enemy.gun);
            *score += 100 + field.clear_circle((*player).into(), 150.0) as u32;
            field.start("burst", (-*player).into())?;
        }
        field.set_target((*player).into());
        field.step()?;
        Ok(!field.scene().is_touching((*player).into(), PLAYER_RADIUS))
    }

    fn draw(&self, best: u32) {
        let (screen, scale) =
            (vec2(screen_width(), screen_height()), screen_height() / (2.0 * self.half_size.y));
        let circle = |place: Vec2, radius: f32, color| {
            let centre = screen / 2.0 + place * scale;
            draw_circle(centre.x, centre.y, radius * scale, color);
        };
        clear_background(Color::from_hex(0x0a1020));
        self.enemies.iter().for_each(|enemy| circle(on_circle(enemy.angle), ENEMY_RADIUS, DARKPURPLE));
        circle(self.player, 9.0, DARKGREEN);
        for bullet in self.field.scene().bullets() {
            let [red, green, blue] = bullet.look.color();
            circle(bullet.position.into(), bullet.hitbox + 2.0, Color::from_rgba(red, green, blue, 255));
        }
        circle(self.player, PLAYER_RADIUS, WHITE);
        draw_text(format!("Score {}   Best {best}", self.score), 12.0, 28.0, 28.0, WHITE);
    }
}

#[macroquad::main("Arena")]
async fn main() -> Result<(), Error> {
    let level = Level::parse("arena.toml", include_str!("arena.toml"))?;
    let (mut arena, mut best, mut seconds_owed) = (Arena::new(&level), 0, 0.0);
    loop {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let direction = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        seconds_owed += get_frame_time().min(0.1);
        while seconds_owed >= TICK_SECONDS {
            seconds_owed -= TICK_SECONDS;
            if !arena.step(direction.normalize_or_zero())? {
                (best, arena) = (best.max(arena.score), Arena::new(&level));
            }
        }
        arena.draw(best);
        next_frame().await;
    }
}
