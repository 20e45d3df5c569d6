//! What the picture, the pilot and the tools may read of a game.

mod arrivals;
mod bullets;
mod cost;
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
pub use hazards::Hazard;
pub use ship::Moving;
pub use shown::ShownBullet;
pub use state::View;
pub use units::{BossView, UnitView};
