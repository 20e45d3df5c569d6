//! Reads from the source which module uses which. A name that is re-exported counts for the module that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::Path;

/// The path of a module or an item from the crate's root, such as `["sim", "game"]`.
pub type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, with its path as written.
    imports: BTreeMap<String, ItemPath>,
    /// Every path in its code, and in its `use` lines unless they only re-export.
    paths: Vec<ItemPath>,
}

#[derive(Default)]
pub struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    pub fn read(source_folder: &Path) -> Self {
        let mut all = Self::default();
        all.add_folder(source_folder, &[]);
        all
    }

    /// Tests may use anything, and are left out.
    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = if ["mod", "lib"].contains(&name) {
                parent.to_vec()
            } else {
                [parent, &[name.into()]].concat()
            };
            if name.ends_with("tests") {
                continue;
            } else if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().unwrap() == "rs" {
                self.add(module, &fs::read_to_string(path).unwrap());
            }
        }
    }

    pub fn add(&mut self, path: ItemPath, source: &str) {
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: Vec<_> = source.lines().map(|line| line.split("//").next().unwrap()).collect();
        let (code, mut module) = (code.join("\n"), Module::default());
        let (mut words, mut is_public) = (words(&code).into_iter().peekable(), false);
        while let Some(&word) = words.peek() {
            if words.next_if(|&word| word == "mod").is_some() {
                words.next();
            } else if is_public && words.next_if_eq(&"in").is_some() {
                // The path in `pub(in path)` uses nothing.
                parse_paths(&mut words, &[]);
            } else if words.next_if(|&word| word == "use").is_some() {
                let paths = parse_paths(&mut words, &[]);
                module.paths.extend(paths.iter().filter(|_| !is_public).cloned());
                module.imports.extend(paths.into_iter().map(|path| (path.last().unwrap().clone(), path)));
            } else {
                module.paths.extend(parse_paths(&mut words, &[]));
            }
            is_public = word == "pub" || is_public && ["(", "crate", "super", ")"].contains(&word);
        }
        self.0.insert(path, module);
    }

    /// Each module with each path that it writes.
    pub fn paths(&self) -> impl Iterator<Item = (&ItemPath, &ItemPath)> {
        self.0.iter().flat_map(|(name, module)| module.paths.iter().map(move |path| (name, path)))
    }

    /// Each module with each other that it uses.
    pub fn edges(&self) -> BTreeSet<(ItemPath, ItemPath)> {
        let uses = self.0.iter().flat_map(|(from, module)| {
            // A lone word that is not imported is a local name, even if a child module is called the same.
            let is_item = |path: &&ItemPath| {
                path.len() > 1
                    || module.imports.get(&path[0]).is_some_and(|_| path[0].starts_with(char::is_uppercase))
            };
            module.paths.iter().filter(is_item).map(move |path| (from.clone(), self.resolve(from, path)))
        });
        uses.filter(|(from, to)| from != to).collect()
    }

    /// The module that defines what `path` names inside `module`. For another crate's item, that is `module` itself.
    fn resolve(&self, module: &[String], path: &[String]) -> ItemPath {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, &path[..1]].concat();
        match (first.as_str(), self.0.get(module).and_then(|module| module.imports.get(first))) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest),
            ("self", _) => self.resolve(module, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(import)) if import[0] != *first => self.resolve(module, &[import, rest].concat()),
            _ => module.to_vec(),
        }
    }
}

/// Names, `::`, and single signs.
fn words(code: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        let name = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { name.max(first.len_utf8()) };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

/// Reads `a::b`, or `a::{b, c::d}` as two paths.
fn parse_paths<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, prefix: &[String]) -> Vec<ItemPath> {
    let path = match words.next() {
        Some("{") if !prefix.is_empty() => {
            let mut paths = Vec::new();
            while words.next_if_eq(&"}").is_none() {
                paths.extend(parse_paths(words, prefix));
                words.next_if_eq(&",");
            }
            return paths;
        }
        Some("self") if !prefix.is_empty() => prefix.to_vec(),
        word => [prefix, &[word.unwrap_or_default().into()]].concat(),
    };
    if words.next_if_eq(&"::").is_some() { parse_paths(words, &path) } else { vec![path] }
}
