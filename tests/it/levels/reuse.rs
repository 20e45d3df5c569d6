//! `extends`, `include`, sprite sheets, and files as people save them.

use super::harness::{Folder, assert_same_places, check_positions, emitter, lines, sim};

pub fn png(width: u32, height: u32, color: png::ColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0][..]);
    }
    let pixels = vec![0; (width * height) as usize * color.samples()];
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn an_emitter_takes_the_keys_that_it_lacks_from_the_nearest_ancestor() {
    let family = "extends = 'b'; dx = 1; [emitter.b]; extends = 'c'; dx = 2; speed = 3; [emitter.c]; speed = 4; dy = 5";
    check_positions(&emitter(family), 2, &[[1.0, 8.0]]);
}

#[test]
fn tables_are_merged_and_lists_replaced() {
    let base = "[emitter.base]; vars = { a = 1, b = 2 }; dx = 'a + b + c'; steps = [{ at = 0, speed = 9 }]";
    let level =
        emitter(&format!("extends = 'base'; vars = {{ b = 20, c = 300 }}; steps = []; margin = 99; {base}"));
    check_positions(&level, 2, &[[321.0, 2.0]]);
}

#[test]
fn a_unit_extends_another() {
    let units = "[unit.a]; extends = 'b'; path = [{ angle = 90 }]; [unit.b]; path = []; emitters = [{ emitter = 'mark', at = 5 }]";
    check_positions(
        &format!("spawn = [{{ unit = 'a' }}]; {units}; [emitter.mark]; speed = 0"),
        9,
        &[[10.0, 0.0]],
    );
}

#[test]
fn an_included_file_adds_its_definitions_and_spawns_once() {
    let folder = Folder::of(&format!(
        "include = ['parts/a.toml', 'parts/b.toml']; {}",
        emitter("extends = 'b'; dx = 1")
    ))
    .with("parts/a.toml", lines("include = ['b.toml']; field = [40, 40]; [emitter.unused]; dx = 'handed'"))
    .with("parts/b.toml", lines("spawn = [{ emitter = 'b' }]; [emitter.b]; speed = 30"));
    assert_same_places(&folder.sim("--at 11").positions, &[[1.0, 300.0], [0.0, 300.0]]);
}

#[test]
fn a_sheets_hitbox_follows_its_size_on_the_field() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let cases = [
        (Rgba, "", 10),
        (Rgb, "frames = 4", 5),
        (Indexed, "frames = 2.0; width = 16", 4),
        (Grayscale, "hitbox = 30", 30),
        (GrayscaleAlpha, "facing = 'spin'; tinted = true; glow = true", 10),
    ];
    for (color, keys, hitbox) in cases {
        let level = emitter(&format!("speed = 1; bullet = 'orb'; [sprite.orb]; file = 'art/a.png'; {keys}"));
        let folder = Folder::of(&level).with("art/a.png", png(80, 40, color));
        assert_eq!(folder.sim("").first_hit, Some(241 - 2 - hitbox), "{keys}");
    }
}

#[test]
fn a_bom_crlf_accents_and_whole_floats_change_nothing() {
    let level = |[emitter, name]: [&str; 2], two: &str| {
        lines(&format!(
            "format = 1.0; spawn = [{{ emitter = '{emitter}' }}]; [emitter.'{emitter}'] # {name}; \
             vars = {{ '{name}' = {two} }}; count = {two}; every = {two}; angle = '''; rand(0, 9) +; n * {name}'''; "
        ))
    };
    let clean = sim(&level(["a", "b"], "2"), "--at 50");
    assert_eq!(clean.fired, 50);
    for names in [["méduse", "écart"], ["me\u{301}duse", "e\u{301}cart"], ["水母", "角度"]] {
        let saved = format!("\u{feff}{}", level(names, "2.0").replace('\n', "\r\n"));
        let folder = Folder::empty().with("été/marée.toml", saved);
        assert_eq!(folder.run("sim été/marée.toml --at 50 --positions").states()[0], clean);
    }
}

#[test]
fn a_strip_of_eight_large_frames_loads() {
    let folder = Folder::of(&emitter("[sprite.ball]; file = 'a.png'; frames = 8; width = 40"));
    // Its hitbox is 10 and the ship's 2, where the built-in ball's is 3.5.
    assert_eq!(folder.with("a.png", png(2048, 256, ::png::ColorType::Rgba)).sim("").first_hit, Some(1 + 114));
}

#[test]
fn a_sprite_with_the_name_of_a_default_replaces_it() {
    let level = "spawn = [{ boss = 'b' }]; boss.b.phase = [{ name = 'A' }]; sprite.medusa = { file = 'a.png', hitbox = 900 }";
    let folder = Folder::of(level).with("a.png", png(8, 8, ::png::ColorType::Rgba));
    assert!(folder.run("safespots level.toml --ticks 200").stdout.starts_with("0.0% of the field"));
}
