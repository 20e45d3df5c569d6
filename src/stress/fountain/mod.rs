//! The `fountain` scene: bullets spin away from the centre, and rest a moment before each new start.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;
use rand::RngExt;

use super::flat::{self, Flat, FlatView, HALF_FIELD};
use super::herd::{Block, Herd, Member, Packing, dice, suspects};
use super::scene::{Census, Frame, Simulation, Stopwatch, View};
use crate::level::Error;
use crate::level::catalogue::{Color, SpriteId};
use crate::level::format::Zone;
use crate::math::{Fixed, NEVER, Point, Tick, normalized, sin_cos};
use crate::render::Scenery;
use crate::render::ui::Hint;
use crate::sim::components::{Position, Velocity};
use crate::sim::systems::{animation, motion};
use crate::sim::{Instance, Key, Sprite};

const REST_TICKS: Tick = 30;
/// A bullet has left the screen when its centre is this far outside.
const MARGIN: Fixed = Fixed::new(16.0);
/// Units a tick.
const SPEEDS: std::ops::Range<f64> = 1.6..4.4;
/// Of the rainbow, which is the first so many of [`Color`].
const HUES: f64 = 8.0;
/// Bullets have their own size at this count, and shrink as it grows, so as not to cover each other.
const USUAL_SIZE_COUNT: f64 = 2000.0;

/// The tick in which a resting bullet starts again; [`NEVER`] while it flies.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Wakes(Tick);

/// Decides each flight.
struct Nozzle {
    key: Key,
    looks: [Sprite; 4],
}

impl Nozzle {
    fn new(count: usize, key: Key) -> Self {
        let scale = (USUAL_SIZE_COUNT / count as f64).powf(0.4).clamp(0.2, 1.3);
        let look = |name| Sprite::new(SpriteId::named(name), Color::White).with_scale(scale);
        Self { key, looks: ["star", "star", "shard", "scale"].map(look) }
    }

    /// Colour follows direction, and a slow twist by speed curls its bands into a pinwheel.
    fn launch(&self, row: usize, tick: Tick) -> (Velocity, Sprite) {
        let mut dice = dice(self.key.child(row as u64).child(tick.into()));
        let (direction, speed) = (dice.random_range(0.0..360.0), dice.random_range(SPEEDS));
        let twist = 14.0 * speed * sin_cos(0.2 * f64::from(tick)).0;
        let hue = normalized(direction + twist - 0.6 * f64::from(tick)) / 360.0 * HUES;
        let look = self.looks[row % self.looks.len()].with_tint(hue as u32).with_direction(direction);
        (Velocity(Point::polar(direction, speed)), look.with_phase(dice.random()))
    }

    /// Starts it part of the way through a rest or a flight, so that the bullets do not come in waves.
    fn first_start(&self, row: usize, tick: Tick) -> Member<Wakes> {
        let (velocity, sprite) = self.launch(row, tick);
        let ticks_to = |edge: Fixed, speed: Fixed| (edge + MARGIN).0 as Tick / speed.0.unsigned_abs().max(1);
        let flight = ticks_to(HALF_FIELD.x, velocity.0.x).min(ticks_to(HALF_FIELD.y, velocity.0.y));
        match dice(self.key.child(row as u64)).random_range(0..flight + REST_TICKS) {
            age if age < flight => (Position(velocity.0.scaled(age.into())), velocity, sprite, Wakes(NEVER)),
            age => resting(tick + 1 + age - flight),
        }
    }
}

fn resting(until: Tick) -> Member<Wakes> {
    (Position::default(), Velocity::default(), Sprite::HIDDEN, Wakes(until))
}

pub struct Fountain {
    herd: Herd<Wakes>,
    nozzle: Nozzle,
    tick: Tick,
    launches: AtomicU64,
    packs: bool,
}

