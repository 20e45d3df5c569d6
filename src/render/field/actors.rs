//! The sprites of creatures, items, shots and the ship.

use macroquad::math::Vec2;

use super::batch::{ART, Batch, ahead, heading, units};
use crate::level::Forward;
use crate::level::catalogue::Color;
use crate::math::Point;
use crate::render::palette::{ACCENT, GOLD};
use crate::sim::{BossState, BossView, Game, Item, Sprite, Status, UnitView};

/// How far the ship leans at full speed, in degrees.
const BANK: f32 = 11.0;
/// That of the `shock` sprite at its own size, and how far a shield stands off from a hitbox.
const RING_RADIUS: f32 = 28.0;
const SHIELD_GAP: f32 = 18.0;
/// For how long a creature is lit after a hit.
const HURT_TICKS: u32 = 5;
/// How far a hit throws its picture back, in field units. It stays well inside the gap round the part that rams.
const FLINCH: f32 = 2.5;
/// Of a shot, with no power and with all.
const SHOT_SCALES: [f32; 2] = [0.9, 1.3];
/// The share of its health below which a boss's aura begins to redden.
const DESPERATE_HEALTH: f32 = 0.35;

pub fn add_units(batch: &mut Batch, all: &[UnitView], forward: Forward) {
    for unit in all {
        if let Some(place) = unit.warps_to {
            add_arrival(batch, unit, units(place));
            continue;
        }
        let at = batch.place(unit.position, unit.velocity);
        if unit.is_shielded || unit.shields.is_some() {
            let size = (unit.hitbox.to_f32() + SHIELD_GAP) / RING_RADIUS;
            batch.add_faded(ART.shock.with_tint(ACCENT), at, size, if unit.is_shielded { 0.9 } else { 0.5 });
        }
        let presence = unit.boss.map_or(1.0, |boss| add_aura(batch, &boss, at, unit.hitbox.units() as f32));
        let since_hurt = unit.last_hurt.map(|hurt| batch.tick - hurt).filter(|&ticks| ticks < HURT_TICKS);
        let flinch =
            since_hurt.filter(|_| unit.boss.is_none()).map(|ticks| 1.0 - ticks as f32 / HURT_TICKS as f32);
        let at = at + ahead(forward) * FLINCH * flinch.unwrap_or(0.0);
        if presence < 1.0 {
            batch.add_faded(unit.sprite, at, unit.sprite.scale(), presence);
        } else {
            batch.add(unit.sprite, at);
        }
        // A boss is hit all the time, so it pales only a little, and does not flicker.
        if since_hurt.is_some() {
            let (flash, is_boss) = (batch.tinted(unit.sprite, Sprite::FLASH), unit.boss.is_some());
            batch.add(flash.with_fade(if is_boss { 7 } else { 4 }), at);
        }
    }
}

/// Rings where all that follows a warping unit will land.
pub fn add_followers_arrivals(batch: &mut Batch, game: &Game, all: &[UnitView]) {
    if all.iter().any(|unit| unit.warps_to.is_some()) {
        game.view().for_each_arrival(|place, hitbox| {
            let size = (hitbox.to_f32() + SHIELD_GAP / 2.0) / RING_RADIUS;
            batch.add_faded(ART.shock.with_tint(Color::Red as u32), units(place), size, 0.9);
        });
    }
}

/// The warning of a warp: a pale image of the unit, and rings that close in on it.
fn add_arrival(batch: &mut Batch, unit: &UnitView, at: Vec2) {
    let (size, closing) = ((unit.hitbox.to_f32() + SHIELD_GAP) / RING_RADIUS, (batch.now() / 20.0).fract());
    batch.add(batch.tinted(unit.sprite, Sprite::FLASH).with_fade(6), at);
    batch.add_faded(ART.shock.with_tint(Color::Red as u32), at, size * (2.0 - closing), closing);
    batch.add_faded(ART.shock.with_tint(Color::Red as u32), at, size, 0.8);
}

