//! Holds the scoring to its design: no simple way of playing comes near a thoughtful one, and a Flare is worth timing.

use glam::Vec2;
use rayon::prelude::*;

use super::{Person, Skill};
use crate::level::Level;

use crate::pilot::goal::Goal;
use crate::pilot::{Ambition, Scenario, solver, threats};
use crate::sim::{BossState, Game, Input, Setup, Stock};

/// A bot that holds its lantern spends it among so many bullets.
const CROWD: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bot {
    FlaresAtOnce,
    HoldsForACrowd,
    /// It also flares at once.
    StallsBosses,
    NeverFlares,
}

const BOTS: [Bot; 4] = [Bot::FlaresAtOnce, Bot::HoldsForACrowd, Bot::StallsBosses, Bot::NeverFlares];

/// While the lantern has room and no boss is there, it makes for the nearest bullet, and its caution stops it just short.
fn hugging(game: &Game) -> Vec2 {
    let usual = Goal::of(game).place;
    let mut nearest = (150.0, usual);
    if !game.stock().is_flare_ready(game.level().rules()) && game.view().boss().is_none() {
        threats::for_each_disc(game, |disc| {
            let distance = disc.center.distance(usual);
            nearest = if distance < nearest.0 { (distance, disc.center) } else { nearest };
        });
    }
    nearest.1
}

/// Every bot dodges as the expert model does.
fn score_of(bot: Bot, scenario: &Scenario, seed: u64) -> u64 {
    let [.., expert] = &Skill::ALL;
    let mut person = Person { goal: hugging, ..Person::new(expert, seed) };
    let mut game = scenario.start();
    while !scenario.is_done(&game) {
        let mut input = person.input(&game, game.view().ship().position);
        let flares = match bot {
            Bot::FlaresAtOnce | Bot::StallsBosses => true,
            Bot::HoldsForACrowd => game.bullet_count() >= CROWD,
            Bot::NeverFlares => false,
        };
        input.buttons |= if flares { Input::FLARE } else { 0 };
        let fight = game.view().boss().filter(|fight| fight.state == BossState::Fighting);
        let can_wait = fight.is_some_and(|fight| {
            fight.ticks_left > 360 && fight.health_share.is_some_and(|share| share < 0.08)
        });
        if bot == Bot::StallsBosses && can_wait {
            input.buttons &= !Input::FIRE;
        }
        game.step(input).unwrap();
    }
    game.score()
}

/// Each bot plays with so many `seeds`.
fn check(stage: &str, power: u32, seeds: u64) -> Result<(), String> {
    let level = Level::load(stage).unwrap();
    let carried = Some(Stock { power, lives: 99, ..Stock::new(level.rules()) });
    let scenario =
        Scenario { ambition: Ambition::Score, ..Scenario::new(level, Setup { carried, ..Setup::default() }) };
    let mean = |&bot: &Bot| (0..seeds).map(|seed| score_of(bot, &scenario, seed)).sum::<u64>() / seeds;
    let (solution, scores) = rayon::join(
        || solver::solve(&scenario, |_| ()).unwrap(),
        || BOTS.par_iter().map(mean).collect::<Vec<_>>(),
    );
    let figures = format!("{stage}: the pilot has {}, and {BOTS:?} have {scores:?}", solution.stock.score);
    println!("{figures}");
    let is_ahead = scores.iter().all(|&score| 2 * solution.stock.score >= 3 * score);
    let holding_pays = scores[1] > scores[0];
    if solution.verdict == solver::Verdict::Cleared && is_ahead && holding_pays {
        Ok(())
    } else {
        Err(figures)
    }
}

#[test]
#[ignore = "it plays each stage 13 times; `tools/sweep` runs it"]
fn simple_bots_fall_short_in_each_stage() {
    let stages = [("twilight", 0), ("midnight", 75), ("abyss", 75), ("hadal", 100)];
    let faults = Vec::from_iter(stages.into_iter().filter_map(|(stage, power)| check(stage, power, 3).err()));
    assert_eq!(faults, [""; 0]);
}

#[test]
fn simple_bots_fall_short_in_the_first_stage() {
    assert_eq!(check("twilight", 0, 1), Ok(()));
}
