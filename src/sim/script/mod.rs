//! Runs what a level says of emitters, bullets, units and bosses. Scripts read the world, steer what they belong
//! to, and ask for spawns.
//!
//! A bullet's steps or actions sleep until they are due, so the work here follows how often bullets change their
//! minds, and not how many there are. Most keep all their state in the bullet's row, and [`RowScripts`] runs them on
//! all cores. One that fires, or that needs more room, has a script of its own, and [`wake_bullets`] runs it.

mod budget;
mod bulletml;
mod context;
mod emitter;
mod env;
mod inputs;
mod launch;
mod object_pool;
mod reactions;
mod row_scripts;
pub mod stage;
mod state;
mod step_changes;
mod step_locals;
mod steps;
mod style;
mod volley;
mod wake;

pub use budget::Budget;
pub use context::Context;
pub use env::Fallible;
pub use inputs::Inputs;
pub use reactions::Reactions;
pub use row_scripts::{JobReport, RowScripts};
pub use state::{RunningEmitter, Scripts};
pub use wake::wake_bullets;
