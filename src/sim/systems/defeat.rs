//! Ends the units that are destroyed or have left, and the boss phases that are won or out of time.

use hecs::Entity;

use crate::level::{Level, limits};
use crate::math::{Fixed, Point, Tick};
use crate::sim::script::stage::{PathLeg, Remains, Timeline, UnitScript};
use crate::sim::world::Anchors;
use crate::sim::world::components::Position;
use crate::sim::world::{
    BossFight, BossState, Commands, EventKind, Events, Loot, PhaseEnd, Player, Query, Requests, Source,
    Sprite, Unit,
};

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Destroyed,
    Gone,
    Phase(PhaseEnd),
}

/// Those of one tick end oldest first.
pub fn end_units(
    mut units: Query<(Entity, &mut Unit, &mut UnitScript, &Position, &Sprite)>,
    level: &Level,
    tick: Tick,
    player: &mut Player,
    (anchors, timeline): (&mut Anchors, &mut Timeline),
    requests: &mut Requests,
    events: &mut Events,
) {
    let mut ended = Vec::new();
    for (entity, unit, script, &Position(position), &sprite) in &mut units {
        let ending = match unit.fight {
            Some(fight) => boss_ending(fight, unit.health, level, tick),
            None => unit_ending(unit, script, position, level, tick),
        };
        ended.extend(ending.map(|ending| (unit, script, entity, position, sprite, ending)));
    }
    ended.sort_unstable_by_key(|(unit, ..)| unit.serial);
    for (unit, script, entity, position, sprite, ending) in ended {
        if unit.health == Some(0) {
            timeline.remains.extend(Remains::of(unit, script, position, level.program(), tick));
        }
        script.routine.stop(anchors);
        if matches!(ending, Ending::Destroyed | Ending::Phase(PhaseEnd::Won)) {
            requests.loot.push(Loot { position, counts: script.routine.drops });
        }
        let mut report = |event| events.add_with_sprite(event, position, sprite);
        match ending {
            Ending::Gone => {
                let could_have_paid = unit.fight.is_none() && unit.health.is_some() && unit.entered.is_some();
                player.stats.ledger.escaped_units += u32::from(could_have_paid);
                requests.commands.despawn(entity);
            }
            Ending::Destroyed => {
                let is_quick = tick - unit.entered.unwrap_or(tick) <= level.rules().scoring.quick_kill_ticks;
                let score =
                    player.earn(Source::Creatures, unit.reward.saturating_mul(1 + u64::from(is_quick)));
                report(EventKind::UnitDestroyed { score });
                requests.commands.despawn(entity);
            }
            Ending::Phase(how) => {
                report(EventKind::PhaseEnded { how, bonus: end_phase(unit, how, level, tick, player) });
                requests.clears_field = true;
                let timed_out = unit.fight.filter(|_| how == PhaseEnd::TimedOut);
                requests.timed_out_after =
                    requests.timed_out_after.or(timed_out.map(|fight| fight.earlier_points));
                match unit.boss_state() {
                    Some(BossState::Leaving { is_defeated: true }) => report(EventKind::BossDefeated),
                    Some(BossState::Leaving { .. }) => {
                        script.routine.leg = retreat(unit, position, level, tick)
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Takes units away with no score and no death.
pub fn clear_units(
    is_cleared: impl Fn(&Unit, Point) -> bool,
    mut units: Query<(Entity, &Unit, &mut UnitScript, &Position, &Sprite)>,
    anchors: &mut Anchors,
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

/// It also notes when the unit enters the field.
fn unit_ending(
    unit: &mut Unit,
    script: &UnitScript,
    position: Point,
    level: &Level,
    tick: Tick,
) -> Option<Ending> {
    let (rules, half_field) = (&level.rules().units, level.program().half_field);
    if !position.is_outside(half_field, Fixed::ZERO) {
        unit.entered.get_or_insert(tick);
    }
    let has_had_its_turn =
        unit.entered.is_some() || tick.saturating_sub(script.routine.began) >= rules.entry_ticks;
    // No shot reaches a unit that stops just outside, so it would hold the level up for ever.
    let margin = if script.routine.has_come_to_rest(tick) {
        Fixed::ZERO
    } else {
        unit.hitbox + Fixed::new(rules.margin)
    };
    let has_left = has_had_its_turn
        && script.following.is_none()
        && unit.warps_to.is_none()
        && position.is_outside(half_field, margin);
    if unit.health == Some(0) {
        Some(Ending::Destroyed)
    } else {
        (has_left || tick >= script.expires || position.is_outside(Point::ZERO, Fixed::new(limits::POSITION)))
            .then_some(Ending::Gone)
    }
}

fn boss_ending(fight: BossFight, health: Option<u32>, level: &Level, tick: Tick) -> Option<Ending> {
    let ticks = tick - fight.since + 1;
    match fight.state {
        BossState::Fighting if health == Some(0) || health.is_none() && ticks >= fight.timeout => {
            Some(Ending::Phase(PhaseEnd::Won))
        }
        BossState::Fighting if ticks >= fight.timeout => Some(Ending::Phase(PhaseEnd::TimedOut)),
        BossState::Leaving { .. } if ticks > level.rules().units.boss_exit_ticks => Some(Ending::Gone),
        _ => None,
    }
}

/// Takes the boss on to its next phase or its exit. Returns the bonus, which it has paid.
fn end_phase(unit: &mut Unit, how: PhaseEnd, level: &Level, tick: Tick, player: &mut Player) -> u64 {
    let phases = unit.boss(level.program()).phases.len();
    let (fight, is_won) = (unit.fight.as_mut().expect("only a boss has phases"), how == PhaseEnd::Won);
    let bonus = if is_won { fight.bonus(unit.reward, tick, &player.stats) } else { 0 };
    let (bonus, ledger) = (player.earn(Source::Bonuses, bonus), &mut player.stats.ledger);
    ledger.missed_bonuses += if bonus == 0 { unit.reward } else { 0 };
    player.stats.timeouts += u32::from(!is_won);
    (unit.health, unit.warps_to, fight.since) = (None, None, tick);
    if fight.phase + 1 == phases {
        fight.state = BossState::Leaving { is_defeated: is_won };
    } else {
        (fight.phase, fight.state) = (fight.phase + 1, BossState::Resting);
    }
    bonus
}

/// The way out of sight for a boss that was not defeated.
fn retreat(unit: &Unit, position: Point, level: &Level, tick: Tick) -> PathLeg {
    let above =
        Point { x: position.x, y: -level.program().half_field.y - unit.hitbox - unit.hitbox - unit.hitbox };
    PathLeg::glide(position, above, tick, level.rules().units.boss_exit_ticks)
}
