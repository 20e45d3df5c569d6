//! How something in a scene is drawn.

use std::fmt;

use crate::level::looks::BUILT_IN_TINTS;
use crate::level::program::Program;
use crate::sim::Sprite;

/// How something is drawn: its sprite, colour, scale and direction. None of it decides anything in a run.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub(super) sprite: Sprite,
    pub(super) program: &'a Program,
}

impl<'a> Look<'a> {
    /// The sprite's name, as a level file writes it.
    #[inline]
    pub fn sprite(self) -> &'a str {
        &self.program.sprite_of(self.sprite.look()).name
    }

    /// Red, green and blue. Only a [tinted](crate::Quad::tint) sprite shows it.
    #[inline]
    pub fn color(self) -> [u8; 3] {
        let looks = &self.program.looks;
        let tint = looks.tint(self.sprite.look());
        let rgb = BUILT_IN_TINTS.get(tint as usize).copied().or_else(|| looks.rgb(tint));
        let [_, red, green, blue] = rgb.unwrap_or(u32::MAX).to_be_bytes();
        [red, green, blue]
    }

    /// The factor on the sprite's own size, to within a few percent.
    #[inline]
    pub fn scale(self) -> f32 {
        self.sprite.scale()
    }

    /// Degrees clockwise from up, to within one.
    #[inline]
    pub fn direction(self) -> f32 {
        self.sprite.direction()
    }

    /// All of it in one word, for [`Atlas::quad`](crate::Atlas::quad). [`Instances`](crate::Instances) gives the layout.
    #[inline]
    pub fn bits(self) -> u32 {
        self.sprite.0
    }
}

impl fmt::Debug for Look<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Look")
            .field("sprite", &self.sprite())
            .field("color", &self.color())
            .field("scale", &self.scale())
            .field("direction", &self.direction())
            .finish()
    }
}
