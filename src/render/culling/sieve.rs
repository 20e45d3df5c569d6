//! The inner loop of culling, which tests each instance against what lies in front of it.

use glam::{UVec2, Vec2, uvec2};
use multiversion::multiversion;

use super::coverage::{BORDER, Coverage, Stamp, Tile};
use super::footprint::{Footprint, Footprints, PLACES, SMALL_RADIUS, SUBPIXEL_BITS, place_of};
use super::raster::Raster;
use crate::sim::{Grid, Instance, Sprite};

/// So many instances are placed at a time, in memory that stays in the cache.
const BATCH: usize = 512;
/// The footprints that were last used are kept in a hash table with an index of so many bits.
const RECENT_BITS: u32 = 8;
const SUBPIXELS: f32 = (1 << SUBPIXEL_BITS) as f32;

/// One thread's means of testing instances.
pub struct Sieve<'a> {
    footprints: &'a Footprints,
    placement: Placement,
    recent: [Recent<'a>; 1 << RECENT_BITS],
}

#[derive(Clone, Copy)]
struct Recent<'a> {
    shape: Sprite,
    footprint: Option<&'a Footprint>,
    small: Option<&'a [Stamp; PLACES]>,
}

impl<'a> Recent<'a> {
    #[cold]
    fn look_up(footprints: &'a Footprints, shape: Sprite) -> Self {
        let footprint = footprints.of(shape);
        Self { shape, footprint, small: footprint.and_then(Footprint::small) }
    }
}

impl<'a> Sieve<'a> {
    pub fn new(footprints: &'a Footprints, raster: Raster, grid: Grid) -> Self {
        let recent = [Recent::look_up(footprints, Sprite::HIDDEN); _];
        Self { footprints, placement: Placement::new(raster, grid), recent }
    }

    /// Stamps each of `instances`, which go from the front to the back. Moves those that show to the start, and counts them.
    pub fn sift(&mut self, instances: &mut [Instance], coverage: &mut Coverage) -> usize {
        let mut seen = 0;
        for first in (0..instances.len()).step_by(BATCH) {
            let end = instances.len().min(first + BATCH);
            let more = sift_batch(self, &mut instances[first..end], coverage);
            instances.copy_within(first..first + more, seen);
            seen += more;
        }
        seen
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn sift_batch(sieve: &mut Sieve, batch: &mut [Instance], coverage: &mut Coverage) -> usize {
    // The sprites of a crowd are small, so all are first placed as if they were, by a loop that the compiler vectorises.
    let (mut tiles, mut places) = ([Tile::default(); BATCH], [0; BATCH]);
    for ((tile, place), instance) in tiles.iter_mut().zip(&mut places).zip(&*batch) {
        let corner = sieve.placement.corner(instance.position, SMALL_RADIUS);
        *tile = coverage.tile_at(corner >> SUBPIXEL_BITS);
        *place = place_of(corner, SUBPIXEL_BITS);
    }
    let mut seen = 0;
    for index in 0..batch.len().min(BATCH) {
        let instance = batch[index];
        let shape = instance.sprite.shape();
        let recent = &mut sieve.recent[(shape.0.wrapping_mul(0x9E37_79B9) >> (32 - RECENT_BITS)) as usize];
        if recent.shape != shape {
            *recent = Recent::look_up(sieve.footprints, shape);
        }
        let shows = match recent.small {
            Some(stamps) => coverage.stamp(tiles[index], stamps[usize::from(places[index])]),
            None => recent.footprint.is_none_or(|large| {
                large.stamp(coverage, sieve.placement.corner(instance.position, large.radius))
            }),
        };
        // Writing it in either case saves a branch that could not be predicted.
        batch[seen] = instance;
        seen += usize::from(shows);
    }
    seen
}

/// Turns the steps of a grid into subpixels, which count from the corner of the coverage's border.
#[derive(Clone, Copy)]
struct Placement {
    scale: Vec2,
    origin: Vec2,
    /// This corner is the first that lies past the viewport.
    end: Vec2,
}

impl Placement {
    fn new(raster: Raster, grid: Grid) -> Self {
        Self {
            scale: raster.pixels_per_unit * grid.step() * SUBPIXELS,
            // Taking off a half makes the rounding in `corner` go down.
            origin: (raster.origin + BORDER as f32) * SUBPIXELS - 0.5,
            end: (raster.size.as_vec2() + BORDER as f32) * SUBPIXELS,
        }
    }

    /// Returns the point that is `radius` pixels above and left of `steps`. One that is far out of sight is moved into the border.
    #[inline(always)]
    fn corner(self, [x, y]: [i16; 2], radius: u32) -> UVec2 {
        // A sum with this has the rounded number in its low bits. A cast would saturate, and so not be vectorised.
        const WHOLE: f32 = (1 << 23) as f32;
        let at = Vec2::new(x.into(), y.into()) * self.scale + (self.origin - radius as f32 * SUBPIXELS);
        let rounded = at.max(Vec2::ZERO).min(self.end) + WHOLE;
        uvec2(rounded.x.to_bits(), rounded.y.to_bits()) - WHOLE.to_bits()
    }
}
