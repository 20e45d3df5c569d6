//! All that stirs the water or pours into it: currents, units, the ship, its shots, its bomb and its Flare.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use crate::level::Rules;
use crate::level::ship::Wake;
use crate::math::{Point, Tick};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::water::{Burst, Water, WaterGrid};
use crate::sim::world::{ActingCurrent, Query, Ship, Shot, Unit};

/// A smaller source would fall between the cells, so it is widened to so many.
const LEAST_RADIUS: f32 = 1.5;

/// A circle in which the water is moved in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    /// Sources act in this order: by their kind, and then by their age.
    order: (u8, u64),
    center: Point,
    /// This may be endless.
    radius: f32,
    stir: Option<Stir>,
    /// Whether the stir's velocity is on top of the flow. The ship's are, so that a gun is the same in any tide.
    is_relative: bool,
    pour: f32,
}

#[derive(Clone, Copy, Debug)]
enum Stir {
    /// The water is drawn to this velocity: wholly at the centre, and less and less towards the rim.
    Current(Vec2),
    /// All of it is drawn by this share.
    Body(Vec2, f32),
}

pub fn of_currents(currents: &[ActingCurrent], sources: &mut Vec<Source>) {
    for current in currents.iter().filter(|current| current.stir.is_some() || current.pour != 0.0) {
        for &(_, center) in &current.centers {
            let order = (0, sources.len() as u64);
            let stir = current.stir.map(Stir::Current);
            sources.push(Source {
                order,
                center,
                radius: 1.0 / current.force.falloff,
                stir,
                is_relative: false,
                pour: current.pour,
            });
        }
    }
}

pub fn of_units(mut units: Query<(&Unit, &Position, &Velocity)>, sources: &mut Vec<Source>) {
    for (unit, position, velocity) in
        units.iter().filter(|(unit, ..)| unit.stirs > 0.0 && unit.warps_to.is_none())
    {
        let stir = Some(Stir::Body(velocity.0.into(), unit.stirs));
        sources.push(Source {
            order: (1, unit.serial),
            center: position.0,
            radius: unit.hitbox.to_f32(),
            stir,
            is_relative: false,
            pour: 0.0,
        });
    }
}

/// A burst is a quarter as wide as the pocket that it makes, so that next to nothing is left inside that.
pub fn of_bursts(bursts: &[Burst], sources: &mut Vec<Source>) {
    sources.extend(bursts.iter().map(|burst| Source {
        order: (2, burst.serial),
        center: burst.position,
        radius: (burst.area.abs() / PI).sqrt() / 4.0,
        stir: None,
        is_relative: false,
        pour: burst.area / Burst::TICKS as f32,
    }));
}

pub fn of_ship(
    mut ships: Query<(&Ship, &Position, &Velocity)>,
    mut shots: Query<(&Shot, &Position, &Velocity)>,
    rules: &Rules,
    tick: Tick,
    sources: &mut Vec<Source>,
) {
    let kind = &rules.ship;
    let ahead = Vec2::from(rules.forward.to_field([0.0, -1.0].into()));
    let mut add = |order, wake: Wake, began: Tick, center, way: Vec2| {
        if wake.acts_at(tick - began) {
            // The turn is that which takes "up" to `way`.
            let stir =
                wake.stir.map(|[x, y]| Stir::Current(way.perp().rotate(Vec2::new(x as f32, y as f32))));
            sources.push(Source {
                order,
                center,
                radius: wake.radius as f32,
                stir,
                is_relative: true,
                pour: wake.pour as f32,
            });
        }
    };
    for (shot, position, velocity) in &mut shots {
        let way = Vec2::from(velocity.0) / velocity.0.length() as f32;
        add(
            (3, shot.serial),
            kind.guns[shot.gun].wake(),
            shot.fired,
            position.0 + velocity.0.scaled(0.5),
            way,
        );
    }
    let (ship, position, velocity) =
        ships.iter().next().map(|(ship, at, by)| (*ship, at.0, by.0)).unwrap_or_default();
    ship.bomb().inspect(|bomb| add((4, 0), kind.bomb.wake(), bomb.began, bomb.center, ahead));
    ship.flare.inspect(|flare| add((5, 0), kind.flare.wake(), flare.began, flare.center, ahead));
    // `safespots` relies on a ship at rest leaving the water alone.
    if kind.stirs > 0.0 && velocity != Point::ZERO {
        let stir = Some(Stir::Body(velocity.into(), kind.stirs as f32));
        sources.push(Source {
            order: (6, 0),
            center: position,
            radius: kind.wake_radius as f32,
            stir,
            is_relative: true,
            pour: 0.0,
        });
    }
}

