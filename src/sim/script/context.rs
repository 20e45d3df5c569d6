//! What a script that runs on its own can see and do.

use std::ops::Deref;

use super::budget::Budget;
use super::env::Fallible;
use super::inputs::Inputs;
use super::state::Scripts;
use crate::level::program::OriginId;
use crate::math::Tick;
use crate::sim::world::Events;
use crate::sim::world::bullets::{Bullet, Layer, SpawnQueues, Steering};
use crate::sim::world::components::Collider;

/// It reads as its [`Inputs`].
pub struct Context<'a> {
    pub inputs: Inputs<'a>,
    pub queues: &'a mut SpawnQueues,
    pub scripts: &'a mut Scripts,
    pub budget: &'a mut Budget,
    pub events: &'a mut Events,
}

impl<'a> Deref for Context<'a> {
    type Target = Inputs<'a>;

    #[inline(always)]
    fn deref(&self) -> &Inputs<'a> {
        &self.inputs
    }
}

impl Context<'_> {
    /// Counts work that is about to be done for the emitter or `<fire>` at `origin`.
    #[inline]
    pub fn spend(&mut self, work: u64, origin: OriginId) -> Fallible {
        self.budget.spend(work, self.inputs.program().origin(origin))
    }

    #[inline(always)]
    pub fn spawn_straight(&mut self, layer: Layer, bullet: Bullet) -> Fallible {
        self.queues.push_straight(layer, bullet);
        self.count(&bullet, None)
    }

    #[inline]
    pub fn spawn_steered(
        &mut self,
        layer: Layer,
        bullet: Bullet,
        steering: &Steering,
        locals: &[u64],
    ) -> Fallible {
        self.queues.push_steered(layer, bullet, steering, locals);
        self.count(&bullet, Some(steering))
    }

    #[inline(always)]
    fn count(&mut self, bullet: &Bullet, steering: Option<&Steering>) -> Fallible {
        let (program, Collider { margin, origin, .. }) = (self.program(), bullet.collider);
        if bullet.position.0.is_outside(program.half_field, margin) {
            self.scripts.note_spawn_outside(origin);
        }
        self.budget.add_bullets(1, steering.is_some());
        if steering.is_some_and(|steering| steering.script.is_some()) {
            self.budget.add_weight_for_tick(1);
        }
        self.budget.check_bullets(program.origin(origin))
    }
}

/// What a bullet's script wants after it has run.
pub enum Next {
    Wake(Tick),
    /// Fly on with no more script.
    Done,
    Vanish,
}
