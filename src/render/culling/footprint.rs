//! The pixels that a sprite touches and hides, for each place that its centre can have within a pixel.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, vec2};

use super::coverage::{BORDER, Coverage, Stamp, TILE};
use super::silhouette::{Silhouette, Silhouettes};
use crate::sim::Sprite;

/// A centre is placed to so many binary digits of a pixel.
pub const SUBPIXEL_BITS: u32 = 4;
/// A driver snaps each corner of a quad by less than this, in pixels.
const SNAP: f32 = 1.0 / 64.0;

/// How large sprites are on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub pixels_per_unit: Vec2,
    /// The longer side of every sprite takes this many pixels.
    pub sprite_size: Option<f32>,
}

pub struct Footprint {
    /// Its square starts this many pixels before the one that holds the centre.
    radius: i64,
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
        let radius = (reach + 0.5 + SNAP).floor();
        if sprite.fade() == Sprite::WARNING || 2.0 * radius >= BORDER as f32 {
            return None;
        }
        let tiles = (2 * radius as usize + 1).div_ceil(TILE);
        let places = 1 << Self::place_bits(tiles);
        // The true centre is at most this far from the middle of its place, along each axis.
        let doubt = 0.5 / places as f32 + SNAP;
        let core = if sprite.fade() == 0 { silhouette.core(zoom.min_element()) - doubt / 2.0 } else { 0.0 };
        let touches = |offset: Vec2| {
            let nearest = (offset.abs() - doubt).max(Vec2::ZERO);
            if silhouette.is_upright { nearest.cmplt(half).all() } else { nearest.length() < reach }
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
                    hides: stamp.hides | u64::from(offset.length() < core) << bit,
                }
            })
        };
        Some(Self { radius: radius as i64, tiles, stamps: (0..(places * tiles).pow(2)).map(stamp).collect() })
    }

    /// A part of a pixel matters less to a large sprite, whose table would also be long.
    #[inline(always)]
    fn place_bits(tiles: usize) -> u32 {
        if tiles == 1 { SUBPIXEL_BITS } else { 2 }
    }

    /// Stamps the sprite at `center`, which counts subpixels from the corner of the border. Returns whether any of it shows.
    #[inline(always)]
    pub fn stamp(&self, coverage: &mut Coverage, center: [i64; 2]) -> bool {
        // The usual case gets a copy of its own, with no loop.
        if self.tiles == 1 {
            self.stamp_tiles(1, coverage, center)
        } else {
            self.stamp_tiles(self.tiles, coverage, center)
        }
    }

    #[inline(always)]
    fn stamp_tiles(&self, tiles: usize, coverage: &mut Coverage, center: [i64; 2]) -> bool {
        let bits = Self::place_bits(tiles);
        let [column, row] = center.map(|at| (at >> (SUBPIXEL_BITS - bits)) as usize % (1 << bits));
        let [left, top] = coverage.confine(center.map(|at| (at >> SUBPIXEL_BITS) - self.radius));
        let first = (row << bits | column) * tiles * tiles;
        let mut shows = false;
        for down in 0..tiles {
            for across in 0..tiles {
                let stamp = self.stamps[first + down * tiles + across];
                shows |= coverage.stamp([left + across * TILE, top + down * TILE], stamp);
            }
        }
        shows
    }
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

    #[inline(always)]
    pub fn of(&self, sprite: Sprite) -> Option<&Footprint> {
        let id = usize::from(self.silhouettes.sprite_of_look[usize::from(sprite.look().0)]);
        let sizes = self.by_sprite[id].get_or_init(|| Box::new([const { OnceLock::new() }; _]));
        let make = || Footprint::new(self.silhouettes.by_sprite[id].as_ref()?, sprite, self.zoom);
        sizes[sprite.size_number()].get_or_init(make).as_ref()
    }
}
