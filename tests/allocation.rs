//! A program of its own, since it replaces the allocator and counts for the whole process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use seaglow::internals::bench_scene::BenchScene;
use seaglow::internals::start_pool;
use seaglow::{BulletField, Difficulty, Fate, Game, Input, Level};

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: it hands every call to the system's allocator unchanged. The default `realloc` comes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(ticks: usize, mut step: impl FnMut()) -> usize {
    let before = ALLOCATIONS.load(Relaxed);
    (0..ticks).for_each(|_| step());
    ALLOCATIONS.load(Relaxed) - before
}

const SCRIPTED: &str = r#"
[emitter.seed]
every = 2
count = 12
angle = "n * 7"
steps = [{ at = 10, speed = 1, turn = "i * 3", over = 20 }, { at = 40, emit = "petals", vanish = true }]

[emitter.petals]
count = 5
life = 60

[emitter.rain]
every = 2
count = 40
life = 60
gravity = 0.02
homing = 0.5
bounces = 1
trail = 4
radius = 300
spread = 60
angle = 0

[unit.gunner]
health = 1e9
emitters = ["seed", "rain"]

[[spawn]]
unit = "gunner"
"#;

#[test]
fn a_steady_tick_allocates_nothing() {
    start_pool(Some(3));
    let mut scene = BenchScene::filled(200_000).unwrap();
    assert_eq!(allocations_in(600, || scene.step().unwrap()), 0, "in the stress scene");

    let mut game = Game::new(&Level::parse("scripted.toml", SCRIPTED).unwrap(), Difficulty::Normal, 0);
    let mut step = || game.step(Input::new(0, 0, Input::FIRE)).unwrap();
    assert!(allocations_in(600, &mut step) > 0, "the count works");
    assert_eq!(allocations_in(600, &mut step), 0, "with steps, forces, lasers, units and shots");

    let mut read = 0;
    let count = || read = game.scene().bullets().filter(|bullet| bullet.look.sprite() == "ball").count();
    assert_eq!(allocations_in(1, count), 0, "in reading bullets of several kinds");
    assert!(read > 100);

    let mut field = BulletField::new(game.level(), Difficulty::Normal, 0);
    ["seed", "rain"].into_iter().for_each(|name| _ = field.start(name, [0.0; 2]).unwrap());
    let mut confirmed = field.clone();
    let mut roll_back = || {
        field.clone_from(&confirmed);
        field.step().unwrap();
        field.edit_touching([([0.0, 99.0], 9.0); 9], .., |_, _| Fate::Remove);
        confirmed.clone_from(&field);
        field.step().unwrap();
    };
    allocations_in(900, &mut roll_back);
    assert_eq!(allocations_in(300, &mut roll_back), 0, "in rolling a field back");
}
