//! Runs what a level says of emitters, bullets, units and bosses. Scripts read the world, steer what they belong
//! to, and ask for spawns.
//!
//! A bullet's steps or actions keep all their state in its row, and sleep until they are due. So they run on all
//! cores, and the work follows how often bullets change their minds, not how many there are.

pub mod audit;
mod batches;
mod budget;
pub mod bulletml;
mod context;
mod effects;
mod emitter;
mod env;
mod fired_unit;
mod globals;
mod jobs;
mod launch;
pub mod stage;
mod state;
mod step_locals;
pub mod steps;
mod volley;

pub use context::{Context, Scripts};
pub use effects::Earnings;
pub use env::Fallible;
pub use globals::Globals;
pub use jobs::{ScriptJob, ScriptJobs};
