//! The rules of the game, one fixed tick at a time. Nothing here knows a window, a clock or a file.
//!
//! Each part uses only those before it: `world` is the data, `script` runs what a level says, `systems` are the
//! rules, and `view` reads the result. `field` owns the bullets and what fires them, and `game` adds the player.

mod field;
mod game;
mod script;
pub mod systems;
#[cfg(test)]
mod tests;
mod view;
pub mod world;

pub use field::Field;
pub use game::{Game, Snapshot};
pub use script::stage::TimedSpawn;
pub use script::stage::hosted::HostedEmitters;
pub use view::{BossView, BulletView, DialogueView, Hazard, LaserView, StateView, UnitView, View};
pub use world::{
    BossState, Coverage, Culprit, Difficulty, Event, EventKind, Grid, Input, Instance, Item, Kept, Ledger,
    PhaseEnd, Setup, Source, Sprite, Status, Stock, Touch,
};
