//! The picture of a game's field, which play, the tools and `render` all share.

mod actors;
mod background;
mod batch;
mod effects;
mod event_effects;
mod flash;
mod hitboxes;
mod lasers;
mod options;
mod picture;
mod post;

use std::rc::Rc;

use macroquad::math::Vec2;

use self::background::Background;
use self::batch::units;
use self::event_effects::EventEffects;
pub use self::options::{Culling, Options};
use self::picture::{Picture, ShipLook};
use self::post::{Post, Ripple};
use super::palette::nearest_named;
use super::sprites::{BossLight, Surface};
use super::{Atlas, Camera, Detail, Drawn, Gizmo, Gizmos, Particles, Sight, SpriteStyle, Sprites, gpu};
use crate::level::Level;
use crate::math::{Point, Tick};
use crate::platform::time::{self, timed};
use crate::sim::Game;

const PARTICLES: usize = 128 * 128;
/// In field units.
const PARTICLE_SIZE: f32 = 1.8;
/// How many are drawn with the least detail.
const FEW_EFFECTS: usize = 200;

/// What a frame's sprites have cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteCost {
    /// Packing includes culling.
    pub pack_seconds: f64,
    pub upload_seconds: f64,
    pub drawn: Drawn,
}

/// Call [`Self::observe`] after each tick, and [`Self::draw`] for each frame.
pub struct FieldView {
    level: Level,
    atlas: Rc<Atlas>,
    background: Background,
    /// Missing where the driver has no float targets. The other effects then stand alone.
    particles: Option<Particles>,
    sprites: Sprites,
    post: Post,
    outliner: Gizmos,

    event_effects: EventEffects,
    boss_tint: u32,
    /// The ship leans by so many degrees, which ease towards what its move calls for.
    bank: f32,
    /// The boss's ends trail by this share of its size, which eases in the same way.
    boss_lean: f32,
    /// The position and the last move of a second ship, which is drawn as a ghost.
    pub guide: Option<[Point; 2]>,
    picture: Picture,
    gizmos: Vec<Gizmo>,
}

impl FieldView {
    /// Ticks after which an event has left no trace. Observing this many before a frame is as good as all.
    pub const MEMORY: Tick = 132;

    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            atlas: Atlas::for_level(level),
            background: Background::default(),
            particles: Particles::new(PARTICLES).ok(),
            sprites: Sprites::flat(Surface::FlatWithCreatures),
            post: Post::default(),
            outliner: Gizmos::default(),
            event_effects: EventEffects::default(),
            boss_tint: 0,
            bank: 0.0,
            boss_lean: 0.0,
            guide: None,
            picture: Picture::default(),
            gizmos: Vec::new(),
        }
    }

    /// Goes on to another level, which is quicker than a new view.
    pub fn set_level(&mut self, level: &Level) {
        if level.program().sheets != self.level.program().sheets
            || level.program().sprites != self.level.program().sprites
            || level.program().looks != self.level.program().looks
        {
            self.atlas = Atlas::for_level(level);
        }

        self.level = level.clone();
        self.reset();
    }

    /// Forgets all effects, as after a seek or a retry.
    pub fn reset(&mut self) {
        self.event_effects.clear();
        self.particles.iter_mut().for_each(Particles::clear);
        self.background.reset();
        self.bank = 0.0;
        self.boss_lean = 0.0;
    }

    /// The size of the field in its units, for a [`Camera`].
    pub fn field(&self) -> Vec2 {
        2.0 * units(self.level.program().half_field)
    }

    /// Turns the last tick's events into effects.
    pub fn observe(&mut self, game: &Game) {
        let boss = game.view().boss();
        self.boss_tint =
            boss.map_or(self.boss_tint, |boss| nearest_named(&self.level.program().looks, boss.boss.color));
        self.background.observe(game);
        self.boss_lean += 0.1 * (actors::boss_lean_for(game) - self.boss_lean);
        self.bank += 0.3 * (actors::bank_for(game) - self.bank);
        self.event_effects.answer(game.level_tick(), game.events(), &self.level, self.boss_tint);
        if let Some(particles) = &mut self.particles {
            particles.step();
            self.event_effects.emissions.iter().for_each(|&emission| particles.emit(emission));
        }
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Adds an outline to the next frame only.
    pub fn add_gizmo(&mut self, gizmo: Gizmo) {
        self.gizmos.push(gizmo);
    }

    /// Draws the game as it was `lag` of a tick ago, over whatever macroquad has drawn so far.
    pub fn draw(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) -> SpriteCost {
        let now = game.level_tick() as f32 - lag;
        let camera = &camera.shaken(self.event_effects.jolt(now, options.shake));
        let pack_seconds = self.pack_and_draw_behind(game, camera, lag, options);
        self.sprites.upload(&self.picture.instances);
        let boss_place = game.view().boss().map_or(Vec2::ZERO, |boss| units(boss.position) / self.field());
        let (color, way) = self.background.light.around(boss_place);
        let boss = BossLight { color, way, lean: self.boss_lean };
        let style = SpriteStyle { palette: options.palette, ticks: now, size: options.sprite_size, boss };
        let drawn = self.sprites.draw_flat(&self.atlas, camera, self.picture.grid, style);
        let flash = self.event_effects.flashes.light(now, time::now(), options.flashes);
        self.post.draw(camera, Ripple::of(game, lag), flash);
        if options.hitboxes {
            hitboxes::add(&mut self.gizmos, game, lag);
        }
        self.outliner.draw(camera, &self.gizmos);
        self.gizmos.clear();
        // The GPU draws these while the rest of the frame is laid out.
        gpu::submit();
        SpriteCost { pack_seconds, upload_seconds: self.sprites.upload_seconds, drawn }
    }

    /// The workers pack the sprites while this thread draws what lies behind them. Returns the seconds that packing took.
    fn pack_and_draw_behind(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) -> f64 {
        self.event_effects.effects.most_drawn = (options.detail == Detail::Least).then_some(FEW_EFFECTS);
        let ship = ShipLook { bank: self.bank, guide: self.guide, always_shows_core: options.hitbox_always };
        let ship = options.shows_ship.then_some(ship);
        let sight = (options.culling != Culling::Never).then(|| Sight {
            silhouettes: self.atlas.silhouettes(),
            raster: camera.raster(options.sprite_size),
            seconds_per_sprite: self
                .sprites
                .timer
                .seconds_per_sprite()
                .filter(|_| options.culling != Culling::Always),
        });
        let mut seconds = 0.0;
        rayon::in_place_scope(|workers| {
            let compose = || self.picture.compose(game, &self.event_effects.effects, ship, lag, sight);
            workers.spawn(|_| ((), seconds) = timed(compose));
            self.background.draw(game, camera, lag, options);
            if let Some(particles) = self.particles.as_mut().filter(|_| options.detail == Detail::Full) {
                particles.draw(camera, (PARTICLE_SIZE * camera.pixels_per_unit()).max(1.5), lag);
            }
            // The GPU draws these while the sprites are packed and uploaded.
            gpu::submit();
        });
        seconds
    }
}
