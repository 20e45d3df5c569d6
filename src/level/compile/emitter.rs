//! `[emitter.NAME]`. Its numeric keys are declared in `format`, which says when each is evaluated.

use std::ops::BitOr;

use super::compiler::{Compiler, Starter, Tally};
use super::effects::EffectKeys;
use super::keys::constant;
use super::names::Names;
use super::review;
use crate::level::catalogue::{Color, Role, SpriteId};
use crate::level::expr::{Expr, Formula};
use crate::level::format::{
    At, BehaviorKeys, Edge, EmitterTable, Key, KeyGroup, Moment, Name, Sound, TimingKeys, VolleyKeys,
    value_of,
};
use crate::level::looks::Tint;
use crate::level::program::{
    Behavior, Definition, Draws, Emitter, Firing, HarmlessRule, Kind, Needs, Origin, OriginId, Step, Volley,
};
use crate::level::{bulletml, limits, slot};

/// The names that an emitter's keys may use at each [`Moment`].
struct Scopes {
    volley: Names,
    /// The built-in names that each bullet has from the start.
    of_bullet: &'static [usize],
    /// The names of `each` with their slots: those that do not use `angle`, and all.
    each: [Vec<(String, usize)>; 2],
}

impl Scopes {
    fn at(&self, moment: Moment) -> Names {
        match moment {
            Moment::Volley => self.volley.clone(),
            Moment::AfterVolley => self.volley.and_built_in(&[slot::COUNT]),
            Moment::Layer => self.volley.and_built_in(&[slot::J]),
            Moment::CountedLayer => self.at(Moment::Layer).and_built_in(&[slot::COUNT]),
            Moment::Bullet => {
                self.at(Moment::CountedLayer).and_built_in(self.of_bullet).and_own(self.each[0].clone())
            }
            Moment::AimedBullet => {
                self.at(Moment::Bullet).and_built_in(&[slot::ANGLE]).and_own(self.each[1].clone())
            }
            Moment::MovingBullet => self.at(Moment::AimedBullet).and_built_in(&[slot::SPEED]),
        }
    }
}

