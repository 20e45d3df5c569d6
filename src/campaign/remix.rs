//! Runs that are put together from the waves and bosses of a game's stages: the daily one, and the boss rush.
//!
//! Each leg is written out as level files and loaded like any other, so that its replay needs nothing special.

use std::ops::Range;

use toml::{Table, Value};

use super::manifest::Manifest;
use crate::level::program::{Kind, Program};
use crate::level::{Bundle, Error, Folder, Level, Rules, ShipKind};
use crate::math::TICKS_PER_SECOND;
use crate::replay::MOST_STAGES;
use crate::sim::world::random::mix;
use crate::sim::{Setup, Stock};

/// Of one boss, in a daily run.
const MOST_PHASES: usize = 4;
/// Before a leg's first spawn, and what a wave is given if no later spawn says how long it is.
const OPENING_TICKS: f64 = TICKS_PER_SECOND as f64;
const USUAL_WAVE_TICKS: f64 = 10.0 * TICKS_PER_SECOND as f64;

/// A name for players, and what it does to a leg's waves: their share of the usual time, and whether they change sides.
const LEG_TWISTS: [(&str, f64, bool); 3] =
    [("", 1.0, false), ("Mirrored", 1.0, true), ("Hurried", 0.8, false)];

/// An explanation for players, and what it does to the rules.
type DayTwist = (&'static str, fn(&mut Rules));

const DAY_TWISTS: [DayTwist; 5] = [
    ("The lantern fills twice as fast.", |rules| rules.glow.full = rules.glow.full.div_ceil(2)),
    ("There are no bombs to start with, but two more ships.", |rules| {
        (rules.player.bombs, rules.player.spare_lives) = (0, (rules.player.spare_lives + 2).min(1_000));
    }),
    ("Pearls are worth five times as much.", |rules| {
        rules.scoring.pearl = rules.scoring.pearl.min(200_000_000) * 5
    }),
    ("There is one ship, but nine bombs.", |rules| (rules.player.spare_lives, rules.player.bombs) = (0, 9)),
    ("The multiplier goes up to 16.", |rules| rules.glow.most_multiplier = 16),
];

pub struct Remix {
    /// There is at least one.
    pub legs: Vec<Leg>,
    /// For a daily run: its day, as `2026-12-25`, and how its rules differ.
    pub day: Option<String>,
    pub twist: &'static str,
}

pub struct Leg {
    pub level: Level,
    pub twist: &'static str,
}

impl Remix {
    /// Every boss in order, with no waves and no dialogue.
    pub fn boss_rush(manifest: &Manifest, ship: &ShipKind) -> Result<Self, Error> {
        let stages = manifest.load_stages(ship).result?;
        let plans = stages.iter().flat_map(|stage| {
            bosses(stage.program()).map(move |boss| {
                let phases = Vec::from_iter(0..phase_count(stage.program(), boss));
                LegPlan { stage, waves: Vec::new(), boss: (boss, phases), twist: 0 }
            })
        });
        Self::of(plans, manifest, manifest.rules_with(ship), None, "")
    }

    /// The same for everyone on one `day`, ship included. Each boss ends a leg, with some of its stage's waves before it.
    pub fn daily(manifest: &Manifest, day: &str) -> Result<Self, Error> {
        let dice = &mut Dice(seed_of(day));
        let ship = &manifest.ships[dice.below(manifest.ships.len())];
        let mut rules = manifest.rules_with(ship);
        // Those at both ends are about Glow.
        let twists = if rules.glow.is_on() { &DAY_TWISTS[..] } else { &DAY_TWISTS[1..4] };
        let (twist, change_rules) = twists[dice.below(twists.len())];
        change_rules(&mut rules);
        let stages = manifest.load_stages(ship).result?;
        let plans = Vec::from_iter(stages.iter().flat_map(|stage| daily_plans(stage, dice)));
        Self::of(dice.shuffled(plans).into_iter(), manifest, rules, Some(day.into()), twist)
    }

    fn of<'a>(
        plans: impl Iterator<Item = LegPlan<'a>>,
        manifest: &Manifest,
        rules: Rules,
        day: Option<String>,
        twist: &'static str,
    ) -> Result<Self, Error> {
        let legs = plans.take(MOST_STAGES).map(|plan| plan.load(&manifest.folder, &rules));
        match legs.collect::<Result<Vec<_>, _>>()? {
            legs if legs.is_empty() => {
                Err(Error::plain(format!("`{}` has no boss to make this from", manifest.title())))
            }
            legs => Ok(Self { legs, day, twist }),
        }
    }

    /// It starts with full power, since its first boss may be the game's last. A daily run has the seed of its day.
    pub fn start(&self, setup: Setup) -> Setup {
        let rules = self.legs[0].level.rules();
        let stock = setup.carried.unwrap_or(Stock::with_full_power(rules));
        Setup { carried: Some(stock), seed: self.day.as_deref().map_or(setup.seed, seed_of), ..setup }
    }
}

