//! Warns of keys that do nothing where they stand.
//!
//! Through `extends` one key can stand in several emitters, and it is idle only if it is so in all of them.

use super::compiler::{Compiler, Instance, Starter};
use super::names::Names;
use crate::level::expr::Formula;
use crate::level::format::{
    At, BulletEvent, Choice, EmitterTable, LegTable, MountTable, Number, Numeric, SpawnTable, StepTable,
    UnitTable, value_of,
};
use crate::level::program::{Emitter, Kind, Mount, Spawn, Volley};
use crate::level::{Problem, Span, slot};

const NO_CHOICE: &str = "unless `bullet`, `color` or `emit` is a list, or the sprite has `variants`";

impl Compiler<'_> {
    pub fn warn_of_idle_keys(&mut self) {
        for (instance, name) in std::mem::take(&mut self.handed) {
            let why = self.unread.get(&instance).and_then(|unread| unread.get(&name.value));
            self.note_verdict(name.span, why.cloned());
        }
        for (span, why) in std::mem::take(&mut self.idle_keys) {
            why.into_iter().for_each(|why| self.loader.report(Problem::warning(span, why)));
        }
    }

    /// `when` ends the sentence "`key` does nothing".
    fn judge<T>(&mut self, key: &str, written: &Option<At<T>>, is_idle: bool, when: &str) {
        if let Some(written) = written.as_ref().filter(|_| self.starter != Starter::AnotherLevel) {
            self.note_verdict(written.span, is_idle.then(|| format!("`{key}` does nothing {when}")));
        }
    }

    fn note_verdict(&mut self, span: Span, why_idle: Option<String>) {
        let is_used = why_idle.is_none();
        self.idle_keys.entry(span).or_insert(why_idle).take_if(|_| is_used);
    }

    /// `names` are those that `instance` has just been compiled with.
    pub fn note_unread_names(&mut self, instance: Instance, names: &Names) {
        let owner = &instance.name;
        let emitter = self
            .file
            .emitter
            .as_ref()
            .and_then(|all| all.get(owner))
            .filter(|_| instance.kind == Kind::Emitter);
        let own_tables = emitter.iter().flat_map(|table| [("vars", &table.vars), ("each", &table.each)]);
        let why = |name: &String| match own_tables
            .clone()
            .find(|(_, table)| table.as_ref().is_some_and(|table| table.contains_key(name)))
        {
            Some((key, _)) => format!("the `{key}` of `{owner}` hides the `{name}` that it is given here"),
            None => format!("nothing in `{owner}` reads `{name}`"),
        };
        let unread =
            instance.received.iter().zip(slot::RECEIVED..).filter(|&(_, slot)| !names.has_read(slot));
        let unread = unread.map(|(name, _)| (name.clone(), why(name))).collect();
        self.unread.insert(instance, unread);
    }

    pub fn judge_emitter_keys(&mut self, table: &EmitterTable, emitter: &Emitter, volley: &Volley) {
        let keys = &volley.keys;
        let is_laser = table.laser.is_some() || table.trail.is_some();
        let falls = table.gravity.is_some() || volley.needs.sets_gravity;
        self.judge("width", &table.width, !is_laser, "without `laser` or `trail`");
        self.judge("gravity_angle", &table.gravity_angle, !falls, "without `gravity`");
        self.judge(
            "edges",
            &table.edges,
            table.bounces.is_none() && table.wraps.is_none(),
            "without `bounces` or `wraps`",
        );
        let has_no_edge = table.edges.as_ref().is_some_and(|edges| edges.is_empty());
        self.judge("bounces", &table.bounces, has_no_edge, "with no `edges`");
        self.judge("wraps", &table.wraps, has_no_edge, "with no `edges`");
        let refuses_to_follow = value_of(&table.follow) == Some(false) && table.orbit.is_some();
        self.judge("follow", &table.follow, refuses_to_follow, "beside `orbit`, which always follows");

        let runs = emitter.timing.repeats.as_ref().and_then(Formula::constant);
        self.judge("repeats", &table.repeats, table.repeat.is_none() && runs > Some(1.0), "without `repeat`");
        self.judge("every", &table.every, keys.volleys.as_ref().is_some_and(is_one), "with only one volley");
        let is_fan = keys.spread.as_ref().and_then(Formula::constant) != Some(0.0);
        self.judge(
            "spread",
            &table.spread,
            is_fan && is_one(&keys.count) && table.picture.is_none(),
            "with a `count` of 1",
        );
        self.judge("count", &table.count, table.picture.is_some(), "beside `picture`");
        self.judge("picture_scale", &table.picture_scale, table.picture.is_none(), "without `picture`");

        let later = volley.steps.iter().flat_map(|step| [step.sprites.len(), step.colors.len()]);
        let emitted = volley.steps.iter().flat_map(|step| &step.emit).map(|emit| emit.calls.len());
        let has_choice = later
            .chain(emitted)
            .chain([emitter.sprites.len(), emitter.colors.len()])
            .any(|choices| choices > 1);
        self.judge("pick", &table.pick, !has_choice, NO_CHOICE);
        let mut sprites = emitter.sprites.iter().chain(volley.steps.iter().flat_map(|step| &step.sprites));
        let is_tinted = sprites.any(|id| self.program.sprites[usize::from(id.0)].tinted);
        self.judge(
            "color",
            &table.color,
            !(is_tinted || is_laser || table.warn.is_some()),
            "for a sprite that is not `tinted`",
        );

        let fires_units = table.unit.is_some();
        let for_units = "for a `unit`, which has its own";
        self.judge("bullet", &table.bullet, fires_units, for_units);
        self.judge("scale", &table.scale, fires_units, for_units);
        let [harmless, unretired] = match volley.carrier {
            true => [
                "for a `carrier`, which is harmless",
                "for a `carrier`, which the field's edge does not retire",
            ],
            false => [for_units; 2],
        };
        self.judge("hitbox", &table.hitbox, volley.carrier || fires_units, harmless);
        self.judge("harmless", &table.harmless, volley.carrier || fires_units, harmless);
        match volley.carrier {
            true => self.judge("damage", &table.damage, true, harmless),
            false => self.judge_amount("damage", &table.damage),
        }
        self.judge("crater", &table.crater, volley.carrier, "for a `carrier`, which no shot touches");
        self.judge_water_key("floats", &table.floats);
        self.judge(
            "bombproof",
            &table.bombproof,
            volley.carrier || fires_units,
            "for a `carrier` or a `unit`, which no bomb clears",
        );
        self.judge("layer", &table.layer, fires_units, "for a `unit`, which is drawn just under layer 0");
        self.judge("margin", &table.margin, volley.carrier || fires_units, unretired);

        let follows = volley.behavior.as_ref().is_some_and(|behavior| behavior.follow);
        for (written, step) in table.steps.iter().flat_map(|steps| steps.iter()).zip(&volley.steps) {
            let choices = step
                .emit
                .as_ref()
                .map_or(0, |emit| emit.calls.len())
                .max(step.sprites.len())
                .max(step.colors.len());
            self.judge("pick", &written.pick, choices < 2, NO_CHOICE);
            self.judge_step_keys(written, table, volley, follows);
        }
    }

    fn judge_step_keys(&mut self, step: &StepTable, emitter: &EmitterTable, volley: &Volley, follows: bool) {
        let changes_course =
            step.speed.is_some() || step.angle.is_some() || step.turn.is_some() || step.scale.is_some();
        self.judge("over", &step.over, !changes_course, "without `speed`, `angle`, `turn` or `scale`");
        let repeats = step.every.is_some() || value_of(&step.on).is_some_and(BulletEvent::recurs);
        let is_delayable =
            step.when.is_some() || value_of(&step.on).is_some_and(|event| event != BulletEvent::End);
        self.judge("after", &step.after, !is_delayable, "unless a live bullet's step has `when` or `on`");
        let is_at_end = value_of(&step.on) == Some(BulletEvent::End);
        for (key, value) in
            [("speed", &step.speed), ("angle", &step.angle), ("turn", &step.turn), ("damage", &step.damage)]
        {
            self.judge(key, value, is_at_end, "at a bullet's end");
        }
        self.judge("times", &step.times, !repeats, "for a step that can run only once");
        self.judge("scale", &step.scale, emitter.laser.is_some() || emitter.trail.is_some(), "for a laser");
        let acts_at_end = step.emit.is_some()
            || step.set.is_some()
            || step.add.is_some()
            || step.score.is_some()
            || step.drops.is_some();
        let (never_happens, when) = match value_of(&step.on) {
            Some(BulletEvent::Bounce) => (emitter.bounces.is_none(), "without `bounces`"),
            Some(BulletEvent::Wrap) => (emitter.wraps.is_none(), "without `wraps`"),
            Some(BulletEvent::End) if !acts_at_end => {
                (true, "at a bullet's end without `emit`, `set`, `add`, `score` or `drops`")
            }
            Some(BulletEvent::Touch | BulletEvent::Shot) => {
                (volley.carrier, "for a `carrier`, which touches nothing")
            }
            Some(BulletEvent::End) => {
                (volley.keys.life.is_none() && emitter.range.is_none(), "without `life` or `range`")
            }
            Some(BulletEvent::Graze) | None => (volley.carrier, "for a `carrier`, which cannot be grazed"),
        };
        self.judge("on", &step.on, never_happens, when);
        self.judge_water_key("floats", &step.floats);
        self.judge("ease", &step.ease, step.over.is_none(), "without `over`");
        self.judge("orbit", &step.orbit, !follows, "unless the emitter has `follow` or `orbit`");
        self.judge("release", &step.release, !follows, "unless the emitter has `follow` or `orbit`");
    }

    pub fn judge_amount(&mut self, key: &str, written: &Option<Number>) {
        let is_negative = matches!(value_of(written), Some(Numeric::Literal(amount)) if amount < 0.0);
        self.judge(key, written, is_negative, "below 0");
    }

    fn judge_water_key(&mut self, key: &str, written: &Option<Number>) {
        self.judge(key, written, self.file.water.is_none(), "in a level with no `[water]`");
    }

    pub fn judge_spawn_keys(&mut self, table: &SpawnTable, spawn: &Spawn) {
        self.judge("every", &table.every, is_one(&spawn.count), "with a `count` of 1");
        self.judge("practice", &table.practice, table.name.is_none(), "without a `name`");
        self.judge("flip", &table.flip, value_of(&table.mirror) == Some(true), "beside `mirror`");
        self.judge(
            "emitter",
            &table.emitter,
            ends_first(&spawn.at, &spawn.until),
            "unless its `until` is after its `at`",
        );
    }

    pub fn judge_mount_keys(&mut self, table: &MountTable, mount: &Mount) {
        let emitter = Some(table.emitter.clone());
        self.judge(
            "emitter",
            &emitter,
            ends_first(&mount.at, &mount.until),
            "unless its `until` is after its `at`",
        );
    }

    pub fn judge_unit_keys(&mut self, name: &str, table: &UnitTable) {
        let mut fired = self.file.emitter.iter().flatten().flat_map(|(_, emitter)| &emitter.unit);
        let is_fired = fired.any(|unit| unit.value == name);
        self.judge_water_key("stirs", &table.stirs);
        self.judge_water_key("burst", &table.burst);
        self.judge("shields", &table.shields, !is_fired, "unless an emitter fires this unit");
    }

    pub fn judge_leg_keys(&mut self, leg: &LegTable) {
        let is_even = leg.to.is_none() && leg.by.is_none() && leg.turn.is_none();
        self.judge("ease", &leg.ease, is_even, "without `to`, `by` or `turn`");
        self.judge_pick(&leg.pick, &leg.emit);
    }

    pub fn judge_pick(&mut self, pick: &Option<Number>, emit: &Option<Choice>) {
        self.judge(
            "pick",
            pick,
            emit.as_ref().is_none_or(|emit| emit.names().len() < 2),
            "unless `emit` is a list",
        );
    }
}

fn is_one(count: &Formula) -> bool {
    count.constant() == Some(1.0)
}

fn ends_first(at: &Formula, until: &Option<Formula>) -> bool {
    at.constant().zip(until.as_ref().and_then(Formula::constant)).is_some_and(|(at, until)| until <= at)
}
