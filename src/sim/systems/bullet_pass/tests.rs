//! Holds the tuned pass, with its blocks, threads, bounds and reuse of rows, to a plain list of bullets.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::level::Rules;
use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Fixed, Tick, sweep_touches};
use crate::sim::world::Sprite;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{Bullet, ColumnSet, Layer};
use crate::sim::world::components::{Collider, Contact, Expiry, Harmless, Position, Velocity};
use crate::sim::world::random::mix;
use crate::sim::world::steering::Odometer;

const HALF_FIELD: Point = Point::new(100.0, 120.0);

#[derive(Default)]
struct Tuned {
    world: World,
    pools: Pools,
    queues: SpawnQueues,
    instances: Vec<Instance>,
}

impl Tuned {
    fn fire(&mut self, layer: Layer, bullet: Bullet, odometer: Option<Odometer>) {
        let columns = ColumnSet { odometer: odometer.is_some(), ..ColumnSet::straight() };
        let lists = &mut self.queues.to(PoolId::new(Default::default(), layer, columns, 0)).bullets;
        lists.position.push(bullet.position);
        lists.velocity.push(bullet.velocity);
        lists.expiry.push(bullet.expiry);
        lists.sprite.push(bullet.sprite);
        lists.collider.push(bullet.collider);
        lists.odometer.extend(odometer);
    }

    fn step(&mut self, tick: Tick, ship_path: [Point; 2]) -> Contacts {
        let ship = ShipCollider::new(&Rules::default(), tick, ship_path);
        self.pools.compact(&self.world);
        let none = &Default::default();
        let tick = Move {
            ship,
            strikes: Strikes { tick, units: none, shots: none },
            half_field: HALF_FIELD,
            queues: &self.queues,
            steering: None,
        };
        let contacts = run(&mut self.pools, &mut self.world, tick, Output::Instances(&mut self.instances));
        self.queues.clear();
        contacts
    }

    fn bullets(&self) -> impl Iterator<Item = Bullet> {
        self.pools.iter().flat_map(|pool| pool.bullets(&self.world)).map(|(_, bullet)| bullet)
    }
}

/// One tick of one bullet, straight from the rules. It says whether the bullet lives on.
fn reference(
    bullet: &mut Bullet,
    odometer: &mut Option<Odometer>,
    ship: &ShipCollider,
    contacts: &mut Contacts,
) -> bool {
    let tick = ship.tick;
    let mut has_range_left = true;
    if let Some(Odometer { stride, left }) = odometer {
        *left -= *stride;
        has_range_left = *left > 1e-9;
    }
    let before = bullet.position.0;
    let after = before + bullet.velocity.0;
    bullet.position.0 = after;
    let is_within =
        |reach| sweep_touches(before - ship.path[0], after - ship.path[1], bullet.collider.hitbox + reach);
    let contact = match (is_within(ship.hitbox), is_within(ship.graze_reach)) {
        _ if bullet.collider.harmless.any() => Contact::None,
        (true, _) => Contact::Touched,
        (_, true) => Contact::Grazed,
        _ => Contact::None,
    };
    contacts.note(contact, &mut bullet.collider, tick, after, bullet.velocity.0);
    let sprite = bullet.sprite.with_fade(bullet.sprite.fade().saturating_sub(1));
    bullet.sprite = sprite.with_phase(sprite.phase() + u32::from(tick.is_multiple_of(4)));
    has_range_left && tick < bullet.expiry.0 && !after.is_outside(HALF_FIELD, bullet.collider.margin)
}

struct Numbers(u64);