/// Puts them in their order, and returns the cells that they cover together.
pub fn settle(sources: &mut [Source], grid: WaterGrid) -> u64 {
    sources.sort_unstable_by_key(|source| source.order);
    sources
        .iter()
        .map(|source| source.circle(grid).cells.iter().map(|span| span.len() as u64).product::<u64>())
        .sum()
}

/// A source as the grid sees it. Lengths are in cells.
struct Circle {
    center: Vec2,
    radius: f32,
    /// These are the columns and the rows of the cells that it may reach.
    cells: [Range<usize>; 2],
}

impl Circle {
    /// Gives `visit` the entries of a list that lie at this `offset` from their nodes, each with its distance squared.
    #[inline(always)]
    fn for_each_entry(
        &self,
        grid: WaterGrid,
        list: &mut [f32],
        offset: Vec2,
        mut visit: impl FnMut(&mut f32, f32),
    ) {
        for row in self.cells[1].clone() {
            let entries = &mut list[row * grid.stride()..][self.cells[0].clone()];
            for (entry, column) in entries.iter_mut().zip(self.cells[0].start as i32..) {
                visit(entry, (Vec2::new(column as f32, row as f32) + offset - self.center).length_squared());
            }
        }
    }
}

impl Source {
    #[inline(always)]
    fn circle(&self, grid: WaterGrid) -> Circle {
        let center = grid.place(self.center);
        let radius = (self.radius / grid.cell()).max(LEAST_RADIUS);
        let span = |middle: f32, cells: usize| {
            ((middle - radius - 0.5) as usize).min(cells)..((middle + radius + 1.5) as usize).min(cells)
        };
        Circle { center, radius, cells: [span(center.x, grid.columns), span(center.y, grid.rows)] }
    }

    #[inline(always)]
    pub(super) fn stir(&self, water: &mut Water) {
        let Some(stir) = self.stir else { return };
        let circle = self.circle(water.grid);

        // The share is `steepness` times the way left to the rim, up to `most`.
        let (wanted, rim, steepness, most) = match stir {
            Stir::Current(wanted) if circle.radius == f32::INFINITY => (wanted, f32::MAX, 1.0, 1.0),
            Stir::Current(wanted) => (wanted, circle.radius, 1.0 / circle.radius, 1.0),
            Stir::Body(wanted, share) => (wanted, circle.radius + 0.5, share, share),
        };
        let wanted = if self.is_relative { wanted } else { wanted - Vec2::from(water.flow) };
        for (axis, offset) in [Vec2::new(0.0, 0.5), Vec2::new(0.5, 0.0)].into_iter().enumerate() {
            circle.for_each_entry(
                water.grid,
                &mut water.velocities[axis],
                offset,
                #[inline(always)]
                |velocity, squared| {
                    *velocity +=
                        (wanted[axis] - *velocity) * ((rim - squared.sqrt()) * steepness).clamp(0.0, most);
                },
            );
        }
    }

    /// Shares the pour among the cells. What falls beyond the grid is lost.
    #[inline(always)]
    pub(super) fn pour(&self, grid: WaterGrid, poured: &mut [f32]) {
        if self.pour == 0.0 {
            return;
        }
        let circle = self.circle(grid);
        let weight = |squared: f32| (1.0 - squared / (circle.radius * circle.radius)).max(0.0);
        let far_corner = Vec2::new(grid.columns as f32, grid.rows as f32);
        let mut total = 0.0;
        if circle.center.min(far_corner - circle.center).min_element() >= circle.radius {
            circle.for_each_entry(grid, poured, Vec2::splat(0.5), |_, squared| total += weight(squared));
        } else {
            total = PI / 2.0 * circle.radius * circle.radius;
        }
        let each = self.pour / total;
        circle
            .for_each_entry(grid, poured, Vec2::splat(0.5), |cell, squared| *cell += each * weight(squared));
    }
}
