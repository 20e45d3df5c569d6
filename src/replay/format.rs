//! What the records hold. These types are the file format, so they may only gain fields that have defaults.

use std::iter::repeat_n;

use serde::{Deserialize, Serialize};

use super::checksums::Checkpoint;
use super::first_rules;
use super::records::{Bytes, put_sized};
use crate::level::{Bundle, Folder, Rules, ShipKind, limits, plain_words, shared};
use crate::math::TICKS_PER_SECOND;
use crate::sim::{self, Game, Input, Setup};

/// About a recording as a whole. Nothing here changes how it plays, and a reader passes over keys it does not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Metadata {
    /// The version of Seaglow that recorded it.
    pub release: String,
    /// When it began, in seconds since 1970.
    pub date: Option<u64>,
    /// Below 100, the game was slowed down for its player.
    pub speed_percent: u32,
    /// It was flown by `seaglow solve`, and not by a person.
    pub by_pilot: bool,
    /// How often the player went on after the last ship was lost.
    pub continues: u32,
    /// How often the player went back in practice. What was undone is not in the recording.
    #[serde(skip_serializing_if = "is_zero")]
    pub rewinds: u32,
    /// The kind of run, as a [`RunKind`] displays. A later release may have further kinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// The day of a daily run, as `2026-12-25`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// The name with which its score was signed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The kinds of run. One is also the last word in the name of each recording that the game makes.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum RunKind {
    /// Only Seaglow's own game names its files after a dive.
    #[strum(to_string = "dive", serialize = "game")]
    Dive,
    Daily,
    Rush,
    Level,
    Practice,
}

impl Metadata {
    pub fn kind(&self) -> Option<RunKind> {
        self.mode.as_ref()?.parse().ok()
    }
}

impl Default for Metadata {
    fn default() -> Self {
        Self {
            release: env!("CARGO_PKG_VERSION").into(),
            date: None,
            speed_percent: 100,
            by_pilot: false,
            continues: 0,
            rewinds: 0,
            mode: None,
            day: None,
            name: None,
        }
    }
}

