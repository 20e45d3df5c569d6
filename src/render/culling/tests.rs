use std::sync::LazyLock;

use glam::{UVec2, Vec2, vec2};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::level::atlas;
use crate::level::catalogue::{self, Color, Role, SpriteId};
use crate::level::looks::Looks;
use crate::math::Point;
use crate::sim::Sprite;

const SIDE: f32 = 200.0;

static SILHOUETTES: LazyLock<Arc<Silhouettes>> = LazyLock::new(|| {
    let (layout, image) = atlas::pack(catalogue::built_in(), &[]);
    Arc::new(Silhouettes::measure(&layout, &image, &Looks::default()))
});

/// Shows a square field whole, with a pixel for each unit.
fn sight() -> Sight<'static> {
    let raster = Raster {
        size: UVec2::splat(SIDE as u32),
        origin: Vec2::splat(SIDE / 2.0),
        pixels_per_unit: Vec2::ONE,
        sprite_size: None,
    };
    Sight { silhouettes: &SILHOUETTES, raster, seconds_per_sprite: None }
}

fn grid() -> Grid {
    Grid::spanning(Point::new(100.0, 100.0))
}

fn sprite(name: &str) -> Sprite {
    Sprite::new(SpriteId::named(name), Color::White)
}

fn placed(sprite: Sprite, at: Vec2) -> Instance {
    grid().instance(Point::new(at.x.into(), at.y.into()), sprite)
}

/// Scatters motes over a square round the centre.
fn heap(count: usize, side: f32) -> Vec<Instance> {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut along = || random.random_range(-0.5..0.5) * side;
    (0..count).map(|_| placed(sprite("mote"), vec2(along(), along()))).collect()
}

/// Adds vacant rows, so that there are enough to be culled.
fn seen(instances: &[Instance]) -> Vec<Instance> {
    let all = [instances, &[Instance::default(); FEWEST]].concat();
    let copy = |first: usize, part: &mut [Instance]| part.copy_from_slice(&all[first..][..part.len()]);
    let mut seen = Vec::new();
    Culler::default().gather(
        Some(sight()),
        Crowd { grid: grid(), count: all.len(), packer: &copy },
        &mut seen,
        0,
    );
    seen
}

#[test]
fn a_heap_keeps_about_a_sprite_for_each_pixel_and_keeps_their_order() {
    let all = heap(100_000, 40.0);
    let seen = seen(&all);
    assert!((40 * 40 / 9..2 * 40 * 40).contains(&seen.len()), "{}", seen.len());
    assert_eq!(seen.last(), all.last());
    let mut rest = all.iter();
    assert!(seen.iter().all(|kept| rest.any(|instance| instance == kept)));
}

#[test]
fn a_lone_bullet_is_kept_wherever_it_lies_in_a_pixel() {
    let bullets =
        catalogue::built_in().iter().filter(|sprite| sprite.role == Role::Bullet && sprite.name != "none");
    let mut tried = 0;
    for (bullet, scale) in bullets.flat_map(|bullet| [0.3, 0.45, 1.0, 3.0].map(|scale| (bullet, scale))) {
        // These stand 40 pixels apart, and each a fifth of a pixel further on than the last.
        let place = |index: u8| vec2((index % 5).into(), (index / 5).into()) * 40.2 - 80.0;
        let sprite = sprite(&bullet.name).with_scale(scale);
        let lone = Vec::from_iter((0..25).map(|index| placed(sprite, place(index))));
        assert_eq!(seen(&lone), lone, "{} at a scale of {scale}", bullet.name);
        tried += 1;
    }
    assert!(tried > 40);
}

#[test]
fn a_speck_is_kept_if_its_quad_holds_the_middle_of_a_pixel() {
    let [on, between] = [0.5, 10.0].map(|at| placed(sprite("mote").with_scale(0.1), Vec2::splat(at)));
    assert_eq!(seen(&[on, between]), [on]);
}

#[test]
fn only_what_is_wholly_out_of_sight_is_dropped() {
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let [peeking, past, far] = [100.5, 104.0, 250.0].map(|out| placed(sprite("mote"), way * out));
        assert_eq!(seen(&[peeking, past, far]), [peeking]);
    }
}

#[test]
fn a_sprite_that_is_still_blooming_hides_nothing() {
    let (mote, cover) = (placed(sprite("mote"), Vec2::ZERO), sprite("mote").with_scale(3.0));
    let [hard, blooming, warning] =
        [0, 1, Sprite::WARNING].map(|fade| placed(cover.with_fade(fade), Vec2::ZERO));
    assert_eq!(seen(&[mote, hard]), [hard]);
    assert_eq!(seen(&[mote, blooming]), [mote, blooming]);
    assert_eq!(seen(&[mote, warning]), [mote, warning]);
}

#[test]
fn any_number_of_threads_keeps_the_same_sprites() {
    let all = heap(7 * ROWS_PER_JOB, 220.0);
    let [one, others @ ..] = [1, 2, 7].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| seen(&all))
    });
    assert!(one.len() < all.len());
    assert!(others.iter().all(|other| *other == one));
}
