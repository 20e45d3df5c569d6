//! The input is the body of a saved field, which is given a sound header. Whatever loads is stepped, edited and saved again.
#![no_main]

use std::sync::LazyLock;

use seaglow::{BulletField, Fate, Level};

const SAVED: &[u8] = include_bytes!("../../../../tests/saves/field-1/field.bin");

static LEVEL: LazyLock<Level> = LazyLock::new(|| Level::load("tests/saves/field-1/level.toml").unwrap());

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let bytes =
        [&SAVED[..16], &(body.len() as u32).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body];
    let Ok(mut field) = BulletField::from_bytes(&LEVEL, &bytes.concat()) else { return };
    for _ in 0..30 {
        field.step().ok();
        field.edit_touching([([0.0; 2], 50.0); 5], .., |_, bullet| Fate::Redirect {
            position: bullet.position,
            velocity: [1.0; 2],
            tag: 2,
        });
        field.clear_circle([0.0, 99.0], 9.0);
    }
    field.to_bytes().ok();
});
