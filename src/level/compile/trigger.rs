//! `[[trigger]]`.

use super::calls::EmitKeys;
use super::compiler::{Compiler, Starter, Tally};
use super::effects::EffectKeys;
use super::names::Names;
use crate::level::expr::{Expr, Formula};
use crate::level::format::{At, EmitterTable, Key, Sound, TriggerTable, value_of};
use crate::level::program::{Emit, Trigger};
use crate::level::{Problem, limits, slot};

impl Compiler<'_> {
    pub fn add_triggers(&mut self) {
        let names = Names::in_play(&self.level_names).and_built_in(&[
            slot::N,
            slot::T,
            slot::X,
            slot::Y,
            slot::HEADING,
        ]);
        for (index, table) in self.file.trigger.iter().flat_map(|all| all.iter()).enumerate() {
            if index == limits::TRIGGERS {
                let message = format!("a level is limited to {} triggers", limits::TRIGGERS);
                return self.loader.report(Problem::new(table.span, message));
            }
            let trigger = self.trigger(table, &names);
            self.program.triggers.push(trigger);
        }
        self.drain_queue(Starter::Level);
        if !self.loader.has_errors() {
            self.warn_of_friendly_fire();
        }
    }

    fn warn_of_friendly_fire(&mut self) {
        let program = &self.program;
        for trigger in &program.triggers {
            for emitter in trigger.emit.iter().flat_map(Emit::emitters) {
                let name = &program.origin(program.emitters[emitter].origin).name;
                let mut tables = self.file.emitter.iter().filter_map(|all| all.get(&**name));
                if tables.any(|table| fires_from_its_centre_to_hurt(table)) {
                    let problem = format!("`{name}` fires from the ship, which its bullets hit at once");
                    let help = "give it `damage` to make them the player's, or else `harmless` or a `radius`";
                    self.loader.report(Problem::warning(trigger.span, problem).with_help(help));
                }
            }
        }
    }

    fn trigger(&mut self, table: &At<TriggerTable>, names: &Names) -> Trigger {
        let TriggerTable { on, when, every, set, add, score, drops, emit, pick, with, sound } = &table.value;
        self.tally = Tally::default();
        let by_turns = Formula::implied(Expr::Slot(slot::N as u8));
        let trigger = Trigger {
            span: table.span,
            event: value_of(on),
            condition: self.optional(Key::new("when"), when, names),
            every: self.optional(Key::new("every"), every, names),
            effects: self.effects(EffectKeys { set, add, score, drops }, names),
            emit: self.emit(EmitKeys { emit, pick, with }, Some(by_turns), names),
            sound: self.sound(sound, Sound::None),
            terms: self.tally.terms + 1,
        };
        self.judge_pick(pick, emit);
        let problem = if on.is_none() && when.is_none() && !self.has_lost_keys {
            Problem::new(table.span, "a trigger needs `on`, `when` or both")
        } else if on.is_some() && every.is_some() {
            Problem::new(
                table.span,
                "a trigger with `on` runs each time that it happens, and takes no `every`",
            )
        } else if trigger.effects.is_none() && emit.is_none() && sound.is_none() && !self.loader.has_errors()
        {
            Problem::warning(table.span, "this trigger does nothing")
                .with_help("give it `set`, `add`, `score`, `drops`, `emit` or `sound`")
        } else {
            return trigger;
        };
        self.loader.report(problem);
        trigger
    }
}

fn fires_from_its_centre_to_hurt(table: &EmitterTable) -> bool {
    let EmitterTable { damage, harmless, radius, dx, dy, warn, .. } = table;
    [damage, harmless, radius, dx, dy, warn].iter().all(|key| key.is_none())
        && table.carrier != Some(true)
        && table.unit.is_none()
}
