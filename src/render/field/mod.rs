//! The picture of a game's field, which play, the tools and `render` all share.

mod actors;
mod batch;
mod effects;
mod event_effects;
mod flash;
mod hitboxes;
mod lasers;
mod picture;
mod post;

use std::rc::Rc;

use macroquad::math::Vec2;

use self::batch::units;
use self::event_effects::EventEffects;
use self::picture::{Picture, ShipLook};
use self::post::{Post, Ripple};
use super::layers::Layers;
use super::light::LightMap;
use super::palette::nearest_named;
use super::{
    Atlas, Backdrop, Camera, Detail, Gizmo, Gizmos, Palette, Particles, Scenery, SpriteStyle, Sprites, gpu,
};
use crate::level::Level;
use crate::math::{Point, TICKS_PER_SECOND, Tick};
use crate::platform;
use crate::sim::Game;

const PARTICLES: usize = 128 * 128;
/// In field units.
const PARTICLE_SIZE: f32 = 1.8;
/// What the water takes to turn, when a boss comes or goes.
const MENACE_TICKS: f32 = 90.0;
/// How many are drawn with the least detail.
const FEW_EFFECTS: usize = 200;

/// How a viewer likes the field shown. None of it changes the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub palette: Palette,
    /// Of the background: from 0, as painted, to 1, black.
    pub dimming: f32,
    pub flashes: bool,
    pub shake: bool,
    /// Shows the ship's core even when it is not focused.
    pub hitbox_always: bool,
    /// Outlines every true hitbox.
    pub hitboxes: bool,
    pub shows_ship: bool,
    /// Stops the background at this tick and leaves it unlit, which makes a GIF many times smaller.
    pub still_background: Option<Tick>,
    /// Draws the longer side of every sprite at this many physical pixels.
    pub sprite_size: Option<f32>,
    pub detail: Detail,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            palette: Palette::Normal,
            dimming: 0.0,
            flashes: true,
            shake: true,
            hitbox_always: false,
            hitboxes: false,
            shows_ship: true,
            still_background: None,
            sprite_size: None,
            detail: Detail::Full,
        }
    }
}

/// Call [`Self::observe`] after each tick, and [`Self::draw`] for each frame.
pub struct FieldView {
    level: Level,
    atlas: Rc<Atlas>,
    backdrop: Backdrop,
    light: LightMap,
    /// The tick at which the background stopped, for want of speed.
    stopped_at: Option<Tick>,
    /// They take the place of the backdrop.
    layers: Option<Layers>,
    /// Missing where the driver has no float targets. The other effects then stand alone.
    particles: Option<Particles>,
    sprites: Sprites,
    post: Post,
    outliner: Gizmos,

    event_effects: EventEffects,
    boss_tint: u32,
    /// These two ease towards their aim, and start at it after a reset.
    menace: Option<f32>,
    bank: f32,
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
            backdrop: Backdrop::default(),
            light: LightMap::default(),
            stopped_at: None,
            layers: Layers::new(&level.program().background_layers),
            particles: Particles::new(PARTICLES).ok(),
            sprites: Sprites::default(),
            post: Post::default(),
            outliner: Gizmos::default(),
            event_effects: EventEffects::default(),
            boss_tint: 0,
            menace: None,
            bank: 0.0,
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
        if level.program().background_layers != self.level.program().background_layers {
            self.layers = Layers::new(&level.program().background_layers);
        }
        self.level = level.clone();
        self.reset();
    }

    /// Forgets all effects, as after a seek or a retry.
    pub fn reset(&mut self) {
        self.event_effects.clear();
        self.particles.iter_mut().for_each(Particles::clear);
        (self.menace, self.bank, self.light) = (None, 0.0, LightMap::default());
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
        let aim = f32::from(boss.is_some());
        let ease = |menace: f32| menace + (aim - menace).clamp(-1.0 / MENACE_TICKS, 1.0 / MENACE_TICKS);
        self.menace = Some(self.menace.map_or(aim, ease));
        self.bank += 0.3 * (actors::bank_for(game) - self.bank);
        self.event_effects.answer(game.level_tick(), game.events(), self.level.program(), self.boss_tint);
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
    pub fn draw(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) {
        self.draw_behind(game, camera, lag, options);
        self.pack(game, lag, options);
        self.upload();
        self.draw_in_front(game, camera, lag, options);
    }

    /// This and the next three are the steps of [`Self::draw`], which a caller that times them takes one by one.
    pub fn draw_behind(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) {
        let now = game.level_tick() as f32 - lag;
        let camera = &camera.shaken(self.event_effects.jolt(now, options.shake));
        self.stopped_at =
            (options.detail == Detail::Least).then(|| self.stopped_at.unwrap_or(game.level_tick()));
        let still = options.still_background.or(self.stopped_at);
        let shown = still.map_or(now, |tick| tick as f32);
        let scenery = self.scenery(game, shown, Ripple::of(game, lag).next(), options);
        match (&self.layers, still) {
            (Some(layers), _) => layers.draw(camera, scenery),
            (None, Some(_)) => self.backdrop.draw(camera, scenery, None),
            (None, None) => {
                self.light.follow(game, now, options.palette, options.shows_ship);
                self.backdrop.draw(camera, scenery, Some(&self.light));
            }
        }
        if let Some(particles) = self.particles.as_mut().filter(|_| options.detail == Detail::Full) {
            particles.draw(camera, (PARTICLE_SIZE * camera.pixels_per_unit()).max(1.5), lag);
        }
        // The GPU draws these while the sprites are packed and uploaded.
        gpu::submit();
    }

    pub fn pack(&mut self, game: &Game, lag: f32, options: &Options) {
        let ship = ShipLook { bank: self.bank, guide: self.guide, always_shows_core: options.hitbox_always };
        self.event_effects.effects.most_drawn = (options.detail == Detail::Least).then_some(FEW_EFFECTS);
        self.picture.compose(game, &self.event_effects.effects, options.shows_ship.then_some(ship), lag);
        if options.hitboxes {
            hitboxes::add(&mut self.gizmos, game, lag);
        }
    }

    pub fn upload(&mut self) {
        self.sprites.upload(&self.picture.instances);
    }

    pub fn draw_in_front(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) {
        let now = game.level_tick() as f32 - lag;
        let camera = &camera.shaken(self.event_effects.jolt(now, options.shake));
        let flash = self.event_effects.flashes.light(now, platform::time::now(), options.flashes);
        let style = SpriteStyle { palette: options.palette, ticks: now, size: options.sprite_size };
        self.sprites.draw(&self.atlas, camera, self.picture.grid, style);
        self.post.draw(camera, Ripple::of(game, lag), flash);
        self.outliner.draw(camera, &self.gizmos);
        self.gizmos.clear();
        // The GPU draws these while the rest of the frame is laid out.
        gpu::submit();
    }

    /// Since it was made.
    pub fn sprite_draw_calls(&self) -> u64 {
        self.sprites.draw_calls()
    }

    fn scenery(&self, game: &Game, now: f32, wave: Option<Ripple>, options: &Options) -> Scenery {
        Scenery {
            zone: self.level.program().background,
            seconds: seconds_at(now),
            menace: self.menace.unwrap_or_else(|| game.view().boss().is_some().into()),
            dimming: options.dimming,
            ripple: wave.filter(|_| options.shake).map_or([0.0; 4], |wave| wave.ring),
            is_coarse: options.detail == Detail::Reduced,
        }
    }
}

fn seconds_at(ticks: f32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}
