//! Units against the ship: moving, ramming it, taking its shots and bombs, and dying or leaving.

use hecs::Entity;

use super::collision::Target;
use super::{animation, items, motion};
use crate::level::rules::ShipRules;
use crate::math::{Fixed, sweep_touches};
use crate::sim::components::{Position, Sprite, Velocity};
use crate::sim::stage::{Fate, Unit};
use crate::sim::{Culprit, EventKind, Game, Touch};

/// The same two systems that move and animate bullets.
pub fn move_units(game: &mut Game) {
    for units in game.world.archetypes().filter(|archetype| archetype.has::<Unit>()) {
        if let (Some(mut positions), Some(velocities), Some(mut sprites)) =
            (units.get::<&mut Position>(), units.get::<&Velocity>(), units.get::<&mut Sprite>())
        {
            motion::advance(&mut positions, &velocities);
            animation::advance(&mut sprites, game.tick);
        }
    }
}

pub fn ramming_radius(unit: &Unit, rules: &ShipRules) -> Fixed {
    Fixed::new(unit.hitbox.units() * rules.ramming_share)
}

pub fn ram(game: &mut Game, ship: &Target) -> Option<Touch> {
    let rules = &game.level.rules().ship;
    let units = game.world.query_mut::<(&Unit, &Position, &Velocity)>().into_iter();
    let touches = units.filter_map(|(unit, &Position(position), &Velocity(velocity))| {
        let radius = ramming_radius(unit, rules) + ship.hitbox;
        let culprit = Culprit::Unit { spawn: unit.spawn };
        (unit.is_harmful() && ship.is_passed(position, velocity, radius)).then_some(Touch {
            tick: ship.tick,
            position,
            velocity,
            culprit,
        })
    });
    touches.min()
}

/// Each shot hits the oldest unit in its way. A unit stops shots until the end of the tick, whatever its health.
pub fn damage_units(game: &mut Game) {
    let (rules, half_field, tick) = (game.level.rules(), game.level.program().half_field, game.tick);
    let is_exposed = |unit: &Unit, position: &Position| {
        unit.health.is_some() && !position.0.is_outside(half_field, Fixed::ZERO)
    };
    game.shots.retain(|shot| {
        let units = game.world.query_mut::<(&mut Unit, &Position, &Velocity, &Sprite)>().into_iter();
        let in_the_way = units.filter(|(unit, position, velocity, _)| {
            let (radius, away, closing) = (
                unit.hitbox + Fixed::new(rules.shots.radius),
                shot.position - position.0,
                shot.velocity - velocity.0,
            );
            is_exposed(unit, position)
                && away.x.abs() <= radius + closing.x.abs()
                && sweep_touches(away - closing, away, radius)
        });
        let Some((unit, _, _, &sprite)) = in_the_way.min_by_key(|(unit, ..)| unit.serial) else {
            return true;
        };
        unit.hurt(shot.damage, tick);
        game.events.add_with_look(EventKind::UnitHit, shot.position, sprite);
        false
    });
    let Some(wave) = game.ship.wave.filter(|wave| wave.is_bomb) else { return };
    for (unit, position) in game.world.query_mut::<(&mut Unit, &Position)>() {
        if is_exposed(unit, position) && wave.covers(wave.radius(rules, tick), position.0) {
            unit.hurt(rules.bomb.damage_per_tick, tick);
        }
    }
}

/// Ends the units and phases whose time has come, oldest first.
pub fn settle(game: &mut Game) {
    let mut fated: Vec<(u64, Entity, Fate)> = Vec::new();
    for (entity, unit, position) in game.world.query_mut::<(Entity, &mut Unit, &Position)>() {
        fated.extend(unit.fate(&game.level, game.tick, position.0).map(|fate| (unit.serial, entity, fate)));
    }
    fated.sort_unstable_by_key(|&(serial, ..)| serial);
    for (_, entity, fate) in fated {
        meet_fate(game, entity, fate);
    }
}

fn meet_fate(game: &mut Game, entity: Entity, fate: Fate) {
    let found = game.world.query_one_mut::<(&mut Unit, &Position, &Sprite)>(entity);
    let (unit, &Position(position), &sprite) = found.expect("the unit was just seen");
    let rules = game.level.rules();
    unit.routine.stop(&mut game.scripts.anchors);
    if fate.is_victory() {
        items::scatter(&mut game.drops, rules, position, unit.routine.drops);
    }
    match fate {
        Fate::PhaseEnded(how) => {
            let (bonus, was_last) = unit.end_phase(&game.level, game.tick, position, how, &game.record);
            game.stock.earn(bonus);
            game.record.timeouts += u32::from(!fate.is_victory());
            game.stage.wants_clear_field = true;
            game.events.add_with_look(EventKind::PhaseEnded { how, bonus }, position, sprite);
            if was_last && fate.is_victory() {
                game.events.add_with_look(EventKind::BossDefeated, position, sprite);
            }
            return;
        }
        Fate::Destroyed => {
            let is_quick = game.tick - unit.entered.unwrap_or(game.tick) <= rules.scoring.quick_kill_ticks;
            let score = unit.reward.saturating_mul(1 + u64::from(is_quick));
            game.stock.earn(score);
            game.events.add_with_look(EventKind::UnitDestroyed { score }, position, sprite);
        }
        Fate::Gone => {}
    }
    game.world.despawn(entity).expect("the unit was just seen");
}
