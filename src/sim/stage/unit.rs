//! A creature on the field, bosses included.

use hecs::World;

use super::boss::Fight;
use super::routine::Progress;
use crate::level::catalogue::Color;
use crate::level::program::{Body, Kind, Program, Routine};
use crate::level::{Level, limits, slot};
use crate::math::{Fixed, Point, Tick, normalized};
use crate::sim::components::{Position, Velocity};
use crate::sim::random::{Key, Stream};
use crate::sim::script::{Context, Env, Host, Received};
use crate::sim::{Fallible, PhaseEnd, Setup, Sprite};

/// The component that makes an entity a unit. It also has a position, a velocity and a sprite.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Units are numbered as they are sent, and the numbers break all ties between them.
    pub serial: u64,
    /// The index of the spawn that sent it.
    pub spawn: usize,
    pub hitbox: Fixed,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    pub last_hurt: Option<Tick>,
    /// Its score, or its phase's bonus.
    pub reward: u64,
    /// The direction of its last move.
    pub heading: f64,
    /// The first tick in which it was in the field.
    pub entered: Option<Tick>,
    pub routine: Progress,
    pub fight: Option<Fight>,
    pub(super) stream: Stream,
    pub(super) names: Names,
}

/// The values of the names that are the unit's own.
#[derive(Clone, Debug)]
pub(super) struct Names {
    received: Received,
    index: f64,
    count: f64,
    /// -1 for a mirror image, else 1.
    side: f64,
}

/// How a unit or a phase ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Destroyed,
    Gone,
    PhaseEnded(PhaseEnd),
}

impl Fate {
    pub fn is_victory(self) -> bool {
        matches!(self, Self::Destroyed | Self::PhaseEnded(PhaseEnd::Won))
    }
}

impl Names {
    /// `age` is the value of `t`.
    pub fn env<'s, 'c: 's>(
        &self,
        context: &Context<'c>,
        stream: &'s mut Stream,
        host: Host,
        age: Tick,
    ) -> Env<'s> {
        let mut env = context.env(stream, host, u128::MAX);
        env.receive(&self.received);
        let scope = &mut env.scope;
        (scope[slot::I], scope[slot::COUNT], scope[slot::SIDE], scope[slot::T]) =
            (self.index, self.count, self.side, age.into());
        env
    }
}

impl Unit {
    pub(super) fn new(
        serial: u64,
        spawn: usize,
        key: Key,
        received: Received,
        [index, count, side]: [f64; 3],
    ) -> Self {
        Self {
            serial,
            spawn,
            hitbox: Fixed::ZERO,
            health: None,
            last_hurt: None,
            reward: 0,
            heading: 180.0,
            entered: None,
            routine: Progress::default(),
            fight: None,
            stream: Stream::new(key),
            names: Names { received, index, count, side },
        }
    }

    pub(super) fn mirrored(point: Point, side: f64) -> Point {
        if side < 0.0 { Point { x: -point.x, ..point } } else { point }
    }