impl Numbers {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = mix(self.0, 1);
        low + (high - low) * (self.0 >> 32) as f64 / (1u64 << 32) as f64
    }

    fn point(&mut self, reach: f64) -> Point {
        Point::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    fn bullet(&mut self, tick: Tick, fastest: f64) -> (Layer, Bullet, Option<Odometer>) {
        let heading = self.between(0.0, 360.0);
        let speed = self.between(-fastest, fastest);
        let bullet = Bullet {
            position: Position(self.point(125.0)),
            velocity: Velocity(Point::polar(heading, speed)),
            expiry: Expiry(tick + self.between(1.0, 30.0) as Tick),
            sprite: Sprite::new(SpriteId(1), Color::Red).with_fade(Sprite::BLOOM).with_direction(heading),
            collider: Collider {
                hitbox: Fixed::new(self.between(0.0, 12.0)),
                margin: Fixed::new(self.between(-5.0, 40.0)),
                harmless: if self.between(0.0, 1.0) < 0.1 { Harmless::INERT } else { Harmless::default() },
                ..Collider::default()
            },
        };
        let odometer = Odometer { stride: speed.abs(), left: self.between(0.0, 100.0) };
        let odometer = (self.between(0.0, 1.0) < 0.3).then_some(odometer);
        (if self.between(0.0, 1.0) < 0.8 { Layer::Small } else { Layer::Medium }, bullet, odometer)
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items
}

fn check(seed: u64, fastest: f64, spawns_by_tick: &[usize]) {
    let grid = Grid::spanning(HALF_FIELD);
    let mut numbers = Numbers(seed);
    let mut tuned = Tuned::default();
    let mut plain = Vec::new();
    let mut ship_position = Point::ZERO;
    for (tick, &spawns) in (1..).zip(spawns_by_tick) {
        let start = ship_position;
        ship_position = HALF_FIELD.confine(start + numbers.point(40.0));
        let ship = ShipCollider::new(&Rules::default(), tick, [start, ship_position]);
        let mut expected = Contacts::default();
        plain.retain_mut(|(bullet, odometer)| reference(bullet, odometer, &ship, &mut expected));
        for (layer, bullet, odometer) in (0..spawns).map(|_| numbers.bullet(tick, fastest)) {
            tuned.fire(layer, bullet, odometer);
            plain.push((bullet, odometer));
        }
        let contacts = tuned.step(tick, ship.path);

        assert_eq!(contacts, expected, "in tick {tick}");
        assert_eq!(tuned.pools.live(), plain.len(), "in tick {tick}");
        let state =
            |bullet: Bullet| (bullet.position.0, bullet.velocity.0, bullet.sprite.0, bullet.collider.contact);
        let stored = tuned.bullets().map(state);
        assert!(sorted(stored) == sorted(plain.iter().map(|&(bullet, _)| state(bullet))), "in tick {tick}");
        let look = |instance: Instance| (instance.position, instance.sprite.0);
        let drawn = tuned.instances.iter().copied().filter(|instance| instance.sprite.id() != SpriteId::NONE);
        let wanted = plain.iter().map(|(bullet, _)| grid.instance(bullet.position.0, bullet.sprite));
        assert!(sorted(drawn.map(look)) == sorted(wanted.map(look)), "in tick {tick}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..ProptestConfig::default() })]

    #[test]
    fn the_tuned_tick_equals_the_plain_one(
        seed: u64,
        fastest in prop_oneof![Just(3.0), Just(300.0)],
        spawns_by_tick in prop::collection::vec(prop_oneof![20 => Just(0), 20 => 0..600usize, 1 => 30_000..120_000usize], 1..60),
    ) {
        check(seed, fastest, &spawns_by_tick);
    }
}

#[test]
fn after_a_burst_the_rows_follow_the_live_count_and_keep_their_order() {
    let mut tuned = Tuned::default();
    for index in 0..50_000 {
        let position = Position(Point { x: Fixed(index), y: Fixed::ZERO });
        let expiry = if index % 1000 == 0 { Expiry::NEVER } else { Expiry(2) };
        tuned.fire(Layer::Small, Bullet { position, expiry, ..Bullet::default() }, None);
    }
    (1..=3).for_each(|tick| _ = tuned.step(tick, [HALF_FIELD; 2]));
    assert_eq!(tuned.pools.rows(), BLOCK);
    assert!(tuned.bullets().map(|bullet| bullet.position.0.x.0).eq((0..50_000).step_by(1000)));
}

#[test]
fn a_giant_hitbox_is_forgotten_once_it_has_gone() {
    let mut tuned = Tuned::default();
    for (hitbox, expiry) in [(900.0, Expiry(2))].into_iter().chain([(1.0, Expiry::NEVER); 100]) {
        let collider = Collider { hitbox: Fixed::new(hitbox), ..Collider::default() };
        tuned.fire(Layer::Small, Bullet { collider, expiry, ..Bullet::default() }, None);
    }
    let largest_after = |tick| {
        tuned.step(tick, [HALF_FIELD; 2]);
        let pool = tuned.pools.iter_mut().next().unwrap();
        pool.with_rows(&tuned.world, |rows| [0, 1].map(|block| rows.summaries[block].largest_hitbox.units()))
    };
    assert_eq!([1, 2, 3].map(largest_after), [[900.0, 1.0], [900.0, 1.0], [1.0, 1.0]]);
}