/// Returns how much of the boss is left to see, from 0 to 1.
fn add_aura(batch: &mut Batch, boss: &BossView, at: Vec2, hitbox: f32) -> f32 {
    let (tint, size) = (boss.boss.color, (hitbox / 38.0).clamp(0.7, 2.0));
    let age = batch.now() - boss.since as f32;
    let presence = if matches!(boss.state, BossState::Leaving { is_defeated: true }) {
        (1.0 - age / 50.0).clamp(0.0, 1.0)
    } else {
        1.0
    };
    batch.add_faded(batch.tinted(ART.halo, tint), at, 8.0 * size, 0.3 * presence);
    if matches!(boss.state, BossState::Fighting) {
        let unfolded = 1.0 - (1.0 - (age / 30.0).clamp(0.0, 1.0)).powi(3);
        batch.add_faded(batch.tinted(ART.sigil, tint), at, 1.45 * size * unfolded, 0.5 * unfolded);
        let despair = (1.0 - boss.health_share.unwrap_or(1.0) / DESPERATE_HEALTH).max(0.0).sqrt();
        let beat = 1.0 + 0.08 * (batch.now() * 0.15).sin();
        batch.add_faded(ART.halo.with_tint(Color::Red as u32), at, 7.0 * size * beat, 0.55 * despair);
    }
    presence
}

pub fn add_shots(batch: &mut Batch, game: &Game) {
    let (rules, [least, most]) = (game.level().rules(), SHOT_SCALES);
    let scale = least + (most - least) * game.stock().power as f32 / rules.player.max_power.max(1) as f32;
    for shot in game.view().shots() {
        let sprite = batch.of_ship(rules.ship.art.guns[shot.gun].shot).with_scale(scale.into());
        batch.add(
            sprite.with_direction(heading(units(shot.velocity))),
            batch.place(shot.position, shot.velocity),
        );
    }
}

pub fn add_items(batch: &mut Batch, game: &Game) {
    let ahead = ahead(game.level().rules().forward);
    let far_edge = units(game.level().program().half_field).dot(ahead.abs());
    for pickup in game.view().pickups() {
        let at = batch.place(pickup.position, pickup.velocity);
        let sprite = match pickup.item {
            Item::Power => ART.power,
            Item::Pearl => ART.pearl,
            Item::Life => ART.life,
            Item::Bomb => ART.bomb,
        };
        if matches!(pickup.item, Item::Life | Item::Bomb) {
            batch.add_faded(ART.halo.with_tint(GOLD), at, 1.9 + 0.2 * (batch.now() * 0.1).sin(), 0.7);
        }
        // One that was tossed out of the field waits at its edge, to show where it will fall.
        let beyond = at.dot(ahead) - far_edge;
        batch.add(sprite.with_fade(if beyond > 0.0 { 4 } else { 0 }), at - ahead * (beyond + 8.0).max(0.0));
    }
}

/// The lean, in degrees, that the ship's last move calls for.
pub fn bank_for(game: &Game) -> f32 {
    let rules = game.level().rules();
    BANK * (units(rules.forward.to_ship(game.view().ship().velocity)).x / rules.ship.speed.max(1.0) as f32)
        .clamp(-1.0, 1.0)
}

/// The share of its size by which a boss's ends should trail behind its last move.
pub fn boss_lean_for(game: &Game) -> f32 {
    let boss =
        game.view().boss().and_then(|_| game.view().units().into_iter().find(|unit| unit.boss.is_some()));
    boss.map_or(0.0, |boss| (0.05 * units(boss.velocity).x).clamp(-0.12, 0.12))
}

