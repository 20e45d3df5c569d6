//! Starts the thread of a new bullet: in its row if it fits there and never fires, and else as a script of its own.

use std::mem;

use crate::level::bulletml::{Bullet, Reach};
use crate::math::Tick;
use crate::sim::script::state::{ActionQueue, ScriptSlot, Scripts, Stack, Thread};
use crate::sim::world::bullets::Steering;
use crate::sim::world::random::{Generator, RandomStream, Seed};
use crate::sim::world::steering::{Acceleration, Actions, Script, SteersUntil, Wakes};

/// The most that a stack may take of a row. It is too little to count for anything against the limit on scripts.
const MOST_WORDS: usize = 24;
const _: () = assert!(Reach::DEEP * Stack::WORDS_PER_FRAME >= MOST_WORDS);

pub struct Fork<'a> {
    pub parent: &'a Thread,
    pub definition: &'a Bullet,
    /// The index of that definition in its pattern.
    pub bullet: usize,
    pub parameters: &'a [f64],
    /// The tick of its first commands.
    pub clock: Tick,
}

impl Fork<'_> {
    /// Adds the thread's components to `steering`, and fills `locals`.
    pub fn start(&self, scripts: &mut Scripts, steering: &mut Steering, locals: &mut Vec<u64>) {
        let (Reach { needs, frames, parameters }, own) = (self.definition.reach, self.parameters.len());
        let words = own + frames * (Stack::WORDS_PER_FRAME + parameters);
        let fits = words < MOST_WORDS && self.definition.actions.len() <= u8::MAX.into();
        steering.steers_until = Some(SteersUntil::default());
        locals.clear();
        let (Ok(bullet), true) = (u16::try_from(self.bullet), fits && !needs.fires) else {
            steering.script = Some(self.start_script(scripts));
            return;
        };
        locals.extend(self.parameters.iter().map(|value| value.to_bits()));
        locals.resize(words, 0);
        let (clock, emitter, own) = (self.clock, self.parent.source.emitter as u16, own as u8);
        steering.actions =
            Some(Actions { clock, emitter, bullet, begun: 0, frames: 0, values: own, own_values: own });
        steering.wakes = Some(Wakes(clock));
        steering.acceleration = needs.ramps_drift.then(Acceleration::default);
        steering.generator = needs.draws_random.then(|| Generator::new(self.seed()));
        scripts.threads_in_rows += 1;
    }

    /// It uses the buffers of an old thread.
    fn start_script(&self, scripts: &mut Scripts) -> Script {
        let index = scripts.threads.claim();
        let child = &mut scripts.threads[index];
        let mut stack = mem::take(&mut child.stack);
        stack.reset(self.parameters);
        let queue = ActionQueue {
            bullet: Some(self.bullet as u32),
            actions: 0..self.definition.actions.len() as u32,
        };
        let (source, random, clock) = (self.parent.source, RandomStream::new(self.seed()), self.clock);
        *child = Thread { source, random, stack, queue, clock, ..Thread::default() };
        Script { wakes: clock, id: Some(ScriptSlot::BulletMl(index).into()) }
    }

    fn seed(&self) -> Seed {
        self.parent.random.seed.child(self.parent.fired)
    }
}
