//! The one texture that holds every sprite.

use std::rc::Rc;
use std::sync::Arc;

use macroquad::miniquad::{MipmapFilterMode, TextureId};
use macroquad::prelude::*;

use super::culling::Silhouettes;
use super::gpu::{self, with_gl};
use super::look_table;
use crate::level::Level;
use crate::level::atlas::{self, Layout};
use crate::level::catalogue::{self, SpriteId, SpriteInfo};
use crate::level::looks::{Look, Looks};
use crate::level::sheet::Sheet;

pub struct Atlas {
    layout: Layout,
    size: Vec2,
    picture: TextureId,
    table: TextureId,
    silhouettes: Arc<Silhouettes>,
}

thread_local! {
    // Both are leaked: the GL context is gone by the time that a thread's values are dropped.
    static BUILT_IN: &'static Rc<Atlas> = Box::leak(Box::new(Rc::new(Atlas::new(catalogue::built_in(), &[], &Looks::default()))));
    static PAINT: &'static Material = Box::leak(Box::new(paint_material()));
}

impl Atlas {
    /// The built-in sprites, which are loaded once and shared.
    pub fn built_in() -> Rc<Self> {
        BUILT_IN.with(|atlas| Rc::clone(atlas))
    }

    /// The built-in sprites and the level's own.
    pub fn for_level(level: &Level) -> Rc<Self> {
        let program = level.program();
        if program.sheets.is_empty() && program.looks == Looks::default() {
            Self::built_in()
        } else {
            Rc::new(Self::new(&program.sprites, &program.sheets, &program.looks))
        }
    }

    fn new(sprites: &[SpriteInfo], sheets: &[Sheet], looks: &Looks) -> Self {
        let (layout, image) = atlas::pack(sprites, sheets);
        let picture = gpu::upload(&image, MipmapFilterMode::Nearest);
        let table = with_gl(|gl| {
            let table = gl.new_texture_from_rgba8(
                Look::COUNT as u16,
                look_table::ROWS as u16,
                look_table::build(&layout, looks).as_flattened(),
            );
            gl.texture_set_filter(table, FilterMode::Nearest, MipmapFilterMode::None);
            table
        });
        let silhouettes = Arc::new(Silhouettes::measure(&layout, &image, looks));
        Self { layout, size: uvec2(image.width, image.height).as_vec2(), picture, table, silhouettes }
    }

    pub fn silhouettes(&self) -> &Arc<Silhouettes> {
        &self.silhouettes
    }

    pub fn info(&self, id: SpriteId) -> &SpriteInfo {
        &self.layout.sprites[usize::from(id.0)]
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The picture and the look table, in the order in which the sprite shader takes them.
    pub fn textures(&self) -> [TextureId; 2] {
        [self.picture, self.table]
    }

    /// Premultiplied, and valid while the atlas lives.
    pub fn texture(&self) -> Texture2D {
        Texture2D::from_miniquad_texture(self.picture)
    }

    pub fn frames(&self, id: SpriteId) -> usize {
        self.layout.frames[usize::from(id.0)].len()
    }

    /// Where a frame lies in [`Self::texture`], in pixels. It is trimmed about the sprite's centre.
    pub fn source(&self, id: SpriteId, frame: usize) -> Rect {
        let [x, y, w, h] = self.layout.frames[usize::from(id.0)][frame % self.frames(id)].map(|n| n as f32);
        Rect { x, y, w, h }
    }

    /// Draws one frame among macroquad's own shapes and text, as for an icon or a portrait.
    ///
    /// The sprite's full, untrimmed size fills `area`; a negative width mirrors it. `color` is the tint of a
    /// tinted sprite, and shades any other. Its alpha is the opacity.
    pub fn paint(&self, id: SpriteId, frame: usize, area: Rect, color: Color) {
        let (info, source) = (self.info(id), self.source(id, frame));
        let size = source.size() / info.density / Vec2::from(info.size) * area.size();
        let vertex = |corner: Vec2| Vertex {
            position: (area.center() + (corner - 0.5) * size).extend(0.0),
            uv: (source.point() + corner * source.size()) / self.size(),
            color: color.into(),
            normal: Vec4::splat(info.tinted.into()),
        };
        let vertices = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).to_vec();
        PAINT.with(|material| gl_use_material(material));
        draw_mesh(&Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3], texture: Some(self.texture()) });
        gl_use_default_material();
    }
}

impl Drop for Atlas {
    fn drop(&mut self) {
        with_gl(|gl| {
            self.textures().into_iter().for_each(|texture| gl.delete_texture(texture));
            gpu::forget_bindings(gl);
        });
    }
}

fn paint_material() -> Material {
    let vertex = &[gpu::PRELUDE, include_str!("shaders/paint.vert")].concat();
    let fragment =
        &[gpu::PRELUDE, include_str!("shaders/tint.glsl"), include_str!("shaders/paint.frag")].concat();
    let params = MaterialParams { pipeline_params: gpu::premultiplied(), ..MaterialParams::default() };
    load_material(ShaderSource::Glsl { vertex, fragment }, params).expect("the driver takes the paint shader")
}
