//! The library's own types. They wrap the engine's, so that those stay free to change.

mod atlas;
mod editing;
mod emitters;
mod field;
mod instances;
mod loading;
mod look;
mod recorder;
pub mod scene;
mod solve;
mod start;
mod units;

pub use atlas::{Atlas, Quad};
pub use editing::Fate;
pub use emitters::EmitterId;
pub use field::BulletField;
pub use instances::Instances;
pub use loading::{Rules, ShipKind};
pub use look::Look;
pub use recorder::Recorder;
pub use solve::{Solution, solve};
pub use start::Start;
