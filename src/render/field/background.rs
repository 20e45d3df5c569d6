//! What lies behind a field's sprites: the zone's scenery in the bullets' light, or the level's own pictures.

use super::options::Options;
use super::post::Ripple;
use crate::level::media::{self, BackgroundLayer};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::layers::Layers;
use crate::render::light::LightMap;
use crate::render::{Backdrop, Camera, Detail, Scenery};
use crate::sim::Game;

/// The water takes so many ticks to turn, when a boss comes or goes.
const MENACE_TICKS: f32 = 90.0;

/// One background fades to black in so many ticks, and the next comes out of that in as many.
const FADE_TICKS: f32 = 20.0;

#[derive(Default)]
pub struct Background {
    backdrop: Backdrop,
    /// A level's own pictures take the place of the backdrop.
    layers: Option<Layers>,
    pictures: Vec<BackgroundLayer>,
    pub light: LightMap,
    /// The scenery stopped at this tick, for want of speed.
    stopped_at: Option<Tick>,
    /// This eases towards 1 while there is a boss, and starts at its aim after a reset.
    menace: Option<f32>,
}

impl Background {
    pub fn reset(&mut self) {
        self.menace = None;
        self.light = LightMap::default();
    }

    pub fn observe(&mut self, game: &Game) {
        let aim = f32::from(game.view().boss().is_some());
        let ease = |menace: f32| menace + (aim - menace).clamp(-1.0 / MENACE_TICKS, 1.0 / MENACE_TICKS);
        self.menace = Some(self.menace.map_or(aim, ease));
    }

    pub fn draw(&mut self, game: &Game, camera: &Camera, lag: f32, options: &Options) {
        let now = game.level_tick() as f32 - lag;
        self.stopped_at =
            (options.detail == Detail::Least).then(|| self.stopped_at.unwrap_or(game.level_tick()));
        let still = options.still_background.or(self.stopped_at);
        let wave = Ripple::of(game, lag).next().filter(|_| options.shake);
        let (shown, light) = shown_at(game, now);
        if self.pictures != shown.layers {
            self.pictures.clone_from(&shown.layers);
            self.layers = Layers::new(&shown.layers);
        }
        let scenery = Scenery {
            zone: shown.zone,
            seconds: f64::from(still.map_or(now, |tick| tick as f32)) / f64::from(TICKS_PER_SECOND),
            menace: self.menace.unwrap_or_else(|| game.view().boss().is_some().into()),
            dimming: options.dimming + (1.0 - options.dimming) * (1.0 - light),
            ripple: wave.map_or([0.0; 4], |wave| wave.ring),
            is_coarse: options.detail == Detail::Reduced,
        };
        match (&self.layers, still) {
            (Some(layers), _) => layers.draw(camera, scenery),
            (None, Some(_)) => self.backdrop.draw(camera, scenery, None),
            (None, None) => {
                self.light.follow(game, now, options.palette, options.shows_ship);
                self.backdrop.draw(camera, scenery, Some(&self.light));
            }
        }
    }
}

/// Returns the background that is to be seen, with the share of its light that a change leaves it.
fn shown_at(game: &Game, now: f32) -> (&media::Background, f32) {
    let all = &game.level().program().backgrounds;
    let setting = game.view().setting();
    let Some((before, tick)) = setting.faded else { return (&all[setting.background], 1.0) };
    let light = (now - tick as f32) / FADE_TICKS - 1.0;
    (&all[if light < 0.0 { before } else { setting.background }], light.abs().min(1.0))
}
