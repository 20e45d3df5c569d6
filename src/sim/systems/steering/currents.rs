//! What the currents add to the velocities of one block.

use glam::Vec2;

use super::motion::{Vectors, select};
use crate::level::expr::each_lane;
use crate::math::Point;
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::Position;
use crate::sim::world::{ActingCurrent, CenterGrid, CurrentForce};

/// Sums the currents that each bullet lists, in their order.
#[inline(always)]
pub fn accelerations(rows: &mut Rows, block: Block, currents: &[ActingCurrent]) -> Vectors {
    let positions = block.of(rows.bullets.position);
    let lists = block.of(rows.bullets.currents);
    let mut sums = Vectors::splat(Vec2::ZERO);
    // Taking two lists to a word halves a loop that the compiler does not vectorise.
    let pairs: [u64; BLOCK / 2] = bytemuck::cast(*lists);
    let listed = pairs.into_iter().fold(0, |any, pair| any | pair);
    let listed = (listed | listed >> 32) as u32;
    for &ActingCurrent { bit, force, ref centers, ref grid, .. } in
        currents.iter().filter(|current| listed & current.bit != 0)
    {
        let is_listed: [bool; BLOCK] = each_lane(|lane| lists[lane].0 & bit != 0);
        if !grid.is_empty() {
            add_nearby(&mut sums, force, grid, positions, &is_listed);
            continue;
        }
        for &(_, center) in centers {
            sums.update(
                #[inline(always)]
                |lane, sum| {
                    sum + select(is_listed[lane], force.acceleration(center - positions[lane].0), Vec2::ZERO)
                },
            );
        }
    }
    sums
}

/// Pairs each bullet with the centres that may reach its cell, and works out a block of such pairs at a time.
#[inline(always)]
fn add_nearby(
    sums: &mut Vectors,
    force: CurrentForce,
    grid: &CenterGrid,
    positions: &[Position; BLOCK],
    is_listed: &[bool; BLOCK],
) {
    const GROUP: usize = CenterGrid::GROUP;
    let cells: [u32; BLOCK] = each_lane(|lane| grid.cell(positions[lane].0));
    let mut pairs = Pairs { inwards: [Point::ZERO; BLOCK + GROUP], lanes: [0; BLOCK + GROUP], len: 0 };
    for lane in (0..BLOCK).filter(|&lane| is_listed[lane]) {
        let mut near = grid.near(cells[lane]);
        // Taking a whole group, and counting only its real members, saves a branch that could not be predicted.
        loop {
            let group = grid.group(near.start);
            let position = positions[lane].0;
            pairs.inwards[pairs.len..][..GROUP]
                .copy_from_slice(&each_lane::<_, GROUP>(|member| group[member] - position));
            pairs.lanes[pairs.len..][..GROUP].fill(lane as u8);
            pairs.len += near.len().min(GROUP);
            if pairs.len > BLOCK - GROUP {
                pairs.add_to(sums, force);
            }
            near.start += GROUP;
            if near.is_empty() {
                break;
            }
        }
    }
    pairs.add_to(sums, force);
}

/// Each pair is a bullet's lane and its way to a centre.
struct Pairs {
    inwards: [Point; BLOCK + CenterGrid::GROUP],
    lanes: [u8; BLOCK + CenterGrid::GROUP],
    len: usize,
}

impl Pairs {
    #[inline(always)]
    fn add_to(&mut self, sums: &mut Vectors, force: CurrentForce) {
        let mut gains = Vectors::splat(Vec2::ZERO);
        gains.update(
            #[inline(always)]
            |pair, _| force.acceleration(self.inwards[pair]),
        );
        for pair in 0..std::mem::take(&mut self.len).min(BLOCK) {
            let lane = usize::from(self.lanes[pair]) % BLOCK;
            sums.set(lane, sums.get(lane) + gains.get(pair));
        }
    }
}
