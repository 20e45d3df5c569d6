//! Checks every part of a game.

use std::collections::BTreeSet;

use super::level::{self, Effort, undrawable_texts};
use crate::campaign::{Manifest, Presentation};
use crate::level::loader::{Outcome, SourceFiles};
use crate::level::{Error, Folder, Level, Problem};
use crate::pilot::Scenario;
use crate::platform::host::print_error;
use crate::replay::MOST_LEVEL_BYTES;
use crate::sim::Setup;

/// Prints its warnings, and returns the path of every file that it uses.
pub fn check_game(folder: Folder, effort: &Effort) -> Result<BTreeSet<String>, Error> {
    let Outcome { result: manifest, wanted: mut used } = Manifest::load(folder);
    let (manifest, mut errors) = (manifest?, Vec::new());
    let presentation = Presentation::load(&manifest).keep(&mut used, &mut errors);
    let typeface = presentation.map(|presentation| presentation.skin.typeface).unwrap_or_default();
    warn(&manifest.files, undrawable_texts([&manifest.file.title], &typeface));
    // A ship's sprites count towards each stage's limits.
    let mut with_each_ship = Vec::new();
    for ship in &manifest.ships {
        let texts = [ship.name.as_ref(), ship.hero.as_ref(), Some(&ship.description)].into_iter().flatten();
        warn(&ship.files, ship.files.warnings.iter().cloned().chain(undrawable_texts(texts, &typeface)));
        with_each_ship.extend(manifest.load_stages(ship).keep(&mut used, &mut errors));
    }
    for level in with_each_ship.first().into_iter().flatten() {
        let shown_path = manifest.folder.shown_path(level.files().0);
        errors.extend(level::check(level, &shown_path, &typeface, effort).err());
    }
    with_each_ship.first().inspect(|levels| warn_of_run(&manifest, levels));
    errors.dedup();
    if errors.is_empty() { Ok(used) } else { Err(Error::joined(&errors)) }
}

fn warn(files: &SourceFiles, warnings: impl IntoIterator<Item = Problem>) {
    warnings.into_iter().for_each(|warning| print_error(format_args!("{}\n", files.explain(&warning))));
}

/// What shows only when the stages are taken together.
fn warn_of_run(manifest: &Manifest, levels: &[Level]) {
    let entries = &manifest.file.stages;
    let is_endless =
        |level: &Level| Scenario { level: level.clone(), setup: Setup::default(), ticks: None }.is_endless();
    let endless = entries.iter().zip(&levels[..levels.len() - 1]).filter(|(_, level)| is_endless(level));
    warn(
        &manifest.files,
        endless.map(|(entry, _)| {
            Problem::warning(entry.span, "this stage never ends, so no player reaches the next")
                .with_help("end it with a boss, or give its emitters an `until`")
        }),
    );
    let bundles = levels.iter().flat_map(|level| [level.files().1, &level.rules().ship.files.bundle]);
    if bundles.flat_map(|bundle| bundle.values()).map(Vec::len).sum::<usize>() > MOST_LEVEL_BYTES {
        let most = MOST_LEVEL_BYTES >> 20;
        let message =
            format!("these stages' files pass {most} MiB together, so a whole run's replay stops short");
        warn(&manifest.files, [Problem::warning(entries.span, message)]);
    }
}
