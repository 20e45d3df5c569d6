//! Which of a level's emitters and steps have run, in the runs of `seaglow check`.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::level::Problem;
use crate::level::program::{Firing, Program};

#[derive(Debug)]
pub struct Coverage {
    emitters: Vec<AtomicBool>,
    /// For each of the program's volleys, and each of its steps.
    steps: Vec<Vec<AtomicBool>>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        let flags = |count: usize| (0..count).map(|_| AtomicBool::new(false)).collect();
        Self {
            emitters: flags(program.emitters.len()),
            steps: program.rings.iter().map(|rings| flags(rings.steps.len())).collect(),
        }
    }

    pub fn note_emitter(&self, emitter: usize) {
        raise(&self.emitters[emitter]);
    }

    pub fn note_step(&self, rings: usize, step: usize) {
        raise(&self.steps[rings][step]);
    }

    /// Warns of each emitter that never fired, and each step of the others that never ran.
    ///
    /// One table may be compiled several times, for `with` and `extends`. Any copy that has run answers for all.
    pub fn gaps(&self, program: &Program) -> Vec<Problem> {
        let mut ran = BTreeSet::new();
        let mut gaps = Vec::new();
        for &index in &program.own_emitters {
            let emitter = &program.emitters[index];
            let origin = program.origin(emitter.origin);
            if !self.emitters[index].load(Relaxed) {
                gaps.push(Problem::warning(origin.span, format!("the emitter `{}` never ran", origin.name)));
                continue;
            }
            ran.insert(origin.span);
            let Firing::Rings(rings) = emitter.firing else { continue };
            for (step, has_run) in program.rings[rings].steps.iter().zip(&self.steps[rings]) {
                match has_run.load(Relaxed) {
                    true => _ = ran.insert(step.at.span),
                    false => gaps.push(Problem::warning(
                        step.at.span,
                        format!("this step of `{}` never ran", origin.name),
                    )),
                }
            }
        }
        gaps.retain(|gap| !ran.contains(&gap.span));
        gaps
    }
}

/// Two setups are equal only if they note in the same place.
impl PartialEq for Coverage {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Sets a flag that threads share. Writing only once keeps them from taking its cache line from each other.
#[inline(always)]
pub fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}
