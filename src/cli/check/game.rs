//! Checks every part of a game.

use std::collections::BTreeSet;

use super::level::{self, Effort, undrawable_texts};
use crate::campaign::{Manifest, Presentation, Remix};
use crate::level::loader::{Outcome, SourceFiles};
use crate::level::program::Kind;
use crate::level::{Error, Folder, GAME_FILE, Level, Problem, ShipKind, Span};
use crate::pilot::Scenario;
use crate::platform::host::print_error;
use crate::replay::MOST_LEVEL_BYTES;
use crate::sim::Setup;
use crate::words::{self, Translation};

/// Prints its warnings, and returns the path of every file that it uses.
pub fn check_game(folder: Folder, effort: &Effort) -> Result<BTreeSet<String>, Error> {
    let Outcome { result: manifest, wanted: mut used } = Manifest::load(folder);
    let (manifest, mut errors) = (manifest?, Vec::new());
    let presentation = Presentation::load(&manifest).keep(&mut used, &mut errors);
    let typeface = presentation.as_ref().map(|shown| shown.skin.typeface.clone()).unwrap_or_default();
    warn(&manifest.files, undrawable_texts([&manifest.file.title], &typeface));
    warn(&manifest.files, idle_keys(&manifest));
    // A ship's sprites count towards each stage's limits, so the stages are loaded with each. The first one plays.
    let mut stages = None;
    let mut singles = None;
    for ship in &manifest.ships {
        let texts = [ship.name.as_ref(), ship.hero.as_ref(), Some(&ship.description)].into_iter().flatten();
        warn(&ship.files, ship.files.warnings.iter().cloned().chain(undrawable_texts(texts, &typeface)));
        warn(&ship.files, idle_guns(ship, manifest.rules_with(ship).player.max_power));
        stages = stages.or(manifest.load_stages(ship).keep(&mut used, &mut errors));
        let loaded = manifest.load_singles(ship).filter_map(|single| single.keep(&mut used, &mut errors));
        singles = singles.or(Some(Vec::from_iter(loaded)));
    }
    if let Some(stages) = &stages {
        warn_of_run(&manifest, stages);
        errors.extend(check_daily(&manifest, stages).err());
    }
    if let Some((presentation, stages)) = presentation.zip(stages.as_ref()) {
        let texts = game_texts(&manifest, stages.iter().chain(singles.iter().flatten()));
        for (files, translation) in presentation.word_files.iter().zip(&presentation.skin.translations) {
            warn(files, files.warnings.iter().cloned().chain(idle_translations(translation, &texts)));
        }
    }
    for level in stages.iter().chain(&singles).flatten() {
        let shown_path = manifest.folder.shown_path(level.files().0);
        errors.extend(level::check(level, &shown_path, &typeface, effort).err());
    }
    errors.dedup();
    if errors.is_empty() { Ok(used) } else { Err(Error::joined(&errors)) }
}

fn warn(files: &SourceFiles, warnings: impl IntoIterator<Item = Problem>) {
    warnings.into_iter().for_each(|warning| print_error(format_args!("{}\n", files.explain(&warning))));
}

/// Returns what these levels and the ships show to players, and every string in `game.toml`.
fn game_texts<'a>(manifest: &Manifest, levels: impl Iterator<Item = &'a Level>) -> BTreeSet<String> {
    let mut texts = BTreeSet::from_iter(
        manifest.ships.iter().flat_map(|ship| [ship.name(), ship.hero(), ship.description.to_string()]),
    );
    for level in levels {
        texts.extend(level.program().texts.iter().map(|text| text.to_string()).chain([level.name().into()]));
        texts.extend(level.program().bosses.iter().map(|boss| boss.body.name.clone()));
    }
    let mut values =
        Vec::from_iter(toml::from_str(&encoding_rs::UTF_8.decode(&manifest.files.bundle[GAME_FILE]).0).ok());
    while let Some(value) = values.pop() {
        match value {
            toml::Value::String(text) => _ = texts.insert(text),
            toml::Value::Array(list) => values.extend(list),
            toml::Value::Table(table) => {
                table.into_iter().for_each(|(key, value)| values.extend([key.into(), value]))
            }
            _ => {}
        }
    }
    texts.iter().map(|text| words::spaced(text)).collect()
}

