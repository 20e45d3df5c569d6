//! Whether an edit has left some parts of a level to play as they did.
//!
//! A running game holds indices into its level's lists, so a part that has only moved in its list counts as changed.

use std::collections::HashSet;

use super::Level;
use super::program::{Boss, Emit, Firing, Kind, Program, Routine, Spawn};

/// A spawn, with all that it starts.
pub struct Part {
    pub spawn: usize,
    /// A boss's phases after this one are left out.
    pub last_phase: Option<usize>,
}

pub fn leaves_unchanged(before: &Level, after: &Level, mut parts: impl Iterator<Item = Part>) -> bool {
    let mut edit = Edit { old: before.program(), new: after.program(), emitters_seen: HashSet::new() };
    let of_triggers =
        edit.old.triggers.iter().flat_map(|trigger| &trigger.emit).flat_map(Emit::emitters).collect();
    before.rules() == after.rules()
        && edit.keeps_the_plan()
        && edit.keeps_emitters(of_triggers)
        && parts.all(|part| edit.keeps(&part))
}

struct Edit<'a> {
    old: &'a Program,
    new: &'a Program,
    emitters_seen: HashSet<usize>,
}

impl Edit<'_> {
    /// What every run depends on from its first tick, in which all spawns are timed.
    fn keeps_the_plan(&self) -> bool {
        fn plan(program: &Program) -> impl PartialEq {
            let spawns = program.spawns.iter();
            let timing =
                spawns.map(|spawn| (spawn.kind, &spawn.at, &spawn.until, &spawn.count, &spawn.every));
            let sections = program.sections.iter().map(|section| (section.spawn, section.phase));
            let setting = (
                program.half_field,
                &program.sprites,
                &program.looks,
                program.is_bare_bulletml,
                &program.vars,
                &program.currents,
                &program.water,
                &program.bombproof_origins,
            );
            let rules = (&program.state, &program.triggers, &program.harmless_rules, program.uses_special());
            (setting, rules, Vec::from_iter(timing), Vec::from_iter(sections))
        }
        plan(self.old) == plan(self.new)
    }

    fn keeps(&mut self, part: &Part) -> bool {
        fn start(spawn: &Spawn) -> impl PartialEq {
            (
                &spawn.call,
                &spawn.position,
                spawn.sides,
                spawn.holds_timeline,
                &spawn.condition,
                &spawn.staging,
            )
        }
        let old = self.old;
        let new = self.new;
        let spawn = &old.spawns[part.spawn];
        let target = spawn.call.target;
        start(spawn) == start(&new.spawns[part.spawn])
            && match spawn.kind {
                Kind::Emitter => self.keeps_emitters(vec![target]),
                Kind::Unit => {
                    old.units[target] == new.units[target] && self.keeps_mounts(&old.units[target].routine)
                }
                Kind::Scene => true,
                Kind::Boss => self.keeps_boss(&old.bosses[target], &new.bosses[target], part.last_phase),
            }
    }

    fn keeps_boss(&mut self, old: &Boss, new: &Boss, last_phase: Option<usize>) -> bool {
        let phases = old.phases.iter().zip(&new.phases);
        // A boss looks ahead at the conditions, to know where to go and whether it is done.
        let has_same_conditions = phases.clone().all(|(old, new)| old.condition == new.condition);
        (&old.body, old.color, &old.dialogue, &old.last_words)
            == (&new.body, new.color, &new.dialogue, &new.last_words)
            && has_same_conditions
            && phases
                .take(last_phase.map_or(usize::MAX, |last| last + 1))
                .all(|(old, new)| old == new && self.keeps_mounts(&old.routine))
    }

    fn keeps_mounts(&mut self, routine: &Routine) -> bool {
        self.keeps_emitters(routine.mounts.iter().map(|mount| mount.call.target).collect())
    }

    /// And all that their bullets emit, and the units that they fire.
    fn keeps_emitters(&mut self, mut indices: Vec<usize>) -> bool {
        let old = self.old;
        let new = self.new;
        while let Some(index) = indices.pop() {
            if !self.emitters_seen.insert(index) {
                continue;
            }
            let emitter = &old.emitters[index];
            let is_kept = *emitter == new.emitters[index]
                && match emitter.firing {
                    Firing::Volley(volley) => old.volleys[volley] == new.volleys[volley],
                    Firing::BulletMl(pattern) => old.patterns[pattern] == new.patterns[pattern],
                };
            if !is_kept {
                return false;
            }
            let steps = old.volley_of(emitter).into_iter().flat_map(|volley| &volley.steps);
            indices.extend(steps.flat_map(|step| &step.emit).flat_map(Emit::emitters));
            if let Some(call) = old.volley_of(emitter).and_then(|volley| volley.unit.as_ref()) {
                let unit = &old.units[call.target];
                if *unit != new.units[call.target] {
                    return false;
                }
                indices.extend(unit.routine.mounts.iter().map(|mount| mount.call.target));
            }
        }
        true
    }
}
