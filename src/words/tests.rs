use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::level::{Folder, shared};

fn file(path: &str, text: &str) -> Translation {
    Translation::of_game(Folder::Memory([(path.into(), shared(text.as_bytes()))].into()), path)
        .result
        .unwrap()
        .0
}

/// Returns the text of every file under a folder.
fn texts_under(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| if path.is_dir() { texts_under(&path) } else { std::fs::read_to_string(path).unwrap() })
        .collect()
}

#[test]
fn the_code_uses_every_message_and_no_other() {
    let code = ["src", "web/site"]
        .map(|folder| texts_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)))
        .concat();
    let known = BTreeSet::from_iter(messages().into_keys());
    let is_used = |id: &str| code.contains(&format!("\"{id}\""));
    let unused = known.iter().filter(|id| !is_used(id) && !id.strip_suffix("-note").is_some_and(is_used));
    assert_eq!(Vec::from_iter(unused), [""; 0]);
    for opening in ["say!(\"", "said(\"", "data-words=\""] {
        let asked = code.split(opening).skip(1).filter_map(|rest| rest.split_once('"')).map(|(id, _)| id);
        assert_eq!(Vec::from_iter(asked.filter(|id| !known.contains(*id))), [""; 0]);
    }
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let arguments = |text: &str| {
        BTreeSet::from_iter(text.split("{$").skip(1).map(|rest| rest.split('}').next().unwrap().to_owned()))
    };
    let english = messages();
    for language in Translation::built_in() {
        let own = BTreeSet::from_iter(language.ids());
        assert_eq!(Vec::from_iter(english.keys().filter(|id| !own.contains(id.as_str()))), [""; 0]);
        assert_eq!(own.len(), english.len() + language.texts.len());
        choose(&[], &[language.language.to_string()]);
        messages().iter().for_each(|(id, text)| assert_eq!(arguments(text), arguments(&english[id]), "{id}"));
    }
}

#[test]
fn plurals_and_numbers_are_as_the_language_has_them() {
    let polish = file(
        "lang/pl.ftl",
        "bullets = { $count } { $count ->\n [one] pocisk\n [few] pociski\n *[many] pocisków\n}",
    );
    let spoken = |code: &str| {
        choose(std::slice::from_ref(&polish), &[code.into()]);
        [1, 22, 1_234_567].map(|count| say!("bullets", count = count))
    };
    assert_eq!(spoken("en-GB"), ["1 bullet", "22 bullets", "1,234,567 bullets"]);
    assert_eq!(spoken("ja-JP"), ["弾 1 発", "弾 22 発", "弾 1,234,567 発"]);
    assert_eq!(spoken("pl"), ["1 pocisk", "22 pociski", "1\u{a0}234\u{a0}567 pocisków"]);
    assert_eq!([decimal(2.5), say!("bomb")], ["2,5", "Bomb"]);
    assert_eq!(spoken("fi")[0], "1 bullet");
    assert_eq!([0.0, 1200.0, -0.126, -0.001].map(decimal), ["0", "1,200", "-0.13", "0"]);
}

#[test]
fn a_game_replaces_words_and_translates_its_own() {
    let files = [
        file("lang/en.ftl", "glow = Sand\none = The First Dune\n  .from = 砂丘"),
        file("lang/ja.ftl", "\u{feff}hello = やあ\r\n  .from =\r\n    Hello,\r\n    you\r\n"),
    ];
    let spoken = |code: &str| {
        choose(&files, &["fi".into(), code.into()]);
        [say!("glow-share", percent = 5), translated("砂丘"), translated("Hello, you")]
    };
    assert_eq!(spoken("en"), ["Sand 5%", "The First Dune", "Hello, you"]);
    assert_eq!(spoken("ja"), ["チャージ 5%", "砂丘", "やあ"]);
}