/// A line that has been rewritten leaves its translation behind.
fn idle_translations(translation: &Translation, texts: &BTreeSet<String>) -> Vec<Problem> {
    let idle = translation.texts.iter().filter(|(from, _)| !texts.contains(&words::spaced(from)));
    let help = "`.from` must have the very words of a name or a line in the game's files";
    idle.map(|(from, _)| {
        Problem::warning(from.span, "the game has no such text to translate").with_help(help)
    })
    .collect()
}

/// Makes one day's run, if the game has any. Every day's is made of the same parts.
fn check_daily(manifest: &Manifest, stages: &[Level]) -> Result<(), Error> {
    let Some(daily) = &manifest.file.title_screen.daily else { return Ok(()) };
    if !stages.iter().flat_map(|stage| &stage.program().spawns).any(|spawn| spawn.kind == Kind::Boss) {
        let problem = Problem::new(daily.span, "a daily run is made round bosses, and no stage has one");
        return Err(manifest.files.explain(&problem.with_help("give a stage a boss, or take out `daily`")));
    }
    Remix::daily(manifest, "2000-01-01").map(drop)
}

/// What shows only when the stages are taken together.
fn warn_of_run(manifest: &Manifest, levels: &[Level]) {
    let entries = &manifest.file.stages;
    let is_endless = |level: &Level| Scenario::new(level.clone(), Setup::default()).is_endless();
    let endless = entries.iter().zip(&levels[..levels.len() - 1]).filter(|(_, level)| is_endless(level));
    warn(
        &manifest.files,
        endless.map(|(entry, _)| {
            Problem::warning(entry.span, "this stage never ends, so no player reaches the next")
                .with_help("end it with a boss, or give its emitters an `until`")
        }),
    );
    let bundles = levels.iter().flat_map(|level| [level.files().1, &level.rules().ship.files.bundle]);
    if bundles.flat_map(|bundle| bundle.values()).map(|bytes| bytes.len()).sum::<usize>() > MOST_LEVEL_BYTES {
        let most = MOST_LEVEL_BYTES >> 20;
        let message =
            format!("these stages' files pass {most} MiB together, so a whole run's replay stops short");
        warn(&manifest.files, [Problem::warning(entries.span, message)]);
    }
}

fn idle_keys(manifest: &Manifest) -> Vec<Problem> {
    let (file, title) = (&manifest.file, manifest.title());
    let singles =
        file.extra.iter().map(|extra| &extra.file).chain(file.score_attack.iter().map(|attack| &attack.file));
    let spans = file.stages.iter().map(|entry| entry.span).chain(singles.map(|file| file.span));
    let stages = manifest.all_stages().map(|stage| stage.id()).zip(spans);
    let ships = manifest
        .ships
        .iter()
        .map(ShipKind::id)
        .zip(file.ships.iter().flat_map(|ships| ships.iter().map(|entry| entry.span)));
    let repeats = |entries: Vec<(&str, Span)>| {
        let mut seen = BTreeSet::new();
        let repeated = entries.into_iter().filter(|&(id, _)| !seen.insert(id));
        Vec::from_iter(repeated.map(|(id, span)| {
            Problem::warning(span, format!("`{id}` is listed twice, so saved data cannot tell the two apart"))
        }))
    };
    let unlit = file
        .title_screen
        .lit_letter
        .iter()
        .filter(|place| !title.is_ascii() || !(1..=title.len()).contains(&place.value));
    let unlit = unlit.map(|place| {
        Problem::warning(place.span, "no letter is lit: it takes the number of one in a title of plain ASCII")
    });
    [repeats(stages.collect()), repeats(ships.collect()), unlit.collect()].concat()
}

fn idle_guns(ship: &ShipKind, most_power: u32) -> Vec<Problem> {
    let unused = ship.guns.iter().filter(|gun| {
        [false, true]
            .into_iter()
            .all(|focus| (0..=most_power).all(|power| gun.barrel_count(power, focus) == 0))
    });
    let unused = unused.map(|gun| {
        Problem::warning(gun.span, format!("this gun never fires, since the rules end power at {most_power}"))
    });
    let unarmed = ship
        .guns
        .is_empty()
        .then(|| Problem::warning(Span::default(), "this ship has no `[[gun]]`, so it cannot fire"));
    unused.chain(unarmed).collect()
}