pub fn add_ship(batch: &mut Batch, game: &Game, bank: f32) {
    if game.status() == Status::GameOver {
        return;
    }
    let (ship, rules) = (game.view().ship(), game.level().rules());
    let (kind, facing) = (&rules.ship, rules.forward.angle());
    let at = batch.place(ship.position, ship.velocity);
    batch.add_faded(ART.halo.with_tint(GOLD), at, 3.4, 0.25);
    for (gun, drone) in kind.art.guns.iter().enumerate().filter_map(|(gun, art)| Some((gun, art.drone?))) {
        for barrel in ship.barrels(rules, gun, game.stock().power) {
            batch.add(
                batch.of_ship(drone).with_direction(facing),
                batch.place(ship.position + barrel.offset, ship.velocity),
            );
        }
    }

    let safe_ticks = ship.safe_until.saturating_sub(batch.tick) as f32;
    let blink = if safe_ticks > 0.0 { 0.7 + 0.3 * (batch.now() * 0.3).cos() } else { 1.0 };
    let hull = batch.of_ship(kind.art.hull).with_direction(facing + f64::from(bank));
    batch.add_faded(
        if ship.hit_at.is_some() { batch.tinted(hull, Sprite::FLASH) } else { hull },
        at,
        1.0,
        blink,
    );
    if safe_ticks > 0.0 {
        // A bubble, which closes in as the last second runs out.
        let scale = 0.5 + 0.5 * (safe_ticks / 60.0).min(1.0);
        batch.add_faded(ART.shock.with_tint(ACCENT), at, scale, 0.6);
    }

    add_gauge(batch, game, at);
    let closeness = ship.closeness(kind) as f32;
    batch.add_faded(ART.focus, at, 1.5 - 0.5 * closeness, closeness);
}

/// A ring of light round the ship that closes as the lantern fills, so that the eye need not leave the field.
fn add_gauge(batch: &mut Batch, game: &Game, ship: Vec2) {
    const PIECES: u32 = 48;
    const RADIUS: f32 = 34.0;
    let (stock, rules) = (game.stock(), game.level().rules());
    let (is_full, pulse) = (stock.is_flare_ready(rules), 0.5 + 0.5 * (batch.now() * 0.12).sin());
    if is_full {
        batch.add_faded(ART.halo.with_tint(GOLD), ship, 4.5 + pulse, 0.3 + 0.2 * pulse);
    }
    let filled = (PIECES * stock.glow).checked_div(rules.glow.full).unwrap_or(0);
    for piece in (0..PIECES).filter(|_| stock.glow > 0) {
        let degrees = 360.0 * (piece as f32 + 0.5) / PIECES as f32;
        let at = ship + RADIUS * Vec2::from_angle((degrees - 90.0).to_radians());
        let sprite = ART.streak.with_tint(GOLD).with_direction((degrees + 90.0).into());
        let (scale, opacity) = match (is_full, piece < filled) {
            (true, _) => (0.4, 0.75 + 0.25 * pulse),
            (false, true) => (0.32, 0.55),
            (false, false) => (0.24, 0.15),
        };
        batch.add_faded(sprite, at, scale, opacity);
    }
}

/// A pale copy of the ship, with its hitbox.
pub fn add_guide(batch: &mut Batch, game: &Game, [position, velocity]: [Point; 2]) {
    let (at, rules) = (batch.place(position, velocity), game.level().rules());
    let hull = batch.of_ship(rules.ship.art.hull).with_direction(rules.forward.angle());
    batch.add_faded(ART.halo.with_tint(ACCENT), at, 3.0, 0.5);
    batch.add_faded(batch.tinted(hull, Sprite::FLASH), at, 1.0, 0.4);
    batch.add_faded(ART.shock.with_tint(ACCENT), at, 0.25, 1.0);
}

/// The dot that shows the ship's hitbox.
pub fn add_core(batch: &mut Batch, game: &Game, is_always_shown: bool) {
    let ship = game.view().ship();
    if game.status() != Status::GameOver && (is_always_shown || ship.is_focused) {
        batch.add(ART.core, batch.place(ship.position, ship.velocity));
    }
}