fn seed_of(day: &str) -> u64 {
    day.bytes().map(u64::from).fold(0, mix)
}

/// The same draws on every system, whatever the version of a library.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0, 1);
        (self.0 % count as u64) as usize
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

/// The indices of their spawns.
fn bosses(program: &Program) -> impl Iterator<Item = usize> {
    (0..program.spawns.len()).filter(|&spawn| program.spawns[spawn].kind == Kind::Boss)
}

fn phase_count(program: &Program, boss: usize) -> usize {
    program.bosses[program.spawns[boss].call.target].phases.len()
}

/// Each is a run of spawns, from one that begins a wave up to the next wave or boss.
fn waves(program: &Program) -> Vec<Range<usize>> {
    let end_of = |start: usize| program.sections.iter().map(|next| next.spawn).find(|&next| next > start);
    let starts =
        program.sections.iter().filter(|section| section.phase.is_none()).map(|section| section.spawn);
    starts.map(|start| start..end_of(start).unwrap_or(program.spawns.len())).collect()
}

/// One wave in each stage is left out.
fn daily_plans<'a>(stage: &'a Level, dice: &mut Dice) -> Vec<LegPlan<'a>> {
    let (program, mut waves) = (stage.program(), dice.shuffled(waves(stage.program())));
    waves.pop();
    let bosses = Vec::from_iter(bosses(program));
    let plan = |(index, &boss): (usize, &usize)| {
        let mut phases = dice.shuffled(Vec::from_iter(0..phase_count(program, boss)));
        phases.truncate(MOST_PHASES);
        let waves = waves.iter().skip(index).step_by(bosses.len()).cloned().collect();
        LegPlan { stage, waves, boss: (boss, phases), twist: dice.below(LEG_TWISTS.len()) }
    };
    bosses.iter().enumerate().map(plan).collect()
}

struct LegPlan<'a> {
    stage: &'a Level,
    waves: Vec<Range<usize>>,
    /// The index of its spawn, and those of the phases that it keeps.
    boss: (usize, Vec<usize>),
    /// An index into [`LEG_TWISTS`].
    twist: usize,
}

