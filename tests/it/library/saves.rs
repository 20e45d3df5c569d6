//! A field as bytes, which may be a stranger's.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use seaglow::{BulletField, Difficulty, EmitterId, Fate, Instances, Level};

use super::{advance, level};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/field-1");
const HEADER_BYTES: usize = 24;

fn rich_level() -> Level {
    Level::load(format!("{FOLDER}/level.toml")).unwrap()
}

/// It has run for 100 ticks, with every emitter of the level that is meant for a host.
fn rich_field(level: &Level) -> (BulletField, EmitterId) {
    let mut field = BulletField::new(level, Difficulty::Hard, 5);
    let [first, ..] =
        [("straight", 1), ("steered", 2), ("scripted", 2), ("moons", 3), ("minions", 3), ("friendly", 0)]
            .map(|(name, tag)| {
                let emitter = field.start(name, [0.0, if tag == 0 { -150.0 } else { -100.0 }]).unwrap();
                field.set_tag(emitter, tag);
                emitter
            });
    field.set_target_for(2, [100.0, 100.0]);
    advance(&mut field, 100);
    (field, first)
}

/// Returns all that a host could come to depend on, the order of the bullets included.
fn trace(field: &mut BulletField, ticks: u32) -> Vec<(u64, Vec<u32>)> {
    let tick = |_| {
        let mut count = 0;
        field.step().unwrap();
        field.edit(|_| {
            count += 1;
            if count % 97 == 0 { Fate::Remove } else { Fate::Keep }
        });
        (field.hash(), field.scene().bullets().map(|bullet| bullet.look.bits()).collect())
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_field_that_is_saved_in_any_tick_goes_on_as_it_would_have() {
    let level = rich_level();
    let (mut field, gun) = rich_field(&level);
    for _ in 0..60 {
        let mut loaded = BulletField::from_bytes(&level, &field.to_bytes().unwrap()).unwrap();
        assert!(loaded.hash() == field.hash() && loaded.is_firing(EmitterId::from_bits(gun.to_bits())));
        assert_eq!(trace(&mut loaded, 20), trace(&mut field.clone(), 20));
        trace(&mut field, 1);
    }
}

#[test]
fn every_example_goes_on_after_a_save() {
    let mut bullets = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/examples")).unwrap() {
        let path = file.unwrap().path();
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let level = Level::load(&path).unwrap();
        let mut field = BulletField::new(&level, Difficulty::Normal, 0);
        for name in text.lines().filter_map(|line| line.strip_prefix("[emitter.")?.split(']').next()) {
            // One that needs names from a `with` cannot be started by itself.
            field.start(name, [0.0, -100.0]).ok();
        }
        advance(&mut field, 70);
        let loaded = BulletField::from_bytes(&level, &field.to_bytes().unwrap());
        let mut loaded = loaded.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert!(trace(&mut loaded, 20) == trace(&mut field, 20), "{path:?}");
        bullets += field.bullet_count();
    }
    assert!(bullets > 10_000, "{bullets}");
}

#[test]
fn a_field_of_the_first_format_opens_and_goes_on_as_it_did() {
    let mut field =
        BulletField::from_bytes(&rich_level(), &fs::read(format!("{FOLDER}/field.bin")).unwrap()).unwrap();
    advance(&mut field, 100);
    assert_eq!((field.tick(), field.bullet_count(), field.hash()), (200, 297, 13_188_067_626_568_668_206));
}

#[test]
fn bytes_that_are_cut_altered_newer_or_of_another_level_are_refused_with_the_cause() {
    let text = "emitter.e = { every = 1, count = 3 }\n";
    let own = level(text);
    let mut field = BulletField::new(&own, Difficulty::Normal, 0);
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 2);
    let bytes = field.to_bytes().unwrap();
    let refusal =
        |level: &Level, bytes: &[u8]| BulletField::from_bytes(level, bytes).unwrap_err().to_string();
    for length in 0..bytes.len() {
        assert!(refusal(&own, &bytes[..length]).contains("is cut short"), "{length}");
        let mut altered = bytes.clone();
        altered[length] ^= 4;
        let cause = match length {
            0..8 => "not a saved field",
            8..12 => "from a newer release",
            12..16 => "another level",
            16..20 => "the saved field",
            _ => "has been altered",
        };
        assert!(refusal(&own, &altered).contains(cause), "{length}");
    }
    assert!(refusal(&level(&text.replace('3', "4")), &bytes).contains("another level"));
    let saved_on_windows = Level::parse("renamed.toml", text.replace('\n', "\r\n")).unwrap();
    assert_eq!(BulletField::from_bytes(&saved_on_windows, &bytes).unwrap().hash(), field.hash());
}

/// Changes a few bytes of the body, and mends the header to match.
fn forge(bytes: &[u8], mut state: u64) -> Vec<u8> {
    let mut draw = |below: usize| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xd134_2543_de82_ef95).rotate_left(29);
        (state % below as u64) as usize
    };
    let (header, body) = bytes.split_at(HEADER_BYTES);
    let mut body = body.to_vec();
    // The water's velocities come early and take most of the bytes.
    let first = body.len() - body.len().min(45_000);
    for _ in 0..1 + draw(6) {
        let place = if draw(20) == 0 { draw(40) } else { first + draw(body.len() - first) };
        match draw(4) {
            0 if body[place] < 0x80 => _ = body.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            1 => body[place] = body[place].wrapping_add(1),
            2 => body[place] &= 0x80,
            _ => body[place] ^= 1 << draw(7),
        }
    }
    [&header[..16], &(body.len() as u32).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_forgery_is_refused_or_runs_without_a_panic() {
    let level = rich_level();
    let bytes = rich_field(&level).0.to_bytes().unwrap();
    let runs = |seed: u64| {
        let Ok(mut field) = BulletField::from_bytes(&level, &forge(&bytes, seed)) else { return false };
        for _ in 0..12 {
            field.step().ok();
            field.edit_touching([([0.0; 2], 50.0); 5], .., |_, bullet| Fate::Redirect {
                position: bullet.position,
                velocity: [1.0; 2],
                tag: 2,
            });
            field.clear_circle([0.0, 99.0], 9.0);
        }
        Instances::default().pack_bullets(field.scene(), 0.5);
        field.scene().bullets().for_each(|bullet| _ = (bullet.emitter(), bullet.look.sprite()));
        true
    };

    let outcomes = Vec::from_iter((0..600).map(|seed| catch_unwind(AssertUnwindSafe(|| runs(seed))).ok()));
    let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
    assert!(
        count(None) == 0 && count(Some(true)) > 50 && count(Some(false)) > 50,
        "{:?}",
        [None, Some(true), Some(false)].map(count)
    );
}

#[test]
fn a_save_is_refused_once_two_files_of_its_level_have_changed_places() {
    let folder = tempfile::tempdir().unwrap();
    let level_with = |texts: [&str; 2]| {
        let own = ("level.toml", "include = ['a.toml', 'b.toml']");
        let files = [own, ("a.toml", texts[0]), ("b.toml", texts[1])];
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Level::load(folder.path().join(own.0)).unwrap()
    };
    let [slow, fast] = ["emitter.slow.speed = 1", "emitter.fast.speed = 5"];
    let bytes = BulletField::new(&level_with([slow, fast]), Difficulty::Normal, 0).to_bytes().unwrap();
    assert!(BulletField::from_bytes(&level_with([slow, fast]), &bytes).is_ok());
    assert!(BulletField::from_bytes(&level_with([fast, slow]), &bytes).is_err());
}
