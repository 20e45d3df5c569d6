//! The one texture that holds every sprite.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use macroquad::miniquad::{MipmapFilterMode, TextureId};
use macroquad::prelude::*;

use super::culling::Silhouettes;
use super::gpu::{self, with_gl};
use super::look_table;
use super::theme::{self, Theme};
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
    /// The atlas has this one's tints and sprites.
    theme: Rc<Theme>,
}

thread_local! {
    // Both are leaked: the GL context is gone by the time that a thread's values are dropped.
    static BUILT_IN: &'static RefCell<Option<Rc<Atlas>>> = Box::leak(Box::default());
    static PAINT: &'static Material = Box::leak(Box::new(paint_material()));
}

impl Atlas {
    /// The built-in sprites, which are loaded once for each theme, and shared.
    pub fn built_in() -> Rc<Self> {
        BUILT_IN.with(|kept| {
            let mut kept = kept.borrow_mut();
            kept.take_if(|atlas| !Rc::ptr_eq(&atlas.theme, &theme::current()));
            Rc::clone(
                kept.get_or_insert_with(|| Rc::new(Self::new(catalogue::built_in(), &[], &Looks::default()))),
            )
        })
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
        let theme = theme::current();
        let (layout, image) = pack_themed(sprites, sheets, &theme);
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
        Self { layout, size: uvec2(image.width, image.height).as_vec2(), picture, table, silhouettes, theme }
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

/// The theme's sprites are packed after the level's, and then take the numbers of those that they replace.
fn pack_themed(
    sprites: &[SpriteInfo],
    sheets: &[Sheet],
    theme: &Theme,
) -> (Layout, crate::level::image::Image) {
    let (infos, pictures): (Vec<_>, Vec<_>) = theme.sprites.iter().filter_map(|(_, own)| own.clone()).unzip();
    let (mut layout, image) = atlas::pack(&[sprites, &infos].concat(), &[sheets, &pictures].concat());
    for (id, own) in theme.sprites.iter().rev() {
        let id = usize::from(id.0);
        if own.is_some() {
            layout.sprites.swap_remove(id);
            layout.frames.swap_remove(id);
        } else {
            layout.frames[id] = layout.frames[usize::from(SpriteId::NONE.0)].clone();
        }
    }
    (layout, image)
}

fn paint_material() -> Material {
    let vertex = &[gpu::PRELUDE, include_str!("shaders/paint.vert")].concat();
    let fragment =
        &[gpu::PRELUDE, include_str!("shaders/tint.glsl"), include_str!("shaders/paint.frag")].concat();
    let params = MaterialParams { pipeline_params: gpu::premultiplied(), ..MaterialParams::default() };
    load_material(ShaderSource::Glsl { vertex, fragment }, params).expect("the driver takes the paint shader")
}
