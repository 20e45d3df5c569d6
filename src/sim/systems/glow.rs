//! Glow, which risk earns, the Flare on which it is spent, and the multiplier that a Flare's catch raises.

use super::clearing::{self, Area};
use super::scoring::worth;
use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::bullets::Pools;
use crate::sim::world::components::Position;
use crate::sim::world::{
    EventKind, Events, Flare, Input, Loot, Player, Query, Ship, Source, Status, World, single,
};

/// Runs after the ship has moved.
pub fn start_flare(
    mut ships: Query<(&mut Ship, &Position)>,
    input: Input,
    rules: &Rules,
    tick: Tick,
    player: &mut Player,
    events: &mut Events,
) {
    let (ship, &Position(center)) = single(&mut ships);
    let is_able = player.status == Status::Playing && player.controls(ship) && ship.flare.is_none();
    let was_held = std::mem::replace(&mut ship.held_flare, input.holds(Input::FLARE));
    if !ship.held_flare || !is_able {
        return;
    }
    if player.stock.is_flare_ready(rules) {
        player.stock.glow = 0;
        ship.refilled_at = tick.saturating_add(rules.glow.refill_ticks);
        ship.flare = Some(Flare { center, began: tick, bullets: 0, points: 0 });
        events.add(EventKind::Flare, center);
        raise_multiplier(rules.glow.steps_for(0), ship, center, rules, player, events);
    } else if !was_held && rules.glow.is_on() {
        events.add(EventKind::FlareRefused, center);
    }
}

fn raise_multiplier(
    steps: u32,
    ship: &mut Ship,
    position: Point,
    rules: &Rules,
    player: &mut Player,
    events: &mut Events,
) {
    if steps > 0 {
        let raised =
            player.stock.chain.saturating_add(steps).min(rules.glow.most_multiplier.saturating_sub(1));
        ship.multiplier_age = 0;
        if std::mem::replace(&mut player.stock.chain, raised) < raised {
            events.add(EventKind::MultiplierRaised, position);
        }
    }
}

pub fn drain_multiplier(mut ships: Query<&mut Ship>, rules: &Rules, player: &mut Player) {
    let ship = single(&mut ships);
    ship.multiplier_age = if player.stock.chain > 0 { ship.multiplier_age + 1 } else { 0 };
    if (1..=ship.multiplier_age).contains(&rules.glow.drain_ticks) {
        player.stock.chain -= 1;
        ship.multiplier_age = 0;
    }
}

/// `loot` is that of the units that were destroyed in this tick. A lantern that is flaring gathers nothing.
pub fn gather(
    mut ships: Query<(&Ship, &Position)>,
    grazes: u32,
    loot: &[Loot],
    rules: &Rules,
    tick: Tick,
    player: &mut Player,
    events: &mut Events,
) {
    let (ship, &Position(position)) = single(&mut ships);
    let glow = &rules.glow;
    if player.stock.glow >= glow.full || ship.flare.is_some() || !player.controls(ship) || !player.is_earning
    {
        return;
    }
    let close_kills =
        loot.iter().filter(|loot| (loot.position - position).length() <= glow.close_reach).count();
    let gained =
        worth(rules, glow.per_graze, grazes.into()) + u64::from(glow.per_close_kill) * close_kills as u64;
    let ticks_left = u64::from(ship.refilled_at.saturating_sub(tick));
    let most =
        u64::from(glow.full) - (u64::from(glow.full) * ticks_left).div_ceil(glow.refill_ticks.max(1).into());
    player.stock.glow = (u64::from(player.stock.glow) + gained).min(most) as u32;
    if player.stock.glow == glow.full {
        events.add(EventKind::FlareReady, position);
    }
}

/// Takes the bullets that the ring meets, and counts those that are proof against it too. They pay as one crowd, however many ticks that takes.
pub fn spread_flare(
    bullets: &mut Pools,
    world: &World,
    level: &Level,
    tick: Tick,
    player: &mut Player,
    events: &mut Events,
) {
    let mut ships = world.query::<(&mut Ship, &Position)>();
    let (ship, &Position(position)) = single(&mut ships);
    let Some(mut flare) = ship.flare.take() else { return };
    let rules = level.rules();
    let proof = &level.program().bombproof_origins;
    let taken = clearing::clear(Area::Flare(flare.front(&rules.ship, tick), proof), bullets, world, events)
        + clearing::count(flare.leading_edge(&rules.ship, tick), proof, bullets, world);
    let counts = [flare.bullets, flare.bullets + taken];
    // What is caught from behind a bomb pays nothing, and so earns no multiplier.
    let steps =
        u32::from(player.is_earning) * (rules.glow.steps_for(counts[1]) - rules.glow.steps_for(counts[0]));
    raise_multiplier(steps, ship, position, rules, player, events);
    let [before, after] = counts.map(|count| worth(rules, rules.glow.points, count));
    flare.bullets += taken;
    flare.points = flare.points.saturating_add(player.earn(Source::Flares, after.saturating_sub(before)));
    if tick - flare.began + 1 >= rules.ship.flare.ticks {
        events.add(EventKind::FlareEnded { bullets: flare.bullets, points: flare.points }, position);
    } else {
        ship.flare = Some(flare);
    }
}
