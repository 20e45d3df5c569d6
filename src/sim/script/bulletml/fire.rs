//! `<fire>`, and the directions and speeds that a thread works out and remembers.

use std::mem;

use super::BulletThread;
use super::stack::Parameters;
use super::thread::{Body, Queue, Thread};
use crate::level::bulletml::{Amount, Basis, Call, Launch, Pattern};
use crate::level::program::OriginId;
use crate::math::Point;
use crate::sim::Fallible;
use crate::sim::bullets::{Birth, Steering};
use crate::sim::components::{Course, Expiry, Odometer, Position, Schedule, Traits, Velocity};
use crate::sim::random::Stream;
use crate::sim::script::kit::picked;
use crate::sim::script::volley::WORK_A_BULLET;
use crate::sim::script::{Context, ScriptId};

const DIRECTION: usize = 0;
const SPEED: usize = 1;
const DEFAULT_SPEED: f64 = 1.0;

impl Thread {
    pub fn fire(
        &mut self,
        context: &mut Context,
        pattern: &Pattern,
        body: &Body,
        call: &Call,
        around: Parameters,
    ) -> Fallible {
        let height = self.stack.values.len();
        let fire = &pattern.fires[call.target];
        context.spend(WORK_A_BULLET, fire.origin)?;
        let of_fire = self.pass(context, call, around)?;
        let [fire_direction, fire_speed] = self.launch(context, pattern, body, &fire.launch, &of_fire)?;
        let bullet = &pattern.bullets[fire.bullet.target];
        let of_bullet = self.pass(context, &fire.bullet, of_fire)?;
        let [direction, speed] = self.launch(context, pattern, body, &bullet.launch, &of_bullet)?;
        let direction = direction.or(fire_direction).unwrap_or_else(|| aim(context, body));
        let speed = speed.or(fire_speed).unwrap_or(DEFAULT_SPEED);
        self.remembered = [Some(direction), Some(speed)];

        self.fired += 1;
        let steering = (!bullet.actions.is_empty()).then(|| {
            let queue =
                Queue { bullet: Some(fire.bullet.target as u32), actions: 0..bullet.actions.len() as u32 };
            Steering {
                course: Course::straight(direction, speed),
                odometer: Odometer::default(),
                schedule: Schedule {
                    steers_until: 0,
                    wakes: context.tick + 1,
                    script: self.fork(context, queue, &of_bullet),
                },
            }
        });
        self.stack.values.truncate(height);
        self.add_bullet(
            context,
            body.position,
            [direction, speed],
            (fire.origin, fire.bullet.target),
            steering,
        )
    }

    /// Starts the thread of a new bullet, in the buffers of an old one.
    fn fork(&self, context: &mut Context, queue: Queue, parameters: &Parameters) -> ScriptId {
        let index = context.scripts.threads.claim();
        let BulletThread(child) = &mut context.scripts.threads[index];
        let mut stack = mem::take(&mut child.stack);
        stack.reset(self.stack.get(parameters));
        let stream = Stream::new(self.stream.key.child(self.fired));
        *child = Self {
            emitter: self.emitter,
            kit: self.kit,
            stream,
            stack,
            queue,
            clock: context.tick + 1,
            ..Self::default()
        };
        ScriptId(index | ScriptId::BULLETML)
    }

    /// `source` is the `<fire>` and the index of the `<bullet>`, which picks the look.
    fn add_bullet(
        &self,
        context: &mut Context,
        position: Point,
        [direction, speed]: [f64; 2],
        source: (OriginId, usize),
        steering: Option<Steering>,
    ) -> Fallible {
        let (program, kit, (origin, pick)) = (context.program, &self.kit, source);
        let emitter = &program.emitters[self.emitter];
        let id = picked(&emitter.look.sprites, pick as f64);
        let birth = Birth {
            position: Position(position),
            velocity: Velocity(Point::polar(direction, speed)),
            expiry: Expiry::NEVER,
            sprite: kit.sprite(id, picked(&emitter.look.colors, pick as f64), direction),
            traits: Traits {
                hitbox: kit.hitbox(program, id),
                margin: kit.margin,
                origin,
                ..Traits::default()
            },
        };
        context.events.add_volley(emitter.sound, position);
        context.add_bullet(kit.pool(program, id, steering.is_some()), birth, steering)
    }

    fn launch(
        &mut self,
        context: &mut Context,
        pattern: &Pattern,
        body: &Body,
        launch: &Launch,
        parameters: &Parameters,
    ) -> Fallible<[Option<f64>; 2]> {
        let speed =
            launch.speed.as_ref().map(|amount| self.speed(context, body, amount, parameters)).transpose()?;
        let direction = launch
            .direction
            .as_ref()
            .map(|amount| self.direction(context, pattern, body, amount, parameters));
        Ok([direction.transpose()?, speed])
    }

    pub fn direction(
        &mut self,
        context: &mut Context,
        pattern: &Pattern,
        body: &Body,
        amount: &Amount,
        parameters: &Parameters,
    ) -> Fallible<f64> {
        let value = self.eval(context, &amount.value, parameters)?;
        let direction = match amount.basis {
            Basis::Aim => aim(context, body) + value,
            Basis::Absolute if pattern.is_horizontal => value - 90.0,
            Basis::Absolute => value,
            Basis::Relative => body.course.heading.at(context.tick) + value,
            Basis::Sequence => {
                self.remembered[DIRECTION].map_or_else(|| aim(context, body), |last| last + value)
            }
        };
        Ok(*self.remembered[DIRECTION].insert(within_one_turn(direction)))
    }

    pub fn speed(
        &mut self,
        context: &mut Context,
        body: &Body,
        amount: &Amount,
        parameters: &Parameters,
    ) -> Fallible<f64> {
        let value = self.eval(context, &amount.value, parameters)?;
        let speed = match amount.basis {
            Basis::Aim | Basis::Absolute => value,
            Basis::Relative => body.course.speed_at(context.tick) + value,
            Basis::Sequence => self.remembered[SPEED].map_or(DEFAULT_SPEED, |last| last + value),
        };
        Ok(*self.remembered[SPEED].insert(amount.value.checked(speed)?))
    }
}

/// Unlike a level's `aim`, it is 0 at no distance.
fn aim(context: &Context, body: &Body) -> f64 {
    let away = context.sight_player() - body.position;
    if away == Point::ZERO { 0.0 } else { away.angle() }
}

/// From 0 to 360, both included: which end a direction is at decides the way of a half turn from it.
fn within_one_turn(degrees: f64) -> f64 {
    if degrees > 360.0 {
        degrees - 360.0 * ((degrees - 360.0) / 360.0).ceil()
    } else if degrees < 0.0 {
        degrees + 360.0 * (-degrees / 360.0).ceil()
    } else {
        degrees
    }
}
