//! The pixels that a sprite touches and hides, for each place that its centre can have within a pixel.

use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec2, vec2};

use super::coverage::{BORDER, Coverage, Stamp, TILE};
use super::silhouette::{Radii, Silhouette, Silhouettes};
use crate::sim::Sprite;

/// A centre is placed to so many binary digits of a pixel.
pub const SUBPIXEL_BITS: u32 = 4;
/// A footprint of one tile has a stamp for each of so many places.
pub const PLACES: usize = 1 << (2 * SUBPIXEL_BITS);
/// Every footprint of one tile has this radius, so that it can be placed before it is looked up.
pub const SMALL_RADIUS: u32 = TILE as u32 / 2 - 1;
/// A driver snaps each corner of a quad by less than this, in pixels.
const SNAP: f32 = 1.0 / 64.0;
/// A circle of this radius holds the middle of some pixel, wherever it lies. A sprite with a smaller rim is a speck.
const SMALLEST_RIM: f32 = 0.75;
/// Only this share of a speck's core hides anything.
const SPECK_CORE: f32 = 0.8;

/// How large sprites are on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub pixels_per_unit: Vec2,
    /// The longer side of every sprite takes this many pixels.
    pub sprite_size: Option<f32>,
}

pub struct Footprint {
    /// Its square starts this many pixels before the one that holds the centre.
    pub radius: u32,
    /// The square has so many tiles a side.
    tiles: usize,
    /// Each place of the centre has a stamp for each tile.
    stamps: Box<[Stamp]>,
}

impl Footprint {
    /// Returns `None` for a sprite that is too large to be worth testing, and for a warning, which has another picture.
    fn new(silhouette: &Silhouette, sprite: Sprite, zoom: Zoom) -> Option<Self> {
        // `sprite.glsl` sizes the quad in the same way.
        let units_per_pixel = match zoom.sprite_size {
            Some(size) => size / zoom.pixels_per_unit.y / silhouette.size.max_element().max(1.0),
            None => {
                sprite.scale() * (1.0 + Sprite::GROWTH_PER_FADE * sprite.fade() as f32) / silhouette.density
            }
        };
        let zoom = zoom.pixels_per_unit * units_per_pixel;
        let half = silhouette.size / 2.0 * zoom.max_element();
        let reach = if silhouette.is_upright { half.max_element() } else { half.length() };
        let radius = (reach + 0.5 + SNAP).floor().max(SMALL_RADIUS as f32);
        if sprite.fade() == Sprite::WARNING || 2.0 * radius >= BORDER as f32 {
            return None;
        }
        let tiles = (2 * radius as usize + 1).div_ceil(TILE);
        let places = 1 << Self::place_bits(tiles);
        // The true centre is at most this far from the middle of its place, along each axis.
        let doubt = 0.5 / places as f32 + SNAP;
        let Radii { core, rim } = silhouette.radii(zoom.min_element());
        // A speck's faint edge may be all that is ever seen of it, and few other edges lie over its pixel.
        let (core, rim) = if rim < SMALLEST_RIM { (core * SPECK_CORE, f32::MAX) } else { (core, rim) };
        let core = if sprite.fade() == 0 { core } else { 0.0 };
        let touches = |offset: Vec2| {
            let nearest = (offset.abs() - doubt).max(Vec2::ZERO);
            let is_in_quad =
                if silhouette.is_upright { nearest.cmplt(half).all() } else { nearest.length() < reach };
            is_in_quad && offset.length() < rim
        };
        let stamp = |index: usize| {
            let cell =
                |number: usize, across: usize| vec2((number % across) as f32, (number / across) as f32);
            let center = radius + (cell(index / tiles.pow(2), places) + 0.5) / places as f32;
            let first = cell(index % tiles.pow(2), tiles) * TILE as f32 + 0.5 - center;
            (0..TILE * TILE).fold(Stamp::default(), |stamp, bit| {
                let offset = first + cell(bit, TILE);
                Stamp {
                    touches: stamp.touches | u64::from(touches(offset)) << bit,
                    hides: stamp.hides | u64::from(offset.length() < core && touches(offset)) << bit,
                }
            })
        };
        Some(Self { radius: radius as u32, tiles, stamps: (0..(places * tiles).pow(2)).map(stamp).collect() })
    }

    /// A part of a pixel matters less to a large sprite, whose table would also be long.
    fn place_bits(tiles: usize) -> u32 {
        if tiles == 1 { SUBPIXEL_BITS } else { 2 }
    }

    /// Returns the stamps of a footprint of one tile, by the [place](place_of) of its corner.
    pub fn small(&self) -> Option<&[Stamp; PLACES]> {
        self.stamps.first_chunk().filter(|_| self.tiles == 1)
    }

    /// Puts the sprite under all that was stamped before, and returns whether any of it shows. `corner` counts subpixels.
    pub fn stamp(&self, coverage: &mut Coverage, corner: UVec2) -> bool {
        let first = coverage.tile_at(corner >> SUBPIXEL_BITS);
        let place = place_of(corner, Self::place_bits(self.tiles)) as usize;
        let rows = self.stamps[place * self.tiles.pow(2)..].chunks(self.tiles).take(self.tiles);
        let mut shows = false;
        for (down, row) in rows.enumerate() {
            for (across, &stamp) in row.iter().enumerate() {
                shows |= coverage.stamp(coverage.beside(first, across, down), stamp);
            }
        }
        shows
    }
}

/// Numbers the place of a point within its pixel, which is cut into parts by so many `bits` along each axis.
#[inline(always)]
pub fn place_of(subpixels: UVec2, bits: u32) -> u8 {
    let part = (subpixels >> (SUBPIXEL_BITS - bits)) % (1 << bits);
    (part.y << bits | part.x) as u8
}

/// One sprite has a footprint for each of its [sizes](Sprite::size_number).
type Sizes = Box<[OnceLock<Option<Footprint>>; Sprite::SIZES]>;

/// The footprints of one atlas at one zoom. Each is made when it is first needed.
pub struct Footprints {
    silhouettes: Arc<Silhouettes>,
    zoom: Zoom,
    by_sprite: Vec<OnceLock<Sizes>>,
}

impl Footprints {
    pub fn new(silhouettes: &Arc<Silhouettes>, zoom: Zoom) -> Self {
        let by_sprite = silhouettes.by_sprite.iter().map(|_| OnceLock::new()).collect();
        Self { silhouettes: Arc::clone(silhouettes), zoom, by_sprite }
    }

    pub fn are_for(&self, silhouettes: &Arc<Silhouettes>, zoom: Zoom) -> bool {
        Arc::ptr_eq(&self.silhouettes, silhouettes) && self.zoom == zoom
    }

    pub fn of(&self, sprite: Sprite) -> Option<&Footprint> {
        let id = usize::from(self.silhouettes.sprite_of_look[usize::from(sprite.look().0)]);
        let sizes = self.by_sprite[id].get_or_init(|| Box::new([const { OnceLock::new() }; _]));
        let make = || Footprint::new(self.silhouettes.by_sprite[id].as_ref()?, sprite, self.zoom);
        sizes[sprite.size_number()].get_or_init(make).as_ref()
    }
}
