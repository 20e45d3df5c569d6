//! Whether a replay was played with a game's own levels, ship and rules.
//!
//! A replay carries all three, so one that verifies may still have been played with 99 lives.

use sha2::{Digest, Sha256};

use super::{Manifest, Remix};
use crate::level::{Bundle, Level, printable, resolve};
use crate::replay::{Metadata, Replay, RunKind};
use crate::sim::Stock;
use crate::words::say;

pub struct Provenance {
    /// The first part that is not the game's own, if there is one.
    pub difference: Option<Part>,
    /// Two replays have the same one if they have the same levels, ship and rules. It is 32 hexadecimal digits.
    pub fingerprint: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Ship,
    Levels,
    Rules,
    /// The run starts with other lives, bombs, power or points than a new one has.
    Stock,
}

impl std::fmt::Display for Part {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&say!(["other-ship", "other-levels", "other-rules", "other-stock"][*self as usize]))
    }
}

impl Provenance {
    pub fn of(replay: &Replay, game: &Manifest) -> Self {
        Self { difference: compare(replay, game).err(), fingerprint: fingerprint(replay) }
    }
}

fn compare(replay: &Replay, game: &Manifest) -> Result<(), Part> {
    let first = &replay.stages()[0];
    let shipped = shipped_levels(replay, game)?;
    for (index, stage) in replay.stages().iter().enumerate() {
        let own =
            shipped.get(index).filter(|own| own.files() == stage.level().files()).ok_or(Part::Levels)?;
        if own.rules().ship != stage.level().rules().ship {
            return Err(Part::Ship);
        } else if own.rules() != stage.level().rules() {
            return Err(Part::Rules);
        }
    }
    let usual = Stock::new(first.level().rules());
    let stock = first.carried().unwrap_or(usual);
    let power = if starts_with_power(replay, game) { stock.power } else { usual.power };
    if stock == (Stock { power, ..usual }) { Ok(()) } else { Err(Part::Stock) }
}

fn starts_with_power(replay: &Replay, game: &Manifest) -> bool {
    let path = replay.stages()[0].level().files().0;
    matches!(replay.summary().metadata.kind(), Some(RunKind::Daily | RunKind::Rush | RunKind::Practice))
        || game.extra.as_ref().is_some_and(|extra| extra.path == path)
}

/// Returns the levels that the game has for the kind of run that a replay claims to be.
fn shipped_levels(replay: &Replay, game: &Manifest) -> Result<Vec<Level>, Part> {
    let played = replay.stages()[0].level();
    let ship = game.ships.iter().find(|ship| **ship == played.rules().ship).ok_or(Part::Ship)?;
    let metadata = &replay.summary().metadata;
    let legs = |remix: Remix| remix.legs.into_iter().map(|leg| leg.level).collect();
    let levels = match (metadata.kind(), &metadata.day) {
        (Some(RunKind::Daily), day) => Remix::daily(game, day.as_deref().unwrap_or_default()).map(legs),
        (Some(RunKind::Rush), _) => Remix::boss_rush(game, ship).map(legs),
        (kind, _) if kind == Some(RunKind::Dive) || replay.stages().len() > 1 => {
            game.load_stages(ship).result
        }
        _ => {
            // A replay may be a stranger's, and must name no file outside the game.
            let path = resolve("", played.files().0).ok_or(Part::Levels)?;
            Level::from_folder(game.folder.clone(), &path, game.rules_with(ship))
                .result
                .map(|level| vec![level])
        }
    };
    levels.map_err(|_| Part::Levels)
}

fn fingerprint(replay: &Replay) -> String {
    let mut hasher = Sha256::new();
    let mut add = |bytes: &[u8]| {
        hasher.update((bytes.len() as u64).to_le_bytes());
        hasher.update(bytes);
    };
    for level in replay.stages().iter().map(|stage| stage.level()) {
        let ship = &level.rules().ship.files;
        let parts: [(&str, &Bundle); 2] = [level.files(), (&ship.main_file, &ship.bundle)];
        for (main_file, files) in parts {
            add(main_file.as_bytes());
            files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]).for_each(&mut add);
        }
        add(level.rules().to_toml().as_bytes());
    }
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns what a replay's notes say of its mode, its day and its player, in words.
pub fn claims(metadata: &Metadata) -> Vec<String> {
    const MOST_LETTERS: usize = 24;
    let shown = |text: &String| printable(&String::from_iter(text.chars().take(MOST_LETTERS)));
    let mode = metadata.kind().map(|kind| match kind {
        RunKind::Dive => "kind-game",
        RunKind::Daily => "kind-daily",
        RunKind::Rush => "kind-rush",
        RunKind::Level => "kind-level",
        RunKind::Practice => "kind-practice",
    });
    let player = match metadata.by_pilot {
        true => Some(say!("by-pilot")),
        false => metadata.name.as_ref().map(|name| say!("by-player", name = shown(name))),
    };
    let rewinds = (metadata.rewinds > 0).then(|| say!("rewinds", count = metadata.rewinds));
    [mode.map(|id| say!(id)), metadata.day.as_ref().map(shown), player, rewinds]
        .into_iter()
        .flatten()
        .collect()
}
