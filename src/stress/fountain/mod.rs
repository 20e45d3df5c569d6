//! The `fountain` scene: bullets spin away from the centre, and rest a moment before each new start.

use multiversion::multiversion;
use rand::RngExt;

use super::flat::{self, FlatSimulation, HALF_FIELD};
use super::flat_view::FlatView;
use super::population::{Population, rng};
use super::scene::{Counts, SceneFrame, Simulation, View};
use super::timing::Stopwatch;
use crate::level::Error;
use crate::level::Zone;
use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Fixed, NEVER, Point, Tick, normalized, sin_cos};
use crate::render::ui::Hint;
use crate::render::{Drawn, Scenery};
use crate::sim::systems::{animation, motion, packing};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::{Block, Job, Split};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::Seed;
use crate::sim::{Instance, Sprite};
use crate::stress::columns::{Columns, columns};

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
pub struct Wakes(Tick);

columns! {
    #[derive(Clone, Copy)]
    pub struct Droplet / DropletColumns {
        pub position: Position,
        pub velocity: Velocity,
        pub sprite: Sprite,
        pub wakes: Wakes,
    }
}

/// Decides each flight.
struct Launcher {
    seed: Seed,
    looks: [Sprite; 4],
}

impl Launcher {
    fn new(count: usize, seed: Seed) -> Self {
        let scale = (USUAL_SIZE_COUNT / count as f64).powf(0.4).clamp(0.2, 1.3);
        let look = |name| Sprite::new(SpriteId::named(name), Color::White).with_scale(scale);
        Self { seed, looks: ["star", "star", "shard", "scale"].map(look) }
    }

    /// Colour follows direction, and a slow twist by speed curls its bands into a pinwheel.
    fn launch(&self, row: usize, tick: Tick) -> (Velocity, Sprite) {
        let mut random = rng(self.seed.child(row as u64).child(tick.into()));
        let (direction, speed) = (random.random_range(0.0..360.0), random.random_range(SPEEDS));
        let twist = 14.0 * speed * sin_cos(0.2 * f64::from(tick)).0;
        let hue = normalized(direction + twist - 0.6 * f64::from(tick)) / 360.0 * HUES;
        let look = self.looks[row % self.looks.len()].with_tint(hue as u32).with_direction(direction);
        (Velocity(Point::polar(direction, speed)), look.with_phase(random.random()))
    }

    /// Starts it part of the way through a rest or a flight, so that the bullets do not come in waves.
    fn first_start(&self, row: usize, tick: Tick) -> Droplet {
        let (velocity, sprite) = self.launch(row, tick);
        let ticks_to = |edge: Fixed, speed: Fixed| (edge + MARGIN).0 as Tick / speed.0.unsigned_abs().max(1);
        let flight = ticks_to(HALF_FIELD.x, velocity.0.x).min(ticks_to(HALF_FIELD.y, velocity.0.y));
        match rng(self.seed.child(row as u64)).random_range(0..flight + REST_TICKS) {
            age if age < flight => Droplet {
                position: Position(velocity.0.scaled(age.into())),
                velocity,
                sprite,
                wakes: Wakes(NEVER),
            },
            age => resting(tick + 1 + age - flight),
        }
    }
}

fn resting(until: Tick) -> Droplet {
    Droplet {
        position: Position::default(),
        velocity: Velocity::default(),
        sprite: Sprite::HIDDEN,
        wakes: Wakes(until),
    }
}

pub struct Fountain {
    population: Population<Droplet>,
    launcher: Launcher,
    tick: Tick,
    launches: u64,
    packs: bool,
}

