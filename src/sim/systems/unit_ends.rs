//! Ends the units that are destroyed or have left, and the boss phases that are won or out of time.

use hecs::Entity;

use crate::level::{Level, limits};
use crate::math::{Fixed, Point, Tick};
use crate::sim::script::stage::{Remains, UnitScript};
use crate::sim::world::components::Position;
use crate::sim::world::steering::Following;
use crate::sim::world::water::Burst;
use crate::sim::world::{
    Anchors, BossFight, BossState, Commands, EndedUnit, EventKind, Events, PhaseEnd, Query, Requests, Sprite,
    Unit, UnitEnd,
};

/// Stops their scripts, and lists them in `requests`. They are in the world until its commands are applied.
pub fn end_units(
    mut units: Query<(Entity, &mut Unit, &mut UnitScript, &Position, Option<&Following>)>,
    level: &Level,
    tick: Tick,
    anchors: &Anchors,
    remains: &mut Vec<Remains>,
    requests: &mut Requests,
) {
    requests.ended_units.clear();
    for (entity, unit, script, &Position(position), following) in &mut units {
        let follows = following.is_some_and(|following| following.anchor.is_some());
        let end = match &unit.fight {
            Some(fight) => boss_ending(fight, unit.health, level, tick),
            None => unit_ending(unit, script, position, follows, level, tick),
        };
        let Some(end) = end else { continue };
        if unit.health == Some(0) {
            remains.extend(Remains::of(unit, script, position, level.program(), tick));
        }
        script.routine.stop(anchors);
        if !matches!(end, UnitEnd::Phase(_)) {
            requests.commands.despawn(entity);
        }
        requests.ended_units.push(unit.serial, EndedUnit { entity, end });
    }
}

/// Takes units away with no score and no death.
pub fn clear_units(
    is_cleared: impl Fn(&Unit, Point) -> bool,
    mut units: Query<(Entity, &Unit, &mut UnitScript, &Position, &Sprite)>,
    anchors: &Anchors,
    commands: &mut Commands,
    events: &mut Events,
) {
    for (entity, _, script, position, &sprite) in
        units.iter().filter(|(_, unit, _, position, _)| is_cleared(unit, position.0))
    {
        script.routine.stop(anchors);
        events.add_with_sprite(EventKind::BulletCleared, position.0, sprite);
        commands.despawn(entity);
    }
}

/// Also notes when the unit enters the field.
fn unit_ending(
    unit: &mut Unit,
    script: &UnitScript,
    position: Point,
    follows: bool,
    level: &Level,
    tick: Tick,
) -> Option<UnitEnd> {
    let rules = &level.rules().units;
    let half_field = level.program().half_field;
    let is_outside = position.is_outside(half_field, Fixed::ZERO);
    if !is_outside {
        unit.entered.get_or_insert(tick);
    }
    let has_had_its_turn =
        || unit.entered.is_some() || tick.saturating_sub(script.routine.began) >= rules.entry_ticks;
    // No shot reaches a unit that stops just outside, so it would hold the level up for ever.
    let margin = || {
        if script.routine.has_come_to_rest(tick) {
            Fixed::ZERO
        } else {
            unit.hitbox + Fixed::new(rules.margin)
        }
    };
    let has_left = (is_outside || rules.margin < 0.0)
        && has_had_its_turn()
        && !follows
        && unit.warps_to.is_none()
        && position.is_outside(half_field, margin());
    if unit.health == Some(0) {
        Some(UnitEnd::Destroyed)
    } else {
        (has_left || tick >= script.expires || position.is_outside(Point::ZERO, Fixed::new(limits::POSITION)))
            .then_some(UnitEnd::Gone)
    }
}

fn boss_ending(fight: &BossFight, health: Option<u32>, level: &Level, tick: Tick) -> Option<UnitEnd> {
    let ticks = tick - fight.since + 1;
    match fight.state {
        BossState::Fighting if health == Some(0) || health.is_none() && ticks >= fight.timeout => {
            Some(UnitEnd::Phase(PhaseEnd::Won))
        }
        BossState::Fighting if ticks >= fight.timeout => Some(UnitEnd::Phase(PhaseEnd::TimedOut)),
        BossState::Leaving { .. } if ticks > level.rules().units.boss_exit_ticks => Some(UnitEnd::Gone),
        _ => None,
    }
}

/// Opens a spring where each unit that bursts has been destroyed in this tick, and closes those that have run dry.
pub fn burst(mut units: Query<(&Unit, &Position)>, tick: Tick, bursts: &mut Vec<Burst>) {
    bursts.retain(|burst| burst.last_tick > tick);
    for (unit, position) in units.iter().filter(|(unit, _)| unit.health == Some(0) && unit.burst != 0.0) {
        bursts.push(Burst {
            serial: unit.serial,
            position: position.0,
            area: unit.burst,
            last_tick: tick + Burst::TICKS,
        });
    }
}
