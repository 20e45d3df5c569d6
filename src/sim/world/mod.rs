//! The data of a run: entities and their components, the pools that hold bullets, and the player's figures.
//!
//! No rule of the game is here. Scripts and systems change this data, and the view reads it.

mod anchors;
pub mod beam;
pub mod blocks;
mod box_grid;
pub mod bullets;
mod center_grid;
mod clone;
mod column;
pub mod components;
mod coverage;
mod current;
mod emitter;
mod entities;
mod event;
mod flag;
mod input;
mod kept;
mod ledger;
mod pickup;
mod player;
pub mod random;
mod requests;
mod row_mask;
pub mod saving;
pub mod scripts;
mod setup;
mod ship;

mod sprite;
pub mod steering;
mod style;
mod targets;
pub mod thread;
mod unit;
pub mod water;
mod z_index;

pub use anchors::{AnchorId, AnchorTable, Anchors};
pub use beam::{Beam, BeamShape};
pub use box_grid::{Bounds, BoxGrid, Searches};
pub use center_grid::CenterGrid;
pub(crate) use clone::clone_by_fields;
pub use column::Column;
pub use coverage::Coverage;
pub use current::{ActingCurrent, CurrentForce};
pub use emitter::{Arguments, NO_ARGUMENTS, Repetition, RunningEmitter};
pub use entities::{Commands, Prototype, Query, World, single};
pub use event::{Event, EventKind, Events, Item, PhaseEnd};
pub use flag::Flag;
pub use input::Input;
pub use kept::Kept;
pub use ledger::{Ledger, Source};
pub use pickup::{Loot, Pickup};
pub use player::{Culprit, Player, Stats, Status, Stock, Touch};
pub use requests::{EndedUnit, Requests, UnitEnd};
pub use row_mask::RowMask;
pub use setup::{Difficulty, Setup};
pub use ship::{Flare, Front, Ship, Shockwave, Shot};
pub use sprite::{Grid, Instance, Sprite};
pub use style::{BulletStyle, picked, picked_index};
pub use targets::{Target, Targets};
pub use unit::{BossFight, BossState, Bosses, HoldsTimeline, IsBoss, Speech, Unit};
pub use z_index::ZIndex;
