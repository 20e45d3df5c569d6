//! Runs that are put together from the waves and bosses of a game's stages: the daily one, and the boss rush.

use super::leg::{BossPart, LEG_TWISTS, Leg, LegPlan, StageParts};
use super::manifest::Manifest;
use crate::level::{Error, Rules, ShipKind};
use crate::replay::{MOST_STAGES, RunKind};
use crate::sim::world::random::mix;
use crate::sim::{Setup, Stock};

/// Of one boss, in a daily run.
const MOST_PHASES: usize = 4;

/// The id of a message that explains it, and what it does to the rules.
type DayTwist = (&'static str, fn(&mut Rules));

const DAY_TWISTS: [DayTwist; 5] = [
    ("twist-glow", |rules| rules.glow.full = rules.glow.full.div_ceil(2)),
    ("twist-ships", |rules| {
        (rules.player.bombs, rules.player.spare_lives) = (0, (rules.player.spare_lives + 2).min(1_000));
    }),
    ("twist-items", |rules| rules.scoring.pearl = rules.scoring.pearl.min(200_000_000) * 5),
    ("twist-bombs", |rules| (rules.player.spare_lives, rules.player.bombs) = (0, 9)),
    ("twist-multiplier", |rules| rules.glow.most_multiplier = 16),
];

pub struct Remix {
    /// There is at least one.
    pub legs: Vec<Leg>,
    /// For a daily run: its day, as `2026-12-25`, and the id of the message on how its rules differ.
    pub day: Option<String>,
    pub twist: &'static str,
}

impl Remix {
    /// Every boss in order, with no waves and no dialogue.
    pub fn boss_rush(manifest: &Manifest, ship: &ShipKind) -> Result<Self, Error> {
        let stages = StageParts::of_game(manifest, ship)?;
        let size = bosses_to_a_leg(&stages);
        let plans = stages.iter().flat_map(|stage| {
            let plan = move |bosses: &[BossPart]| LegPlan {
                stage,
                waves: Vec::new(),
                bosses: bosses.into(),
                twist: &LEG_TWISTS[0],
            };
            stage.bosses.chunks(size).map(plan)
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
        let stages = StageParts::of_game(manifest, ship)?;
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

    pub fn kind(&self) -> RunKind {
        if self.day.is_some() { RunKind::Daily } else { RunKind::Rush }
    }

    /// A remix starts with full power, since its first boss may be the game's last. A daily run has the seed of its day.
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

/// Returns the fewest bosses to a leg with which all fit in a run. A leg holds those of one stage.
fn bosses_to_a_leg(stages: &[StageParts]) -> usize {
    let legs = |size: usize| stages.iter().map(|stage| stage.bosses.len().div_ceil(size)).sum::<usize>();
    (1..).find(|&size| legs(size) <= MOST_STAGES).expect("a game has no more stages than a run has legs")
}

/// One wave in each stage is left out.
fn daily_plans<'a>(stage: &'a StageParts, dice: &mut Dice) -> Vec<LegPlan<'a>> {
    let mut waves = dice.shuffled(stage.waves.clone());
    waves.pop();
    let plan = |(index, boss): (usize, &BossPart)| {
        // A phase with a condition may count on those before it, so it keeps its place after them.
        let (conditional, certain): (Vec<_>, _) =
            boss.phases.iter().partition(|&&phase| stage.is_conditional(boss.spawn, phase));
        let mut phases = dice.shuffled(certain);
        phases.truncate(MOST_PHASES);
        phases.extend(conditional);
        let waves = waves.iter().skip(index).step_by(stage.bosses.len()).cloned().collect();
        let twist = &LEG_TWISTS[dice.below(LEG_TWISTS.len())];
        LegPlan { stage, waves, bosses: vec![BossPart { spawn: boss.spawn, phases }], twist }
    };
    stage.bosses.iter().enumerate().map(plan).collect()
}
