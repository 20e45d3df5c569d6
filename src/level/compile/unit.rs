//! `[unit.NAME]` and `[boss.NAME]`.

use super::compiler::Compiler;
use super::keys::constant;
use super::media::Occasion;
use super::names::Names;
use super::review;
use super::routine::RoutineKeys;
use super::staging::StagingKeys;
use crate::level::catalogue::{Role, SpriteId};
use crate::level::error::printable;
use crate::level::format::{At, BossTable, Key, Name, PhaseTable, UnitTable, value_of};
use crate::level::program::{Body, Boss, Definition, Phase, UnitKind};
use crate::level::{Problem, limits};

impl Compiler<'_> {
    pub fn add_unit(&mut self, name: &str, table: &At<UnitTable>, params: Vec<Definition>, names: &Names) {
        let UnitTable { path, loop_from, emitters, currents, drops, set, add, .. } = &table.value;
        let unit = UnitKind {
            params,
            health: self.or(Key::new("health"), &table.health, names, 16.0),
            score: self.or(Key::new("score"), &table.score, names, 500.0),
            stirs: self.optional(Key::new("stirs").within(1.0), &table.stirs, names),
            burst: self.optional(Key::new("burst").within(limits::POUR), &table.burst, names),
            shields: value_of(&table.shields).unwrap_or_default(),
            routine: self
                .routine(RoutineKeys { path, loop_from, emitters, currents, drops, set, add }, names),
            body: Body {
                name: printable(name),
                span: table.span,
                sprite: self.creature(&table.sprite, "jelly"),
                scale: self.or(Key::new("scale").within(limits::HITBOX), &table.scale, names, 1.0),
                hitbox: self.optional(Key::new("hitbox").within(limits::HITBOX), &table.hitbox, names),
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
        let boss = Boss {
            color: table.color.as_ref().map(|color| self.color(color)).unwrap_or_default(),
            music: self.music(&table.music, &table.loop_from, Occasion::Fight),
            portrait: table.portrait.as_ref().and_then(|portrait| self.portrait(portrait)),
            dialogue: self.dialogue(&table.dialogue),
            last_words: self.dialogue(&table.last_words),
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

    fn phase(&mut self, table: &PhaseTable, names: &Names) -> Phase {
        let PhaseTable { path, loop_from, emitters, currents, drops, set, add, .. } = table;
        let position = table.position.as_ref().map(|position| self.place("position", position, names));
        let PhaseTable { dialogue, background, music, .. } = table;
        Phase {
            name: self.shown(&table.name),
            condition: self.optional(Key::new("when"), &table.when, names),
            // A phase's `loop_from` is that of its path.
            staging: self
                .staging(StagingKeys { dialogue, background, music, loop_from: &None }, Occasion::Fight),
            health: self.optional(Key::new("health"), &table.health, names),
            timeout: self.or(Key::new("timeout"), &table.timeout, names, 3600.0),
            bonus: self.or(Key::new("bonus"), &table.bonus, names, 100_000.0),
            position: position
                .unwrap_or(self.rules.forward.to_field([0.0, -170.0].into()).units().map(constant)),
            routine: self
                .routine(RoutineKeys { path, loop_from, emitters, currents, drops, set, add }, names),
        }
    }
}
