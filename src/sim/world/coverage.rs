//! Which of a level's emitters, steps and triggers have run, in the runs of `seaglow check`.

use std::collections::BTreeSet;

use super::Flag;
use crate::level::Problem;
use crate::level::program::{Firing, Program};

#[derive(Debug)]
pub struct Coverage {
    emitters: Vec<Flag>,
    /// For each of the program's volleys, and each of its steps.
    steps: Vec<Vec<Flag>>,
    triggers: Vec<Flag>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        let flags = |count: usize| vec![Flag::default(); count];
        Self {
            emitters: flags(program.emitters.len()),
            triggers: flags(program.triggers.len()),
            steps: program.volleys.iter().map(|volley| flags(volley.steps.len())).collect(),
        }
    }

    pub fn note_emitter(&self, emitter: usize) {
        self.emitters[emitter].set(true);
    }

    pub fn note_step(&self, volley: usize, step: usize) {
        self.steps[volley][step].set(true);
    }

    pub fn note_trigger(&self, trigger: usize) {
        self.triggers[trigger].set(true);
    }

    /// Warns of each emitter that never fired, each step of the others that never ran, and each trigger that never did.
    ///
    /// One table may be compiled several times, for `with` and `extends`. Any copy that has run answers for all.
    pub fn gaps(&self, program: &Program) -> Vec<Problem> {
        let mut ran = BTreeSet::new();
        let mut gaps = Vec::new();
        for &index in &program.own_emitters {
            let emitter = &program.emitters[index];
            let origin = program.origin(emitter.origin);
            if !self.emitters[index].is_set() {
                gaps.push(Problem::warning(origin.span, format!("the emitter `{}` never ran", origin.name)));
                continue;
            }
            ran.insert(origin.span);
            let Firing::Volley(volley) = emitter.firing else { continue };
            for (step, has_run) in program.volleys[volley].steps.iter().zip(&self.steps[volley]) {
                match has_run.is_set() {
                    true => _ = ran.insert(step.at.span),
                    false => gaps.push(Problem::warning(
                        step.at.span,
                        format!("this step of `{}` never ran", origin.name),
                    )),
                }
            }
        }
        gaps.retain(|gap| !ran.contains(&gap.span));
        let idle = program.triggers.iter().zip(&self.triggers).filter(|(_, has_run)| !has_run.is_set());
        gaps.extend(idle.map(|(trigger, _)| Problem::warning(trigger.span, "this trigger never ran")));
        gaps
    }
}

/// Two setups are equal only if they note in the same place.
impl PartialEq for Coverage {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
