//! Where bullets are kept: as entities of the world, in pools, each of which is one archetype.
//!
//! A retired bullet leaves its row vacant for a later one, since despawning costs a thousand times as much and
//! would change the order of drawing.

mod columns;
mod course;
mod locals;
mod markers;
mod pool;
mod pool_id;
mod pools;
mod rows;
mod saving;
mod shown;
mod spawn_queue;
mod spent;
mod summary;

pub use columns::{Bullet, ColumnSet, Columns, set_if_there};
pub use pool::Pool;
pub use pool_id::{Layer, PoolId};
pub use pools::{Pass, Pools};
pub use rows::Rows;
pub use shown::{ShownBullet, ShownRows, shown_rows};
pub use spawn_queue::{SpawnQueue, SpawnQueues};
pub use spent::Spent;
pub use summary::BlockSummary;
