//! Bullets and lasers: one by one, or in whole columns.

use super::View;
use crate::level::catalogue::{Role, SpriteInfo};
use crate::level::program::OriginId;
use crate::math::{Fixed, Point, Tick};
use crate::sim::systems::packing::{self, Packer};
use crate::sim::world::ZIndex;
use crate::sim::world::bullets::{Bullet, Layer, Pool, PoolId};
use crate::sim::world::components::{Collider, Expiry, Position, Tag, Velocity};
use crate::sim::world::scripts::Label;
use crate::sim::world::{Beam, Grid, Instance, Sprite, beam};

/// A bullet, a laser's head or a carrier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BulletView {
    pub position: Point,
    /// This is the bullet's last move, or a new bullet's first.
    pub velocity: Point,
    pub sprite: Sprite,
    pub hitbox: Fixed,
    pub origin: OriginId,
    /// A laser's head is harmless too, since it hits only as part of its laser.
    pub is_harmless: bool,
    pub is_carrier: bool,
    pub is_steered: bool,
    /// The tick of its last move, if that is known.
    pub expires: Option<Tick>,
}

impl BulletView {
    fn new(bullet: Bullet, pool: PoolId) -> Self {
        Self {
            position: bullet.position.0,
            velocity: bullet.velocity.0,
            sprite: bullet.sprite,
            hitbox: bullet.collider.hitbox,
            origin: bullet.collider.origin,
            is_harmless: bullet.collider.harmless.any(),
            is_carrier: pool.layer == Layer::Carriers,
            is_steered: pool.is_steered(),
            expires: (bullet.expiry != Expiry::NEVER).then_some(bullet.expiry.0),
        }
    }
}

#[derive(Clone, Debug)]
pub struct LaserView {
    pub head: BulletView,
    points: Vec<Point>,
    /// A straight laser's ends were here before its last move.
    pub swept_from: Option<[Point; 2]>,
    pub tag: Tag,
    pub is_straight: bool,
    pub width: f64,
    /// The first tick in which it can hit.
    pub lit: Tick,
    /// Its emitter's `harmless` holds, or it is the player's.
    pub is_disarmed: bool,
    pub z_index: ZIndex,
}

impl LaserView {
    /// Yields the points from the head on, in one stretch, unless it is a trail whose head has jumped.
    pub fn strands(&self) -> impl Iterator<Item = &[Point]> {
        beam::strands(&self.points)
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        beam::segments(&self.points)
    }
}

impl<'a> View<'a> {
    /// No bullet's picture reaches further from its centre than this.
    pub fn bullet_reach(self) -> f32 {
        let sprites = self.level.program().sprites.iter();
        let of_bullets = sprites.filter(|sprite| matches!(sprite.role, Role::Bullet | Role::Sheet));
        let largest_scale = self.pools().map(Pool::largest_scale).fold(0.0, f32::max);
        of_bullets.map(SpriteInfo::reach).fold(0.0, f32::max) * largest_scale * Sprite::MOST_BLOOM
    }

    /// Bullets and lasers so far.
    pub fn fired(self) -> u64 {
        self.scripts.outputs.queues.fired
    }

    /// The rows of bullets, vacant ones included.
    pub fn rows(self) -> usize {
        self.bullets.rows()
    }

    /// Counts those of the rows that are drawn under everything of a `z_index`.
    pub fn rows_under(self, z_index: ZIndex) -> usize {
        self.pools().take_while(|pool| pool.id.z_index < z_index).map(Pool::rows).sum()
    }

    /// The bullets and lasers that are moving inside the field. Carriers are not among them.
    pub fn moving_on_field(self) -> usize {
        let half_field = self.level.program().half_field;
        let count = |pool: &Pool| {
            let positions = pool.column::<Position>(self.world);
            let velocities = pool.column::<Velocity>(self.world);
            let moving = positions.iter().zip(&*velocities).filter(|(_, velocity)| velocity.0 != Point::ZERO);
            moving.filter(|(position, _)| !position.0.is_outside(half_field, Fixed::ZERO)).count()
        };
        self.pools().filter(|pool| pool.id.layer != Layer::Carriers).map(count).sum()
    }

