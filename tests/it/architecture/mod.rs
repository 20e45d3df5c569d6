//! Holds `src/` to the tables in `docs/architecture.md`, and keeps every folder free of cycles.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use self::imports::{Crate, ItemPath};

/// For each part of a folder, the others that it uses, each with one use as an example.
type Graph = BTreeMap<String, BTreeMap<String, String>>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The graph of each folder. Its parts are its files, its `mod.rs` among them, and its subfolders taken whole.
fn graphs(source: &Crate) -> BTreeMap<ItemPath, Graph> {
    let mut graphs = BTreeMap::<_, Graph>::new();
    for (from, to) in source.edges() {
        let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let [user, used] = [&from, &to].map(|path| path.get(depth).cloned().unwrap_or("mod.rs".into()));
        let example = format!("{} uses {}", from.join("::"), to.join("::"));
        graphs.entry(from[..depth].to_vec()).or_default().entry(user).or_default().insert(used, example);
    }
    graphs
}

/// The uses that are left once every part that cannot lie on a cycle has been taken away.
fn cycles(mut graph: Graph) -> Vec<String> {
    loop {
        let before = graph.clone();
        graph.retain(|part, uses| {
            uses.retain(|used, _| before.contains_key(used));
            !uses.is_empty() && before.values().any(|uses| uses.contains_key(part))
        });
        if graph == before {
            return graph.into_values().flat_map(BTreeMap::into_values).collect();
        }
    }
}

/// The parts in the table whose first heading is `heading`, each with all that it may use.
fn documented(heading: &str) -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for row in table.skip(2).take_while(|line| line.starts_with('|')) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().replace('`', "")).collect();
        let named = cells[3].split(", ").filter(|name| !name.is_empty());
        let allowed = named.flat_map(|name| uses[name].iter().cloned().chain([name.to_owned()])).collect();
        uses.insert(cells[1].clone(), allowed);
    }
    uses
}

#[test]
fn the_parts_are_the_documented_ones_and_use_each_other_as_documented() {
    let graphs = graphs(&Crate::read(&root().join("src")));
    for (folder, heading) in [(vec![], "Folder"), (vec!["sim".to_owned()], "Part of `sim`")] {
        let mut graph = graphs[&folder].clone();
        // These two files at the top only hand on what the folders define.
        graph.retain(|part, _| part != "internals" && part != "main");
        let allowed = documented(heading);
        let parts = graph.iter().flat_map(|(part, uses)| uses.keys().chain([part]));
        assert_eq!(BTreeSet::from_iter(parts), allowed.keys().collect());
        for (part, uses) in &graph {
            uses.iter().for_each(|(used, example)| assert!(allowed[part].contains(used), "{example}"));
        }
    }
}

#[test]
fn no_folder_has_a_cycle() {
    let cycles: Vec<_> = graphs(&Crate::read(&root().join("src"))).into_values().flat_map(cycles).collect();
    assert!(cycles.is_empty(), "these uses form cycles:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_is_found_through_a_re_export() {
    let mut source = Crate::default();
    let path = |path: &str| path.split("::").map(String::from).collect();
    source.add(vec![], "mod part;");
    source.add(path("part"), "mod a; mod b; mod c; pub use a::A; pub use b::B;");
    source.add(path("part::a"), "use super::{B, c}; pub struct A(B);");
    source.add(path("part::b"), "pub struct B; fn f(_: crate::part::A) {}");
    source.add(path("part::c"), "");
    let found: Vec<_> = graphs(&source).into_values().flat_map(cycles).collect();
    assert_eq!(found, ["part::a uses part::b", "part::b uses part::a"]);
}

#[test]
fn the_rules_read_no_clock() {
    let source = Crate::read(&root().join("src"));
    let is_clock = |path: &ItemPath| path.starts_with(&["std".into(), "time".into()]);
    let users =
        BTreeSet::from_iter(source.paths().filter(|(_, path)| is_clock(path)).map(|(user, _)| &*user[0]));
    assert!(users.contains("platform") && users.is_disjoint(&["math", "level", "sim"].into()), "{users:?}");
}
