//! Each call of a `BulletField`, among few bullets and among many, beside a step: `cargo bench --bench calls [BULLETS]...`.
//!
//! The bullets fly straight, which makes the step as cheap as it can be. Everything runs on one thread.

use std::hint::black_box;
use std::time::Instant;

use seaglow::scene::Bullet;
use seaglow::{BulletField, Difficulty, Fate, Instances, Level};

const LEVEL: &str = r#"
field = [1280, 720]
state.anger = 0
emitter.idle = { params = { pace = 1 }, delay = 1e6, speed = "pace" }
emitter.motes = { params = { ways = 1 }, bullet = "mote", every = 1, count = "ways", angle = "rand(0, 360)", speed = "rand(0.3, 1.5)", life = 200 }
"#;
const ROUNDS: usize = 40;
/// A bullet's five columns take so many bytes.
const ROW_BYTES: usize = 40;

type Circle = ([f32; 2], f32);
type Work<'a> = (&'a str, &'a mut dyn FnMut(&mut BulletField));

fn main() {
    let asked = Vec::from_iter(std::env::args().filter_map(|word| word.parse().ok()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for bullets in if asked.is_empty() { vec![1_000, 1_000_000] } else { asked } {
        pool.install(|| compare(bullets));
    }
}

fn all_fields(bullet: Bullet) -> u32 {
    let ([x, y], [dx, dy]) = (bullet.position, bullet.velocity);
    [x, y, dx, dy, bullet.hitbox].map(f32::to_bits).into_iter().fold(bullet.look.bits(), u32::wrapping_add)
}

/// This is what a host would write: it lists the circles by cell, and tests each bullet where it is now.
fn own_grid(field: &BulletField, circles: &[Circle], cells: &mut [Vec<Circle>]) -> usize {
    let cell = |[x, y]: [f32; 2]| {
        [((x + 640.0) / 16.0) as usize, ((y + 360.0) / 16.0) as usize].map(|cell| cell.min(79))
    };
    cells.iter_mut().for_each(Vec::clear);
    for &([x, y], radius) in circles {
        let [first, last] = [-1.0, 1.0].map(|side| cell([x, y].map(|part| part + side * (radius + 1.0))));
        for row in first[1]..=last[1] {
            (first[0]..=last[0]).for_each(|column| cells[row * 80 + column].push(([x, y], radius)));
        }
    }
    let touches = |bullet: Bullet| {
        let ([x, y], [column, row]) = (bullet.position, cell(bullet.position));
        let is_near = |([cx, cy], radius): &&Circle| {
            (x - cx).powi(2) + (y - cy).powi(2) <= (radius + bullet.hitbox).powi(2)
        };
        cells[row * 80 + column].iter().filter(is_near).count()
    };
    field.scene().bullets().map(touches).sum()
}

fn compare(bullets: usize) {
    let level = Level::parse("motes.toml", LEVEL).unwrap();
    let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    field.start_with("motes", [0.0; 2], &[("ways", bullets as f64 / 200.0)]).unwrap();
    let gun = field.start("idle", [0.0; 2]).unwrap();
    (0..250).for_each(|_| field.step().unwrap());

    let circles = Vec::from_iter(
        (0..2_000).map(|n| ([(n * 619 % 1280 - 640) as f32, (n * 277 % 719 - 360) as f32], 6.0)),
    );
    let (mut instances, mut places, mut cells) =
        (Instances::default(), Vec::new(), vec![Vec::new(); 80 * 80]);
    let (mut copy, saved) = (field.clone(), field.to_bytes().unwrap());
    let (bytes, mut copied_bytes) = (vec![1u8; bullets * ROW_BYTES], vec![0; bullets * ROW_BYTES]);
    let works: &mut [Work] = &mut [
        ("step", &mut |field| field.step().unwrap()),
        ("bullets, with `fold`", &mut |field| {
            _ = black_box(field.scene().bullets().map(all_fields).fold(0, u32::wrapping_add))
        }),
        ("bullets, with `for`", &mut |field| {
            let mut sum = 0u32;
            for bullet in field.scene().bullets() {
                sum = sum.wrapping_add(all_fields(bullet));
            }
            black_box(sum);
        }),
        ("bullets, into a list with `for`", &mut |field| {
            places.clear();
            for bullet in field.scene().bullets() {
                places.push(bullet.position);
            }
            black_box(&places);
        }),
        ("bullets, with sprite, colour and scale", &mut |field| {
            let look = |Bullet { look, .. }: Bullet| {
                look.sprite().len() as u32 ^ u32::from(look.color()[0]) ^ look.scale().to_bits()
            };
            black_box(field.scene().bullets().map(look).fold(0, u32::wrapping_add));
        }),
        ("pack_bullets", &mut |field| instances.pack_bullets(field.scene(), 0.5)),
        ("is_touching", &mut |field| _ = black_box(field.scene().is_touching([90.0, 0.0], 3.0))),
        ("clear_circle", &mut |field| _ = field.clear_circle([200.0, 0.0], 3.0)),
        ("edit, with a wall", &mut |field| {
            field.edit(|bullet| if bullet.position[0] < -220.0 { Fate::Remove } else { Fate::Keep })
        }),
        ("edit_touching, 2,000 circles", &mut |field| {
            let mut count = 0;
            field.edit_touching(circles.iter().copied(), .., |_, _| {
                count += 1;
                Fate::Keep
            });
            black_box(count);
        }),
        ("  a grid of one's own", &mut |field| _ = black_box(own_grid(field, &circles, &mut cells))),
        ("clone_from", &mut |field| copy.clone_from(field)),
        ("  a copy of as many bytes", &mut |_| black_box(&mut copied_bytes).copy_from_slice(&bytes)),
        ("clone", &mut |field| _ = black_box(field.clone())),
        ("hash", &mut |field| _ = black_box(field.hash())),
        ("to_bytes", &mut |field| _ = black_box(field.to_bytes())),
        ("from_bytes", &mut |_| _ = black_box(BulletField::from_bytes(&level, &saved).unwrap())),
        ("start, each setter and stop, together", &mut |field| {
            let other = field.start_with("idle", [0.0; 2], &[("pace", 2.0)]).unwrap();
            field.move_to(gun, [1.0; 2]);
            field.turn_to(gun, 9.0);
            field.set_tag(gun, 1);
            field.set_target([1.0; 2]);
            field.set_target_for(1, [1.0; 2]);
            field.set_param(gun, "pace", 3.0).and(field.set_state("anger", 1.0)).unwrap();
            field.stop(other);
        }),
    ];
    // They take turns, so that a change in the machine's speed falls on all alike.
    let mut times = vec![Vec::new(); works.len()];
    for _ in 0..ROUNDS {
        for ((_, work), times) in works.iter_mut().zip(&mut times) {
            let start = Instant::now();
            work(&mut field);
            times.push(start.elapsed());
        }
    }
    let medians = Vec::from_iter(
        times.iter_mut().map(|times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e6),
    );
    println!("{} bullets:", field.bullet_count());
    for ((name, _), median) in works.iter().zip(&medians) {
        println!("  {median:9.1} µs  {:6.2}×  {name}", median / medians[0]);
    }
}
