//! One leg of a daily run or a boss rush: some of a stage's waves, and then some of its bosses.
//!
//! A leg is written out as level files and loaded like any other level, so that its replay needs nothing special.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::{Table, Value};

use super::manifest::Manifest;
use crate::level::program::{Kind, Spawn};
use crate::level::{Bundle, Error, Folder, Level, Rules, ShipKind};
use crate::math::TICKS_PER_SECOND;
use crate::sim::{Difficulty, Game, Setup, TimedSpawn};

/// The pause before a leg's first spawn, and between its bosses.
const PAUSE_TICKS: f64 = TICKS_PER_SECOND as f64;
/// What a wave is given if no later spawn says how long it is.
const USUAL_WAVE_TICKS: f64 = 10.0 * TICKS_PER_SECOND as f64;

pub struct Twist {
    /// The id of the message that names it.
    name: Option<&'static str>,
    /// The share of their usual time that the waves get.
    pace: f64,
    is_mirrored: bool,
}

pub const LEG_TWISTS: [Twist; 3] = [
    Twist { name: None, pace: 1.0, is_mirrored: false },
    Twist { name: Some("twist-mirrored"), pace: 1.0, is_mirrored: true },
    Twist { name: Some("twist-hurried"), pace: 0.8, is_mirrored: false },
];

pub struct Leg {
    pub level: Level,
    pub twist: Option<&'static str>,
}

/// A stage, taken apart.
pub struct StageParts {
    level: Level,
    /// Its TOML files by their paths, without their spawns.
    tables: BTreeMap<String, Table>,
    /// Each spawn as it was written.
    spawns: Vec<Table>,
    /// When each spawn comes, on each difficulty.
    times: Vec<Vec<TimedSpawn>>,
    /// Each wave is a run of spawns, from one that begins a wave up to the next wave or boss.
    pub waves: Vec<Range<usize>>,
    pub bosses: Vec<BossPart>,
}

#[derive(Clone)]
pub struct BossPart {
    pub spawn: usize,
    /// The indices of the phases that are fought, in order.
    pub phases: Vec<usize>,
}

impl StageParts {
    /// Whether a phase of the boss that a spawn sends has a `when`.
    pub fn is_conditional(&self, spawn: usize, phase: usize) -> bool {
        self.level.program().is_phase_conditional(spawn, phase)
    }

    pub fn of_game(manifest: &Manifest, ship: &ShipKind) -> Result<Vec<Self>, Error> {
        manifest.load_stages(ship).result?.into_iter().map(Self::new).collect()
    }

    fn new(level: Level) -> Result<Self, Error> {
        let program = level.program();
        let parse = |(path, bytes): (&String, &[u8])| {
            Some((path.clone(), encoding_rs::UTF_8.decode(bytes).0.parse().ok()?))
        };
        let mut tables: BTreeMap<String, Table> =
            level.files().1.iter().filter_map(|(path, bytes)| parse((path, bytes))).collect();
        let take_spawns =
            |table: &mut Table| table.remove("spawn").and_then(|spawns| spawns.try_into::<Vec<Table>>().ok());
        let mut written = BTreeMap::from_iter(
            tables
                .iter_mut()
                .map(|(path, table)| (path.clone(), take_spawns(table).unwrap_or_default().into_iter())),
        );
        let table_of =
            |spawn| written.get_mut(level.file_of(spawn)).and_then(Iterator::next).unwrap_or_default();
        let spawns = program.spawns.iter().map(table_of).collect();

        let time = |difficulty| Game::timed_spawns(&level, &Setup { difficulty, ..Setup::default() });
        let times = Difficulty::ALL.into_iter().map(time).collect::<Result<_, _>>()?;

        let ends = program.sections.iter().skip(1).map(|next| next.spawn).chain([program.spawns.len()]);
        let waves = program.sections.iter().zip(ends).filter(|(section, _)| section.phase.is_none());
        let waves = waves.map(|(section, end)| section.spawn..end).collect();

        let boss_part = |(index, spawn): (usize, &Spawn)| BossPart {
            spawn: index,
            phases: (0..program.bosses[spawn.call.target].phases.len()).collect(),
        };
        let bosses = program
            .spawns
            .iter()
            .enumerate()
            .filter(|(_, spawn)| spawn.kind == Kind::Boss)
            .map(boss_part)
            .collect();
        Ok(Self { level, tables, spawns, times, waves, bosses })
    }
}

/// A tick on each difficulty.
type Times = [f64; Difficulty::ALL.len()];

fn written(times: Times) -> Value {
    match times.map(f64::round) {
        [first, rest @ ..] if rest.iter().all(|&other| other == first) => first.into(),
        [easy, normal, hard, lunatic] => format!("diff({easy}, {normal}, {hard}, {lunatic})").into(),
    }
}

fn without_dialogue(table: &Table) -> Table {
    let mut table = table.clone();
    table.remove("dialogue");
    table
}

pub struct LegPlan<'a> {
    pub stage: &'a StageParts,
    pub waves: Vec<Range<usize>>,
    pub bosses: Vec<BossPart>,
    pub twist: &'static Twist,
}

