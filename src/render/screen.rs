//! What a frame is drawn on: the window, or for a monitor that stands on its side a picture that is then turned.

use std::cell::RefCell;

use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{RenderPass, UniformType, window};
use macroquad::texture::{RenderTarget, render_target};
use serde::{Deserialize, Serialize};

use super::gpu::{Program, Spec, Viewport};

/// Which way the picture is turned in the window. It displays as Options calls it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    #[default]
    None,
    Left,
    Right,
}

struct Turned {
    is_right: bool,
    picture: RenderTarget,
    painter: Program,
}

thread_local! {
    // It is leaked: the GL context is gone by the time that a thread's values are dropped.
    static TURNED: &'static RefCell<Option<Turned>> = Box::leak(Box::default());
}

fn with_turned<T>(read: impl FnOnce(&Turned) -> T) -> Option<T> {
    TURNED.with(|turned| turned.borrow().as_ref().map(read))
}

/// In physical pixels, as the player sees it.
pub fn size() -> Vec2 {
    with_turned(|turned| turned.picture.texture.size()).unwrap_or_else(|| window::screen_size().into())
}

/// `None` for the window itself.
pub fn pass() -> Option<RenderPass> {
    with_turned(|turned| turned.picture.render_pass.raw_miniquad_id())
}

/// Where a physical pixel of the window is, as the player sees it.
pub fn seen_at(pixel: Vec2) -> Vec2 {
    let Vec2 { x: width, y: height } = size();
    let seen = |turned: &Turned| {
        if turned.is_right { vec2(pixel.y, height - pixel.x) } else { vec2(width - pixel.y, pixel.x) }
    };
    with_turned(seen).unwrap_or(pixel)
}

/// Call it before anything in a frame asks for the size. [`end_frame`] must follow.
pub fn begin_frame(turn: Turn) {
    let (height, width) = window::screen_size();
    let size = vec2(width, height).max(Vec2::ONE);
    let kept = TURNED.with(|turned| turned.take()).filter(|turned| turned.picture.texture.size() == size);
    if turn == Turn::None {
        return;
    }
    let turned = Turned { is_right: turn == Turn::Right, ..kept.unwrap_or_else(|| Turned::new(size)) };
    let logical = size / window::dpi_scale();
    let render_target = Some(turned.picture.clone());
    set_camera(&Camera2D {
        target: logical / 2.0,
        zoom: vec2(2.0, -2.0) / logical,
        render_target,
        ..Camera2D::default()
    });
    TURNED.with(|slot| slot.replace(Some(turned)));
}

pub fn end_frame() {
    with_turned(|Turned { is_right, picture, painter }| {
        set_default_camera();
        let (width, height) = window::screen_size();
        let window = Viewport { pass: None, pixels: [0, 0, width as i32, height as i32] };
        painter.draw(window, &[], &[picture.texture.raw_miniquad_id()], &f32::from(*is_right), 1);
    });
}

impl Turned {
    fn new(size: Vec2) -> Self {
        let painter = Program::new(&Spec {
            fragment: include_str!("shaders/turn.frag"),
            textures: &["picture"],
            uniforms: &[("is_right", UniformType::Float1, 1)],
            ..Spec::default()
        });
        Self { is_right: false, picture: render_target(size.x as u32, size.y as u32), painter }
    }
}
