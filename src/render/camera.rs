//! Where on the screen a field is shown.

use macroquad::math::{Mat4, Rect, Vec2, Vec2Swizzles, Vec4, vec2};
use macroquad::miniquad::{RenderPass, window};

use super::culling::Raster;
use super::gpu::Viewport;
use super::{Target, screen};

/// Shows a whole field, keeping its shape. It is cheap: make one in each frame.
///
/// "Screen" means macroquad's logical pixels, from the top left: those of `draw_rectangle` and the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In field units.
    field: Vec2,
    /// Whole physical pixels, from the top left.
    pixels: Rect,
    surface: Surface,
    /// How far the picture is moved, in field units.
    shake: Vec2,
    /// Whether the field lies a quarter turn clockwise, so that its right is down.
    is_turned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Surface {
    pass: Option<RenderPass>,
    /// In physical pixels.
    height: f32,
    dpi_scale: f32,
}

impl Camera {
    /// Shows a field of this size, as large as fits, in the middle of `area` of the screen.
    pub fn fit(field: Vec2, area: Rect) -> Self {
        let surface =
            Surface { pass: screen::pass(), height: screen::size().y, dpi_scale: window::dpi_scale() };
        Self::on(surface, field, area)
    }

    /// As [`Self::fit`], but it turns a wide field to stand in a tall area. Only sprites follow the turn.
    pub fn fit_either_way(field: Vec2, area: Rect) -> Self {
        let is_turned = field.x > field.y && area.w < area.h;
        Self { field, is_turned, ..Self::fit(if is_turned { field.yx() } else { field }, area) }
    }

    /// Fills `area` of the screen with a field that is `height` units high, and as wide as that takes.
    pub fn filling(height: f32, area: Rect) -> Self {
        Self::fit(vec2(height * area.w.max(1.0) / area.h.max(1.0), height), area)
    }

    /// Fills `target`, which should have the field's shape.
    pub fn offscreen(field: Vec2, target: &Target) -> Self {
        let size = target.size().as_vec2();
        let surface = Surface { pass: target.viewport().pass, height: size.y, dpi_scale: 1.0 };
        Self {
            field,
            pixels: Rect::new(0.0, 0.0, size.x, size.y),
            surface,
            shake: Vec2::ZERO,
            is_turned: false,
        }
    }

    fn on(surface: Surface, field: Vec2, area: Rect) -> Self {
        let room = area.size() * surface.dpi_scale;
        // At least a pixel, so that no conversion divides by zero in a minimised window.
        let size = (field * (room / field).min_element()).round().max(Vec2::ONE);
        let corner = (area.center() * surface.dpi_scale - size / 2.0).round();
        Self {
            field,
            pixels: Rect::new(corner.x, corner.y, size.x, size.y),
            surface,
            shake: Vec2::ZERO,
            is_turned: false,
        }
    }

    /// Moves the picture within its frame, by field units. Conversions take no notice.
    pub fn shaken(self, shake: Vec2) -> Self {
        Self { shake, ..self }
    }

    /// The size of the field, in its units.
    pub fn field(&self) -> Vec2 {
        self.field
    }

    /// The field on the screen.
    pub fn rect(&self) -> Rect {
        let Rect { x, y, w, h } = self.pixels;
        let scale = self.surface.dpi_scale;
        Rect::new(x / scale, y / scale, w / scale, h / scale)
    }

