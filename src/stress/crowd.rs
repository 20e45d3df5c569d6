//! A scene that is a built-in level, run through the game's own tick with a ship that cannot be hurt.

use std::marker::PhantomData;

use macroquad::math::Vec2;
use macroquad::window::screen_dpi_scale;

use super::flat::{self, FlatSimulation};
use super::flat_view::FlatView;
use super::input::SceneInput;
use super::scene::{Counts, SceneFrame, Simulation, View};
use super::timing::Stopwatch;
use crate::level::catalogue::{Color, SpriteId};
use crate::level::rules::Limits;
use crate::level::{Error, Folder, Level, Rules};
use crate::platform::time::timed;
use crate::render::Drawn;
use crate::render::ui::{Hint, around, theme};
use crate::sim::systems::packing;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::components::Position;
use crate::sim::{Game, Input, Instance, Setup, Sprite};

pub const SHIP_SPRITES: usize = 2;

/// What a scene does to its level, from outside, to make it hold a count.
pub trait Director: Default + Send + 'static {
    const LEVEL: &str;
    const HINTS: &[Hint<'static>];
    /// By then the level has its count and its lasting shape.
    const FILL_TICKS: u32;
    /// Whether a new count starts the level again.
    const RESTARTS: bool;
    /// Whether the overlay shows the ship's hits and grazes.
    const COUNTS_CONTACTS: bool;

    /// Takes a frame's input, besides that which flies the ship.
    fn listen(&mut self, _: &SceneInput) {}

    /// It is called before each tick.
    fn direct(&mut self, game: &mut Game, count: usize);
}

pub struct Crowd<D> {
    pub game: Game,
    director: D,
    count: usize,
    input: Input,
    packs: bool,
    /// The ship's, in the order of drawing.
    ship_sprites: [SpriteId; SHIP_SPRITES],
}

impl<D: Director> Crowd<D> {
    pub fn from_folder(folder: Folder, count: usize, seed: u64) -> Result<Self, Error> {
        let rules = Rules::default();
        let limits = Limits { bullets: u32::MAX, steered_bullets: u32::MAX, work: u64::MAX, ..rules.limits };
        let level = Level::from_folder(folder, D::LEVEL, Rules { limits, ..rules }).result?;
        Ok(Self::of(&level, count, seed))
    }

    fn of(level: &Level, count: usize, seed: u64) -> Self {
        // A retired bullet's row is free for the next tick's births, so a few more rows are needed than bullets.
        let setup = Setup { seed, is_ghost: true, expected_bullets: count + count / 50, ..Setup::default() };
        Self {
            game: Game::with_setup(level, setup),
            director: D::default(),
            count,
            input: Input::default(),
            packs: true,
            ship_sprites: ["ship", "core"].map(SpriteId::named),
        }
    }

    /// Grazes and touches so far.
    pub fn contacts(&self) -> [u64; 2] {
        [self.game.stock().grazes.into(), self.game.stats().touches]
    }

    /// The tick packs each block between its other work, too briefly to be timed. So some rows are packed again.
    fn estimate_packing(&self, mut picture: &mut [Instance], packing: &Stopwatch) {
        const ROWS_PER_SAMPLE: usize = 64;
        self.game.view().for_each_bullet_column(|positions, _, sprites| {
            let instances = picture.split_off_mut(..positions.len()).unwrap_or_default();
            let sample = positions.len() / ROWS_PER_SAMPLE;
            let ((), seconds) =
                timed(|| packing::pack(flat::grid(), positions, sprites, &mut instances[..sample]));
            let threads = rayon::current_num_threads().min(positions.len().div_ceil(ROWS_PER_JOB));
            packing.add(seconds * ROWS_PER_SAMPLE as f64 / threads as f64);
        });
    }

    fn ship(&self) -> ([Position; SHIP_SPRITES], [Sprite; SHIP_SPRITES]) {
        let phase = self.game.tick() / 4;
        (
            [Position(self.game.view().ship().position); _],
            self.ship_sprites.map(|id| Sprite::new(id, Color::White).with_phase(phase)),
        )
    }
}

