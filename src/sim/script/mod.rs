//! Runs what a level says of emitters, bullets, units and bosses. Scripts read the world, steer what they belong
//! to, and ask for spawns.
//!
//! A bullet's script sleeps until the tick in its [`Schedule`](super::world::components::Schedule), so the work
//! here follows how often bullets change their minds, and not how many there are.

mod anchors;
mod budget;
mod bulletml;
mod context;
mod emitter;
mod env;
mod forces;
mod launch;
mod object_pool;
pub mod stage;
mod state;
mod steps;
mod style;
mod volley;
mod wake;

pub use anchors::Anchors;
pub use budget::Budget;
pub use context::Context;
pub use env::Fallible;
pub use state::{RunningEmitter, Scripts};
pub use wake::wake_bullets;
