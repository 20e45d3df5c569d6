//! `[emitter.NAME]` and its steps. Keys are compiled in the order of evaluation, as names come into being.

use std::mem;

use super::keys::constant;
use super::names::Names;
use super::{Compiler, review};
use crate::level::catalogue::{Color, Role, SpriteId};
use crate::level::expr::{Expr, Formula};
use crate::level::format::{At, Edge, EmitterTable, StepTable};
use crate::level::program::{Definition, Emitter, Extras, Kind, Look, Step, Timing};
use crate::level::{Problem, limits, slot};

const DEFAULT_MARGIN: f64 = 32.0;

impl Compiler<'_> {
    pub fn add_emitter(&mut self, name: &str, table: &At<EmitterTable>, received: &Names) {
        let var_slots = self.assign_slots(&table.vars, slot::OWN, limits::OWN_NAMES);
        let each_slots =
            self.assign_slots(&table.each, slot::OWN + var_slots.len(), limits::OWN_NAMES - var_slots.len());
        let started = received
            .and_built_in(&[slot::LOOP, slot::N])
            .and_pending(each_slots.iter().map(|(name, _)| name.clone()));
        let vars = self.definitions(&table.vars, &var_slots, &started);
        let in_volley = started.and_own(var_slots.iter().cloned());
        let in_layer = in_volley.and_built_in(&[slot::J]);
        let counted = in_layer.and_built_in(&[slot::COUNT]);
        let each = self.definitions(&table.each, &each_slots, &counted.and_built_in(&[slot::I, slot::ANGLE]));
        let each = split_at_angle(each);
        let is_early =
            |(_, slot): &&(String, usize)| each[0].iter().any(|definition| definition.slot == *slot);
        let in_bullet = counted.and_built_in(&[slot::I]).and_own(each_slots.iter().filter(is_early).cloned());
        let aimed = in_bullet.and_built_in(&[slot::ANGLE]).and_own(each_slots.iter().cloned());
        let moving = aimed.and_built_in(&[slot::SPEED]);

        let is_laser = table.laser.is_some();
        let mut emitter = Emitter {
            origin: self.add_origin(name, table.span),
            bulletml: table.bulletml.as_ref().and_then(|file| self.pattern(file)),
            timing: self.timing(table, &in_volley),
            layers: self.or("layers", &table.layers, &in_volley, 1.0),
            count: self.or("count", &table.count, &in_layer, 1.0),
            spread: self.optional("spread", &table.spread, &counted),
            when: self.optional("when", &table.when, &in_bullet),
            angle: self.or("angle", &table.angle, &in_bullet, 180.0),
            speed: self.or("speed", &table.speed, &aimed, if is_laser { 0.0 } else { 2.0 }),
            dx: self.optional("dx", &table.dx, &moving),
            dy: self.optional("dy", &table.dy, &moving),
            radius: self.optional("radius", &table.radius, &moving),
            range: self.optional("range", &table.range, &moving),
            life: self.optional("life", &table.life, &moving).or(is_laser.then(|| constant(60.0))),
            look: self.look(table, &moving),
            carrier: table.carrier.unwrap_or_default(),
            extras: self.extras(table, &moving),
            steps: self.entries("steps", &table.steps).iter().map(|step| self.step(step, &moving)).collect(),
            sound: table.sound.unwrap_or_default(),
            vars,
            each,
            captures: Vec::new(),
            reads: self.tally.reads,
            terms: self.tally.terms,
        };
        let needed = emitter.steps.iter().fold(0, |all, step| all | step.reads);
        let kept = needed & !(slot::PRESENT | slot::set(&[slot::SPEED]) | slot::ALL_HANDED);
        emitter.captures = (0..slot::EMPTY_SCOPE.len()).filter(|slot| kept >> slot & 1 == 1).collect();
        review::emitter(self.loader, table, &emitter);
        self.program.emitters.push(emitter);
    }

    fn timing(&mut self, table: &EmitterTable, names: &Names) -> Timing {
        let early = [
            ("delay", &table.delay),
            ("repeat", &table.repeat),
            ("repeats", &table.repeats),
            ("volleys", &table.volleys),
        ]
        .map(|(key, number)| self.optional(key, number, names));
        let needs_vars_early = early.iter().flatten().any(|formula| formula.reads >> slot::OWN != 0);
        let [delay, repeat, repeats, volleys] = early;
        let every = self.optional("every", &table.every, &names.and_built_in(&[slot::COUNT]));
        Timing { delay, repeat, repeats, volleys, every, needs_vars_early }
    }

    fn look(&mut self, table: &EmitterTable, names: &Names) -> Look {
        let mut sprites = self.choices(&table.bullet, |compiler, name| compiler.sprite(name, Role::Bullet));
        let mut colors = self.choices(&table.color, Self::color);
        // BulletML has no looks of its own, so each of its `<bullet>`s takes the next of these.
        let is_bulletml = table.bulletml.is_some();
        if sprites.is_empty() {
            sprites.push(SpriteId::named(if is_bulletml { "rice" } else { "ball" }));
        }
        if colors.is_empty() {
            let usual = [Color::Pink, Color::Violet, Color::Red, Color::Cyan, Color::Orange];
            colors.extend(&usual[..if is_bulletml { usual.len() } else { 1 }]);
        }
        Look {
            sprites,
            colors,
            margin: self.or("margin", &table.margin, names, DEFAULT_MARGIN),
            pick: self
                .optional("pick", &table.pick, names)
                .unwrap_or(Formula::implied(Expr::Slot(slot::I as u8))),
            scale: self.or("scale", &table.scale, names, 1.0),
            hitbox: self.optional("hitbox", &table.hitbox, names),
        }
    }

    fn extras(&mut self, table: &EmitterTable, names: &Names) -> Option<Box<Extras>> {
        let is_laser = table.laser.is_some();
        let extras = Extras {
            warn: self.optional("warn", &table.warn, names).or(is_laser.then(|| constant(45.0))),
            gravity: self.optional("gravity", &table.gravity, names),
            gravity_angle: self.or("gravity_angle", &table.gravity_angle, names, 180.0),
            homing: self.optional("homing", &table.homing, names),
            bounces: self.optional("bounces", &table.bounces, names),
            wraps: self.optional("wraps", &table.wraps, names),
            edges: table.edges.clone().unwrap_or(vec![Edge::Left, Edge::Right, Edge::Top]),
            follow: table.follow.unwrap_or(is_laser) || table.orbit.is_some(),
            orbit: self.optional("orbit", &table.orbit, names),
            laser: self.optional("laser", &table.laser, names),
            trail: self.optional("trail", &table.trail, names),
            width: self.or("width", &table.width, names, 12.0),
        };
        let Extras { warn, gravity, homing, bounces, wraps, trail, .. } = &extras;
        let is_used = [warn, gravity, homing, bounces, wraps, trail].iter().any(|key| key.is_some());
        let falls_later =
            table.steps.iter().flat_map(|steps| steps.iter()).any(|step| step.gravity.is_some());
        (is_used || is_laser || extras.follow || falls_later).then(|| Box::new(extras))
    }

    fn step(&mut self, table: &At<StepTable>, names: &Names) -> Step {
        if table.at.is_some() == table.at_time.is_some() && !self.has_lost_keys {
            self.loader.report(Problem::new(table.span, "a step needs either `at` or `at_time`"));
        }
        if let (Some(with), None) = (&table.with, &table.emit) {
            self.loader.report(Problem::new(with.span, "`with` needs an `emit` to hand its names to"));
        }
        let at = self
            .optional("at_time", &table.at_time, names)
            .unwrap_or_else(|| self.or("at", &table.at, names, 0.0));
        let over = self.optional("over", &table.over, names);
        let of_emitter = mem::take(&mut self.tally);
        let step = Step {
            at,
            is_timed: table.at_time.is_some(),
            over,
            ease: table.ease.unwrap_or_default(),
            speed: self.optional("speed", &table.speed, names),
            angle: self.optional("angle", &table.angle, names),
            turn: self.optional("turn", &table.turn, names),
            gravity: self.optional("gravity", &table.gravity, names),
            homing: self.optional("homing", &table.homing, names),
            orbit: self.optional("orbit", &table.orbit, names),
            release: table.release.unwrap_or_default(),
            sprites: self.choices(&table.bullet, |compiler, name| compiler.sprite(name, Role::Bullet)),
            colors: self.choices(&table.color, Self::color),
            emit: table.emit.as_ref().map(|name| self.call(Kind::Emitter, name, &table.with, names)),
            vanish: table.vanish.unwrap_or_default(),
            reads: self.tally.reads,
            terms: self.tally.terms,
        };
        self.tally = of_emitter;
        self.tally.terms += 1;
        step
    }
}

/// The definitions that can be evaluated before a bullet's `angle`, and those that use it, however indirectly.
fn split_at_angle(definitions: Vec<Definition>) -> [Vec<Definition>; 2] {
    let mut late_slots = slot::set(&[slot::ANGLE]);
    let mut parts = [Vec::new(), Vec::new()];
    for definition in definitions {
        let is_late = definition.value.reads & late_slots != 0;
        late_slots |= u128::from(is_late) << definition.slot;
        parts[usize::from(is_late)].push(definition);
    }
    parts
}
