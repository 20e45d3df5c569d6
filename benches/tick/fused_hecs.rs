//! The same work in an ordinary hecs world at its best: the peers' kernel over its columns, on all cores.

use hecs::{Entity, World};
use rayon::prelude::*;
use seaglow::internals::bench_scene::{
    BenchScene, Bullet, Collider, Contacts, Expiry, Instance, Position, Sprite, Tick, Velocity,
};

use crate::kernel::{self, Columns};
use crate::race::Engine;
use crate::workload::{Ending, Workload};

const ROWS_PER_JOB: usize = 16_384;

pub struct FusedHecs<'a> {
    work: &'a Workload,
    world: World,
    tick: Tick,
    /// The entity in each row.
    entities: Vec<Entity>,
    spare: Vec<Entity>,
    contacts: Contacts,
}

type Components<'a> =
    (&'a mut Position, &'a mut Velocity, &'a mut Expiry, &'a mut Sprite, &'a mut Collider, &'a mut Instance);

impl<'a> FusedHecs<'a> {
    pub fn new(work: &'a Workload) -> Self {
        let (world, tick, contacts) = (World::new(), work.ship.tick, Contacts::default());
        let mut peer = Self { work, world, tick, entities: Vec::new(), spare: Vec::new(), contacts };
        peer.spawn(&work.first_bullets);
        peer
    }

    fn advance(&mut self) {
        let archetype =
            self.world.archetypes().find(|archetype| !archetype.is_empty()).expect("there are bullets");
        macro_rules! jobs_of {
            ($component:ty) => {
                archetype.get::<&mut $component>().expect("it is a bullet's").par_chunks_mut(ROWS_PER_JOB)
            };
        }
        let results: Vec<_> = (
            jobs_of!(Position),
            jobs_of!(Velocity),
            jobs_of!(Expiry),
            jobs_of!(Sprite),
            jobs_of!(Collider),
            jobs_of!(Instance),
        )
            .into_par_iter()
            .map(|(positions, velocities, expiries, sprites, colliders, instances)| {
                kernel::advance(
                    Columns { positions, velocities, expiries, sprites, colliders, instances },
                    self.work,
                    self.tick,
                )
            })
            .collect();
        for ((contacts, retired), entities) in results.into_iter().zip(self.entities.chunks(ROWS_PER_JOB)) {
            self.contacts += contacts;
            self.spare.extend(retired.into_iter().map(|row| entities[row]));
        }
    }

    fn spawn(&mut self, bullets: &[Bullet]) {
        for &Bullet { position, velocity, expiry, sprite, collider } in bullets {
            let new = (
                position,
                velocity,
                expiry,
                sprite,
                collider,
                BenchScene::grid().instance(position.0, sprite),
            );
            match self.spare.pop() {
                Some(entity) => {
                    let old = self.world.query_one_mut::<Components>(entity).expect("it was parked");
                    (*old.0, *old.1, *old.2, *old.3, *old.4, *old.5) = new;
                }
                None => self.entities.push(self.world.spawn(new)),
            }
        }
    }
}

impl Engine for FusedHecs<'_> {
    fn step(&mut self) {
        self.tick += 1;
        self.advance();
        self.spawn(self.work.spawns_in(self.tick));
    }

    fn ending(&mut self) -> Ending {
        let mut ending = Ending::default();
        ending.grazes_and_touches = [self.contacts.grazes, self.contacts.new_touches].map(u64::from);
        for (&mut position, &mut velocity, &mut expiry, &mut sprite, &mut collider, &mut instance) in
            self.world.query_mut::<Components>()
        {
            ending.add_bullet(Bullet { position, velocity, expiry, sprite, collider });
            ending.add_instance(instance);
        }
        ending
    }
}
