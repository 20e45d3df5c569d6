//! `draw_texture_ex` for each sprite: four vertices made on the CPU, of 40 bytes each.

use std::f32::consts::TAU;

use macroquad::prelude::*;

use crate::level::catalogue::{Facing, Role, SpriteId};
use crate::render::{Atlas, Camera, Drawn, SpriteStyle, gpu};
use crate::sim::{Instance, Sprite};
use crate::stress::flat;

/// This is as in `sprite.glsl`.
const SPIN_TICKS: f32 = 150.0;

thread_local! {
    // Made once and leaked, since macroquad never deletes a material's program.
    static MATERIAL: &'static Material = Box::leak(Box::new(material()));
}

fn material() -> Material {
    let vertex = &[gpu::PRELUDE, include_str!("../../render/shaders/paint.vert")].concat();
    let fragment = &[
        gpu::PRELUDE,
        include_str!("../../render/shaders/tint.glsl"),
        include_str!("../shaders/stock.frag"),
    ]
    .concat();
    let params = MaterialParams { pipeline_params: gpu::premultiplied(), ..MaterialParams::default() };
    load_material(ShaderSource::Glsl { vertex, fragment }, params).expect("the driver takes the shader")
}

pub fn draw(atlas: &Atlas, camera: &Camera, style: SpriteStyle, picture: &[Instance]) -> Drawn {
    let (texture, screen_units) = (atlas.texture(), camera.pixels_per_unit() / screen_dpi_scale());
    let fixed_size = style.size.map(|pixels| pixels / camera.pixels_per_unit());
    let turn = camera.right().to_angle();
    let mut quads = 0usize;
    MATERIAL.with(|material| gl_use_material(material));
    for instance in picture.iter().filter(|instance| instance.sprite.id() != SpriteId::NONE) {
        let (sprite, id) = (instance.sprite, instance.sprite.id());
        let info = atlas.info(id);
        let source = atlas.source(id, (sprite.phase() * atlas.frames(id) as u32 / Sprite::PHASES) as usize);
        let fade = if info.role == Role::Bullet { sprite.fade() as u8 } else { 0 };
        let natural =
            source.size() / info.density * sprite.scale() * (1.0 + Sprite::GROWTH_PER_FADE * f32::from(fade));
        let size =
            fixed_size.map_or(natural, |longer| natural * longer / natural.max_element()) * screen_units;
        let rotation = match info.facing {
            Facing::Upright => 0.0,
            Facing::Heading => sprite.direction().to_radians(),
            Facing::Spin => sprite.direction().to_radians() + style.ticks / SPIN_TICKS * TAU,
        };
        // The call passes one colour and nothing else, so its alpha carries the rest.
        let color = Color {
            a: (f32::from(fade * 2 + u8::from(info.tinted)) + 0.5) / 255.0,
            ..style.palette.color(sprite.tint())
        };
        let corner = camera.to_screen(flat::place(instance)) - size / 2.0;
        let params = DrawTextureParams {
            dest_size: Some(size),
            source: Some(source),
            rotation: rotation + turn,
            ..DrawTextureParams::default()
        };
        draw_texture_ex(&texture, corner.x, corner.y, color, params);
        quads += 1;
    }
    gl_use_default_material();
    // macroquad does not say how many calls it makes. It starts one whenever the next six indices would not fit.
    let quads_per_call = (macroquad::conf::Conf::default().draw_call_index_capacity - 1) / 6;
    Drawn { calls: quads.div_ceil(quads_per_call) as u64, sprites: quads }
}
