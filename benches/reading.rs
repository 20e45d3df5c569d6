//! Reading 1,000,000 bullets through the library, beside a tick of them: `cargo bench --bench reading`.
//!
//! The bullets fly straight, which makes the tick as cheap as it can be. Reading is on one thread.

use std::hint::black_box;
use std::time::Instant;

use seaglow::scene::Bullet;
use seaglow::{BulletField, Difficulty, Instances, Level};

const LEVEL: &str = r#"
field = [1280, 720]
emitter.motes = { bullet = "mote", every = 1, count = 5000, angle = "rand(0, 360)", speed = "rand(0.3, 1.5)", life = 200 }
"#;
const ROUNDS: usize = 200;

type Work<'a> = (&'a str, &'a mut dyn FnMut(&mut BulletField));

fn main() {
    let mut field = BulletField::new(&Level::parse("motes.toml", LEVEL).unwrap(), Difficulty::Normal, 0);
    field.start("motes", [0.0, 0.0]).unwrap();
    (0..250).for_each(|_| field.step().unwrap());
    for threads in [1, 2] {
        println!("{} bullets, {threads} in the pool:", field.bullet_count());
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| compare(&mut field));
    }
}

fn compare(field: &mut BulletField) {
    let (mut instances, mut places) = (Instances::default(), Vec::new());
    let all_fields = |bullet: Bullet| {
        let ([x, y], [dx, dy]) = (bullet.position, bullet.velocity);
        [x, y, dx, dy, bullet.hitbox]
            .map(f32::to_bits)
            .into_iter()
            .fold(bullet.look.bits(), u32::wrapping_add)
    };
    let mut works: [Work; 6] = [
        ("a tick", &mut |field| field.step().unwrap()),
        ("every field, with `fold`", &mut |field| {
            black_box(field.scene().bullets().map(all_fields).fold(0, u32::wrapping_add));
        }),
        ("positions into a list, with `for`", &mut |field| {
            places.clear();
            for bullet in field.scene().bullets() {
                places.push(bullet.position);
            }
            black_box(&places);
        }),
        ("sprite, colour and scale too", &mut |field| {
            let look = |bullet: Bullet| {
                let (sprite, color) = (bullet.look.sprite().len() as u32, u32::from(bullet.look.color()[0]));
                all_fields(bullet) ^ sprite ^ color ^ bullet.look.scale().to_bits()
            };
            black_box(field.scene().bullets().map(look).fold(0, u32::wrapping_add));
        }),
        ("those that touch a circle", &mut |field| {
            _ = black_box(field.scene().bullets_touching([90.0, 0.0], 3.0).count())
        }),
        ("packing instances", &mut |field| instances.pack_bullets(field.scene(), 0.5)),
    ];
    // They take turns, so that a change in the machine's speed falls on all alike.
    let mut times = [const { Vec::new() }; 6];
    for _ in 0..ROUNDS {
        for ((_, work), times) in works.iter_mut().zip(&mut times) {
            let start = Instant::now();
            work(field);
            times.push(start.elapsed());
        }
    }
    let medians = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3);
    for ((name, _), median) in works.iter().zip(medians) {
        println!("  {median:6.2} ms  {:5.2}×  {name}", median / medians[0]);
    }
}
