//! Pictures on a screen: a game's own, or built-in ones.

use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, uvec2};
use macroquad::texture::{DrawTextureParams, draw_texture_ex};

use super::{Ui, around};
use crate::level::catalogue::{Portrait, SpriteId};
use crate::level::format::Face;
use crate::level::image::Image;
use crate::level::program::Program;
use crate::render::Atlas;

#[derive(Clone, Debug)]
pub enum Illustration {
    Sprite(SpriteId),
    /// As in [`Portrait::BuiltIn`].
    Portrait([SpriteId; 2]),
    Own(Arc<Image>),
}

impl Illustration {
    /// It needs no atlas of the level.
    pub fn of_sprite(program: &Program, sprite: SpriteId) -> Self {
        program.sheet_of(sprite).map_or(Self::Sprite(sprite), |sheet| Self::Own(Arc::new(sheet[0].clone())))
    }

    /// `name` is one of [`Portrait::NAMES`].
    pub fn of_portrait(name: &str) -> Self {
        Self::Portrait(Portrait::sprites_of(name))
    }
}

impl Ui {
    /// As large as fits `area`. `frame` is for a built-in sprite, and wraps round.
    pub fn illustration(&self, illustration: &Illustration, frame: usize, area: Rect, color: Color) {
        let fitting = |size: Vec2| (area.size() / size).min_element();
        match illustration {
            &Illustration::Sprite(id) => self.sprite(id, frame, area, color),
            &Illustration::Portrait(sprites) => {
                let scale = fitting(Atlas::built_in().info(sprites[0]).size.into());
                self.portrait(sprites, Face::Glad, area.center(), scale, color);
            }
            Illustration::Own(image) => self.image(image, area.center(), fitting(size_of(image)), color),
        }
    }

    /// Covers the whole window, and is cut where its shape differs.
    pub fn cover(&self, image: &Arc<Image>, color: Color) {
        let window = self.window();
        self.image(image, window.center(), (window.size() / size_of(image)).max_element(), color);
    }

    fn image(&self, image: &Arc<Image>, centre: Vec2, scale: f32, color: Color) {
        let area = self.on_screen(around(centre, size_of(image) * scale));
        let params = DrawTextureParams { dest_size: Some(area.size()), ..DrawTextureParams::default() };
        draw_texture_ex(&self.textures.borrow_mut().of(image), area.x, area.y, self.ink(color), params);
    }
}

fn size_of(image: &Image) -> Vec2 {
    uvec2(image.width, image.height).as_vec2()
}
