//! The best kernel that we know for a peer: all systems in one loop without branches, in Seaglow's instruction set.

use multiversion::multiversion;
use seaglow::internals::bench_scene::{
    BenchScene, Collider, Contacts, Expiry, Instance, Point, Position, Sprite, Tick, Velocity, pack_block,
};

use crate::workload::{Workload, animated, parked};

const BLOCK: usize = 64;

/// The same rows of each column.
pub struct Columns<'a> {
    pub positions: &'a mut [Position],
    pub velocities: &'a mut [Velocity],
    pub expiries: &'a mut [Expiry],
    pub sprites: &'a mut [Sprite],
    pub colliders: &'a mut [Collider],
    pub instances: &'a mut [Instance],
}

/// Returns what met the ship, and the rows that it has parked.
#[multiversion(targets("x86_64+avx2"))]
pub fn advance(columns: Columns, work: &Workload, tick: Tick) -> (Contacts, Vec<usize>) {
    let Columns { positions, velocities, expiries, sprites, colliders, instances } = columns;
    let (mut contacts, mut retired, parked) = (Contacts::default(), Vec::new(), parked());
    let grid = BenchScene::grid();
    for first in (0..positions.len()).step_by(BLOCK) {
        let rows = first..positions.len().min(first + BLOCK);
        let (positions, velocities) = (&mut positions[rows.clone()], &mut velocities[rows.clone()]);
        let (expiries, sprites) = (&mut expiries[rows.clone()], &mut sprites[rows.clone()]);
        if let Some(gravity) = work.gravity {
            for (velocity, expiry) in velocities.iter_mut().zip(&*expiries) {
                velocity.0 += if *expiry == Expiry::VACANT { Point::ZERO } else { gravity };
            }
        }
        let mut flags = [0u8; BLOCK];
        for row in 0..rows.len().min(BLOCK) {
            let (velocity, position) = (velocities[row].0, positions[row].0 + velocities[row].0);
            let is_over = (expiries[row].0 == tick) | work.is_off_screen(position);
            flags[row] = u8::from(work.is_near_ship(position, velocity) | is_over);
            (positions[row].0, sprites[row]) = (position, animated(sprites[row], tick));
        }
        for (word, flags) in
            flags.as_chunks::<8>().0.iter().enumerate().filter(|(_, flags)| **flags != [0; 8])
        {
            for row in (0..8).filter(|&row| flags[row] != 0).map(|row| word * 8 + row) {
                let (position, velocity) = (positions[row].0, velocities[row].0);
                if work.is_near_ship(position, velocity) {
                    work.collide(position, velocity, &mut colliders[first + row], &mut contacts);
                }
                if expiries[row].0 == tick || work.is_off_screen(position) {
                    (positions[row], velocities[row]) = (parked.position, parked.velocity);
                    (expiries[row], sprites[row]) = (parked.expiry, parked.sprite);
                    retired.push(first + row);
                }
            }
        }
        match &mut instances[rows] {
            instances if instances.len() == BLOCK => {
                pack_block(grid, &positions[..BLOCK], &sprites[..BLOCK], instances)
            }
            instances => (0..instances.len())
                .for_each(|row| instances[row] = grid.instance(positions[row].0, sprites[row])),
        }
    }
    (contacts, retired)
}
