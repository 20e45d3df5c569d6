//! Packs: those that `pack` writes, those zipped by hand, and those of a stranger.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{STAGE, assert_fails, game, played};
use crate::levels::harness::{Folder, lines, seaglow};

const MANIFEST: &str = "title = 'Tiny'\nstages = ['Stages/caf\u{e9}.toml']";

fn zipped(entries: &[(&str, &str)]) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(lines(text).as_bytes()).unwrap();
    }
    writer
}

fn bytes_of(writer: ZipWriter<Cursor<Vec<u8>>>) -> Vec<u8> {
    writer.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_refused(pack: Vec<u8>, words: &str) {
    assert_fails(
        &Folder::empty().with("game.zip", pack),
        "check game.zip",
        &format!("cannot open the pack game.zip: {words}"),
    );
}

#[test]
fn a_pack_holds_what_the_game_uses_and_plays_as_its_folder_does() {
    let folder = game("rules = 'rules.toml'").with("game/rules.toml", "player.bombs = 9");
    let folder = folder
        .with("game/more/font-License.txt", "Mine")
        .with("game/notes.txt", "")
        .with("game/.git/HEAD", "");
    let pack = || {
        assert_eq!(folder.run("pack game -o game.zip").status, Some(0));
        std::fs::read(folder.path().join("game.zip")).unwrap()
    };
    let archive = ZipArchive::new(Cursor::new(pack())).unwrap();
    assert_eq!(
        Vec::from_iter(archive.file_names()),
        ["game.toml", "more/font-License.txt", "more/two.toml", "one.toml", "rules.toml"]
    );
    assert_eq!(archive.into_inner().into_inner(), pack());
    assert_eq!(played(&folder, "game.zip --stage 2", "\n\n"), played(&folder, "game --stage 2", "\n\n"));
    assert_eq!(folder.run("pack game.zip -o again.zip").status, Some(0));
    assert_eq!(std::fs::read(folder.path().join("again.zip")).unwrap(), pack());
    assert_eq!(folder.run("solve game.zip").stdout, folder.run("solve game").stdout);
}

#[test]
fn a_game_with_an_error_is_not_packed_and_no_other_file_is_replaced() {
    let folder = game("");
    assert_fails(&folder, "pack game -o game/one.toml", "is not a game's pack");
    assert_fails(&folder, "pack game/more", "is not a game");
    let folder =
        folder.with("game/one.toml", lines("emitter.e.speed = '(t + 1) * 1e9'; spawn = [{ emitter = 'e' }]"));
    assert_fails(&folder, "pack game -o game.zip", "game/one.toml:1:");
    assert!(!folder.path().join("game.zip").exists());
}

#[test]
fn a_folder_that_was_zipped_by_hand_opens() {
    let on_macos = [
        ("__MACOSX/My Game/._game.toml", "junk"),
        ("My Game/.DS_Store", "junk"),
        ("My Game/game.toml", MANIFEST),
        ("My Game/old/game.toml", "junk"),
        ("My Game/stages/cafe\u{301}.toml", STAGE),
    ];
    let on_windows = [(r"jam\tiny\game.toml", MANIFEST), ("jam\\tiny\\Stages\\caf\u{e9}.toml", STAGE)];
    for entries in [&on_macos[..], &on_windows] {
        let folder = Folder::empty().with("download", bytes_of(zipped(entries)));
        assert_eq!(played(&folder, "download", "\n")[0]["units"][0]["name"], "fish");
    }
}

#[test]
fn an_error_in_a_pack_names_its_file_in_there() {
    let pack = bytes_of(zipped(&[("game.toml", MANIFEST), ("Stages/caf\u{e9}.toml", "oops = 1")]));
    Folder::empty()
        .with("a.zip", pack)
        .run("check a.zip")
        .assert_refused("a.zip/Stages/caf\u{e9}.toml:1:1", "oops");
}

#[test]
fn a_pack_that_is_no_game_or_reaches_outside_is_refused() {
    for name in ["../evil.toml", "a/../../evil.toml", "/etc/evil", r"C:\evil"] {
        assert_refused(
            bytes_of(zipped(&[("game.toml", MANIFEST), (name, "")])),
            &format!("the entry `{name}` leaves the pack"),
        );
    }
    let mut linked = zipped(&[("game.toml", MANIFEST)]);
    linked.add_symlink("art", "/etc", SimpleFileOptions::default()).unwrap();
    assert_refused(bytes_of(linked), "the entry `art` is a link");
    assert_refused(bytes_of(zipped(&[("level.toml", STAGE)])), "it has no game.toml");
    assert_refused(
        bytes_of(zipped(&[("a/game.toml", ""), ("b/game.toml", "")])),
        "it holds more than one game",
    );
    assert_refused(
        bytes_of(zipped(&[("game.toml", MANIFEST)]))[..60].to_vec(),
        "it is not a zip file, or is damaged",
    );
}

#[test]
fn a_pack_past_a_limit_is_refused() {
    let names = Vec::from_iter((0..4_097).map(|number| number.to_string()));
    let entries = Vec::from_iter(names.iter().map(|name| (&**name, "")));
    assert_refused(bytes_of(zipped(&entries)), "it has 4097 entries, and the limit is 4096");

    let claiming = |size: u32| {
        let mut pack = bytes_of(zipped(&[("game.toml", &"#".repeat(5_000))]));
        let listing = pack.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        pack[listing + 24..][..4].copy_from_slice(&size.to_le_bytes());
        pack
    };
    assert_refused(claiming((256 << 20) + 1), "it unpacks to more than the limit of 256 MiB");
    assert_refused(claiming(10), "`game.toml` cannot be unpacked");

    let folder = Folder::empty();
    std::fs::File::create(folder.path().join("big.zip")).unwrap().set_len((128 << 20) + 1).unwrap();
    assert_fails(&folder, "check big.zip", "larger than the limit of 128 MiB");
}

#[test]
fn a_released_pack_still_opens() {
    let outcome =
        seaglow(env!("CARGO_MANIFEST_DIR").as_ref(), "check tests/golden/moths.zip --difficulty easy");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
}
