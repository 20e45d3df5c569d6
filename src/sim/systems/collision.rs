//! Bullets against the ship: hits and grazes, swept over both of their moves.

use std::ops::AddAssign;

use crate::level::Rules;
use crate::math::{Fixed, Point, Tick, sweep_touches};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::{BlockSummary, Rows};
use crate::sim::world::components::{Collider, Contact, Harmless, Velocity};
use crate::sim::world::{Culprit, RowMask, Touch};

/// The ship, as a bullet meets it in one tick.
#[derive(Clone, Copy, Debug)]
pub struct ShipCollider {
    pub tick: Tick,
    /// Where it was before its move, and where it is after.
    pub path: [Point; 2],
    pub hitbox: Fixed,
    pub graze_reach: Fixed,
}

impl ShipCollider {
    pub fn new(rules: &Rules, tick: Tick, path: [Point; 2]) -> Self {
        Self {
            tick,
            path,
            hitbox: Fixed::new(rules.ship.hitbox),
            graze_reach: Fixed::new(rules.ship.graze_reach),
        }
    }

    /// How close a thing comes, where `is_within` says whether it comes within a radius of the ship's centre.
    #[inline]
    pub fn contact(&self, hitbox: Fixed, is_within: impl Fn(Fixed) -> bool) -> Contact {
        if !is_within(hitbox + self.graze_reach.max(self.hitbox)) {
            Contact::None
        } else if is_within(hitbox + self.hitbox) {
            Contact::Touched
        } else {
            Contact::Grazed
        }
    }

    /// How far from the end of its path, along either axis, it can have grazed a still thing with this hitbox.
    #[inline(always)]
    pub fn reach(&self, hitbox: Fixed) -> Fixed {
        let [start, end] = self.path;
        hitbox + self.graze_reach.max(self.hitbox) + (end.x - start.x).abs().max((end.y - start.y).abs())
    }

    /// Rules out most things that have just moved to `position`, much sooner than [`Self::is_passed`] does.
    #[inline]
    pub fn is_far_from(&self, position: Point, velocity: Point, hitbox: Fixed) -> bool {
        let away = position - self.path[1];
        [0, 1].into_iter().any(|axis| away[axis].abs() - velocity[axis].abs() > self.reach(hitbox))
    }

    /// Whether a point that has just moved to `position` came within `radius` of the ship's centre.
    #[inline]
    pub fn is_passed(&self, position: Point, velocity: Point, radius: Fixed) -> bool {
        sweep_touches(position - velocity - self.path[0], position - self.path[1], radius)
    }
}

/// What met the ship in one tick. Adding two gives the same in either order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// Bullets that came close for the first time, and the position of one of them.
    pub grazes: u32,
    pub grazed_at: Option<Point>,
    /// Bullets that touched for the first time.
    pub new_touches: u32,
    pub touch: Option<Touch>,
}

impl Contacts {
    /// Counts a bullet's `contact` if it could have hurt, and marks the bullet so that it counts once.
    pub fn note(
        &mut self,
        contact: Contact,
        collider: &mut Collider,
        tick: Tick,
        position: Point,
        velocity: Point,
    ) {
        if collider.harmless.is_disarmed() {
            return;
        }
        if contact > Contact::None && collider.contact == Contact::None {
            *self += Self { grazes: 1, grazed_at: Some(position), ..Self::default() };
        }
        if contact == Contact::Touched {
            let touch = Some(Touch { tick, position, velocity, culprit: Culprit::Bullet(collider.origin) });
            *self += Self { new_touches: (collider.contact < contact).into(), touch, ..Self::default() };
        }
        collider.contact = collider.contact.max(contact);
    }
}

impl AddAssign for Contacts {
    fn add_assign(&mut self, other: Self) {
        self.grazes += other.grazes;
        self.grazed_at = self.grazed_at.into_iter().chain(other.grazed_at).min();
        self.new_touches += other.new_touches;
        self.touch = self.touch.into_iter().chain(other.touch).min();
    }
}

/// Runs after the bullets have moved.
#[inline(always)]
pub fn collide(rows: &mut Rows, block: Block, ship: &ShipCollider, contacts: &mut Contacts) {
    if rows.pool.changes_speed() {
        rows.summaries[block.index].fastest = Velocity::fastest(block.of(rows.bullets.velocity));
    }
    let BlockSummary { largest_hitbox, fastest, .. } = rows.summaries[block.index];
    let reach = ship.reach(largest_hitbox) + fastest;
    let near = RowMask::inside(block, rows.bullets.position, ship.path[1], Point { x: reach, y: reach });
    let near = near.and(rows.live(block));
    if near.len() > BLOCK / 8 {
        // So many rows suggest that the largest or the fastest bullet has gone, and most colliders are about to be read anyway.
        let hitboxes = rows.live(block).map(|row| rows.bullets.collider[row].hitbox);
        rows.summaries[block.index].largest_hitbox = hitboxes.max().unwrap_or_default();
        rows.summaries[block.index].fastest = Velocity::fastest(block.of(rows.bullets.velocity));
    }
    for row in near {
        let position = rows.bullets.position[row].0;
        let velocity = rows.bullets.velocity[row].0;
        let collider = &mut rows.bullets.collider[row];
        if collider.harmless.has(Harmless::INERT) {
            continue;
        }
        let contact = ship.contact(collider.hitbox, |radius| ship.is_passed(position, velocity, radius));
        contacts.note(contact, collider, ship.tick, position, velocity);
        if contact == Contact::Touched {
            rows.note_touch(row);
        }
    }
}
