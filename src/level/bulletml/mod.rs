//! BulletML text to a checked [`Pattern`], by the rules of libbulletml, which the original games use.

mod analysis;
mod compile;
mod pattern;
mod xml;

pub use pattern::{Action, Amount, Basis, Bullet, Call, Command, Fire, Launch, Pattern, Reach};

use super::loader::Loader;
use super::origin::Origin;
use super::rules::Corrections;

pub fn is_bulletml(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".xml")
}

pub fn read(
    loader: &mut Loader,
    path: &str,
    bytes: &[u8],
    corrections: Corrections,
    origins: &mut Vec<Origin>,
) -> Option<Pattern> {
    let root = xml::read(loader, path, bytes);
    let mut root = loader.ok(root)?;
    let skips_all = corrections.foreign_elements_are_skipped;
    root.drop_foreign(&|element| !skips_all && compile::is_element(&element.name));
    let mut pattern = compile::pattern(loader, &root, origins);
    analysis::find_reaches(&mut pattern);
    Some(pattern)
}