impl Compiler<'_> {
    pub fn add_emitter(
        &mut self,
        name: &str,
        table: &At<EmitterTable>,
        params: Vec<Definition>,
        received: &Names,
    ) {
        let (scopes, vars, each) = self.own_names(table, received);
        let origin = Origin::add(&mut self.program.origins, name, table.span);
        let origin = self.loader.ok(origin).unwrap_or_default();
        let pattern = table.bulletml.as_ref().map(|file| self.pattern(file).unwrap_or_default());
        let (timing, style): (TimingKeys, _) = (self.keys(table, &scopes), self.keys(table, &scopes));
        let (sprites, colors) = self.looks(table);
        // Beside BulletML they are compiled all the same, so that their errors are found.
        let volley = self.volley(origin, table, &scopes, each);
        let needs_vars_early =
            timing.optional_keys().chain(&volley.keys.volleys).any(|key| key.reads >> slot::OWN != 0);
        let firing = pattern.map_or(Firing::Volley(self.program.volleys.len()), Firing::BulletMl);
        let usual_sound = if volley.carrier { Sound::None } else { Sound::default() };
        let sound = self.sound(&table.sound, usual_sound);
        let harmless =
            self.optional(Key::new("harmless"), &table.harmless, &Names::in_play(&self.level_names));
        self.program.harmless_rules.extend(harmless.map(|condition| HarmlessRule { origin, condition }));
        self.program
            .bombproof_origins
            .extend(value_of(&table.bombproof).filter(|&is_so| is_so).map(|_| origin));
        self.program.reads_density |= volley.steps.iter().any(|step| step.reads >> slot::DENSITY & 1 == 1);
        self.program.has_damage |= table.damage.is_some() || volley.needs.sets_damage;
        self.program.has_shootable_bullets |= table.crater.is_some() || volley.needs.reacts_to_shots;
        let Tally { reads, terms } = self.tally;
        let emitter = Emitter {
            origin,
            firing,
            params,
            vars,
            needs_vars_early,
            timing,
            style,
            sprites,
            colors,
            sound,
            own_names: scopes.at(Moment::MovingBullet).into_own(),
            reads,
            terms,
        };
        review::emitter(self.loader, &self.program, table, &emitter, &volley);
        self.judge_emitter_keys(table, &emitter, &volley);
        self.program.volleys.extend(pattern.is_none().then_some(volley));
        if self.starter != Starter::AnotherLevel {
            self.program.own_emitters.push(self.program.emitters.len());
        }
        self.program.emitters.push(emitter);
    }

    /// Returns the definitions of `vars`, and those of `each` before and after `angle`.
    fn own_names(
        &mut self,
        table: &EmitterTable,
        received: &Names,
    ) -> (Scopes, Vec<Definition>, [Vec<Definition>; 2]) {
        let var_slots = self.assign_slots(&table.vars, slot::OWN, limits::OWN_NAMES);
        let each_slots =
            self.assign_slots(&table.each, slot::OWN + var_slots.len(), limits::OWN_NAMES - var_slots.len());
        let started = received
            .and_built_in(&[slot::LOOP, slot::N])
            .and_pending(each_slots.iter().map(|(name, _)| name.clone()));
        let vars = self.definitions(&table.vars, &var_slots, &started);
        let volley = started.and_own(var_slots);
        let of_bullet: &[_] = if table.picture.is_some() { &[slot::I, slot::U, slot::V] } else { &[slot::I] };
        let in_each = volley.and_built_in(&[slot::J, slot::COUNT, slot::ANGLE]).and_built_in(of_bullet);
        let each = split_at_angle(self.definitions(&table.each, &each_slots, &in_each));
        let mut early_slots = each_slots.clone();
        early_slots.retain(|(_, slot)| each[0].iter().any(|definition| definition.slot == *slot));
        (Scopes { volley, of_bullet, each: [early_slots, each_slots] }, vars, each)
    }

    fn keys<Group: KeyGroup<EmitterTable>>(&mut self, table: &EmitterTable, scopes: &Scopes) -> Group {
        Group::compile(table, &mut |key, moment, number| self.formula(key, number, &scopes.at(moment)))
    }

    /// The index of a BulletML file's pattern, which is read the first time that it is named.
    fn pattern(&mut self, written: &Name) -> Option<usize> {
        let read = self.loader.read(written, limits::FILE_BYTES);
        let (path, bytes) = self.loader.ok(read)?;
        *self.patterns.entry(path).or_insert_with_key(|path| {
            let pattern =
                bulletml::read(self.loader, path, &bytes, self.rules.corrections, &mut self.program.origins);
            let pattern = pattern?;
            self.program.contrasts |= pattern.contrasts;
            self.program.patterns.push(pattern);
            Some(self.program.patterns.len() - 1)
        })
    }

    fn looks(&mut self, table: &EmitterTable) -> (Vec<SpriteId>, Vec<Tint>) {
        let mut sprites = self.bullet_sprites(&table.bullet);
        let mut colors = self.choices(&table.color, Self::color);
        // BulletML has no looks of its own, so each of its `<bullet>`s takes the next of these.
        let is_bulletml = table.bulletml.is_some();
        if sprites.is_empty() {
            sprites = self.default_sprites(if is_bulletml { "rice" } else { "ball" }, Role::Bullet);
        }
        if colors.is_empty() {
            let usual = [Color::Pink, Color::Violet, Color::Red, Color::Cyan, Color::Orange];
            colors.extend(&usual.map(|color| color as Tint)[..if is_bulletml { usual.len() } else { 1 }]);
        }
        (sprites, colors)
    }

    fn volley(
        &mut self,
        origin: OriginId,
        table: &EmitterTable,
        scopes: &Scopes,
        each: [Vec<Definition>; 2],
    ) -> Volley {
        let (mut keys, mut behavior): (VolleyKeys, BehaviorKeys) =
            (self.keys(table, scopes), self.keys(table, scopes));
        // A straight laser has defaults of its own: it warns, stays with its emitter, and ends.
        let is_laser = table.laser.is_some();
        if is_laser {
            keys.speed = if table.speed.is_some() { keys.speed } else { constant(0.0) };
            keys.life.get_or_insert(constant(60.0));
            behavior.warn.get_or_insert(constant(45.0));
        }
        if table.picture.is_some() {
            keys.dx.get_or_insert(Formula::implied(Expr::Slot(slot::U as u8)));
            keys.dy.get_or_insert(Formula::implied(Expr::Slot(slot::V as u8)));
            keys.spread.get_or_insert(constant(0.0));
        }
        let names = scopes.at(Moment::MovingBullet);
        let steps = self.steps(&table.steps, &names);
        let currents = self.felt_currents(&table.currents);
        self.refuse_stray_with(&table.with, &table.unit, "a `unit`");
        let unit = table.unit.as_ref().map(|name| self.call(Kind::Unit, name, &table.with, &names));
        let EmitterTable { set, add, score, drops, .. } = table;
        let effects = self.effects(EffectKeys { set, add, score, drops }, &scopes.at(Moment::AfterVolley));
        let own_needs = Needs { flows: currents != 0 || keys.drag.is_some(), ..Needs::default() };
        let follow = value_of(&table.follow).unwrap_or(is_laser) || table.orbit.is_some();
        let has_behavior =
            behavior.optional_keys().count() > 0 || follow || steps.iter().any(|step| step.gravity.is_some());
        let edges = value_of(&table.edges).unwrap_or(vec![Edge::Left, Edge::Right, Edge::Top]);
        let needed = steps.iter().fold(0, |all, step| all | step.reads);
        let captured =
            needed & !(slot::PRESENT | slot::set(&[slot::SPEED, slot::DENSITY]) | slot::ALL_HANDED);
        let volley = Volley {
            origin,
            draws: None,
            keys,
            each,
            picture: table.picture.as_ref().and_then(|file| self.picture(file)),
            unit,
            currents,
            carrier: table.carrier.unwrap_or_default(),
            behavior: has_behavior.then_some(Behavior { keys: behavior, edges, follow }),
            needs: steps.iter().map(Step::needs).fold(own_needs, BitOr::bitor),
            steps,
            effects,
            captures: slot::members(captured).collect(),
        };
        Volley { draws: draws(&volley), ..volley }
    }
}

