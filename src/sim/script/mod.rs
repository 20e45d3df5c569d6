//! Runs what a level says of emitters and bullets.
//!
//! A bullet's script sleeps until the tick in its [`Schedule`](super::components::Schedule), so the work here
//! follows how often bullets change their minds, and not how many there are.

mod anchors;
mod beam;
mod bulletml;
mod context;
mod forces;
mod kit;
mod run;
mod slab;
mod steps;
mod volley;
mod wake;

pub use anchors::Anchors;
pub use beam::Beam;
pub use context::{Context, Env, Host, Received, past_limit};
pub use run::Run;
pub use wake::wake_bullets;

use self::bulletml::BulletThread;
use self::slab::Slab;
use self::steps::Script;
use crate::level::program::OriginId;

/// Which slab holds a bullet's script, in the top bit, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(u32);

enum Shelf {
    None,
    Steps(u32),
    BulletMl(u32),
}

impl ScriptId {
    pub const NONE: Self = Self(u32::MAX);
    const BULLETML: u32 = 1 << 31;

    fn shelf(self) -> Shelf {
        match self {
            Self::NONE => Shelf::None,
            Self(id) if id & Self::BULLETML == 0 => Shelf::Steps(id),
            Self(id) => Shelf::BulletMl(id & !Self::BULLETML),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scripts {
    steps: Slab<Script>,
    threads: Slab<BulletThread>,
    pub anchors: Anchors,
    /// What long scripts count for against the limit on steered bullets, beyond the one that each bullet does.
    extra_weight: usize,
    /// Emitters that have fired a bullet beyond its margin.
    pub born_outside: Vec<OriginId>,
    /// The pools and rows of this tick's waking bullets. It is kept for its capacity.
    waking: Vec<(u8, u32)>,
}

impl Scripts {
    fn steps_of(&self, id: ScriptId) -> Option<&Script> {
        if let Shelf::Steps(index) = id.shelf() { Some(&self.steps[index]) } else { None }
    }

    pub fn beam(&self, id: ScriptId) -> Option<&Beam> {
        self.steps_of(id)?.beam.as_ref()
    }

    pub fn beam_mut(&mut self, id: ScriptId) -> Option<&mut Beam> {
        if let Shelf::Steps(index) = id.shelf() { self.steps[index].beam.as_mut() } else { None }
    }

    /// The emitters that ride on a bullet and have more to fire.
    pub fn riders(&self, id: ScriptId) -> impl Iterator<Item = &Run> {
        self.steps_of(id).into_iter().flat_map(Script::riders).filter(|run| !run.is_done())
    }

    pub fn has_more_to_do(&self, id: ScriptId) -> bool {
        self.steps_of(id).is_some_and(Script::has_steps_left) || self.riders(id).next().is_some()
    }

    pub fn has_bulletml_running(&self) -> bool {
        self.threads.len() > 0
    }

    fn release(&mut self, id: ScriptId) {
        match id.shelf() {
            Shelf::None => {}
            Shelf::Steps(index) => {
                self.extra_weight -= self.steps[index].finish(&mut self.anchors);
                self.steps.release(index);
            }
            Shelf::BulletMl(index) => {
                self.extra_weight -= self.threads[index].finish();
                self.threads.release(index);
            }
        }
    }
}
