//! A level's own colours, sprites, backgrounds, music and sounds.

use std::fs;

use super::harness::{Folder, check_told, emitter, png};

const SONG: &[u8] = include_bytes!("media/tones.ogg");

fn folder(top: &str, keys: &str) -> Folder {
    Folder::of(&format!("{top}; {}", emitter(keys)))
        .with("a.ogg", SONG)
        .with("a.mp3", include_bytes!("media/tones.mp3"))
        .with("a.wav", include_bytes!("media/tones.wav"))
        .with("a.png", png(4, &[255; 16]))
        .with("text.ogg", "words")
}

#[track_caller]
fn check_clean(folder: &Folder) {
    let outcome = folder.run("check level.toml --difficulty normal");
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
}

#[test]
fn each_kind_of_file_serves_as_music_and_as_a_sound() {
    for file in ["a.ogg", "a.mp3", "a.wav"] {
        let top =
            format!("music = '{file}'; loop_from = 0.5; background = [{{ file = 'a.png', speed = 0.5 }}]");
        check_clean(&folder(&top, &format!("sound = '{file}'")));
    }
}

#[test]
fn a_bad_or_oversized_file_is_an_error_that_names_it_and_the_cause() {
    check_told(
        &folder("music = 'text.ogg'", ""),
        1,
        "cannot use `text.ogg`: it cannot be read as Ogg Vorbis, MP3, FLAC or WAV",
    );
    check_told(&folder("", "sound = 'gone.wav'"), 1, "cannot read `gone.wav`");
    check_told(&folder("", "sound = 'cut.ogg'").with("cut.ogg", &SONG[..200]), 1, "cannot use `cut.ogg`");
    check_told(
        &folder("music = 'big.ogg'", "").with("big.ogg", vec![0; (16 << 20) + 1]),
        1,
        "limit of 16 MiB",
    );
    let long = include_bytes!("media/tones.mp3")[417..].repeat(12);
    check_told(&folder("", "sound = 'long.mp3'").with("long.mp3", long), 1, "seconds, past the limit of 10");
    check_told(&folder("music = 'a.ogg'; loop_from = 2", ""), 1, "within the song's 1.0 seconds");
    check_told(&folder("loop_from = 2", ""), 0, "unless `music` is a file");
    check_told(&folder("background = 'a.png'", ""), 1, "[{ file = \"a.png\" }]");
    check_told(&folder("background = [{ file = 'a.ogg' }]", ""), 1, "cannot use `a.ogg`");
    check_told(
        &folder("", "bullet = 's'; [sprite.s]; file = 'b.png'").with("b.png", png(1, &[0])),
        0,
        "hurts unseen",
    );
    let mut no_rate = include_bytes!("media/tones.wav").to_vec();
    no_rate[24..28].fill(0);
    check_told(&folder("", "sound = 'b.wav'").with("b.wav", no_rate), 1, "its header is damaged");
    let wide = folder("background = [{ file = 'b.png' }]", "").with("b.png", png(4097, &[0; 4097]));
    check_told(&wide, 1, "`b.png` is 4097×1 pixels");
}

#[test]
fn a_replay_holds_the_pictures_but_no_audio_and_plays_without_that() {
    let mut long = include_bytes!("media/tones.wav").to_vec();
    long.extend((0..1u32 << 20).map(|index| (index.wrapping_mul(index) >> 7) as u8));
    let folder = folder("music = 'b.wav'; background = [{ file = 'a.png' }]", "angle = 0; sound = 'a.mp3'")
        .with("b.wav", long);
    assert_eq!(folder.run("solve level.toml -o run.replay").status, Some(0));
    assert!(fs::metadata(folder.path().join("run.replay")).unwrap().len() < 4_000);
    ["b.wav", "a.mp3", "a.png"]
        .into_iter()
        .for_each(|file| fs::remove_file(folder.path().join(file)).unwrap());
    assert_eq!(folder.run("replay run.replay --verify").status, Some(0));
}

#[test]
fn any_colour_stands_where_a_named_one_may() {
    check_clean(&folder(
        "",
        "color = ['#FF8800', 'red']; count = 2; steps = [{ at = 1, color = '#000001' }]",
    ));
    for wrong in ["#f80", "#ff88zz", "#+12345"] {
        check_told(&folder("", &format!("color = '{wrong}'")), 1, "six hexadecimal digits");
    }
}

#[test]
fn a_level_may_have_384_sprites_each_in_a_file_and_with_its_own_hitbox() {
    let level = |count: usize| {
        let sprites: String = (0..count)
            .map(|n| format!("[sprite.s{n}]; file = '{n}.png'; width = 999; hitbox = {n}; "))
            .collect();
        let emitters: String =
            (0..count).map(|n| format!("[emitter.e{n}]; bullet = 's{n}'; speed = 0; ")).collect();
        let folder = Folder::of(&format!(
            "spawn = [{{ emitter = 'e237' }}, {{ emitter = 'e239', at = 9 }}]; {sprites}{emitters}"
        ));
        (0..count).fold(folder, |folder, n| folder.with(&format!("{n}.png"), png(1, &[255])))
    };
    assert_eq!(level(384).sim("--at 20").first_hit, Some(11));
}

#[test]
fn pairs_of_sprites_and_colours_have_a_limit() {
    let colors: String = (0..256).map(|n| format!("'#{n:06x}',")).collect();
    check_clean(&folder("", &format!("color = [{colors}]; bullet = ['ball', 'rice', 'orb']")));
    let more = format!("color = [{colors}]; bullet = ['ball', 'rice', 'orb', 'star', 'drop']");
    check_told(&folder("", &more), 1, "limited to 768 pairs");
}

#[test]
fn a_large_portrait_and_many_thin_frames_fit_an_atlas_that_a_phone_takes() {
    let thin: String =
        (0..25).map(|n| format!("[sprite.s{n}]\nfile = 'thin.png'\ngrid = [1, 32]\n")).collect();
    let files = [
        ("level.toml", format!("{thin}[sprite.face]\nfile = 'face.png'").into()),
        ("thin.png", png(1024, &[255; 32 * 1024])),
        ("face.png", png(1100, &vec![255; 1100 * 1400])),
    ];
    let atlas = seaglow::Atlas::new(&seaglow::Level::from_files("level.toml", files).unwrap());
    assert!(atlas.size().iter().all(|&side| side <= 4096), "{atlas:?}");
}

#[test]
fn songs_that_were_joined_play_whole() {
    let mp3 = include_bytes!("media/tones.mp3").repeat(3);
    let ogg = [SONG, include_bytes!("media/looped.ogg")].concat();
    check_clean(&folder("music = 'b.mp3'; loop_from = 2.9", "").with("b.mp3", mp3));
    check_told(&folder("music = 'b.ogg'; loop_from = 9", "").with("b.ogg", ogg), 1, "song's 2.0 seconds");
}

#[test]
fn a_file_of_another_format_is_told_by_its_name() {
    check_told(
        &folder("music = 'b.ogg'", "").with("b.ogg", include_bytes!("media/tones.opus")),
        1,
        "format is OPUS",
    );
    let gif = folder("background = [{ file = 'b.png' }]", "").with("b.png", "GIF89a and so on");
    check_told(&gif, 1, "its format is GIF, and must be PNG or JPEG");
}
