//! How the picture answers each event.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::batch::{ART, ahead};
use super::effects::{self, Effect, Effects};
use super::flash::Flashes;
use crate::level::Level;
use crate::level::catalogue::Color as Tint;

use crate::math::Tick;
use crate::render::palette::{ACCENT, GOLD, nearest_named};
use crate::render::{Emission, Palette, theme};
use crate::sim::{Event, EventKind, Item, PhaseEnd};

const RED: u32 = Tint::Red as u32;

const WHITE: u32 = Tint::White as u32;
/// What a creature bursts into, by its sprite's number, unless the game has colours of its own.
const INKS: [Tint; 3] = [Tint::Cyan, Tint::Blue, Tint::Violet];

/// A Flare lights at most so many sparks in a tick. Their light adds up, and more would burn to white behind live bullets.
const FLARE_SPARKS: usize = 10;

/// All that events leave behind them.
#[derive(Default)]
pub struct EventEffects {
    pub effects: Effects,
    pub flashes: Flashes,
    /// For the GPU's particles, in this tick.
    pub emissions: Vec<Emission>,
    /// How far the picture shakes, in field units.
    shake: f32,
    tick: Tick,
}

impl EventEffects {
    pub fn clear(&mut self) {
        (self.effects, self.shake) = (Effects::default(), 0.0);
        self.flashes.cancel();
    }

    /// How far the picture is thrown at tick `now`.
    pub fn jolt(&self, now: f32, is_allowed: bool) -> Vec2 {
        if is_allowed { self.shake * vec2((now * 1.9).sin(), (now * 2.3).cos()) } else { Vec2::ZERO }
    }

    /// `boss_tint` is the colour of the boss that is present, or was last.
    pub fn answer(&mut self, tick: Tick, events: &[Event], level: &Level, boss_tint: u32) {
        let (program, ahead) = (level.program(), ahead(level.rules().forward));
        self.tick = tick;
        self.shake = (self.shake * 0.9 - 0.02).max(0.0);
        self.emissions.clear();
        self.effects.advance(tick);
        let flared = || events.iter().filter(|event| event.kind == EventKind::BulletFlared);
        for event in flared().step_by(flared().count().div_ceil(FLARE_SPARKS).max(1)) {
            self.turn_to_light(event.position.into());
        }
        for event in events {
            let (at, sprite) = (Vec2::from(event.position), event.sprite);
            let width = || program.sprite_of(sprite.look()).size[0] * sprite.scale();
            match event.kind {
                EventKind::UnitHit => self.strike(at, ahead),
                EventKind::UnitDestroyed { .. } => {
                    let ink = INKS[usize::from(program.looks.sprite(sprite.look()).0) % INKS.len()] as u32;
                    self.burst(at, (width() / 36.0).min(4.0), theme::own_tints().map_or(ink, |_| ACCENT));
                }
                EventKind::Grazed { bullets } => self.graze(at, bullets),
                EventKind::BulletCleared => self.dissolve(
                    at,
                    width(),
                    nearest_named(&program.looks, program.looks.tint(sprite.look())),
                ),
                EventKind::Shot => self.muzzle(at + 28.0 * ahead),
                EventKind::Collected(Item::Power) => self.pick_up(at, RED),
                EventKind::Collected(Item::Pearl) => self.pick_up(at, ACCENT),
                EventKind::Collected(_) | EventKind::PowerUp | EventKind::ExtraLife => self.reward(at),
                EventKind::ShipHit => self.alarm(at),
                EventKind::ShipLost => self.wreck(at),
                EventKind::Bomb => self.bomb(at),
                EventKind::FlareReady => self.rings(at, GOLD, 2.2, 2),
                EventKind::Flare => self.flare(at),
                EventKind::FlareRefused => self.fizzle(at),
                EventKind::FlareEnded { bullets: 1.., .. } => self.reward(at),
                EventKind::PhaseAnnounced => self.gather(at, boss_tint),
                EventKind::PhaseBegan => self.rings(at, boss_tint, 7.0, 2),
                EventKind::PhaseEnded { how: PhaseEnd::Won, .. } => self.break_phase(at, boss_tint),
                EventKind::PhaseEnded { .. } => self.rings(at, boss_tint, 5.0, 1),
                EventKind::BossDefeated => self.fell_boss(at, boss_tint),
                _ => {}
            }
        }
    }

    fn strike(&mut self, at: Vec2, ahead: Vec2) {
        let spark = Effect::new(ART.spark.with_tint(GOLD), at, [1.2, 0.4], 16.0).dimmed(0.9);
        self.effects.spray(Effect { velocity: -1.6 * ahead, ..spark }, 2, 4.5);
        self.effects.add(Effect::new(ART.halo.with_tint(GOLD), at, [0.6, 1.1], 7.0).dimmed(0.6));
    }