impl<D: Director> Simulation for Crowd<D> {
    type Picture = Vec<Instance>;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        Self::from_folder(Folder::BuiltIn, count, seed)
    }

    fn is_filled(&self) -> bool {
        self.game.tick() >= D::FILL_TICKS
    }

    fn set_count(&mut self, count: usize) {
        self.count = count;
        if D::RESTARTS {
            *self = Self::of(&self.game.level().clone(), count, self.game.setup().seed);
        }
    }

    fn step(&mut self, picture: &mut Vec<Instance>, packing: &Stopwatch) -> Result<(), Error> {
        self.director.direct(&mut self.game, self.count);
        let grid = flat::grid();
        if self.packs {
            picture.reserve(self.game.setup().expected_bullets.saturating_sub(picture.len()));
            *self.game.instances_mut() = Some(std::mem::take(picture));
            self.game.step(self.input)?;
            *picture = self.game.instances_mut().take().unwrap_or_default();
            self.estimate_packing(picture, packing);
            let (positions, sprites) = self.ship();
            picture.extend(
                positions
                    .into_iter()
                    .zip(sprites)
                    .map(|(position, sprite)| grid.instance(position.0, sprite)),
            );
        } else {
            picture.clear();
            self.game.step(self.input)?;
        }

        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.game)
    }
}

impl<D: Director> FlatSimulation for Crowd<D> {
    fn set_packing(&mut self, packs: bool) {
        self.packs = packs;
    }

    fn for_each_column(&self, visit: &mut dyn FnMut(&[Position], &[Sprite])) {
        self.game.view().for_each_bullet_column(|positions, _, sprites| visit(positions, sprites));
        let (positions, sprites) = self.ship();
        visit(&positions, &sprites);
    }
}

pub struct CrowdView<D> {
    director: PhantomData<D>,
    flat: FlatView,
    /// Where the ship is, and where it was a frame ago, which is what is being drawn.
    ship: [Vec2; 2],
    contacts: [u64; 2],
    /// Those of the filling, which nobody flew.
    contacts_at_start: Option<[u64; 2]>,
}

impl<D> CrowdView<D> {
    pub fn new() -> Self {
        Self {
            director: PhantomData,
            flat: FlatView::new(None),
            ship: [Vec2::ZERO; 2],
            contacts: [0; 2],
            contacts_at_start: None,
        }
    }
}

impl<D: Director> View for CrowdView<D> {
    type Simulation = Crowd<D>;

    fn prepare(&mut self, bullets: &mut Crowd<D>, picture: &mut Vec<Instance>, frame: &SceneFrame) {
        bullets.input = frame.input.ship_input(&FlatView::turning_camera());
        bullets.director.listen(frame.input);
        self.ship = [bullets.game.view().ship().position.into(), self.ship[0]];
        self.contacts = bullets.contacts();
        self.contacts_at_start.get_or_insert(self.contacts);
        self.flat.prepare(bullets, picture, frame);
    }

    fn upload(&mut self, picture: &Vec<Instance>, frame: &SceneFrame) {
        self.flat.upload(picture, frame);
    }

    fn draw(&mut self, picture: &Vec<Instance>, frame: &SceneFrame) -> Drawn {
        const RING: f32 = 30.0;
        let drawn = self.flat.draw(picture, frame);
        let camera = FlatView::turning_camera();
        let centre = camera.to_screen(self.ship[1]) * screen_dpi_scale();
        let ring = frame.ui.units(around(centre, Vec2::splat(2.0 * RING * camera.pixels_per_unit())));
        frame.ui.outline(ring, ring.w / 2.0, theme::reward());
        drawn
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        D::HINTS
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        if !D::COUNTS_CONTACTS {
            return Vec::new();
        }
        let [grazes, hits] =
            [0, 1].map(|kind| self.contacts[kind] - self.contacts_at_start.unwrap_or_default()[kind]);
        vec![("hits", hits), ("graze", grazes)]
    }
}