impl Simulation for Fountain {
    type Picture = Vec<Instance>;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        let nozzle = Nozzle::new(count, Key(seed));
        let herd = Herd::new((0..count).map(|row| nozzle.first_start(row, 0)));
        Ok(Self { herd, nozzle, tick: 0, launches: AtomicU64::new(0), packs: true })
    }

    fn is_filled(&self) -> bool {
        true
    }

    fn set_count(&mut self, count: usize) {
        self.nozzle = Nozzle::new(count, self.nozzle.key);
        self.herd = Herd::new((0..count).map(|row| self.nozzle.first_start(row, self.tick)));
    }

    fn step(&mut self, instances: &mut Vec<Instance>, stopwatch: &Stopwatch) -> Result<(), Error> {
        self.tick += 1;
        if !self.packs {
            instances.clear();
        }
        let packing = self.packs.then(|| Packing { instances, grid: flat::grid(), stopwatch });
        self.herd.step(packing, |block| {
            self.launches.fetch_add(run_block(block, &self.nozzle, self.tick), Relaxed);
        });
        Ok(())
    }

    fn census(&self) -> Census {
        let (positions, wakes) = (self.herd.column::<Position>(), self.herd.column::<Wakes>());
        let flying = positions.iter().zip(wakes.iter()).filter(|(_, wakes)| wakes.0 == NEVER);
        let on_screen =
            flying.filter(|(position, _)| !position.0.is_outside(HALF_FIELD, Fixed::ZERO)).count();
        Census { live: self.herd.count(), on_screen, spawned: self.launches.load(Relaxed) }
    }
}

impl Flat for Fountain {
    fn set_packing(&mut self, packs: bool) {
        self.packs = packs;
    }

    fn for_each_column(&self, visit: &mut dyn FnMut(&[Position], &[Sprite])) {
        visit(&self.herd.column(), &self.herd.column());
    }
}

/// Returns how many started again.
#[multiversion(targets("x86_64+avx2"))]
fn run_block(block: &mut Block<Wakes>, nozzle: &Nozzle, tick: Tick) -> u64 {
    motion::advance(block.position, block.velocity);
    spin(block.sprite, block.velocity);
    animation::advance(block.sprite, tick);
    rest_strays(block, tick);
    wake(block, nozzle, tick)
}

/// Like a thrown thing, a bullet turns the way that it flies, and the faster the faster it flies.
#[inline(always)]
fn spin(sprites: &mut [Sprite], velocities: &[Velocity]) {
    for (sprite, velocity) in sprites.iter_mut().zip(velocities) {
        *sprite = sprite.turned(velocity.0.x.0 >> Fixed::FRACTION_BITS | 1);
    }
}

#[inline(always)]
fn rest_strays(block: &mut Block<Wakes>, tick: Tick) {
    let is_stray = |position: &Position| position.0.is_outside(HALF_FIELD, MARGIN);
    suspects(block.position, is_stray).for_each(|row| {
        if is_stray(&block.position[row]) {
            (block.position[row], block.velocity[row], block.sprite[row], block.own[row]) =
                resting(tick + REST_TICKS);
        }
    });
}

#[inline(always)]
fn wake(block: &mut Block<Wakes>, nozzle: &Nozzle, tick: Tick) -> u64 {
    let mut launches = 0;
    suspects(block.own, |wakes| wakes.0 == tick).for_each(|row| {
        if block.own[row].0 == tick {
            (block.velocity[row], block.sprite[row]) = nozzle.launch(block.first + row, tick);
            block.own[row] = Wakes(NEVER);
            launches += 1;
        }
    });
    launches
}

pub struct FountainView(FlatView);

impl FountainView {
    pub fn new() -> Self {
        Self(FlatView::new(Some(Scenery { zone: Zone::Midnight, dimming: 0.2, ..Scenery::default() })))
    }
}

impl View for FountainView {
    type Simulation = Fountain;

    fn prepare(&mut self, fountain: &mut Fountain, picture: &mut Vec<Instance>, frame: &Frame) {
        self.0.prepare(fountain, picture, frame);
    }

    fn upload(&mut self, picture: &Vec<Instance>, frame: &Frame) {
        self.0.upload(picture, frame);
    }

    fn draw(&mut self, picture: &Vec<Instance>, frame: &Frame) -> u64 {
        self.0.draw(picture, frame)
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        &[]
    }
}

#[cfg(test)]
mod tests;