    /// Where the field's x axis points on the screen.
    pub fn right(&self) -> Vec2 {
        if self.is_turned { Vec2::Y } else { Vec2::X }
    }

    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.rect().center() + self.right().rotate(point / self.field) * self.rect().size()
    }

    pub fn to_field(self, screen: Vec2) -> Vec2 {
        self.turn_back((screen - self.rect().center()) / self.rect().size()) * self.field
    }

    /// Takes a direction on the screen to the field.
    pub fn turn_back(&self, direction: Vec2) -> Vec2 {
        if self.is_turned { -direction.perp() } else { direction }
    }

    /// Physical pixels along the field's own axes.
    fn span(&self) -> Vec2 {
        self.turn_back(self.pixels.size()).abs()
    }

    /// Physical pixels to a field unit.
    pub fn pixels_per_unit(&self) -> f32 {
        self.span().y / self.field.y
    }

    pub fn viewport(&self) -> Viewport {
        let Rect { x, y, w, h } = self.pixels;
        Viewport { pass: self.surface.pass, pixels: [x, self.surface.height - y - h, w, h].map(|n| n as i32) }
    }

    /// With `sprite_size`, the longer side of every sprite takes that many physical pixels.
    pub fn raster(&self, sprite_size: Option<f32>) -> Raster {
        let size = self.span();
        let pixels_per_unit = size / self.field;
        Raster {
            size: size.as_uvec2(),
            origin: size / 2.0 + self.shake * pixels_per_unit,
            pixels_per_unit,
            sprite_size,
        }
    }

    /// From field units to the viewport's clip space.
    pub fn projection(&self) -> Mat4 {
        let [right, down] =
            [self.right(), self.right().perp()].map(|axis| (axis * vec2(2.0, -2.0)).extend(0.0).extend(0.0));
        Mat4::from_cols(right / self.field.x, down / self.field.y, Vec4::Z, Vec4::W)
            * Mat4::from_translation(self.shake.extend(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD: Vec2 = vec2(480.0, 640.0);

    fn in_window(width: f32, height: f32, dpi_scale: f32) -> Camera {
        let area = Rect::new(0.0, 0.0, width / dpi_scale, height / dpi_scale);
        Camera::on(Surface { pass: None, height, dpi_scale }, FIELD, area)
    }

    #[test]
    fn the_viewport_is_in_physical_pixels_at_every_scale() {
        for scale in [1.0, 1.5, 2.0] {
            let camera = in_window(1280.0, 720.0, scale);
            assert_eq!(camera.viewport().pixels, [370, 0, 540, 720]);
            let corner = vec2(910.0, 720.0) / scale;
            assert!(camera.to_screen(FIELD / 2.0).distance(corner) < 1e-3);
            assert!(camera.to_field(corner).distance(FIELD / 2.0) < 1e-3);
        }
    }

    #[test]
    fn a_turned_field_is_drawn_where_it_is_pointed_at() {
        let camera = Camera { field: FIELD.yx(), is_turned: true, ..in_window(240.0, 320.0, 1.0) };
        let [point, pixel] = [vec2(160.0, 60.0), vec2(90.0, 240.0)];
        assert_eq!([camera.to_screen(point), camera.to_field(pixel)], [pixel, point]);
        let clip = camera.projection().transform_point3(point.extend(0.0)).truncate();
        assert!(clip.distance(vec2(-0.25, -0.5)) < 1e-6);
        assert_eq!((camera.pixels_per_unit(), camera.raster(None).size.to_array()), (0.5, [320, 240]));
    }

    #[test]
    fn a_viewport_counts_from_the_bottom() {
        let surface = Surface { pass: None, height: 1000.0, dpi_scale: 2.0 };
        let camera = Camera::on(surface, FIELD, Rect::new(10.0, 20.0, 240.0, 320.0));
        assert_eq!(camera.viewport().pixels, [20, 320, 480, 640]);
    }

    #[test]
    fn empty_and_odd_windows_give_finite_results() {
        for (width, height) in [(0.0, 0.0), (1.0, 999.0), (333.0, 0.0), (641.0, 479.0)] {
            let camera = in_window(width, height, 1.5);
            assert!(camera.to_field(Vec2::ONE).is_finite() && camera.projection().is_finite());
            let [.., shown_width, shown_height] = camera.viewport().pixels.map(|n| n as f32);
            assert!(shown_width <= width.max(1.0) && shown_height <= height.max(1.0));
            assert!((shown_width - 0.75 * shown_height).abs() <= 1.0);
        }
    }
}
