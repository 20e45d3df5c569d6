//! What the player gets, or misses, for each unit and boss phase that has ended.

use crate::level::Level;
use crate::math::Tick;
use crate::sim::script::stage::{UnitScript, bosses};
use crate::sim::world::components::Position;
use crate::sim::world::{
    BossState, EndedUnit, EventKind, Events, Loot, PhaseEnd, Player, Query, Requests, Source, Sprite, Unit,
    UnitEnd,
};

/// The units of one tick pay oldest first.
pub fn pay(
    mut units: Query<(&mut Unit, &mut UnitScript, &Position, &Sprite)>,
    level: &Level,
    tick: Tick,
    player: &mut Player,
    requests: &mut Requests,
    events: &mut Events,
) {
    if requests.ended_units.is_empty() {
        return;
    }
    let mut units = units.view();
    for EndedUnit { entity, end } in requests.ended_units.drain() {
        let (unit, script, &Position(position), &sprite) =
            units.get_mut(entity).expect("it is still in the world");
        if end.is_defeat() {
            requests.loot.push(Loot { position, counts: script.routine.drops });
        }
        let mut report = |event| events.add_with_sprite(event, position, sprite);
        match end {
            UnitEnd::Gone => {
                let could_have_paid = unit.fight.is_none() && unit.health.is_some() && unit.entered.is_some();
                player.stats.ledger.escaped_units += u32::from(could_have_paid);
            }
            UnitEnd::Destroyed => {
                let is_quick = tick - unit.entered.unwrap_or(tick) <= level.rules().scoring.quick_kill_ticks;
                let score =
                    player.earn(Source::Creatures, unit.reward.saturating_mul(1 + u64::from(is_quick)));
                report(EventKind::UnitDestroyed { score });
            }
            UnitEnd::Phase(how) => {
                report(EventKind::PhaseEnded { how, bonus: end_phase(unit, how, level, tick, player) });
                requests.clears_field = true;
                let timed_out = unit.fight.filter(|_| how == PhaseEnd::TimedOut);
                requests.timed_out_after =
                    requests.timed_out_after.or(timed_out.map(|fight| fight.earlier_points));
                let mut fight = unit.fight.expect("only a boss has phases");
                let boss = unit.boss(level.program());
                let is_over = fight.next_phase == boss.phases.len() && boss.last_words.is_empty();
                if is_over && bosses::leave(&mut fight, unit, script, position, level) {
                    report(EventKind::BossDefeated);
                }
                unit.fight = Some(fight);
            }
        }
    }
}

/// Lets the boss rest. Returns the bonus, which it has paid.
fn end_phase(unit: &mut Unit, how: PhaseEnd, level: &Level, tick: Tick, player: &mut Player) -> u64 {
    let phases = &unit.boss(level.program()).phases;
    let fight = unit.fight.as_mut().expect("only a boss has phases");
    let is_won = how == PhaseEnd::Won;
    let bonus = if is_won { fight.bonus(unit.reward, tick, &player.stats) } else { 0 };
    let bonus = player.earn(Source::Bonuses, bonus);
    let ledger = &mut player.stats.ledger;
    ledger.missed_bonuses += if bonus == 0 { unit.reward } else { 0 };
    player.stats.timeouts += u32::from(!is_won);
    unit.health = None;
    unit.warps_to = None;
    fight.since = tick;
    fight.was_won = is_won;
    fight.state = BossState::Resting;
    if phases.get(fight.next_phase).is_some_and(|next| next.condition.is_none()) {
        fight.phase = fight.next_phase;
    }
    bonus
}
