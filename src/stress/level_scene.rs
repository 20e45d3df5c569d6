//! Any level as a scene. It goes from tick to draw just as play does, and so with no overlap between frames.

use macroquad::math::Rect;
use macroquad::window::{clear_background, screen_height, screen_width};

use super::input::SceneInput;
use super::options::LevelRun;
use super::scene::{Counts, HeadlessScene, SceneFrame, WindowScene};
use super::timing::Timing;
use crate::level::Error;
use crate::platform::time::timed;
use crate::render::ui::{Hint, theme};
use crate::render::{self, Camera, FieldView, SpriteCost, gpu};
use crate::sim::{Game, Grid, Input, Instance, Setup};

/// The ship is a ghost that does not fire, as in `sim`.
fn start(run: &LevelRun) -> Game {
    Game::with_setup(&run.level, Setup { is_ghost: true, ..run.setup.clone() })
}

pub struct HeadlessLevel {
    game: Game,
    instances: Vec<Instance>,
}

impl HeadlessLevel {
    pub fn open(run: &LevelRun) -> Result<Box<dyn HeadlessScene>, Error> {
        let mut game = start(run);
        (0..run.from).try_for_each(|_| game.step(Input::default()))?;
        Ok(Box::new(Self { game, instances: Vec::new() }))
    }
}

impl HeadlessScene for HeadlessLevel {
    fn step(&mut self) -> Result<Timing, Error> {
        let (stepped, tick) = timed(|| self.game.step(Input::default()));
        let ((), pack) = timed(|| {
            let grid =
                Grid::with_overhang(self.game.level().program().half_field, self.game.view().bullet_reach());
            self.instances.resize(self.game.view().rows(), Instance::default());
            self.game.view().pack_bullets(grid, 0.0, &mut self.instances);
        });
        stepped.map(|()| Timing { tick, pack, frame: tick + pack, ..Timing::default() })
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.game)
    }
}

pub struct LevelInWindow {
    game: Game,
    view: FieldView,
    /// The tick from which it is shown.
    from: u32,
}

impl LevelInWindow {
    pub fn open(run: &LevelRun) -> Result<Box<dyn WindowScene>, Error> {
        Ok(Box::new(Self { game: start(run), view: FieldView::new(&run.level), from: run.from }))
    }
}

impl WindowScene for LevelInWindow {
    fn fill(&mut self) -> Result<bool, Error> {
        if self.game.tick() < self.from {
            self.game.step(Input::default())?;
        }
        Ok(self.game.tick() >= self.from)
    }

    /// A level decides its own count.
    fn set_count(&mut self, _: usize) {}

    fn frame(&mut self, frame: &SceneFrame) -> Result<Timing, Error> {
        let Self { game, view, .. } = self;
        let camera = Camera::fit(view.field(), Rect::new(0.0, 0.0, screen_width(), screen_height()));
        let mut timing = Timing::default();
        if frame.has_tick {
            let (stepped, seconds) = timed(|| game.step(frame.input.ship_input(&camera)));
            timing.tick = stepped.map(|()| seconds)?;
            view.observe(game);
        }

        let options = render::Options { sprite_size: frame.options.size, ..render::Options::default() };
        let (cost, seconds) = timed(|| {
            clear_background(theme::deep());
            let cost = view.draw(game, &camera, 0.0, &options);
            (frame.draw_overlay)();
            gpu::finish();
            cost
        });
        let SpriteCost { pack_seconds: pack, upload_seconds: upload, drawn } = cost;
        Ok(Timing { pack, upload, draw: seconds - pack, drawn, ..timing })
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.game)
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        SceneInput::SHIP_HINTS
    }
}
