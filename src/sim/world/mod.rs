//! The data of a run: entities and their components, the pools that hold bullets, and the player's figures.
//!
//! No rule of the game is here. Scripts and systems change this data, and the view reads it.

mod anchors;
pub mod beam;
pub mod blocks;
pub mod bullets;
pub mod columns;
pub mod components;
mod coverage;
mod current;
mod entities;
mod event;
mod input;
mod ledger;
mod optional_columns;
mod pickup;
mod player;
pub mod random;
mod requests;
mod row_mask;
mod setup;
mod ship;
mod shot_grid;
mod sprite;
pub mod steering;
mod unit;

pub use anchors::{Anchor, AnchorId, Anchors};
pub use beam::{Beam, BeamShape};
pub use coverage::{Coverage, raise};
pub use current::ActingCurrent;
pub use entities::{Commands, Prototype, Query, World, single};
pub use event::{Event, EventKind, Events, Item, PhaseEnd};
pub use input::Input;
pub use ledger::{Ledger, Source};
pub use pickup::{Loot, Pickup};
pub use player::{Culprit, Player, Stats, Status, Stock, Touch};
pub use requests::Requests;
pub use row_mask::RowMask;
pub use setup::{Difficulty, Setup};
pub use ship::{Flare, Front, Ship, Shockwave, Shot};
pub use shot_grid::{GridShot, ShotGrid};
pub use sprite::{Grid, Instance, Sprite};
pub use unit::{BossFight, BossState, Unit};
