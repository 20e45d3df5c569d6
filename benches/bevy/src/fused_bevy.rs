//! The same work in bevy_ecs at its best: the peers' kernel in one parallel pass over contiguous columns.
//!
//! Change detection is bypassed, retired entities are used again, and instances are a column that is packed in
//! place, so that nothing is gathered afterwards.

use std::sync::Mutex;

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bytemuck::TransparentWrapper;
use seaglow::internals::bench_scene::{
    self as game, BenchScene, Bullet as NewBullet, Contacts, Instance, Tick,
};

use crate::kernel::{self, Columns};
use crate::race::Engine;
use crate::workload::{Ending, Workload};

#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Position(game::Position);
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Velocity(game::Velocity);
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Expiry(game::Expiry);
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Sprite(game::Sprite);
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Collider(game::Collider);
#[derive(Component, TransparentWrapper)]
#[repr(transparent)]
struct Packed(Instance);

type Bullet = (
    &'static mut Position,
    &'static mut Velocity,
    &'static mut Expiry,
    &'static mut Sprite,
    &'static mut Collider,
    &'static mut Packed,
);

#[derive(Resource)]
struct Scene {
    work: &'static Workload,
    tick: Tick,
    spare: Mutex<Vec<Entity>>,
    contacts: Mutex<Contacts>,
}

pub struct FusedBevy {
    world: World,
    schedule: Schedule,
}

fn bundle(new: &NewBullet) -> (Position, Velocity, Expiry, Sprite, Collider, Packed) {
    let NewBullet { position, velocity, expiry, sprite, collider } = *new;
    let packed = Packed(BenchScene::grid().instance(position.0, sprite));
    (Position(position), Velocity(velocity), Expiry(expiry), Sprite(sprite), Collider(collider), packed)
}

impl FusedBevy {
    pub fn new(work: &'static Workload) -> Self {
        ComputeTaskPool::get_or_init(TaskPool::new);
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.spawn_batch(work.first_bullets.iter().map(bundle));
        world.insert_resource(Scene {
            work,
            tick: work.ship.tick,
            spare: Mutex::default(),
            contacts: Mutex::default(),
        });
        schedule.add_systems((advance, spawn).chain());
        Self { world, schedule }
    }
}

fn advance(mut scene: ResMut<Scene>, mut bullets: Query<(Entity, Bullet)>) {
    scene.tick += 1;
    let scene = &*scene;
    bullets.contiguous_par_iter_mut().expect("the components are in tables").for_each(
        |(entities, mut columns)| {
            let columns = Columns {
                positions: Position::peel_slice_mut(columns.0.bypass_change_detection()),
                velocities: Velocity::peel_slice_mut(columns.1.bypass_change_detection()),
                expiries: Expiry::peel_slice_mut(columns.2.bypass_change_detection()),
                sprites: Sprite::peel_slice_mut(columns.3.bypass_change_detection()),
                colliders: Collider::peel_slice_mut(columns.4.bypass_change_detection()),
                instances: Packed::peel_slice_mut(columns.5.bypass_change_detection()),
            };
            let (contacts, retired) = kernel::advance(columns, scene.work, scene.tick);
            scene
                .spare
                .lock()
                .expect("no thread panics")
                .extend(retired.into_iter().map(|row| entities[row]));
            *scene.contacts.lock().expect("no thread panics") += contacts;
        },
    );
}

fn spawn(scene: Res<Scene>, mut bullets: Query<Bullet>, mut commands: Commands) {
    let mut spare = scene.spare.lock().expect("no thread panics");
    for new in scene.work.spawns_in(scene.tick).iter().map(bundle) {
        let Some(entity) = spare.pop() else {
            commands.spawn(new);
            continue;
        };
        let mut old = bullets.get_mut(entity).expect("it was parked");
        *old.0.bypass_change_detection() = new.0;
        *old.1.bypass_change_detection() = new.1;
        *old.2.bypass_change_detection() = new.2;
        *old.3.bypass_change_detection() = new.3;
        *old.4.bypass_change_detection() = new.4;
        *old.5.bypass_change_detection() = new.5;
    }
}

impl Engine for FusedBevy {
    fn step(&mut self) {
        self.schedule.run(&mut self.world);
    }

    fn ending(&mut self) -> Ending {
        let mut ending = Ending::default();
        let contacts = *self.world.resource::<Scene>().contacts.lock().expect("no thread panics");
        ending.grazes_and_touches = [contacts.grazes, contacts.new_touches].map(u64::from);
        for (position, velocity, expiry, sprite, collider, packed) in
            self.world.query::<Bullet>().iter(&self.world)
        {
            let (position, velocity, expiry, sprite, collider) =
                (position.0, velocity.0, expiry.0, sprite.0, collider.0);
            ending.add_bullet(NewBullet { position, velocity, expiry, sprite, collider });
            ending.add_instance(packed.0);
        }
        ending
    }
}
