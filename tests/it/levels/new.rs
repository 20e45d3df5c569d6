//! `new` and `schema`.

use std::fs::read_to_string;

use super::harness::Folder;

const SCHEMA: &str = include_str!("../../../docs/level.schema.json");

#[test]
fn the_published_schema_is_current() {
    let is_current = Folder::empty().run("schema").stdout.lines().eq(SCHEMA.lines());
    assert!(is_current, "run `seaglow schema > docs/level.schema.json`");
}

#[test]
fn a_starter_level_fires_and_has_its_schema_beside_it() {
    let folder = Folder::empty();
    assert!(folder.run("new mine/marée.2").stdout.contains("seaglow preview mine/marée.2.toml\n"));
    let checked = folder.run("check mine/marée.2.toml");
    assert_eq!((checked.status, &*checked.stderr), (Some(0), ""));
    assert!(folder.run("sim mine/marée.2.toml --at 360").states()[0].bullets > 200);

    let level = read_to_string(folder.path().join("mine/marée.2.toml")).unwrap();
    let schema = level.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    assert!(read_to_string(folder.path().join("mine").join(schema)).unwrap().lines().eq(SCHEMA.lines()));
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::of("# mine").with("level.schema.json", "# mine");
    for name in ["level", "level.toml"] {
        let outcome = folder.run(&format!("new {name}"));
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains("level.toml already exists"),
            "{outcome:?}"
        );
    }
    assert_eq!(folder.run("new other").status, Some(0));
    for file in ["level.toml", "level.schema.json"] {
        assert_eq!(read_to_string(folder.path().join(file)).unwrap(), "# mine");
    }
}

#[test]
fn the_suggested_commands_can_be_pasted() {
    assert!(Folder::empty().run("new it's$mine").stdout.contains(r"seaglow play 'it'\''s$mine.toml'"));
}

#[test]
fn an_extension_in_capitals_is_one_too_and_an_empty_schema_is_mended() {
    let folder = Folder::empty().with("level.schema.json", "");
    assert!(folder.run("new X.TOML").stdout.starts_with("Wrote X.TOML. "));
    assert!(read_to_string(folder.path().join("level.schema.json")).unwrap().lines().eq(SCHEMA.lines()));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn an_output_that_cannot_be_written_whole_leaves_the_old_one() {
    let folder = Folder::of("spawn = [{ emitter = 'a' }]; emitter.a = {}");
    for command in ["solve level.toml -o out", "safespots level.toml -o out", "new out"] {
        let old = (command != "new out").then(|| {
            std::fs::remove_file(folder.path().join("out")).ok();
            assert_eq!(folder.run(command).status, Some(0));
            std::fs::read(folder.path().join("out")).unwrap()
        });
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .current_dir(folder.path())
            .args(["-c", &script, env!("CARGO_BIN_EXE_seaglow")])
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{output:?}");
        assert!(old.is_none_or(|old| old == std::fs::read(folder.path().join("out")).unwrap()));
        assert_eq!(folder.path().read_dir().unwrap().count(), 2, "{command}");
    }
}