impl Simulation for Fountain {
    type Picture = Vec<Instance>;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        let launcher = Launcher::new(count, Seed(seed));
        let population = Population::new(count, |row| launcher.first_start(row, 0));
        Ok(Self { population, launcher, tick: 0, launches: 0, packs: true })
    }

    fn is_filled(&self) -> bool {
        true
    }

    fn set_count(&mut self, count: usize) {
        self.launcher = Launcher::new(count, self.launcher.seed);
        self.population = Population::new(count, |row| self.launcher.first_start(row, self.tick));
    }

    fn step(&mut self, instances: &mut Vec<Instance>, stopwatch: &Stopwatch) -> Result<(), Error> {
        self.tick += 1;
        instances.resize(if self.packs { self.population.count() } else { 0 }, Instance::default());
        self.launches +=
            self.population.step(instances, |Job { first_row, mut columns, outputs: instances, .. }| {
                let launches = advance(&mut columns, first_row, &self.launcher, self.tick);
                stopwatch.time(|| packing::pack(flat::grid(), columns.position, columns.sprite, instances));
                launches
            });
        Ok(())
    }

    fn counts(&self) -> Counts {
        let (positions, wakes) = (self.population.column::<Position>(), self.population.column::<Wakes>());
        let flying = positions.iter().zip(wakes.iter()).filter(|(_, wakes)| wakes.0 == NEVER);
        let on_screen =
            flying.filter(|(position, _)| !position.0.is_outside(HALF_FIELD, Fixed::ZERO)).count();
        Counts { live: self.population.count(), on_screen, spawned: self.launches }
    }
}

impl FlatSimulation for Fountain {
    fn set_packing(&mut self, packs: bool) {
        self.packs = packs;
    }

    fn for_each_column(&self, visit: &mut dyn FnMut(&[Position], &[Sprite])) {
        visit(&self.population.column(), &self.population.column());
    }
}

/// Returns how many started again.
#[multiversion(targets("x86_64+avx2"))]
fn advance(droplets: &mut DropletColumns, first_row: usize, launcher: &Launcher, tick: Tick) -> u64 {
    motion::advance(droplets.position, droplets.velocity);
    spin(droplets.sprite, droplets.velocity);
    animation::advance(droplets.sprite, tick);
    let mut launches = 0;
    for block in Block::covering(droplets.rows()) {
        for row in RowMask::outside(block, droplets.position, HALF_FIELD + Point { x: MARGIN, y: MARGIN }) {
            if droplets.position[row].0.is_outside(HALF_FIELD, MARGIN) {
                droplets.set(row, &resting(tick + REST_TICKS));
            }
        }
        for row in RowMask::matching(block, droplets.wakes, |&due| due == Wakes(tick)) {
            (droplets.velocity[row], droplets.sprite[row]) = launcher.launch(first_row + row, tick);
            droplets.wakes[row] = Wakes(NEVER);
            launches += 1;
        }
    }
    launches
}

/// Like a thrown thing, a bullet turns the way that it flies, and the faster the faster it flies.
#[inline(always)]
fn spin(sprites: &mut [Sprite], velocities: &[Velocity]) {
    for (sprite, velocity) in sprites.iter_mut().zip(velocities) {
        *sprite = sprite.turned(velocity.0.x.0 >> Fixed::FRACTION_BITS | 1);
    }
}

pub struct FountainView(FlatView);

impl FountainView {
    pub fn new() -> Self {
        Self(FlatView::new(Some(Scenery {
            zone: Zone::named("midnight").unwrap_or_default(),
            dimming: 0.2,
            ..Scenery::default()
        })))
    }
}

impl View for FountainView {
    type Simulation = Fountain;

    fn prepare(&mut self, fountain: &mut Fountain, picture: &mut Vec<Instance>, frame: &SceneFrame) {
        self.0.prepare(fountain, picture, frame);
    }

    fn upload(&mut self, picture: &Vec<Instance>, frame: &SceneFrame) {
        self.0.upload(picture, frame);
    }

    fn draw(&mut self, picture: &Vec<Instance>, frame: &SceneFrame) -> Drawn {
        self.0.draw(picture, frame)
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        &[]
    }
}

#[cfg(test)]
mod tests;
