//! What the picture, the pilot and the tools may read of a game.

mod arrivals;
mod bullets;
mod cost;
mod dialogue;
mod edit;
mod emitters;
mod hash;
mod hazards;
mod outlook;
mod sample;
mod ship;
mod shown;
mod state;
mod units;

pub use bullets::{BulletView, LaserView};
pub use dialogue::DialogueView;
pub use hazards::Hazard;
pub use ship::Moving;

pub use state::{StateView, View};
pub use units::{BossView, UnitView};
