//! Works out what each `<bullet>` may do, through all the actions that it can reach.

use std::ops::BitOr;

use super::{Call, Command, Pattern, Reach};
use crate::level::expr::Formula;
use crate::level::needs::Needs;

/// Each round follows every call one level further. A pattern that needs more is taken to do everything.
const ROUNDS: usize = 64;

const EVERYTHING: Reach = Reach {
    needs: Needs {
        ramps_heading: true,
        ramps_speed: true,
        ramps_drift: true,
        sets_gravity: false,
        sets_homing: false,
        sets_look: false,
        sets_scale: false,
        sets_damage: false,
        sets_floats: false,
        keeps_pick: false,
        flows: false,
        reacts: false,
        reacts_to_end: false,
        reacts_to_shots: false,
        watches: false,
        draws_random: true,
        fires: true,
    },
    frames: Reach::DEEP,
    parameters: 0,
};

impl BitOr for Reach {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            needs: self.needs | other.needs,
            frames: self.frames.max(other.frames),
            parameters: self.parameters.max(other.parameters),
        }
    }
}

pub fn find_reaches(pattern: &mut Pattern) {
    let mut reaches = vec![Reach::default(); pattern.actions.len()];
    let has_settled = (0..ROUNDS).any(|_| !widen(&mut reaches, pattern));
    for bullet in &mut pattern.bullets {
        let called = bullet.actions.iter().map(|call| of_call(call, &reaches));
        bullet.reach = if has_settled { called.fold(Reach::default(), BitOr::bitor) } else { EVERYTHING };
    }
    pattern.actions.iter_mut().zip(reaches).for_each(|(action, reach)| action.reach = reach);
}

/// Returns whether any action's reach has grown.
fn widen(reaches: &mut [Reach], pattern: &Pattern) -> bool {
    let mut has_grown = false;
    for (index, action) in pattern.actions.iter().enumerate() {
        let mut reach = reaches[index] | Reach { frames: 1, ..Reach::default() };
        for (number, command) in (1..).zip(&action.commands) {
            let inner = of_command(command, pattern, reaches);
            // An action's frame is dropped as its last command begins.
            let own_frame = usize::from(number < action.commands.len());
            reach = reach | Reach { frames: (inner.frames + own_frame).min(Reach::DEEP), ..inner };
        }
        has_grown |= std::mem::replace(&mut reaches[index], reach) != reach;
    }
    has_grown
}

fn of_command(command: &Command, pattern: &Pattern, reaches: &[Reach]) -> Reach {
    let none = Needs::default();
    let only = |needs| Reach { needs, ..Reach::default() };
    match command {
        Command::Wait(ticks) => of_formulas([ticks]),
        Command::Repeat { times, body } => {
            // Between two rounds the body's frame stays, even during a last command that calls another action.
            let kept = usize::from(pattern.actions[*body].ends_with_a_call());
            of_formulas([times]) | Reach { frames: reaches[*body].frames + kept, ..reaches[*body] }
        }
        Command::Action(call) => of_call(call, reaches),
        Command::Fire(call) => {
            // The parameters of the fire and those of its bullet are on the stack together.
            let parameters = parameter_count(call).max(parameter_count(&pattern.fires[call.target].bullet));
            Reach { parameters, ..only(Needs { fires: true, draws_random: true, ..none }) }
        }
        Command::ChangeDirection { to, term } => {
            of_formulas([&to.value, term]) | only(Needs { ramps_heading: true, ..none })
        }
        Command::ChangeSpeed { to, term } => {
            of_formulas([&to.value, term]) | only(Needs { ramps_speed: true, ..none })
        }
        Command::Accel { horizontal, vertical, term } => {
            let amounts = horizontal.iter().chain(vertical).map(|amount| &amount.value);
            of_formulas(amounts.chain([term])) | only(Needs { ramps_drift: true, ..none })
        }
        Command::Vanish => Reach::default(),
    }
}

fn of_call(call: &Call, reaches: &[Reach]) -> Reach {
    let formulas = call.parameters.as_deref().unwrap_or_default();
    reaches[call.target] | Reach { parameters: parameter_count(call), ..of_formulas(formulas) }
}

/// Counts the unused `$0` too.
fn parameter_count(call: &Call) -> usize {
    call.parameters.as_ref().map_or(0, |formulas| formulas.len() + usize::from(!formulas.is_empty()))
}

fn of_formulas<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> Reach {
    let draws_random = formulas.into_iter().any(Formula::is_random);
    Reach { needs: Needs { draws_random, ..Needs::default() }, ..Reach::default() }
}
