//! Holds `src/` to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each folder, with the others that it may use.
fn documented() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| Folder"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for row in rows {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().replace('`', "")).collect();
        let named = cells[3].split(", ").filter(|name| !name.is_empty());
        let allowed = named.flat_map(|name| uses[name].iter().cloned().chain([name.to_owned()])).collect();
        uses.insert(cells[1].clone(), allowed);
    }
    uses
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        entries(&path).flat_map(sources).collect()
    } else {
        vec![(path.clone(), fs::read_to_string(path).unwrap())]
    }
}

#[test]
fn the_folders_are_the_documented_ones() {
    let folders = entries(&root().join("src")).filter(|path| path.is_dir());
    let names: BTreeSet<_> =
        folders.map(|path| path.file_name().unwrap().to_string_lossy().into_owned()).collect();
    assert_eq!(names, documented().into_keys().collect());
}

#[test]
fn imports_run_one_way() {
    for (folder, allowed) in documented() {
        for (path, text) in sources(root().join("src").join(&folder)) {
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                for rest in line.split("crate::").skip(1) {
                    let used = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                    assert!(used == folder || allowed.contains(used), "{}: {line}", path.display());
                }
            }
        }
    }
}

#[test]
fn the_rules_know_no_window_and_no_clock() {
    for (path, text) in
        ["math", "level", "sim"].into_iter().flat_map(|folder| sources(root().join("src").join(folder)))
    {
        for word in ["macroquad", "miniquad", "std::time"] {
            assert!(!text.contains(word), "{} uses {word}", path.display());
        }
    }
}
