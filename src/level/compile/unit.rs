//! `[unit.NAME]` and `[boss.NAME]`.

use super::compiler::Compiler;
use super::keys::constant;
use super::names::Names;
use crate::level::catalogue::{Role, SpriteId};
use crate::level::error::printable;
use crate::level::expr::{Expr, Formula};
use crate::level::format::{
    At, BossTable, DropsTable, Key, LegTable, MountTable, Name, NameOr, Number, Pair, PhaseTable, UnitTable,
    value_of,
};
use crate::level::program::{Body, Boss, Kind, Leg, Line, Mount, Phase, Routine, Travel, UnitKind};
use crate::level::{Problem, limits, slot};

const PORTRAITS: [&str; 3] = ["medusa", "angler", "leviathan"];

/// The keys that a unit and a boss phase share.
struct RoutineKeys<'a> {
    path: &'a Option<At<Vec<At<LegTable>>>>,
    loop_from: &'a Option<At<f64>>,
    emitters: &'a Option<At<Vec<At<NameOr<MountTable>>>>>,
    drops: &'a Option<DropsTable>,
}

impl Compiler<'_> {
    pub fn add_unit(&mut self, name: &str, table: &At<UnitTable>, received: &Names) {
        let names = received.and_built_in(&[slot::I, slot::COUNT, slot::SIDE]);
        let UnitTable { path, loop_from, emitters, drops, .. } = &table.value;
        let unit = UnitKind {
            health: self.or(Key::new("health"), &table.health, &names, 16.0),
            score: self.or(Key::new("score"), &table.score, &names, 500.0),
            routine: self.routine(RoutineKeys { path, loop_from, emitters, drops }, &names),
            body: Body {
                name: printable(name),
                span: table.span,
                sprite: self.creature(&table.sprite, "jelly"),
                scale: self.or(Key::new("scale").within(limits::HITBOX), &table.scale, &names, 1.0),
                hitbox: self.optional(Key::new("hitbox").within(limits::HITBOX), &table.hitbox, &names),
                terms: self.tally.terms,
            },
        };
        self.program.units.push(unit);
    }

    pub fn add_boss(&mut self, name: &str, table: &At<BossTable>, names: &Names) {
        if table.phase.is_empty() && !self.has_lost_keys {
            self.loader.report(Problem::new(table.span, "a boss needs at least one phase"));
        }
        let lines = table.dialogue.iter().flatten();
        self.program
            .texts
            .extend(lines.clone().map(|line| line.text.clone()).filter(|text| !text.is_ascii()));
        let boss = Boss {
            color: table.color.as_ref().map(|color| self.color(color)).unwrap_or_default(),
            music: table.music,
            portrait: table.portrait.as_ref().and_then(|portrait| self.portrait(portrait)),
            dialogue: lines
                .map(|line| Line {
                    who: line.who,
                    face: line.face.unwrap_or_default(),
                    text: line.text.value.clone(),
                })
                .collect(),
            phases: table.phase.iter().map(|phase| self.phase(phase, names)).collect(),
            body: Body {
                name: self.shown(table.name.as_ref().unwrap_or(&At { value: name.into(), span: table.span })),
                span: table.span,
                sprite: self.creature(&table.sprite, "medusa"),
                scale: self.or(Key::new("scale").within(limits::HITBOX), &table.scale, names, 1.0),
                hitbox: self.optional(Key::new("hitbox").within(limits::HITBOX), &table.hitbox, names),
                terms: self.tally.terms,
            },
        };
        self.program.bosses.push(boss);
    }

    fn creature(&mut self, written: &Option<Name>, default: &str) -> SpriteId {
        match written {
            Some(name) => self.sprite(name, Role::Unit),
            None => self.default_sprite(default, Role::Unit),
        }
    }

    fn portrait(&mut self, name: &Name) -> Option<[SpriteId; 2]> {
        let known = PORTRAITS.contains(&name.as_str()).then_some(name.as_str());
        let who =
            self.loader.ok(known.ok_or_else(|| Problem::unknown(name.span, "portrait", name, PORTRAITS)))?;
        Some(["portrait", "face"].map(|part| SpriteId::named(&format!("{who}_{part}"))))
    }

    fn phase(&mut self, table: &PhaseTable, names: &Names) -> Phase {
        let PhaseTable { path, loop_from, emitters, drops, .. } = table;
        let position = table.position.as_ref().map(|position| self.place("position", position, names));
        Phase {
            name: self.shown(&table.name),
            health: self.optional(Key::new("health"), &table.health, names),
            timeout: self.or(Key::new("timeout"), &table.timeout, names, 3600.0),
            bonus: self.or(Key::new("bonus"), &table.bonus, names, 100_000.0),
            position: position.unwrap_or([0.0, -170.0].map(constant)),
            routine: self.routine(RoutineKeys { path, loop_from, emitters, drops }, names),
        }
    }

    fn routine(&mut self, keys: RoutineKeys, names: &Names) -> Routine {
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
        let no_drops = DropsTable::default();
        let DropsTable { power, pearl, life, bomb } = keys.drops.as_ref().unwrap_or(&no_drops);
        Routine {
            path,
            loop_from: keys.loop_from.as_ref().map(|leg| leg.value as usize),
            mounts: self
                .entries("emitters", keys.emitters)
                .iter()
                .map(|mount| self.mount(mount, names))
                .collect(),
            drops: [("power", power), ("pearl", pearl), ("life", life), ("bomb", bomb)]
                .map(|(key, count)| self.optional(Key::new(key), count, names)),
        }
    }

    fn mount(&mut self, written: &At<NameOr<MountTable>>, names: &Names) -> Mount {
        let table = match &written.value {
            NameOr::Long(table) => table,
            NameOr::Name(name) => &MountTable {
                emitter: At { value: name.clone(), span: written.span },
                at: None,
                until: None,
                with: None,
            },
        };
        self.tally.terms += 1;
        let mount = Mount {
            at: self.or(Key::new("at"), &table.at, names, 0.0),
            until: self.optional(Key::new("until"), &table.until, names),
            call: self.call(Kind::Emitter, &table.emitter, &table.with, names),
        };
        self.judge_mount_keys(table, &mount);
        mount
    }

    fn leg(&mut self, table: &At<LegTable>, names: &Names) -> Leg {
        let swims = table.angle.is_some() || table.speed.is_some() || table.turn.is_some();
        let ways = [table.to.is_some(), table.by.is_some(), table.wait.is_some(), swims];
        let destination = table.to.as_ref().map(|to| ("to", to)).or(table.by.as_ref().map(|by| ("by", by)));
        let mistakes = [
            (
                ways.iter().filter(|&&way| way).count() != 1,
                "a leg needs just one of `to`, `by`, `wait`, or `angle` and `speed`",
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
        Leg { travel, over, ease: value_of(&table.ease).unwrap_or_default() }
    }

    fn place(&mut self, key: &str, pair: &Pair<Number>, names: &Names) -> [Formula; 2] {
        pair.0.each_ref().map(|number| self.formula(Key::new(key).within(limits::POSITION), number, names))
    }
}
