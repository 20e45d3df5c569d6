//! The `bullets` stress scene, recorded so that other engines can do the same work, and the rules of that work.
//!
//! A peer is handed each tick's new bullets ready made, where Seaglow evaluates its level's expressions for them.

use std::hash::{DefaultHasher, Hash, Hasher};

use seaglow::internals::bench_scene::{
    BenchScene, Bullet, Collider, Contacts, Expiry, Fixed, Instance, Point, ShipCollider, Sprite, Tick,
};

pub struct Workload {
    /// The ship, which stands still. Its tick is the last one before the timed ones.
    pub ship: ShipCollider,
    pub first_bullets: Vec<Bullet>,
    /// For each timed tick.
    pub spawns: Vec<Vec<Bullet>>,
    /// Every bullet of the scene has the same hitbox and margin.
    pub usual: Collider,
    /// What a peer adds to each velocity in each tick. It does not turn the sprite, as Seaglow does.
    pub gravity: Option<Point>,
}

impl Workload {
    pub fn record(mut scene: BenchScene, gravity: Option<Point>, ticks: usize) -> Self {
        let (ship, mut first_bullets) = (scene.ship(), Vec::new());
        scene.for_each_bullet(|bullet| first_bullets.push(bullet));
        let spawns = (0..ticks).map(|_| {
            scene.step().expect("the scene runs");
            let mut newborn = Vec::new();
            scene.for_each_bullet(|bullet| {
                newborn.extend((bullet.sprite.fade() == Sprite::BLOOM).then_some(bullet))
            });
            newborn
        });
        Self { ship, spawns: spawns.collect(), usual: first_bullets[0].collider, first_bullets, gravity }
    }

    pub fn spawns_in(&self, tick: Tick) -> &[Bullet] {
        &self.spawns[(tick - self.ship.tick - 1) as usize]
    }

    /// A cheap test that spares nearly all bullets the exact one, and the reading of their collider.
    #[inline(always)]
    pub fn is_near_ship(&self, position: Point, velocity: Point) -> bool {
        let (away, reach) = (position - self.ship.path[1], self.usual.hitbox + self.ship.graze_reach);
        (away.x.abs() <= reach + velocity.x.abs()) & (away.y.abs() <= reach + velocity.y.abs())
    }

    pub fn collide(
        &self,
        position: Point,
        velocity: Point,
        collider: &mut Collider,
        contacts: &mut Contacts,
    ) {
        let contact =
            self.ship.contact(collider.hitbox, |radius| self.ship.is_passed(position, velocity, radius));
        contacts.note(contact, collider, self.ship.tick, position, velocity);
    }

    #[inline(always)]
    pub fn is_off_screen(&self, position: Point) -> bool {
        position.is_outside(BenchScene::HALF_FIELD, self.usual.margin)
    }
}

#[inline(always)]
pub fn animated(sprite: Sprite, tick: Tick) -> Sprite {
    sprite
        .with_fade(sprite.fade().saturating_sub(1))
        .with_phase(sprite.phase() + u32::from(tick.is_multiple_of(4)))
}

/// A retired bullet waits like this to be used again, which is much cheaper than despawning it.
pub fn parked() -> Bullet {
    Bullet::default()
}

/// What a run must end with, in a form that does not depend on the order of the bullets.
#[derive(Debug, Default, PartialEq)]
pub struct Ending {
    bullets: (usize, u64),
    instances: (usize, u64),
    pub grazes_and_touches: [u64; 2],
}

impl Ending {
    pub fn bullets(&self) -> usize {
        self.bullets.0
    }

    pub fn add_bullet(&mut self, Bullet { position, velocity, expiry, sprite, collider }: Bullet) {
        let motion = [position.0.x, position.0.y, velocity.0.x, velocity.0.y].map(|Fixed(bits)| bits);
        if expiry != Expiry::VACANT {
            add(&mut self.bullets, (motion, expiry.0, sprite.0, collider.contact as u8));
        }
    }

    pub fn add_instance(&mut self, Instance { position, sprite }: Instance) {
        if sprite.id() != Sprite::HIDDEN.id() {
            add(&mut self.instances, (position, sprite.0));
        }
    }
}

fn add((count, sum): &mut (usize, u64), record: impl Hash) {
    let mut hasher = DefaultHasher::new();
    record.hash(&mut hasher);
    (*count, *sum) = (*count + 1, sum.wrapping_add(hasher.finish()));
}