impl LegPlan<'_> {
    fn load(&self, game: &Folder, rules: &Rules) -> Result<Leg, Error> {
        let (main_file, files) = self.stage.files();
        let folder =
            Folder::Recorded { files: self.rewrite(files, main_file), audio_folders: vec![game.clone()] };
        let level = Level::from_folder(folder, main_file, rules.clone()).result?;
        Ok(Leg { level, twist: LEG_TWISTS[self.twist].0 })
    }

    /// The stage's files, with the leg's spawns in place of its own, and the boss cut down.
    fn rewrite(&self, files: &Bundle, main_file: &str) -> Bundle {
        let (spawns, (boss, phases)) = (self.spawns(), &self.boss);
        let boss_name = self.spawn_table(*boss)["boss"].as_str().unwrap_or_default().to_owned();
        let rewrite = |path: &str, bytes: &[u8]| {
            let mut table: Table = encoding_rs::UTF_8.decode(bytes).0.parse().ok()?;
            table.remove("spawn");
            table.extend((path == main_file).then(|| ("spawn".into(), spawns.clone().into())));
            if let Some(Value::Table(boss)) =
                table.get_mut("boss").and_then(|bosses| bosses.get_mut(&boss_name))
            {
                boss.remove("dialogue");
                boss["phase"] =
                    Vec::from_iter(phases.iter().map(|&phase| boss["phase"][phase].clone())).into();
            }
            Some(table.to_string().into_bytes())
        };
        files
            .iter()
            .map(|(path, bytes)| (path.clone(), rewrite(path, bytes).unwrap_or_else(|| bytes.clone())))
            .collect()
    }

    /// As it was written.
    fn spawn_table(&self, index: usize) -> Table {
        let (text, number) = self.stage.source_of_spawn(index);
        let file: Table = text.parse().expect("the stage was loaded from it");
        file["spawn"][number].as_table().cloned().unwrap_or_default()
    }

    fn spawns(&self) -> Vec<Table> {
        let all = &self.stage.program().spawns;
        let (mut spawns, mut clock) = (Vec::new(), OPENING_TICKS);
        for wave in &self.waves {
            // A bare emitter can be neither flipped nor hurried, so a twist would put the rest of its wave out of step.
            let has_emitter = all[wave.clone()].iter().any(|spawn| spawn.kind == Kind::Emitter);
            let (_, pace, is_mirrored) = LEG_TWISTS[if has_emitter { 0 } else { self.twist }];
            let began = all[wave.start].at.constant().unwrap_or(0.0);
            let since_it_began = |ticks: Option<f64>| ticks.map(|ticks| (ticks - began).max(0.0) * pace);
            for index in wave.clone() {
                let (spawn, mut table) = (&all[index], self.spawn_table(index));
                table.insert(
                    "at".into(),
                    (clock + since_it_began(spawn.at.constant()).unwrap_or(0.0)).round().into(),
                );
                if spawn.kind == Kind::Emitter {
                    let until = since_it_began(spawn.until.as_ref().and_then(|until| until.constant()));
                    table.extend(until.map(|until| ("until".into(), (clock + until).round().into())));
                } else if is_mirrored && let [side] = spawn.sides {
                    table.insert("flip".into(), (*side > 0.0).into());
                }
                spawns.push(table);
            }
            clock += since_it_began(all.get(wave.end).and_then(|next| next.at.constant()))
                .unwrap_or(USUAL_WAVE_TICKS);
        }
        let mut boss = self.spawn_table(self.boss.0);
        boss.insert("at".into(), clock.round().into());
        spawns.into_iter().chain([boss]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_twist_spares_a_wave_that_has_a_bare_emitter() {
        let text = "emitter.e = {}\nunit.u = {}\nboss.b = { phase = [{ name = 'p', timeout = 60 }] }\nspawn = [\
            { name = 'units', unit = 'u' }, { unit = 'u', at = 100 }, \
            { name = 'both', unit = 'u', at = 200 }, { emitter = 'e', at = 300 }, { boss = 'b', at = 400 }]";
        let stage = &Level::parse("stage.toml", text).unwrap();
        let spawns =
            |twist| LegPlan { stage, waves: waves(stage.program()), boss: (4, vec![0]), twist }.spawns();
        let flips = Vec::from_iter(spawns(1).iter().map(|spawn| spawn.contains_key("flip")));
        assert_eq!(flips, [true, true, false, false, false]);
        let times = Vec::from_iter(spawns(2).iter().filter_map(|spawn| spawn["at"].as_float()));
        assert_eq!(times, [60.0, 140.0, 220.0, 320.0, 420.0]);
    }
}