    /// It is longer than the time between volleys, so that a held gun glows steadily.
    fn muzzle(&mut self, at: Vec2) {
        self.effects.add(Effect::new(ART.halo.with_tint(GOLD), at, [1.1, 0.7], 8.0).dimmed(0.5));
    }

    fn pick_up(&mut self, at: Vec2, tint: u32) {
        self.glow(at, tint, 1.1, 12.0);
        self.effects.add(Effect::new(ART.shock.with_tint(tint), at, [0.1, 0.45], 14.0).dimmed(0.7));
    }

    /// `size` is about 1 for a small creature.
    fn burst(&mut self, at: Vec2, size: f32, tint: u32) {
        self.glow(at, tint, 2.6 * size, 16.0);
        self.effects.add(Effect::new(ART.burst.with_tint(tint), at, [size, 1.5 * size], 24.0));
        self.effects.add(Effect::new(ART.shock.with_tint(tint), at, [0.2, 1.4 * size], 20.0).dimmed(0.6));
        self.sparks(at, tint, (9.0 * size) as u32, 4.0 + 2.0 * size);
        self.shake(2.5 * (size - 1.1));
    }

    fn graze(&mut self, at: Vec2, bullets: u32) {
        let spark = Effect::new(ART.spark.with_tint(WHITE), at, [0.7, 0.3], 16.0);
        self.effects.spray(spark, 1 + bullets.min(3), 4.5);
    }

    /// A cleared bullet leaves a puff of its colour, and a glint that flies to the ship.
    fn dissolve(&mut self, at: Vec2, width: f32, tint: u32) {
        // The rest of the room is kept for what happens to the ship and the boss.
        if self.effects.count() < effects::MOST * 3 / 4 {
            let size = (width / 20.0).min(3.0);
            self.effects.add(Effect::new(ART.halo.with_tint(tint), at, [size, 0.4 * size], 16.0).dimmed(0.8));
            let glint =
                Effect::new(ART.glint.with_tint(ACCENT), at, [1.2, 0.9], self.effects.between(40.0, 64.0));
            let velocity = vec2(0.0, -1.2) + self.effects.scatter(2.4);
            self.effects.add(Effect { velocity, homes: true, ..glint });
        }
    }

    fn reward(&mut self, at: Vec2) {
        self.rings(at, GOLD, 1.6, 1);
        self.sparks(at, GOLD, 10, 5.0);
    }

    /// A ring that closes while a bomb can still save the ship.
    fn alarm(&mut self, at: Vec2) {
        self.effects.add(Effect::new(ART.shock.with_tint(RED), at, [3.5, 0.2], 14.0));
        self.glow(at, RED, 3.0, 14.0);
        self.shake(3.0);
    }

    fn wreck(&mut self, at: Vec2) {
        self.burst(at, 2.2, GOLD);
        self.rings(at, RED, 6.0, 2);
        self.plume(at, Tint::Orange as u32, 7.0, 16);
        self.flash(RED, 0.22);
        self.shake(7.0);
    }

    fn bomb(&mut self, at: Vec2) {
        // It is mostly in the accent's colour, since gold turns brown as it fades.
        self.glow(at, ACCENT, 7.0, 40.0);
        self.rings(at, ACCENT, 11.0, 2);
        self.effects.add(Effect::new(ART.sigil.with_tint(ACCENT), at, [0.3, 2.8], 60.0));
        self.plume(at, ACCENT, 18.0, 36);
        self.plume(at, GOLD, 10.0, 16);
        self.flash(ACCENT, 0.2);
        self.shake(5.0);
    }

    fn flare(&mut self, at: Vec2) {
        self.glow(at, GOLD, 6.0, 30.0);
        self.glow(at, WHITE, 2.5, 20.0);
        self.effects.add(Effect::new(ART.sigil.with_tint(GOLD), at, [0.2, 1.6], 44.0));
        self.sparks(at, GOLD, 28, 11.0);
        self.plume(at, GOLD, 9.0, 28);
        self.flash(GOLD, 0.12);
        self.shake(2.5);
    }

    /// A bullet that a Flare takes blazes up, and streams to the ship.
    fn turn_to_light(&mut self, at: Vec2) {
        if self.effects.count() < effects::MOST * 3 / 4 {
            self.effects.add(Effect::new(ART.halo.with_tint(GOLD), at, [1.6, 0.6], 14.0).dimmed(0.26));
            let (life, velocity) = (self.effects.between(34.0, 58.0), self.effects.scatter(3.0));
            let spark = Effect::new(ART.spark.with_tint(GOLD), at, [1.1, 0.4], life).dimmed(0.65);
            self.effects.add(Effect { velocity, homes: true, ..spark });
        }
    }

