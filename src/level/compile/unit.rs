//! `[unit.NAME]` and `[boss.NAME]`.

use super::compiler::Compiler;
use super::keys::constant;
use super::names::Names;
use super::review;
use super::routine::RoutineKeys;
use crate::level::catalogue::{Portrait, Role, SpriteId};
use crate::level::error::printable;
use crate::level::format::{At, BossTable, Key, Name, PhaseTable, UnitTable, value_of};
use crate::level::program::{Body, Boss, Line, Phase, UnitKind};
use crate::level::{Problem, limits, slot};

/// The first built-in one is the diver's.
const PORTRAITS: &[&str] = Portrait::NAMES.split_at(1).1;

impl Compiler<'_> {
    pub fn add_unit(&mut self, name: &str, table: &At<UnitTable>, received: &Names) {
        let names = received.and_built_in(&[slot::I, slot::COUNT, slot::SIDE]);
        let UnitTable { path, loop_from, emitters, currents, drops, .. } = &table.value;
        let unit = UnitKind {
            health: self.or(Key::new("health"), &table.health, &names, 16.0),
            score: self.or(Key::new("score"), &table.score, &names, 500.0),
            shields: value_of(&table.shields).unwrap_or_default(),
            routine: self.routine(RoutineKeys { path, loop_from, emitters, currents, drops }, &names),
            body: Body {
                name: printable(name),
                span: table.span,
                sprite: self.creature(&table.sprite, "jelly"),
                scale: self.or(Key::new("scale").within(limits::HITBOX), &table.scale, &names, 1.0),
                hitbox: self.optional(Key::new("hitbox").within(limits::HITBOX), &table.hitbox, &names),
                reads: self.tally.reads,
                terms: self.tally.terms,
            },
        };
        review::body(self.loader, &self.program, &unit.body, self.rules.player.ramming_share);
        self.judge_unit_keys(name, table);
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
            music: self.music(&table.music, &table.loop_from),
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
                reads: self.tally.reads,
                terms: self.tally.terms,
            },
        };
        review::body(self.loader, &self.program, &boss.body, self.rules.player.ramming_share);
        self.program.bosses.push(boss);
    }

    fn creature(&mut self, written: &Option<Name>, default: &str) -> SpriteId {
        match written {
            Some(name) => self.sprite(name, Role::Unit),
            None => self.default_sprites(default, Role::Unit)[0],
        }
    }

    /// A built-in one comes first, since a level may have a creature of its own that is called the same.
    fn portrait(&mut self, name: &Name) -> Option<Portrait> {
        let file = self.file;
        let is_built_in = PORTRAITS.contains(&name.as_str());
        let own = || file.sprite.iter().flatten().map(|(name, _)| name.as_str());
        if is_built_in {
            Some(Portrait::built_in(name))
        } else if own().any(|own| own == name.value) {
            Some(Portrait::Own(self.sprite(name, Role::Unit)))
        } else {
            self.loader.report(Problem::unknown(
                name.span,
                "portrait",
                name,
                PORTRAITS.iter().copied().chain(own()),
            ));
            None
        }
    }

    fn phase(&mut self, table: &PhaseTable, names: &Names) -> Phase {
        let PhaseTable { path, loop_from, emitters, currents, drops, .. } = table;
        let position = table.position.as_ref().map(|position| self.place("position", position, names));
        Phase {
            name: self.shown(&table.name),
            health: self.optional(Key::new("health"), &table.health, names),
            timeout: self.or(Key::new("timeout"), &table.timeout, names, 3600.0),
            bonus: self.or(Key::new("bonus"), &table.bonus, names, 100_000.0),
            position: position.unwrap_or([0.0, -170.0].map(constant)),
            routine: self.routine(RoutineKeys { path, loop_from, emitters, currents, drops }, names),
        }
    }
}