impl LegPlan<'_> {
    pub fn load(&self, game: &Folder, rules: &Rules) -> Result<Leg, Error> {
        let folder = Folder::Recorded { files: self.files(), audio_folders: vec![game.clone()] };
        let level = Level::from_folder(folder, self.stage.level.files().0, rules.clone()).result?;
        Ok(Leg { level, twist: self.twist.name })
    }

    /// Returns the stage's files, with the leg's spawns in place of their own, and its bosses cut down.
    fn files(&self) -> Bundle {
        let (main_file, files) = self.stage.level.files();
        let name_of = |boss: &BossPart| self.stage.spawns[boss.spawn]["boss"].as_str().unwrap_or_default();
        let phases_of = BTreeMap::from_iter(self.bosses.iter().map(|boss| (name_of(boss), &boss.phases)));
        let mut files = files.clone();
        for (path, table) in &self.stage.tables {
            let mut table = table.clone();
            table.extend((path == main_file).then(|| ("spawn".into(), self.spawns().into())));
            for (name, boss) in table.get_mut("boss").and_then(Value::as_table_mut).into_iter().flatten() {
                if let (Some(phases), Value::Table(boss)) = (phases_of.get(name.as_str()), boss) {
                    boss.retain(|key, _| key != "dialogue" && key != "last_words");
                    let fought = phases.iter().filter_map(|&phase| boss["phase"][phase].as_table());
                    boss["phase"] = Vec::from_iter(fought.map(without_dialogue)).into();
                }
            }
            files.insert(path.clone(), table.to_string().into_bytes().into());
        }
        files
    }

    fn spawns(&self) -> Vec<Table> {
        let mut spawns = Vec::new();
        let mut clock = [PAUSE_TICKS; _];
        for wave in &self.waves {
            clock = self.add_wave(wave.clone(), clock, &mut spawns);
        }
        for boss in &self.bosses {
            let mut table = without_dialogue(&self.stage.spawns[boss.spawn]);
            // A leg is made round its bosses, so they come whatever the state is.
            table.remove("when");
            table.insert("at".into(), written(clock));
            // Each boss holds up the next.
            table.remove("wait");
            spawns.push(table);
            clock = clock.map(|tick| tick + PAUSE_TICKS);
        }
        spawns
    }

    /// Adds the spawns of a wave that begins at `clock`, and returns when the next begins.
    fn add_wave(&self, wave: Range<usize>, clock: Times, spawns: &mut Vec<Table>) -> Times {
        let all = &self.stage.level.program().spawns;
        // A bare emitter can be neither flipped nor hurried, so a twist would put the rest of its wave out of step.
        let has_emitter = all[wave.clone()].iter().any(|spawn| spawn.kind == Kind::Emitter);
        let twist = if has_emitter { &LEG_TWISTS[0] } else { self.twist };
        let moved = |spawn: usize, tick_of: fn(&TimedSpawn) -> u32| -> Times {
            std::array::from_fn(|difficulty| {
                let times = &self.stage.times[difficulty];
                clock[difficulty]
                    + f64::from(tick_of(&times[spawn]).saturating_sub(times[wave.start].at)) * twist.pace
            })
        };
        for index in wave.clone() {
            let mut table = without_dialogue(&self.stage.spawns[index]);
            if all[index].kind == Kind::Scene
                && !table.contains_key("background")
                && !table.contains_key("music")
            {
                continue;
            }
            table.insert("at".into(), written(moved(index, |timed| timed.at)));
            if all[index].until.is_some() {
                table.insert("until".into(), written(moved(index, |timed| timed.until)));
            }
            if twist.is_mirrored
                && all[index].kind == Kind::Unit
                && let [side] = all[index].sides
            {
                table.insert("flip".into(), (*side > 0.0).into());
            }
            spawns.push(table);
        }
        match wave.end < all.len() {
            true => moved(wave.end, |next| next.at),
            false => clock.map(|tick| tick + USUAL_WAVE_TICKS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spawns_of(spawns: &str, twist: usize) -> Vec<Table> {
        let parts = "emitter.e = {}\nunit.u = {}\nboss.b = { phase = [{ name = 'p', timeout = 60 }] }";
        let level = Level::parse("stage.toml", format!("{parts}\nspawn = [{spawns}]")).unwrap();
        let stage = &StageParts::new(level).unwrap();
        LegPlan { stage, waves: stage.waves.clone(), bosses: stage.bosses.clone(), twist: &LEG_TWISTS[twist] }
            .spawns()
    }

    #[test]
    fn a_twist_spares_a_wave_that_has_a_bare_emitter() {
        let spawns = "{ name = 'units', unit = 'u' }, { unit = 'u', at = 100 }, \
            { name = 'both', unit = 'u', at = 200 }, { emitter = 'e', at = 300 }, { boss = 'b', at = 400 }";
        let flips = Vec::from_iter(spawns_of(spawns, 1).iter().map(|spawn| spawn.contains_key("flip")));
        assert_eq!(flips, [true, true, false, false, false]);
        let times = Vec::from_iter(spawns_of(spawns, 2).iter().filter_map(|spawn| spawn["at"].as_float()));
        assert_eq!(times, [60.0, 140.0, 220.0, 320.0, 420.0]);
    }

    #[test]
    fn times_that_depend_on_the_difficulty_move_with_their_wave() {
        let spawns = "{ emitter = 'e', at = 600, until = '900 + diff(0, 0, 60, 120)' }, \
            { boss = 'b', at = '1000 + 300 * rank' }";
        let [wave, boss] = &spawns_of(spawns, 0)[..] else { panic!("there are two spawns") };
        assert_eq!(wave["until"].as_str(), Some("diff(360, 360, 420, 480)"));
        assert_eq!(boss["at"].as_str(), Some("diff(460, 560, 660, 760)"));
    }
}
