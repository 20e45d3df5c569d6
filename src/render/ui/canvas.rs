//! How many pixels a unit of the interface takes in a window, and where its origin lies.

use macroquad::math::{Rect, Vec2, vec2};

/// What a screen is laid out in where the window is wide and large enough. Its centre is always the window's.
pub const DESIGN: Rect = Rect { x: 0.0, y: 0.0, w: 1280.0, h: 720.0 };
/// A compact screen has at least one of these two, in units. A window that is smaller still shows it shrunk.
pub const LEAST_ROOMS: [Vec2; 2] = [vec2(340.0, 540.0), vec2(630.0, 280.0)];

/// The design is not shrunk further than this, in logical pixels to a unit.
const LEAST_DESIGN_SCALE: f32 = 0.75;
/// What a large upright window is enlarged to show.
const UPRIGHT: Vec2 = vec2(540.0, 810.0);

/// These lengths, and the sizes of text, are all that differs between a roomy page and a compact one.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The heights of a page's heading, and of its foot.
    pub header: f32,
    pub foot: f32,
    /// A panel leaves so much round what it holds, and so does a row of a list at its ends.
    pub padding: Vec2,
    /// What can be pressed is at least so high.
    pub target: f32,
}

impl Spacing {
    pub(super) const ROOMY: Self =
        Self { header: 104.0, foot: 56.0, padding: vec2(16.0, 12.0), target: 32.0 };
    pub(super) const COMPACT: Self = Self { header: 48.0, foot: 4.0, padding: vec2(8.0, 3.0), target: 44.0 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// Physical pixels to a unit. Never zero.
    pub scale: f32,
    /// The physical pixel at the design's top left corner.
    origin: Vec2,
    /// Whether screens are laid out for the window that there is, and not in the design.
    pub is_compact: bool,
}

impl Canvas {
    /// `window` is in physical pixels, of which `dpi` make a logical one.
    pub fn new(window: Vec2, dpi: f32, is_for_fingers: bool, least_rooms: &[Vec2]) -> Self {
        let window = window.max(Vec2::ONE);
        let fitting = |room: Vec2| (window / room).min_element();
        let (is_upright, of_design) = (window.y > window.x, fitting(DESIGN.size()));
        let is_compact = is_for_fingers || is_upright || of_design < LEAST_DESIGN_SCALE * dpi;
        let scale = match is_compact {
            true => {
                let most = least_rooms.iter().copied().map(fitting).fold(0.0, f32::max);
                dpi.max(if is_upright { fitting(UPRIGHT) } else { of_design }).min(most)
            }
            false => of_design,
        };
        Self { scale, origin: (window / 2.0 - DESIGN.center() * scale).round(), is_compact }
    }

    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub fn to_units(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_of_any_size_is_centred_and_has_one_of_the_least_rooms() {
        for window in
            [(1280, 720), (1920, 1080), (3440, 1440), (333, 777), (500, 480), (1, 5000), (1, 1), (0, 0)]
        {
            let window = vec2(window.0 as f32, window.1 as f32);
            let canvas = Canvas::new(window, 1.0, false, &LEAST_ROOMS);
            assert!(canvas.scale > 0.0 && canvas.to_units(window).is_finite(), "{window}");
            assert!(canvas.to_pixels(DESIGN.center()).abs_diff_eq(window / 2.0, 1.0), "{window}");
            assert!(
                LEAST_ROOMS.iter().any(|&room| (room * canvas.scale).cmple(window + 1.1).all()),
                "{window}"
            );
        }
    }

    #[test]
    fn the_design_is_for_a_large_wide_window_with_a_mouse() {
        let layout = |width, height, dpi, is_for_fingers| {
            let canvas = Canvas::new(vec2(width, height), dpi, is_for_fingers, &LEAST_ROOMS);
            (canvas.is_compact, canvas.scale)
        };
        assert_eq!(layout(1920.0, 1200.0, 1.0, false), (false, 1.5));
        assert_eq!(layout(960.0, 640.0, 1.0, false), (false, 0.75));
        assert_eq!(layout(900.0, 640.0, 1.0, false), (true, 1.0));
        assert_eq!(layout(1080.0, 1920.0, 1.0, false), (true, 2.0));
        assert_eq!(layout(1080.0, 1980.0, 3.0, true), (true, 3.0));
        assert_eq!(layout(2360.0, 1640.0, 2.0, true), (true, 2.0));
    }
}
