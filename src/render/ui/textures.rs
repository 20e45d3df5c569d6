//! The textures of the pictures that screens show.

use std::sync::{Arc, Weak};

use macroquad::texture::Texture2D;

use crate::level::image::Image;

/// An image becomes a texture when it is first drawn, and stays one while anything holds it.
#[derive(Default)]
pub struct Textures(Vec<(Weak<Image>, Texture2D)>);

impl Textures {
    pub fn of(&mut self, image: &Arc<Image>) -> Texture2D {
        self.0.retain(|(image, _)| image.strong_count() > 0);
        if let Some((_, texture)) = self.0.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(image)) {
            return texture.clone();
        }
        let pixels = Vec::from_iter(image.pixels.iter().copied().map(with_straight_alpha));
        let texture = Texture2D::from_rgba8(image.width as u16, image.height as u16, pixels.as_flattened());
        self.0.push((Arc::downgrade(image), texture.clone()));
        texture
    }
}

/// As macroquad blends. What only adds light is as opaque as it is bright.
fn with_straight_alpha(pixel: [u8; 4]) -> [u8; 4] {
    let alpha = pixel.into_iter().max().unwrap_or(0);
    let [red, green, blue, _] = pixel.map(|part| (u16::from(part) * 255 / u16::from(alpha.max(1))) as u8);
    [red, green, blue, alpha]
}
