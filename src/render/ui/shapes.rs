//! Flat shapes. The window has no multisampling, so each curved or slanted edge fades out over one pixel.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::models::{Mesh, Vertex, draw_mesh};

use super::{Ui, around, theme};

impl Ui {
    /// On whole pixels, and at least one thick.
    pub fn rect(&self, rect: Rect, color: Color) {
        self.gradient(rect, Vec2::X, [color; 2]);
    }

    /// A rectangle whose colour changes along `Vec2::X` or `Vec2::Y`.
    pub fn gradient(&self, rect: Rect, axis: Vec2, [from, to]: [Color; 2]) {
        if rect.w > 0.0 && rect.h > 0.0 {
            let rect = self.pixels(rect);
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
                let color = theme::mix(from, to, corner.dot(axis));
                self.vertex(rect.point() + corner * rect.size().max(Vec2::ONE), color)
            });
            draw_mesh(&Mesh { vertices: corners.into(), indices: vec![0, 1, 2, 0, 2, 3], texture: None });
        }
    }

    pub fn rounded(&self, rect: Rect, radius: f32, color: Color) {
        self.polygon(&self.rounded_corners(rect, radius), color);
    }

    /// A hairline just inside a rounded rectangle.
    pub fn outline(&self, rect: Rect, radius: f32, color: Color) {
        let (clear, width) = (theme::with_opacity(color, 0.0), self.canvas.scale.round().max(1.0));
        let bands = [(0.5 - width - 1.0, clear), (0.5 - width, color), (-0.5, color), (0.5, clear)];
        self.bands(&self.rounded_corners(rect, radius), &bands, false);
    }

    pub fn disc(&self, centre: Vec2, radius: f32, color: Color) {
        self.rounded(around(centre, Vec2::splat(radius * 2.0)), radius, color);
    }

    /// A convex shape, with its corners in clockwise order.
    pub fn polygon(&self, corners: &[Vec2], color: Color) {
        self.bands(corners, &[(-0.5, color), (0.5, theme::with_opacity(color, 0.0))], true);
    }

    pub fn line(&self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], color);
    }

    /// A solid arrowhead that points along the unit vector `direction`. The typeface has none.
    pub fn arrow(&self, centre: Vec2, direction: Vec2, size: f32, color: Color) {
        let corners = [vec2(0.45, 0.0), vec2(-0.35, 0.5), vec2(-0.35, -0.5)];
        self.polygon(&corners.map(|corner| centre + direction.rotate(corner) * size), color);
    }

    /// An oval of light or shade that fills `rect` and fades to nothing at its rim.
    pub fn glow(&self, rect: Rect, color: Color) {
        const SPOKES: usize = 32;
        const RINGS: usize = 8;
        let vertices = (0..=RINGS).flat_map(|ring| {
            let reach = ring as f32 / RINGS as f32;
            let color = theme::with_opacity(color, (1.0 - reach * reach).powi(3));
            (0..SPOKES).map(move |spoke| {
                let offset = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * reach * rect.size() / 2.0;
                self.vertex(self.canvas.to_pixels(rect.center() + offset), color)
            })
        });
        draw_mesh(&Mesh { vertices: vertices.collect(), indices: strips(SPOKES, RINGS), texture: None });
    }

    fn rounded_corners(&self, rect: Rect, radius: f32) -> Vec<Vec2> {
        const STEPS: usize = 6;
        let rect = self.units(self.pixels(rect));
        let radius = radius.min(rect.size().min_element() / 2.0);
        let quarters = [Vec2::ONE, vec2(-1.0, 1.0), -Vec2::ONE, vec2(1.0, -1.0)].into_iter().enumerate();
        let arcs = quarters.flat_map(|(quarter, side)| {
            let centre = rect.center() + side * (rect.size() / 2.0 - radius);
            let angle = move |step| FRAC_PI_2 * (quarter as f32 + step as f32 / STEPS as f32);
            (0..=STEPS).map(move |step| centre + Vec2::from_angle(angle(step)) * radius)
        });
        // Where two arcs meet, a doubled corner would have no outward direction.
        let mut corners: Vec<_> = arcs.collect();
        let coincide = |a: Vec2, b: Vec2| a.distance(b) < 0.01;
        corners.dedup_by(|a, b| coincide(*a, *b));
        let first = corners[0];
        corners.pop_if(|last| coincide(*last, first));
        corners
    }

    /// Joins copies of an outline, each moved outwards by so many pixels and with a colour of its own.
    fn bands(&self, corners: &[Vec2], bands: &[(f32, Color)], is_filled: bool) {
        let count = corners.len();
        let outwards = |edge: usize| (corners[edge % count] - corners[(edge + 1) % count]).perp();
        let vertices = bands.iter().flat_map(|&(pixels, color)| {
            (0..count).map(move |corner| {
                let [before, after] = [corner + count - 1, corner].map(|e| outwards(e).normalize_or_zero());
                let mitre = (before + after) / (1.0 + before.dot(after)).max(0.25);
                self.vertex(self.canvas.to_pixels(corners[corner]) + mitre * pixels, color)
            })
        });
        let mut indices = strips(count, bands.len() - 1);
        if is_filled {
            indices.extend((2..count as u16).flat_map(|corner| [0, corner - 1, corner]));
        }
        draw_mesh(&Mesh { vertices: vertices.collect(), indices, texture: None });
    }

    fn vertex(&self, pixel: Vec2, color: Color) -> Vertex {
        Vertex::new(pixel.x / self.dpi, pixel.y / self.dpi, 0.0, 0.0, 0.0, self.ink(color))
    }
}

/// The triangles between each loop of `corners` vertices and the next.
fn strips(corners: usize, count: usize) -> Vec<u16> {
    let quads = (0..corners * count).map(|this| (this, this - this % corners + (this + 1) % corners));
    let triangles = quads.flat_map(|(a, b)| [a, b, b + corners, a, b + corners, a + corners]);
    triangles.map(|index| index as u16).collect()
}
