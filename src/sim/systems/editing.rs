//! Lets a host program decide the fate of each bullet between two ticks: of all, or of those that touch its circles.
//!
//! Both go through the bullets in the order of drawing, on one thread, so the host may count as it goes.

use std::ops::RangeBounds;

use super::strikes;
use crate::math::{Fixed, Point, Tick, sweep_touches};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::{Pools, Rows, ShownBullet, Spent, shown_rows};
use crate::sim::world::components::Tag;
use crate::sim::world::{Bounds, BoxGrid, RowMask, World};

#[derive(Clone, Copy)]
pub enum Edit {
    Keep,
    Remove,
    /// Without a velocity, the bullet goes on as it was.
    Redirect {
        position: Point,
        velocity: Option<Point>,
        tag: Tag,
    },
}

impl Edit {
    #[inline(always)]
    fn changes(&self) -> bool {
        !matches!(self, Self::Keep)
    }

    fn apply(self, rows: &mut Rows, row: usize, tick: Tick) {
        match self {
            Self::Keep => {}
            Self::Remove => rows.retire(row),
            Self::Redirect { position, velocity, tag } => {
                let is_moved = std::mem::replace(&mut rows.bullets.position[row].0, position) != position;
                rows.bullets.collider[row].tag = tag;
                rows.summaries[row / BLOCK].unmoved |=
                    u64::from(is_moved || velocity.is_some()) << (row % BLOCK);
                velocity.into_iter().for_each(|velocity| rows.redirect(row, velocity, tick));
            }
        }
    }
}

#[inline]
pub fn edit_all(pools: &mut Pools, world: &World, tick: Tick, mut decide: impl FnMut(ShownBullet) -> Edit) {
    for pool in pools.iter_mut().filter(|pool| pool.id.layer.is_harmful()) {
        pool.with_rows(world, |mut rows| {
            let mut first = 0;
            // The search only reads, so the compiler keeps it as tight as a loop over slices.
            while let Some((row, edit)) = {
                let columns = &rows.bullets;
                let rest = shown_rows(
                    &columns.position[first..],
                    &columns.velocity[first..],
                    &columns.sprite[first..],
                    &columns.collider[first..],
                );
                rest.enumerate().find_map(|(offset, parts)| {
                    let bullet = Some(ShownBullet::from(parts)).filter(ShownBullet::is_there)?;
                    Some((first + offset, decide(bullet))).filter(|(_, edit)| edit.changes())
                })
            } {
                edit.apply(&mut rows, row, tick);
                first = row + 1;
            }
        });
    }
}

/// A host's circles, by the cells of a grid. It is kept only for its buffers.
#[derive(Default)]
pub struct Circles {
    all: Vec<(Point, Fixed)>,
    grid: BoxGrid,
    /// The present bullet touches these.
    touched: Vec<usize>,
}

impl Circles {
    /// Up to so many, each circle is quicker to test by itself than all are in a grid.
    const FEW: usize = 3;

    pub fn refill(&mut self, circles: impl Iterator<Item = (Point, Fixed)>, pools: &Pools) {
        self.all.clear();
        self.all.extend(circles);
        if self.all.len() > Self::FEW {
            let boxes = self.all.iter().map(|&(center, radius)| Bounds::around(&[center], radius));
            self.grid.refill(boxes, strikes::searches(pools, |pool| pool.layer.is_harmful()));
        }
    }

    /// Each bullet is offered to the circles that it has touched, in their order along its path, until one changes it.
    #[inline]
    pub fn edit_touching(
        &mut self,
        pools: &mut Pools,
        spent: &mut Spent,
        world: &World,
        tick: Tick,
        tags: impl RangeBounds<Tag>,
        mut decide: impl FnMut(usize, ShownBullet) -> Edit,
    ) {
        for pool in pools.iter_mut().filter(|pool| pool.id.layer.is_harmful()) {
            pool.with_rows(world, |mut rows| {
                for block in rows.blocks() {
                    for row in self.candidates(&rows, block, &tags) {
                        let bullet = rows.bullets.shown(row);
                        if bullet.collider.harmless.any() || !tags.contains(&bullet.collider.tag) {
                            continue;
                        }
                        let path =
                            rows.summaries[block.index].last_path(row, bullet.position, bullet.velocity);
                        let edit = self.offer(bullet, path, &mut decide);
                        edit.into_iter().for_each(|edit| edit.apply(&mut rows, row, tick));
                    }
                }
            });
        }
        // A spent bullet has no flight left to redirect, so any change only uses it up.
        spent.retain(|bullet, path| {
            !tags.contains(&bullet.collider.tag) || self.offer(bullet, path, &mut decide).is_none()
        });
    }

    /// Returns the change that the first circle makes, if any does.
    #[inline]
    fn offer(
        &mut self,
        bullet: ShownBullet,
        path: [Point; 2],
        decide: &mut impl FnMut(usize, ShownBullet) -> Edit,
    ) -> Option<Edit> {
        self.find_touched(path, bullet.collider.hitbox);
        self.touched.iter().map(|&circle| decide(circle, bullet)).find(Edit::changes)
    }

    /// Few circles rule out the most rows by their positions, and many by their tags.
    #[inline(always)]
    fn candidates(&self, rows: &Rows, block: Block, tags: &impl RangeBounds<Tag>) -> RowMask {
        if self.all.len() > Self::FEW {
            let colliders = &rows.bullets.collider[block.rows()];
            let tagged = RowMask::among(block, colliders, |collider| tags.contains(&collider.tag))
                .and(rows.live(block));
            return if tagged.len() > BLOCK / 8 { tagged.and(self.near_any(rows, block)) } else { tagged };
        }
        let near = |&(center, radius): &_| {
            rows.summaries[block.index].near(block, rows.bullets.position, center, radius).bits()
        };
        RowMask::new(block, self.all.iter().map(near).fold(0, |all, more| all | more))
    }

    /// Returns at least the rows that may have touched a circle in the grid.
    fn near_any(&self, rows: &Rows, block: Block) -> RowMask {
        let summary = &rows.summaries[block.index];
        if summary.reach() > self.grid.slack() {
            return rows.live(block);
        }
        let positions = &rows.bullets.position[block.rows()];
        let velocities = &rows.bullets.velocity[block.rows()];
        let near = self.grid.near(block, |lane| positions[lane].0.half_back(velocities[lane].0));
        RowMask::new(block, near.bits() | summary.unmoved)
    }

    fn find_touched(&mut self, path: [Point; 2], hitbox: Fixed) {
        let Self { all, grid, touched } = self;
        touched.clear();
        let mut test = |circle: usize| {
            let (center, radius) = all[circle];
            if sweep_touches(path[0] - center, path[1] - center, radius + hitbox) {
                touched.push(circle);
            }
        };
        if all.len() <= Self::FEW {
            (0..all.len()).for_each(test);
        } else {
            grid.for_each_on_path(path, hitbox, &mut test);
        }
        let way = path[1] - path[0];
        let along = |center: Point| [0, 1].map(|axis| i64::from(center[axis].0) * i64::from(way[axis].0) / 2);
        touched.sort_unstable_by_key(|&circle| (along(all[circle].0).iter().sum::<i64>(), circle));
    }
}
