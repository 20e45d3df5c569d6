//! `[[spawn]]`, and the waves and phases that spawns divide a level into.

use std::collections::{HashMap, HashSet};

use super::compiler::Compiler;
use super::media::Occasion;
use super::names::Names;
use super::staging::StagingKeys;
use crate::level::error::printable;
use crate::level::format::{At, Key, SpawnTable, value_of};
use crate::level::program::{Kind, Section, Spawn};
use crate::level::{Problem, limits, slot};

/// How far above the field a boss starts, which hides the largest sprite.
const BOSS_START: f64 = 100.0;

impl Compiler<'_> {
    pub fn add_spawn(&mut self, table: &At<SpawnTable>) {
        let named = [(Kind::Emitter, &table.emitter), (Kind::Unit, &table.unit), (Kind::Boss, &table.boss)];
        let mut named = named.into_iter().filter_map(|(kind, name)| Some((kind, name.as_ref()?)));
        let SpawnTable { dialogue, background, music, loop_from, .. } = &table.value;
        let sets_scene = dialogue.is_some() || background.is_some() || music.is_some();
        let (kind, name) = match (named.next(), named.next()) {
            (Some((kind, name)), None) => (kind, Some(name)),
            (None, _) if sets_scene => (Kind::Scene, None),
            _ if self.has_lost_keys => return,
            _ => {
                let problem =
                    Problem::new(table.span, "a spawn needs just one of `emitter`, `unit` or `boss`");
                return self.loader.report(problem);
            }
        };
        self.refuse_foreign_keys(table, kind);
        self.tally = Default::default();
        let before_the_level = Names::new(&self.level_names, 0, &[]);
        let in_play = Names::in_play(&self.level_names);
        let at_start = in_play.and_built_in(&[slot::I, slot::COUNT]);
        let placed =
            at_start.and_built_in(&[slot::T, slot::X, slot::Y, slot::HEADING, slot::AIM, slot::DISTANCE]);
        let forward = self.rules.forward;
        let ahead = forward.size(self.program.half_field).y.units() + BOSS_START;
        let [usual_x, usual_y] =
            forward.to_field([0.0, if kind == Kind::Boss { -ahead } else { 0.0 }].into()).units();
        let spawn = Spawn {
            span: table.span,
            kind,
            at: self.or(Key::new("at"), &table.at, &before_the_level, 0.0),
            until: self.optional(Key::new("until"), &table.until, &before_the_level),
            count: self.or(Key::new("count").within(limits::COUNT), &table.count, &before_the_level, 1.0),
            every: self.or(Key::new("every"), &table.every, &before_the_level, 0.0),
            position: [
                self.or(Key::new("x").within(limits::POSITION), &table.x, &at_start, usual_x),
                self.or(Key::new("y").within(limits::POSITION), &table.y, &at_start, usual_y),
            ],
            call: name.map(|name| self.call(kind, name, &table.with, &placed)).unwrap_or_default(),
            condition: self.optional(Key::new("when"), &table.when, &in_play),
            staging: self.staging(StagingKeys { dialogue, background, music, loop_from }, Occasion::Stage),
            sides: match (value_of(&table.mirror), value_of(&table.flip)) {
                (Some(true), _) => &[1.0, -1.0],
                (_, Some(true)) => &[-1.0],
                _ => &[1.0],
            },
            holds_timeline: value_of(&table.wait).unwrap_or(kind == Kind::Boss),
            terms: self.tally.terms,
        };
        self.judge_spawn_keys(table, &spawn);
        self.program.spawns.push(spawn);
    }

    fn refuse_foreign_keys(&mut self, table: &SpawnTable, kind: Kind) {
        let keys = [
            ("until", table.until.as_ref().map(|key| key.span), kind == Kind::Emitter),
            ("count", table.count.as_ref().map(|key| key.span), kind == Kind::Unit),
            ("every", table.every.as_ref().map(|key| key.span), kind == Kind::Unit),
            ("mirror", table.mirror.as_ref().map(|key| key.span), kind == Kind::Unit),
            ("flip", table.flip.as_ref().map(|key| key.span), kind == Kind::Unit),
            ("wait", table.wait.as_ref().map(|key| key.span), matches!(kind, Kind::Unit | Kind::Boss)),
            ("x", table.x.as_ref().map(|key| key.span), kind != Kind::Scene),
            ("y", table.y.as_ref().map(|key| key.span), kind != Kind::Scene),
            ("with", table.with.as_ref().map(|key| key.span), kind != Kind::Scene),
        ];
        for (key, span, belongs) in keys {
            if let (Some(span), false) = (span, belongs) {
                self.loader.report(Problem::new(
                    span,
                    format!("the spawn of this {} takes no `{key}`", <&str>::from(kind)),
                ));
            }
        }
    }

    /// A named spawn begins a wave. In a level that names none, every spawn does.
    pub fn add_sections(&mut self) {
        if self.loader.has_errors() {
            return;
        }
        let tables = || self.file.spawn.iter().flatten();
        let names_its_waves = tables().any(|table| table.name.is_some());
        for (index, (spawn, table)) in self.program.spawns.iter().zip(tables()).enumerate() {
            let section = |name: &str, phase: Option<usize>| Section {
                name: printable(name),
                spawn: index,
                phase,
                is_practised: phase.is_some() || value_of(&table.practice) == Some(true),
            };
            let started = table.unit.as_ref().or(table.emitter.as_ref()).filter(|_| !names_its_waves);
            if spawn.kind == Kind::Boss {
                let phases = self.program.bosses[spawn.call.target].phases.iter().enumerate();
                self.program
                    .sections
                    .extend(phases.map(|(number, phase)| section(&phase.name, Some(number))));
            } else if let Some(name) = table.name.as_ref().or(started) {
                self.program.texts.push(name.clone());
                self.program.sections.push(section(name, None));
            }
        }
        number_twins(&mut self.program.sections);
    }
}

/// Gives each section a name of its own, in any case, since records and `--phase` go by names.
///
/// Phases come first, so that a record stays with the phase that has always had it.
fn number_twins(sections: &mut [Section]) {
    let mut taken = HashSet::<String>::from_iter(sections.iter().map(|section| section.name.to_lowercase()));
    let mut last_numbers = HashMap::new();
    let (phases, waves): (Vec<_>, Vec<_>) = sections.iter_mut().partition(|section| section.phase.is_some());
    for Section { name, .. } in phases.into_iter().chain(waves) {
        let last = last_numbers.entry(name.to_lowercase()).or_insert(0);
        *last += 1;
        if *last > 1 {
            while !taken.insert(format!("{name} ({last})").to_lowercase()) {
                *last += 1;
            }
            *name = format!("{name} ({last})");
        }
    }
}
