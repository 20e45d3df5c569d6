//! The rules of the game, one fixed tick at a time. Nothing here knows a window, a clock or a file.
//!
//! [`Game::step`] lists the systems in order. `bullets` stores the bullets, `script` runs what a level says of
//! emitters and bullets, and `stage` what it says of units, bosses and their timing.

pub mod bullets;
pub mod components;
mod edit;
mod event;
mod game;
mod hash;
mod input;
mod random;
mod script;
mod setup;
mod ship;
mod sprite;
mod stage;
mod stock;
pub mod systems;
mod view;

pub use bullets::Canvas;
pub use event::{Event, EventKind, Item, PhaseEnd};
pub use game::{Game, Snapshot, Status};
pub use input::Input;
pub use random::Key;
pub use setup::{Difficulty, Setup};
pub use ship::{Ship, Wave};
pub use sprite::{Grid, Instance, Sprite};
pub use stage::Act;
pub use stock::{Culprit, Record, Stock, Touch};
pub use systems::items::Drop;
pub use systems::shots::Shot;
pub use view::{BossView, BulletView, LaserView, UnitView};

/// The result of running a part of a level. A problem is boxed, to keep the usual result in registers.
type Fallible<T = ()> = Result<T, Box<crate::level::Problem>>;
