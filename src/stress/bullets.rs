//! The `bullets` scene: `levels/stress.toml` through the game's own tick, with a ship that cannot be hurt.

use macroquad::math::Vec2;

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
use crate::render::ui::{DESIGN, Hint, around, theme};
use crate::sim::systems::packing;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::components::Position;
use crate::sim::{Game, Input, Instance, Setup, Sprite};

/// The scene fires what it is short of, but in each tick at least one in the first of these of its count, and
/// at most one in the second. The pattern's mean life lies between them.
const TURNOVER_TICKS: [f64; 2] = [395.0, 200.0];
/// At first it takes this long to reach its count. Sooner, and it would overshoot before the first bullets retire,
/// which would leave a tenth of the rows vacant for good.
const RISE_TICKS: u32 = 295;
/// By then the first bullets are gone, and the pattern has its lasting shape.
const FILL_TICKS: u32 = 480;

pub struct Bullets {
    pub game: Game,
    count: usize,
    /// The part of a bullet that the last tick could not fire.
    credit: f64,
    retired_last_tick: usize,
    input: Input,
    packs: bool,
    /// The ship's, in the order of drawing.
    ship_sprites: [SpriteId; Self::SHIP_SPRITES],
}

impl Bullets {
    pub const LEVEL: &str = "stress.toml";
    pub const SHIP_SPRITES: usize = 2;

    pub fn from_folder(folder: Folder, count: usize, seed: u64) -> Result<Self, Error> {
        let rules = Rules::default();
        let rules = Rules { limits: Limits { bullets: u32::MAX, work: u64::MAX, ..rules.limits }, ..rules };
        let level = Level::from_folder(folder, Self::LEVEL, rules).result?;
        // A retired bullet's row is free for the next tick's births, so a few more rows are needed than bullets.
        let setup = Setup { seed, is_ghost: true, expected_bullets: count + count / 50, ..Setup::default() };
        Ok(Self {
            game: Game::with_setup(&level, setup),
            count,
            credit: 0.0,
            retired_last_tick: 0,
            input: Input::default(),
            packs: true,
            ship_sprites: ["ship", "core"].map(SpriteId::named),
        })
    }

    /// Grazes and touches so far.
    pub fn contacts(&self) -> [u64; 2] {
        [self.game.stock().grazes.into(), self.game.stats().touches]
    }

    /// Sets the level's `rank`, which it reads as thousands of bullets a tick.
    fn set_fire_rate(&mut self) {
        let missing = (self.count + self.retired_last_tick).saturating_sub(self.game.bullet_count());
        let [least, most] = TURNOVER_TICKS.map(|ticks| self.count as f64 / ticks);
        let most =
            if self.game.tick() < RISE_TICKS { self.count as f64 / f64::from(RISE_TICKS) } else { most };
        self.credit += (missing as f64).clamp(least, most);
        self.game.setup_mut().rank = Some(self.credit.floor() / 1000.0);
        self.credit = self.credit.fract();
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

    fn ship(&self) -> ([Position; Self::SHIP_SPRITES], [Sprite; Self::SHIP_SPRITES]) {
        let phase = self.game.tick() / 4;
        (
            [Position(self.game.view().ship().position); _],
            self.ship_sprites.map(|id| Sprite::new(id, Color::White).with_phase(phase)),
        )
    }
}

impl Simulation for Bullets {
    type Picture = Vec<Instance>;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        Self::from_folder(Folder::BuiltIn, count, seed)
    }

    fn is_filled(&self) -> bool {
        self.game.tick() >= FILL_TICKS
    }

    fn set_count(&mut self, count: usize) {
        self.count = count;
    }

    fn step(&mut self, picture: &mut Vec<Instance>, packing: &Stopwatch) -> Result<(), Error> {
        self.set_fire_rate();
        let ever_retired = |game: &Game| game.view().fired() as usize - game.bullet_count();
        let (retired_before, grid) = (ever_retired(&self.game), flat::grid());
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
        self.retired_last_tick = ever_retired(&self.game) - retired_before;
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.game)
    }
}

impl FlatSimulation for Bullets {
    fn set_packing(&mut self, packs: bool) {
        self.packs = packs;
    }

    fn for_each_column(&self, visit: &mut dyn FnMut(&[Position], &[Sprite])) {
        self.game.view().for_each_bullet_column(|positions, _, sprites| visit(positions, sprites));
        let (positions, sprites) = self.ship();
        visit(&positions, &sprites);
    }
}

pub struct BulletsView {
    flat: FlatView,
    /// Where the ship is, and where it was a frame ago, which is what is being drawn.
    ship: [Vec2; 2],
    contacts: [u64; 2],
    /// Those of the filling, which nobody flew.
    contacts_at_start: Option<[u64; 2]>,
}

impl BulletsView {
    pub fn new() -> Self {
        Self { flat: FlatView::new(None), ship: [Vec2::ZERO; 2], contacts: [0; 2], contacts_at_start: None }
    }
}

impl View for BulletsView {
    type Simulation = Bullets;

    fn prepare(&mut self, bullets: &mut Bullets, picture: &mut Vec<Instance>, frame: &SceneFrame) {
        bullets.input = frame.input.ship_input();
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
        // The field and the overlay's design are the same size, so only their origins differ.
        let centre = self.ship[1] + DESIGN.center();
        frame.ui.outline(around(centre, Vec2::splat(2.0 * RING)), RING, theme::GOLD);
        drawn
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        SceneInput::SHIP_HINTS
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let [grazes, hits] =
            [0, 1].map(|kind| self.contacts[kind] - self.contacts_at_start.unwrap_or_default()[kind]);
        vec![("HITS", hits), ("GRAZES", grazes)]
    }
}
