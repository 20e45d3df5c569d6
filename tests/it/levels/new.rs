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