    /// Yields the pools that are in use, in the order of drawing.
    pub(super) fn pools(self) -> impl Iterator<Item = &'a Pool> {
        self.bullets.iter()
    }

    /// In the order of drawing.
    pub fn bullets(self) -> impl Iterator<Item = BulletView> {
        self.pools().flat_map(move |pool| {
            pool.bullets(self.world).map(|(_, bullet)| BulletView::new(bullet, pool.id))
        })
    }

    /// The same bullets as [`Self::bullets`], as they are stored.
    pub fn bullet_rows(self) -> impl Iterator<Item = Bullet> {
        self.pools().flat_map(move |pool| pool.bullets(self.world)).map(|(_, bullet)| bullet)
    }

    /// What a bullet was fired with, if its emitter was labelled by then.
    pub fn names_of(self, wanted: BulletView) -> Option<Vec<(String, f64)>> {
        let is_wanted = |bullet: &Bullet| {
            (bullet.position.0, bullet.velocity.0, bullet.collider.origin)
                == (wanted.position, wanted.velocity, wanted.origin)
        };
        let Label { values } = self.pools().find_map(|pool| {
            let (row, _) = pool.bullets(self.world).find(|(_, bullet)| is_wanted(bullet))?;
            pool.column(self.world).get(row).cloned()
        })?;
        let emitter = self.level.program().emitters.iter().find(|emitter| emitter.origin == wanted.origin)?;
        let values = emitter.shown_names().zip(&*values);
        Some(values.map(|((name, _), &value)| (name.to_owned(), value)).collect())
    }

    pub fn lasers(self) -> impl Iterator<Item = LaserView> {
        self.pools().filter(|pool| pool.id.layer == Layer::Lasers).flat_map(move |pool| {
            let beams = pool.column::<Beam>(self.world);
            let mut locals = Vec::new();
            pool.bullets(self.world).map(move |(row, head)| {
                pool.copy_locals(self.world, row, &mut locals);
                let beam = beams[row];
                let is_disarmed = head.collider.harmless.is_disarmed();
                let tag = head.collider.tag;
                let head = BulletView::new(head, pool.id);
                let points = beam.points(&locals).to_vec();
                LaserView {
                    head,
                    points,
                    swept_from: beam.swept_from,
                    tag,
                    is_straight: beam.is_straight(),
                    width: beam.width,
                    lit: beam.lit,
                    is_disarmed,
                    z_index: pool.id.z_index,
                }
            })
        })
    }

    /// Calls `visit` with each pool's columns, in the order of drawing. A vacant row has a hidden sprite.
    pub fn for_each_bullet_column(self, mut visit: impl FnMut(&[Position], &[Velocity], &[Sprite])) {
        for pool in self.pools() {
            visit(&pool.column(self.world), &pool.column(self.world), &pool.column(self.world));
        }
    }

    /// Calls `visit` with the columns of each pool of bullets that are neither carriers nor lasers.
    pub fn for_each_hitbox_column(
        self,
        mut visit: impl FnMut(&[Position], &[Velocity], &[Expiry], &[Collider]),
    ) {
        let world = self.world;
        for pool in self.pools().filter(|pool| pool.id.layer.is_harmful()) {
            visit(&pool.column(world), &pool.column(world), &pool.column(world), &pool.column(world));
        }
    }

    /// Lends `work` what packs the [rows](Self::rows), as they were `lag` of a tick ago.
    pub fn with_bullet_packer(self, grid: Grid, lag: f32, work: impl FnOnce(Packer)) {
        let world = self.world;
        let borrows = Vec::from_iter(self.pools().map(|pool| {
            (pool.column::<Position>(world), pool.column::<Velocity>(world), pool.column::<Sprite>(world))
        }));
        // Threads may share slices, but not hecs's borrows.
        let pools = Vec::from_iter(borrows.iter().map(|pool| (&*pool.0, &*pool.1, &*pool.2)));
        work(&|mut first, mut instances| {
            for (positions, velocities, sprites) in &pools {
                let skipped = first.min(positions.len());
                first -= skipped;
                let count = instances.len().min(positions.len() - skipped);
                if count > 0 {
                    let columns = (&positions[skipped..], &velocities[skipped..], &sprites[skipped..]);
                    let share = instances.split_off_mut(..count).expect("the count is within the length");
                    packing::pack_lagging(grid, lag, columns, share);
                }
            }
        });
    }

    /// Fills one instance for each of the [rows](Self::rows), on all cores.
    pub fn pack_bullets(self, grid: Grid, lag: f32, instances: &mut [Instance]) {
        self.with_bullet_packer(grid, lag, |packer| packing::fill(instances, packer));
    }
}
