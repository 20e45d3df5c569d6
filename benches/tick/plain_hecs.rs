//! The same work as one plain hecs query function a system.

use hecs::{Entity, World};
use seaglow::internals::bench_scene::{
    BenchScene, Bullet, Collider, Contacts, Expiry, Instance, Position, Sprite, Tick, Velocity,
};

use crate::race::Engine;
use crate::workload::{Ending, Workload, animated, parked};

pub struct PlainHecs<'a> {
    work: &'a Workload,
    world: World,
    tick: Tick,
    spare: Vec<Entity>,
    contacts: Contacts,
    instances: Vec<Instance>,
}

type Moving<'a> = (&'a mut Position, &'a mut Velocity, &'a mut Expiry, &'a mut Sprite);

impl<'a> PlainHecs<'a> {
    pub fn new(work: &'a Workload) -> Self {
        let (mut world, mut spare) = (World::new(), Vec::new());
        spawn(&mut world, &mut spare, &work.first_bullets);
        Self {
            work,
            world,
            tick: work.ship.tick,
            spare,
            contacts: Contacts::default(),
            instances: Vec::new(),
        }
    }
}

impl Engine for PlainHecs<'_> {
    fn step(&mut self) {
        self.tick += 1;
        let world = &mut self.world;
        move_bullets(world);
        collide(world, self.work, &mut self.contacts);
        retire_spent(world, self.tick, &mut self.spare);
        retire_offscreen(world, self.work, &mut self.spare);
        animate(world, self.tick);
        spawn(world, &mut self.spare, self.work.spawns_in(self.tick));
        pack(world, &mut self.instances);
    }

    fn ending(&mut self) -> Ending {
        let mut ending = Ending::default();
        ending.grazes_and_touches = [self.contacts.grazes, self.contacts.new_touches].map(u64::from);
        for ((&mut position, &mut velocity, &mut expiry, &mut sprite), &collider) in
            self.world.query_mut::<(Moving, &Collider)>()
        {
            ending.add_bullet(Bullet { position, velocity, expiry, sprite, collider });
        }
        self.instances.iter().for_each(|&instance| ending.add_instance(instance));
        ending
    }
}

fn move_bullets(world: &mut World) {
    for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
        position.0 += velocity.0;
    }
}

fn collide(world: &mut World, work: &Workload, contacts: &mut Contacts) {
    for (position, velocity, collider) in world.query_mut::<(&Position, &Velocity, &mut Collider)>() {
        if work.is_near_ship(position.0, velocity.0) {
            work.collide(position.0, velocity.0, collider, contacts);
        }
    }
}

fn retire_spent(world: &mut World, tick: Tick, spare: &mut Vec<Entity>) {
    for (entity, bullet) in world.query_mut::<(Entity, Moving)>() {
        if bullet.2.0 == tick {
            write(bullet, &parked());
            spare.push(entity);
        }
    }
}

fn retire_offscreen(world: &mut World, work: &Workload, spare: &mut Vec<Entity>) {
    for (entity, bullet) in world.query_mut::<(Entity, Moving)>() {
        if work.is_off_screen(bullet.0.0) {
            write(bullet, &parked());
            spare.push(entity);
        }
    }
}

fn animate(world: &mut World, tick: Tick) {
    for sprite in world.query_mut::<&mut Sprite>() {
        *sprite = animated(*sprite, tick);
    }
}

fn spawn(world: &mut World, spare: &mut Vec<Entity>, spawns: &[Bullet]) {
    for new in spawns {
        match spare.pop() {
            Some(entity) => {
                let (bullet, collider) =
                    world.query_one_mut::<(Moving, &mut Collider)>(entity).expect("it was parked");
                write(bullet, new);
                *collider = new.collider;
            }
            None => {
                world.spawn((new.position, new.velocity, new.expiry, new.sprite, new.collider));
            }
        }
    }
}

fn pack(world: &mut World, instances: &mut Vec<Instance>) {
    let grid = BenchScene::grid();
    instances.clear();
    let bullets = world.query_mut::<(&Position, &Sprite)>().into_iter();
    instances.extend(bullets.map(|(position, &sprite)| grid.instance(position.0, sprite)));
}

fn write((position, velocity, expiry, sprite): Moving, bullet: &Bullet) {
    (*position, *velocity, *expiry, *sprite) =
        (bullet.position, bullet.velocity, bullet.expiry, bullet.sprite);
}