    /// The ring of the gauge reddens and shrinks, as a Flare that has failed to start.
    fn fizzle(&mut self, at: Vec2) {
        self.effects.add(Effect::new(ART.shock.with_tint(RED), at, [1.5, 1.1], 20.0).dimmed(0.7));
    }

    /// Light falls in on a boss that is about to attack.
    fn gather(&mut self, at: Vec2, tint: u32) {
        for delay in [0.0, 12.0, 24.0] {
            self.effects
                .add(Effect::new(ART.shock.with_tint(tint), at, [8.0, 1.0], 34.0).dimmed(0.5).after(delay));
        }
    }

    fn break_phase(&mut self, at: Vec2, tint: u32) {
        self.burst(at, 2.6, tint);
        self.rings(at, tint, 10.0, 2);
        self.plume(at, tint, 10.0, 20);
        self.flash(tint, 0.16);
    }

    fn fell_boss(&mut self, at: Vec2, tint: u32) {
        for step in 0..12u8 {
            let (place, color) = (at + self.effects.scatter(70.0), [tint, GOLD][usize::from(step % 2)]);
            let burst = Effect::new(ART.burst.with_tint(color), place, [1.2, 2.4], 26.0);
            self.effects.add(burst.after(f32::from(step) * 4.0));
        }
        self.glow(at, tint, 12.0, 80.0);
        self.rings(at, WHITE, 14.0, 3);
        self.plume(at, tint, 18.0, 56);
        self.plume(at, GOLD, 8.0, 32);
        self.flash(WHITE, 0.4);
        self.shake(9.0);
    }

    fn glow(&mut self, at: Vec2, tint: u32, scale: f32, life: f32) {
        self.effects.add(Effect::new(ART.halo.with_tint(tint), at, [0.6 * scale, scale], life).dimmed(0.8));
    }

    fn sparks(&mut self, at: Vec2, tint: u32, count: u32, speed: f32) {
        self.effects.spray(Effect::new(ART.spark.with_tint(tint), at, [1.1, 0.3], 30.0), count, speed);
    }

    fn rings(&mut self, at: Vec2, tint: u32, scale: f32, count: u8) {
        let ring = Effect::new(ART.shock.with_tint(tint), at, [0.3, scale], 22.0 + 2.0 * scale).dimmed(0.6);
        (0..count).for_each(|index| self.effects.add(ring.after(f32::from(index) * 8.0)));
    }

    fn plume(&mut self, at: Vec2, tint: u32, speed: f32, rows: usize) {
        let color = Color { a: 0.75, ..Palette::Normal.color(tint) };
        self.emissions.push(Emission { at, color, speed, life: 130.0, rows });
    }

    fn flash(&mut self, tint: u32, strength: f32) {
        self.flashes.ask(self.tick, Color { a: strength, ..Palette::Normal.color(tint) });
    }

    fn shake(&mut self, units: f32) {
        self.shake = self.shake.max(units);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blast_shakes_the_picture_only_where_that_is_allowed() {
        let (level, mut event_effects) = (Level::parse("empty.toml", "").unwrap(), EventEffects::default());
        let blast = Event { kind: EventKind::BossDefeated, position: [0.0; 2], sprite: ART.core, clip: 0 };
        event_effects.answer(1, &[blast], &level, RED);
        assert!(event_effects.jolt(1.0, true).length() > 5.0);
        assert_eq!(event_effects.jolt(1.0, false), Vec2::ZERO);
    }

    #[test]
    fn a_storm_of_events_leaves_a_bounded_number_of_effects_and_then_none() {
        let level = Level::parse("empty.toml", "format = 1").unwrap();
        let kinds =
            [EventKind::BulletCleared, EventKind::BossDefeated, EventKind::UnitDestroyed { score: 1 }];
        let storm =
            kinds.map(|kind| Event { kind, position: [0.0; 2], sprite: ART.core, clip: 0 }).repeat(1000);
        let mut event_effects = EventEffects::default();
        (1..10).for_each(|tick| event_effects.answer(tick, &storm, &level, RED));
        assert_eq!(event_effects.effects.count(), effects::MOST);
        (10..10 + crate::render::FieldView::MEMORY)
            .for_each(|tick| event_effects.answer(tick, &[], &level, RED));
        assert_eq!((event_effects.effects.count(), event_effects.shake), (0, 0.0));
    }
}
