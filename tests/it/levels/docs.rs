//! The examples and the snippets in the manual all run, and the manual leaves nothing out.

use std::fs::{read, read_dir, read_to_string};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::harness::{Folder, seaglow};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn page(name: &str) -> String {
    read_to_string(root().join("docs").join(name)).unwrap()
}

/// `levels.md` and its topics.
fn reference() -> String {
    let topics = read_dir(root().join("docs/levels"))
        .unwrap()
        .map(|entry| read_to_string(entry.unwrap().path()).unwrap());
    topics.chain([page("levels.md")]).collect()
}

fn examples() -> Vec<PathBuf> {
    let entries = read_dir(root().join("levels/examples")).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|extension| extension == "toml")).collect()
}

/// It has no warning, and fires on every difficulty.
#[track_caller]
fn check(folder: &Path, level: &str) {
    let checked = seaglow(folder, &format!("check {level}"));
    assert_eq!((checked.status, &*checked.stderr), (Some(0), ""), "{level}");
    for difficulty in ["easy", "lunatic"] {
        let states = seaglow(folder, &format!("sim {level} --at 1800 --difficulty {difficulty}")).states();
        assert!(states[0].fired > 0, "{level}");
    }
}

#[test]
fn every_example_runs_by_its_name_and_is_in_the_gallery() {
    let (anywhere, gallery) = (Folder::empty(), page("gallery.md"));
    assert!(examples().len() >= 15);
    for path in examples() {
        let name = path.file_stem().unwrap().to_str().unwrap();
        check(anywhere.path(), &format!("examples/{name}"));
        let picture = format!("gallery/{name}.jpg");
        assert!(gallery.contains(&format!("examples/{name}.toml")) && gallery.contains(&picture), "{name}");
        assert!(root().join("docs").join(picture).exists(), "{name}");
    }
}

#[test]
fn every_snippet_runs() {
    let pattern = read(root().join("levels/examples/parts/polyp.xml")).unwrap();
    for (name, text) in
        [("levels", reference()), ("tutorial", page("tutorial.md")), ("bulletml", page("bulletml.md"))]
    {
        let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let snippets: Vec<_> =
            blocks.filter(|(language, _)| ["toml", "xml"].contains(&language.trim())).collect();
        assert!(snippets.len() > 1, "{name}");
        for (index, (language, snippet)) in snippets.into_iter().enumerate() {
            let file = format!("{name}.{index}.{}", language.trim());
            check(Folder::empty().with("polyp.xml", &pattern).with(&file, snippet).path(), &file);
        }
    }
}

#[test]
fn the_reference_names_every_key_and_word_of_the_schema() {
    fn words(value: &Value) -> Vec<String> {
        let keys = value["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned());
        let choices = value["enum"].as_array().into_iter().flatten().chain(value.get("const"));
        let inner = value.as_object().into_iter().flat_map(|object| object.values());
        let inner = inner.chain(value.as_array().into_iter().flatten()).flat_map(words);
        keys.chain(choices.filter_map(Value::as_str).map(str::to_owned)).chain(inner).collect()
    }
    let reference = reference();
    let code = reference.split('`').skip(1).step_by(2);
    let told: Vec<_> =
        code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect();
    let mut missing = words(&serde_json::from_str(&page("level.schema.json")).unwrap());
    assert!(missing.len() > 100);
    missing.retain(|word| !told.contains(&word.as_str()));
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_page_on_rules_gives_every_key_with_its_default() {
    let mut rules: toml::Table = read_to_string(root().join("assets/rules.toml")).unwrap().parse().unwrap();
    rules.remove("corrections");
    let page = page("rules.md").replace('`', "");
    assert_eq!(rules.len(), page.matches("| In [").count());
    for (name, keys) in &rules {
        let table = page.split("\n\n").find(|part| part.starts_with(&format!("| In [{name}]"))).unwrap();
        for (key, default) in keys.as_table().unwrap() {
            assert!(table.contains(&format!("| {key} | {default} |")), "{name}.{key} = {default}");
        }
    }
}