/// The body of a stage record, before it is compressed.
pub struct StageStart {
    pub header: StageHeader,
    /// TOML, which gives every number back to its last bit.
    rules: Vec<u8>,
    pub files: Bundle,
    ship_files: Bundle,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StageHeader {
    /// The level's, for lists.
    pub name: String,
    #[serde(with = "Difficulty")]
    difficulty: sim::Difficulty,
    seed: u64,
    section: Option<usize>,
    carried: Option<Carried>,
    pub main_file: String,
    /// In the order in which their contents follow.
    files: Vec<String>,
    /// Its files follow the level's. A replay of the first release has the ship's figures in its rules instead.
    #[serde(default)]
    ship: Option<ShipHeader>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipHeader {
    main_file: String,
    files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "sim::Difficulty", rename_all = "lowercase")]
enum Difficulty {
    Easy,
    Normal,
    Hard,
    Lunatic,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Carried(#[serde(with = "Stock")] sim::Stock);

#[derive(Serialize, Deserialize)]
#[serde(remote = "sim::Stock", deny_unknown_fields)]
struct Stock {
    score: u64,
    lives: u32,
    bombs: u32,
    power: u32,
    grazes: u32,
    extra_lives: u32,
    continues: u32,
    #[serde(default)]
    glow: u32,
    #[serde(default)]
    chain: u32,
    #[serde(default, with = "kept", skip_serializing_if = "kept::is_empty")]
    kept: sim::Kept,
}

/// The kept state is a list of pairs: the digest of a name, and the bits of its value.
mod kept {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::level::limits;
    use crate::sim::Kept;

    pub fn is_empty(kept: &Kept) -> bool {
        *kept == Kept::default()
    }

    pub fn serialize<S: Serializer>(kept: &Kept, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(kept.entries().map(|(digest, value)| [digest, value.to_bits()]))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Kept, D::Error> {
        let pairs = Vec::<[u64; 2]>::deserialize(input)?;
        let entries = pairs.iter().map(|&[digest, bits]| (digest, f64::from_bits(bits)));
        if pairs.len() <= limits::KEPT_NAMES && entries.clone().all(|(_, value)| value.abs() <= limits::STATE)
        {
            Ok(entries.collect())
        } else {
            Err(de::Error::custom("the kept state is past its limits"))
        }
    }
}

impl StageHeader {
    pub fn setup(&self) -> Setup {
        let Self { difficulty, seed, section, carried, .. } = *self;
        Setup { difficulty, seed, section, carried: carried.map(|stock| stock.0), ..Setup::default() }
    }
}

impl StageStart {
    pub fn of(game: &Game) -> Self {
        let level = game.level();
        let &Setup { difficulty, seed, section, carried, .. } = game.setup();
        let (main_file, files) = level.files();
        let ship = &level.rules().ship.files;
        let header = StageHeader {
            name: level.name().to_owned(),
            difficulty,
            seed,
            section,
            carried: carried.map(Carried),
            main_file: main_file.to_owned(),
            files: files.keys().cloned().collect(),
            ship: Some(ShipHeader {
                main_file: ship.main_file.clone(),
                files: ship.bundle.keys().cloned().collect(),
            }),
        };
        let rules = level.rules().to_toml().into_bytes();
        Self { header, rules, files: files.clone(), ship_files: ship.bundle.clone() }
    }

    /// With the ship, and within their bounds.
    pub fn rules(&self) -> Result<Rules, String> {
        let damaged = |error: toml::de::Error| {
            format!("the rules are damaged, or from a newer release: {}", plain_words(error.message()))
        };
        let tables: toml::Table = toml::from_slice(&self.rules).map_err(damaged)?;
        let (tables, main_file, files) = match &self.header.ship {
            Some(ship) => (tables, &*ship.main_file, self.ship_files.clone()),
            None => {
                const PATH: &str = "ships/lantern.toml";
                let (tables, ship) = first_rules::split(tables).map_err(damaged)?;
                (tables, PATH, Bundle::from([(PATH.into(), ship.into_bytes().into())]))
            }
        };
        let rules: Rules = tables.try_into().map_err(damaged)?;
        rules.check_bounds()?;
        let ship = ShipKind::from_folder(Folder::Memory(files), main_file).result;
        Ok(rules.with_ship(ship.map_err(|error| format!("the ship does not load:\n{error}"))?))
    }

    pub fn encode(&self) -> Vec<u8> {
        let header = serde_json::to_vec(&self.header).expect("a header is plain data");
        let mut body = Vec::new();
        [&header[..], &self.rules]
            .into_iter()
            .chain(self.files.values().chain(self.ship_files.values()).map(|bytes| &bytes[..]))
            .for_each(|part| put_sized(&mut body, part));
        body
    }

    pub fn decode(body: &[u8]) -> Result<Self, String> {
        let mut body = Bytes(body);
        let mut next_part = |limit: usize| {
            body.sized().filter(|part| part.len() <= limit).ok_or("a part of a stage is missing or too large")
        };
        let header: StageHeader =
            serde_json::from_slice(next_part(limits::FILE_BYTES * 2)?).map_err(|error| {
                format!("a stage is damaged, or from a newer release: {}", plain_words(&error.to_string()))
            })?;
        let rules = next_part(limits::FILE_BYTES)?.to_vec();
        let mut read_files = |paths: &[String]| -> Result<Bundle, String> {
            if paths.len() > limits::FILES {
                return Err(format!("a level or a ship is limited to {} files", limits::FILES));
            }
            paths.iter().map(|path| Ok((path.clone(), shared(next_part(limits::TOTAL_BYTES)?)))).collect()
        };
        let files = read_files(&header.files)?;
        let ship_files = read_files(header.ship.as_ref().map_or(&[], |ship| &ship.files))?;
        Ok(Self { header, rules, files, ship_files })
    }
}

/// The body of a ticks record: up to a second of play.
#[derive(Default)]
pub struct InputChunk {
    pub inputs: Vec<Input>,
    /// One for each input.
    pub check_bytes: Vec<u8>,
    /// After the last of them.
    pub checkpoint: Checkpoint,
}

impl InputChunk {
    pub const MOST_TICKS: usize = TICKS_PER_SECOND as usize;

    pub fn encode(&self) -> Vec<u8> {
        let Checkpoint { hash, score, is_cleared } = self.checkpoint;
        let mut body = [hash.to_le_bytes(), score.to_le_bytes()].concat();
        body.extend([u8::from(is_cleared), self.inputs.len() as u8]);
        body.extend(&self.check_bytes);
        for run in self.inputs.chunk_by(Input::eq) {
            let Input { dx, dy, buttons } = run[0];
            body.extend([run.len() as u8, dx.cast_unsigned(), dy.cast_unsigned(), buttons]);
        }
        body
    }

    pub fn decode(body: &[u8]) -> Option<Self> {
        let mut body = Bytes(body);
        let hash = body.u64()?;
        let score = body.u64()?;
        let [cleared, ticks] = body.array()?;
        let check_bytes = body.take(ticks.into())?.to_vec();
        let (runs, []) = body.0.as_chunks::<4>() else { return None };
        let input_count: u64 = runs.iter().map(|&[count, ..]| u64::from(count)).sum();
        if !(1..=Self::MOST_TICKS).contains(&ticks.into()) || input_count != u64::from(ticks) || cleared > 1 {
            return None;
        }
        let inputs = runs.iter().flat_map(|&[count, dx, dy, buttons]| {
            repeat_n(Input::new(dx.cast_signed(), dy.cast_signed(), buttons), count.into())
        });
        let checkpoint = Checkpoint { hash, score, is_cleared: cleared == 1 };
        Some(Self { inputs: inputs.collect(), check_bytes, checkpoint })
    }
}
