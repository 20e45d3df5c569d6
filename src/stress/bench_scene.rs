//! The `bullets` scene, opened up for benchmarks that give its work to other engines, with the types that they need.

use super::crowd::{Crowd, Director, SHIP_SPRITES};
use super::flat::{self, HALF_FIELD};
use super::scene::{HeadlessScene, Running, Simulation};
use super::silk::Silk;
use crate::level::{Bundle, Error, Folder};
pub use crate::math::{Fixed, Point, Tick};
pub use crate::sim::systems::collision::{Contacts, ShipCollider};
pub use crate::sim::systems::packing::pack_block;
pub use crate::sim::world::bullets::Bullet;
pub use crate::sim::world::components::{Collider, Expiry, Position, Velocity};
pub use crate::sim::{Grid, Instance, Sprite};

/// What `stress --headless` runs.
pub struct BenchScene(Running<Crowd<Silk>>);

impl BenchScene {
    pub const HALF_FIELD: Point = HALF_FIELD;

    pub fn filled(count: usize) -> Result<Self, Error> {
        Running::filled(Crowd::new(count, 0)?).map(Self)
    }

    /// With another level's text, which takes `rank` as the scene's own level does.
    pub fn filled_from(level: &str, count: usize) -> Result<Self, Error> {
        let folder = Folder::Memory(Bundle::from([(Silk::LEVEL.to_owned(), level.as_bytes().into())]));
        Running::filled(Crowd::from_folder(folder, count, 0)?).map(Self)
    }

    pub fn grid() -> Grid {
        flat::grid()
    }

    /// One tick, with its spawning and packing.
    pub fn step(&mut self) -> Result<(), Error> {
        self.0.step().map(drop)
    }

    pub fn tick(&self) -> Tick {
        self.0.simulation.game.tick()
    }

    pub fn ship(&self) -> ShipCollider {
        let game = &self.0.simulation.game;
        ShipCollider::new(game.level().rules(), game.tick(), [game.view().ship().position; 2])
    }

    /// Grazes and touches so far.
    pub fn contacts(&self) -> [u64; 2] {
        self.0.simulation.contacts()
    }

    pub fn live(&self) -> usize {
        self.0.simulation.game.bullet_count()
    }

    pub fn for_each_bullet(&self, visit: impl FnMut(Bullet)) {
        self.0.simulation.game.view().bullet_rows().for_each(visit);
    }

    /// The instances of the bullets' rows, without the ship's.
    pub fn picture(&self) -> &[Instance] {
        &self.0.picture[..self.0.picture.len() - SHIP_SPRITES]
    }
}
