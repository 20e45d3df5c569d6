//! What a unit and a boss phase share: a path, emitters, currents and drops.

use super::calls::EmitKeys;
use super::compiler::Compiler;
use super::effects::EffectKeys;
use super::keys::constant;
use super::names::Names;
use crate::level::expr::{Expr, Formula};
use crate::level::format::{
    At, DropsTable, Key, LegTable, MountTable, Name, NameOr, NameTable, Number, Pair, value_of,
};
use crate::level::program::{Kind, Leg, Mount, MountStart, Routine, Travel};
use crate::level::{Problem, limits, slot};

/// The keys that a unit and a boss phase share.
pub struct RoutineKeys<'a> {
    pub path: &'a Option<At<Vec<At<LegTable>>>>,
    pub loop_from: &'a Option<At<f64>>,
    pub emitters: &'a Option<At<Vec<At<NameOr<MountTable>>>>>,
    pub currents: &'a Option<At<Vec<Name>>>,
    pub drops: &'a Option<DropsTable>,
    pub set: &'a Option<NameTable>,
    pub add: &'a Option<NameTable>,
}

impl Compiler<'_> {
    pub fn routine(&mut self, keys: RoutineKeys, names: &Names) -> Routine {
        let legs = self.entries("path", keys.path);
        let path: Vec<_> = legs.iter().map(|leg| self.leg(leg, names)).collect();
        let mut followed = legs.iter().zip(&path).rev().skip(usize::from(keys.loop_from.is_none()));
        if let Some((endless, _)) = followed.rfind(|(_, leg)| leg.over.is_none())
            && !self.has_lost_keys
        {
            self.loader
                .report(Problem::new(endless.span, "this leg needs an `over`, or the next never begins"));
        }
        if let Some(leg) = keys.loop_from
            && !(0.0..path.len() as f64).contains(&leg.value)
        {
            let message = format!("`loop_from` must number one of the path's {} legs, from 0", path.len());
            self.loader.report(Problem::new(leg.span, message));
        }
        // A defeat has a `score` and `drops` of its own, which are worked out ahead.
        let on_defeat = EffectKeys { set: keys.set, add: keys.add, score: &None, drops: &None };
        Routine {
            path,
            loop_from: keys.loop_from.as_ref().map(|leg| leg.value as usize),
            mounts: self.mounts(keys.emitters, legs, names),
            currents: self.carried_currents(keys.currents),
            drops: self.drops(keys.drops, names),
            effects: self.effects(on_defeat, names),
        }
    }

    fn mounts(
        &mut self,
        list: &Option<At<Vec<At<NameOr<MountTable>>>>>,
        legs: &[At<LegTable>],
        names: &Names,
    ) -> Vec<Mount> {
        let mut mounts: Vec<_> =
            self.entries("emitters", list).iter().map(|mount| self.mount(mount, names)).collect();
        let most = mounts.len() + limits::LIST_ENTRIES;
        for (index, leg) in legs.iter().enumerate() {
            let emit = self.emit(EmitKeys { emit: &leg.emit, pick: &None, with: &leg.with }, None, names);
            let calls = emit.map_or_else(Vec::new, |emit| emit.calls);
            if mounts.len() + calls.len() > most {
                let message =
                    format!("the legs of a path may name at most {} emitters", limits::LIST_ENTRIES);
                self.loader.report(Problem::new(leg.span, message));
                break;
            }
            mounts.extend(calls.into_iter().map(|call| Mount {
                at: constant(0.0),
                until: None,
                call,
                start: MountStart::Leg(index),
            }));
        }
        mounts
    }

    fn mount(&mut self, written: &At<NameOr<MountTable>>, names: &Names) -> Mount {
        let table = match &written.value {
            NameOr::Long(table) => table,
            NameOr::Name(name) => &MountTable {
                emitter: At { value: name.clone(), span: written.span },
                ..MountTable::default()
            },
        };
        self.tally.terms += 1;
        if table.on.is_some() && table.when.is_some() {
            self.loader
                .report(Problem::new(written.span, "an emitter starts either `on` an event or by a `when`"));
        }
        let condition = self.optional(Key::new("when"), &table.when, names).map(MountStart::When);
        let mount = Mount {
            start: condition.or(table.on.as_ref().map(|_| MountStart::Death)).unwrap_or(MountStart::Routine),
            at: self.or(Key::new("at"), &table.at, names, 0.0),
            until: self.optional(Key::new("until"), &table.until, names),
            call: self.call(Kind::Emitter, &table.emitter, &table.with, names),
        };
        self.judge_mount_keys(table, &mount);
        mount
    }

    fn leg(&mut self, table: &At<LegTable>, names: &Names) -> Leg {
        let swims = table.angle.is_some() || table.speed.is_some() || table.turn.is_some();
        let ways =
            [table.to.is_some(), table.by.is_some(), table.warp.is_some(), table.wait.is_some(), swims];
        let destination = table.to.as_ref().map(|to| ("to", to)).or(table.by.as_ref().map(|by| ("by", by)));
        let mistakes = [
            (
                ways.iter().filter(|&&way| way).count() != 1,
                "a leg needs just one of `to`, `by`, `warp`, `wait`, or `angle` and `speed`",
            ),
            (table.via.is_some() && destination.is_none(), "`via` needs a `to` or a `by`"),
            (table.turn.is_some() && table.over.is_none(), "`turn` needs an `over`"),
            (table.wait.is_some() && table.over.is_some(), "`wait` is its own time, and takes no `over`"),
        ];
        if let Some((_, message)) = mistakes.into_iter().find(|&(is_made, _)| is_made) {
            self.loader.report(Problem::new(table.span, message));
        }
        let mut over = self
            .optional(Key::new("wait"), &table.wait, names)
            .or_else(|| self.optional(Key::new("over"), &table.over, names));
        let travel = if let Some((key, to)) = destination {
            over.get_or_insert(constant(60.0));
            let via = table.via.as_ref().map(|via| self.place("via", via, names));
            Travel::Glide { to: self.place(key, to, names), via, is_relative: table.by.is_some() }
        } else if let Some(to) = &table.warp {
            over.get_or_insert(constant(45.0));
            Travel::Warp(self.place("warp", to, names))
        } else if swims {
            let straight_on = Formula::implied(Expr::Slot(slot::HEADING as u8));
            Travel::Swim {
                angle: self.optional(Key::new("angle"), &table.angle, names).unwrap_or(straight_on),
                speed: self.optional(Key::new("speed").within(limits::SPEED), &table.speed, names),
                turn: self.or(Key::new("turn").within(limits::TURN), &table.turn, names, 0.0),
            }
        } else {
            Travel::Wait
        };
        self.judge_leg_keys(table);
        Leg {
            travel,
            over,
            pick: self.optional(Key::new("pick"), &table.pick, names),
            ease: value_of(&table.ease).unwrap_or_default(),
        }
    }

    pub fn place(&mut self, key: &str, pair: &Pair<Number>, names: &Names) -> [Formula; 2] {
        pair.0.each_ref().map(|number| self.formula(Key::new(key).within(limits::POSITION), number, names))
    }
}
