//! The living background of each zone.

use std::collections::HashMap;

use include_dir::{Dir, File, include_dir};
use macroquad::math::{UVec2, Vec2, uvec2, vec2};
use macroquad::miniquad::UniformType;

use super::gpu::{self, Program, Spec};
use super::light::{self, LightMap};
use super::{Camera, Target, screen};
use crate::level::Zone;

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/backgrounds");
pub const HELPERS: &str = include_str!("../../assets/backgrounds/common.glsl");
const LIGHTING: &str = include_str!("../../assets/backgrounds/light.glsl");

/// The scenery is soft and its shaders are dear, so it is drawn with at most this many pixels, then enlarged.
const MOST_PIXELS: f32 = 1280.0 * 720.0;
/// The same, for a slow GPU or a window that is drawn without one.
const MOST_COARSE_PIXELS: f32 = 240.0 * 320.0;
/// How far from the centre the zones' shaders have scenery, as far as it is ever shown.
const REACH: Vec2 = vec2(700.0, 320.0);
/// The shaders lose precision beyond this.
const LOOP_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scenery {
    pub zone: Zone,
    pub seconds: f64,
    /// From 0 to 1, while a boss is present.
    pub menace: f32,
    /// From 0, as painted, to 1, black.
    pub dimming: f32,
    /// A ring that bends the water: its x, y and radius in field units, and its strength from 0 to 1.
    pub ripple: [f32; 4],
    /// It is painted with few pixels.
    pub is_coarse: bool,
}

pub struct Backdrop {
    /// For each zone, compiled when it is first shown.
    painters: HashMap<Zone, Program>,
    enlarger: Program,
    is_software: bool,
    small: Target,
    light_map: Target,
    /// The zone, seconds and menace that `small` shows, and whether it is lit.
    painted: Option<(Zone, f64, f32, bool)>,
}

impl Default for Backdrop {
    fn default() -> Self {
        let enlarger = Program::new(&Spec {
            fragment: include_str!("shaders/enlarge.frag"),
            textures: &["small"],
            uniforms: &[
                ("ripple", UniformType::Float4, 1),
                ("field", UniformType::Float2, 1),
                ("light", UniformType::Float1, 1),
            ],
            ..Spec::default()
        });
        Self {
            painters: HashMap::new(),
            enlarger,
            is_software: gpu::is_software(),
            small: Target::new(UVec2::ONE),
            light_map: Target::new(uvec2(light::COLUMNS as u32, light::ROWS as u32)),
            painted: None,
        }
    }
}

impl Backdrop {
    /// Covers the camera's field. The scenery has the same scale on the screen whatever the field's units.
    pub fn draw(&mut self, camera: &Camera, scenery: Scenery, light: Option<&LightMap>) {
        let [.., width, height] = camera.viewport().pixels;
        let shown = vec2(width as f32, height as f32);
        let is_coarse = scenery.is_coarse || self.is_software && camera.viewport().pass == screen::pass();
        let most = if is_coarse { MOST_COARSE_PIXELS } else { MOST_PIXELS };
        let size = (shown * (most / shown.element_product()).sqrt().min(1.0)).ceil().as_uvec2();
        if size != self.small.size() {
            (self.small, self.painted) = (Target::new(size), None);
        }
        let wanted = Some((scenery.zone, scenery.seconds, scenery.menace, light.is_some()));
        if std::mem::replace(&mut self.painted, wanted) != wanted {
            self.light_map.write(&light.map_or_else(|| LightMap::default().pixels(), LightMap::pixels));
            self.paint(shown * (REACH / shown).min_element(), scenery);
        }
        let ([x, y, radius, strength], field) = (scenery.ripple, camera.field());
        let uniforms = [x, y, radius, strength, field.x, field.y, 1.0 - scenery.dimming];
        self.enlarger.draw(camera.viewport(), &[], &[self.small.texture()], &uniforms, 1);
    }

    fn paint(&mut self, reach: Vec2, scenery: Scenery) {
        let painter = self.painters.entry(scenery.zone).or_insert_with(|| painter(scenery.zone));
        let uniforms = [reach.x, reach.y, scenery.seconds.rem_euclid(LOOP_SECONDS) as f32, scenery.menace];
        painter.draw(self.small.viewport(), &[], &[self.light_map.texture()], &uniforms, 1);
    }
}

fn shader(zone: Zone) -> Option<&'static str> {
    SHADERS.get_file(format!("{}.glsl", zone.info().name)).and_then(File::contents_utf8)
}

fn painter(zone: Zone) -> Program {
    let scenery = shader(zone).expect("every zone has a shader");
    Program::new(&Spec {
        fragment: &[
            include_str!("shaders/bullet_light.glsl"),
            HELPERS,
            LIGHTING,
            scenery,
            include_str!("shaders/backdrop.frag"),
        ]
        .concat(),
        textures: &["light_map"],
        uniforms: &[("view", UniformType::Float4, 1)],
        ..Spec::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_zone_has_a_shader() {
        Zone::all().for_each(|zone| assert!(shader(zone).is_some(), "{}", zone.info().name));
    }
}