/// Counts the draws of all that is evaluated as a bullet is fired, unless a batch could not make them ahead.
fn draws(volley: &Volley) -> Option<Draws> {
    fn count<'f>(formulas: impl Iterator<Item = &'f Formula>) -> Option<usize> {
        formulas.map(|formula| formula.draws().map(|draws| draws as usize)).sum()
    }
    let [early, late] = volley.each.each_ref().map(|part| part.iter().map(|definition| &definition.value));
    let keys = volley.keys.keys().filter(|(moment, _)| moment.is_for_each_bullet()).map(|(_, key)| key);
    let behavior = volley.behavior.iter().flat_map(|Behavior { keys, .. }| {
        keys.keys()
            .map(|(_, key)| key)
            .filter(|&key| volley.fires_lasers() || !std::ptr::eq(key, &keys.width))
    });
    let timed_steps = volley.steps.iter().filter(|step| step.constant_timing.is_none());
    let timings = timed_steps
        .flat_map(|step| [&step.over, &step.every, &step.times].into_iter().flatten().chain([&step.at]));
    let all = count(early.clone().chain(late).chain(keys).chain(behavior).chain(timings))?;
    let always = volley.keys.when.as_ref().map_or(Some(all), |when| count(early.chain([when])))?;
    let own_slots =
        volley.each[0].iter().fold(slot::set(&[slot::I, slot::U, slot::V]), |all, name| all | 1 << name.slot);
    let is_shared = |when: &Formula| when.reads & own_slots == 0 && !when.is_random();
    let can_draw_ahead = volley.unit.is_none()
        && (always == 0 || always == all || volley.keys.when.as_ref().is_some_and(is_shared));
    can_draw_ahead.then_some(Draws { always, if_fired: all - always })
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
