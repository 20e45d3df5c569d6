//! The screen of play in each of its states, for tests of layout.

use super::{OverlayMenu, Play};
use crate::game::profile::Profile;
use crate::game::run::{RunPlan, RunSummary};
use crate::level::Level;
use crate::replay::tests::weaving;
use crate::shell::Shell;
use crate::sim::{BossState, Difficulty, Input};

const STREAM: &str = "name = 'The Longest Night'\nunit.prey = { health = 1, score = 102345678 }\n\
    emitter.stream = { every = 3, angle = 'aim', speed = 9 }\n\
    spawn = [{ unit = 'prey', y = 0, wait = true }, { emitter = 'stream', at = 1, y = -300 }]";

/// On easy the ship is a ghost, and so gets as far as is wanted.
fn played(
    plan: RunPlan,
    shell: &Shell,
    profile: &mut Profile,
    input: impl Fn(&Play) -> Option<Input>,
) -> Play {
    let mut play = Play::new(plan, shell, profile);
    play.run.game.setup_mut().is_ghost = play.run.plan.difficulty == Difficulty::Easy;
    while let Some(input) = input(&play) {
        play.run.step(input).unwrap();
        play.playfield.observe(&play.run.game);
    }
    play
}

fn lost(shell: &Shell, profile: &mut Profile) -> Play {
    let plan = RunPlan::level(Level::parse("stream.toml", STREAM).unwrap(), Difficulty::Normal);
    played(plan, shell, profile, |play| play.run.ending().is_none().then_some(Input::new(0, 0, Input::FIRE)))
}

pub fn lost_run(shell: &Shell, profile: &mut Profile) -> RunSummary {
    lost(shell, profile).run.finish(profile).unwrap()
}

pub fn all(shell: &Shell, profile: &mut Profile) -> Vec<(&'static str, Play)> {
    let plan =
        RunPlan::level(profile.campaign.load_stage(0, profile.ship()).result.unwrap(), Difficulty::Easy);
    let until = |profile: &mut Profile, is_there: fn(BossState) -> bool| {
        let mut play = played(plan.clone(), shell, profile, |play| {
            let fight = play.run.game.view().boss();
            let has_arrived = fight
                .is_some_and(|fight| is_there(fight.state) && play.run.game.level_tick() > fight.since + 40);
            (!has_arrived).then(|| weaving(&play.run.game))
        });
        play.tutorial = None;
        play
    };
    let with_menu = |play: Play| Play { menu: Some(OverlayMenu::new(&play.run, f64::MIN, false)), ..play };
    let first_second = |play: &Play| (play.run.game.tick() < 60).then(Input::default);
    vec![
        ("Play lesson", played(plan.clone(), shell, profile, first_second)),
        ("Play dialogue", until(profile, |state| matches!(state, BossState::Talking(..)))),
        ("Play fight", until(profile, |state| state == BossState::Fighting)),
        ("Play pause", with_menu(Play::new(plan.clone(), shell, profile))),
        ("Play over", with_menu(lost(shell, profile))),
    ]
}