    pub fn body<'p>(&self, program: &'p Program) -> &'p Body {
        let spawn = &program.spawns[self.spawn];
        if spawn.kind == Kind::Boss {
            &program.bosses[spawn.call.target].body
        } else {
            &program.units[spawn.call.target].body
        }
    }

    fn routine_in<'p>(&self, program: &'p Program) -> &'p Routine {
        let target = program.spawns[self.spawn].call.target;
        self.fight.as_ref().map_or_else(
            || &program.units[target].routine,
            |fight| &program.bosses[target].phases[fight.phase].routine,
        )
    }

    /// Evaluates its keys, and puts it in the world.
    pub(super) fn enter(
        mut self,
        context: &mut Context,
        world: &mut World,
        setup: &Setup,
        mut position: Point,
    ) -> Fallible {
        let (program, tick) = (context.program, context.tick);
        let (spawn, body) = (&program.spawns[self.spawn], self.body(program));
        context.spend_for(body.terms + 1, &body.name, body.span)?;
        let key = self.stream.key.child(u64::from(self.names.side < 0.0));
        let env = &mut self.names.env(context, &mut self.stream, Host { position, heading: self.heading }, 0);
        let scale = env.eval(&body.scale)?.abs();
        let hitbox =
            env.optional(&body.hitbox)?.unwrap_or(program.sprites[usize::from(body.sprite.0)].hitbox * scale);
        self.hitbox = Fixed::new(hitbox.clamp(0.0, limits::HITBOX));
        let mut color = Color::default();
        if spawn.kind == Kind::Boss {
            color = program.bosses[spawn.call.target].color;
            position = self.arrive(context, setup, position)?;
        } else {
            let kind = &program.units[spawn.call.target];
            self.health = Some(env.whole(&kind.health)?.max(1));
            self.reward = env.whole(&kind.score)?.into();
            self.routine = Progress::begin(&kind.routine, env, key, tick)?;
        }
        let sprite = Sprite::new(body.sprite, color).with_scale(scale).with_phase(self.serial as u32);
        world.spawn((self, Position(position), Velocity::default(), sprite));
        Ok(())
    }

    /// Runs its emitters, and returns its move for this tick.
    pub(super) fn advance(&mut self, context: &mut Context, position: Point) -> Fallible<Point> {
        let (tick, side) = (context.tick, self.names.side);
        let (routine, body) = (self.routine_in(context.program), self.body(context.program));
        let (host, age) = (Host { position, heading: self.heading }, tick - self.routine.began);
        context.spend_for(routine.mounts.len() as u64, &body.name, body.span)?;
        for ((run, end), mount) in self.routine.runs.iter_mut().zip(&routine.mounts) {
            if tick >= *end {
                run.stop(&mut context.scripts.anchors);
            }
            run.move_anchor(&mut context.scripts.anchors, position);
            run.advance(context, host, |context, stream| {
                context.spend_for(body.terms, &body.name, body.span)?;
                self.names.env(context, stream, host, age).hand_over(&mount.call.with)
            })?;
        }

        let on_path = Self::mirrored(position, side);
        if self.routine.wants_next_leg(tick) {
            context.spend_for(body.terms, &body.name, body.span)?;
            let env = &mut self.names.env(context, &mut self.stream, host, age);
            // The path sees the field in the mirror too, so that `angle = "aim"` still leads to the player.
            [slot::X, slot::PLAYER_X].into_iter().for_each(|slot| env.scope[slot] *= side);
            [slot::HEADING, slot::AIM]
                .into_iter()
                .for_each(|slot| env.scope[slot] = normalized(env.scope[slot] * side));
            self.routine.take_next_leg(routine, env, on_path, tick)?;
        }
        let velocity = Self::mirrored(self.routine.walk.velocity(on_path, tick), side);
        if velocity != Point::ZERO {
            self.heading = velocity.angle();
        }
        Ok(velocity)
    }

    /// Whether touching it is a hit.
    pub fn is_harmful(&self) -> bool {
        self.fight.as_ref().is_none_or(Fight::is_on)
    }

    pub fn hurt(&mut self, damage: u32, tick: Tick) {
        self.health = self.health.map(|health| health.saturating_sub(damage));
        self.last_hurt = Some(tick);
    }

    /// How it ends in this tick, if it does. It also notes when the unit enters the field.
    pub fn fate(&mut self, level: &Level, tick: Tick, position: Point) -> Option<Fate> {
        let (rules, half_field) = (&level.rules().units, level.program().half_field);
        if let Some(fight) = &self.fight {
            return fight.fate(self.health, rules, tick);
        }
        if !position.is_outside(half_field, Fixed::ZERO) {
            self.entered.get_or_insert(tick);
        }
        let has_had_its_turn = self.entered.is_some() || tick - self.routine.began >= rules.entry_ticks;
        // No shot reaches a unit that stops just outside, so it would hold the level up for ever.
        let margin = if self.routine.has_come_to_rest(tick) {
            Fixed::ZERO
        } else {
            self.hitbox + Fixed::new(rules.margin)
        };
        let has_left = has_had_its_turn && position.is_outside(half_field, margin);
        if self.health == Some(0) {
            Some(Fate::Destroyed)
        } else {
            (has_left || position.is_outside(Point::ZERO, Fixed::new(limits::POSITION))).then_some(Fate::Gone)
        }
    }
}
