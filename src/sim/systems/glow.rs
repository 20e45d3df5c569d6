//! Glow, which risk earns, and the Flare on which it is spent.

use super::clearing::{self, Area};
use super::scoring::worth;
use crate::level::{Level, Rules};
use crate::math::Tick;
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
    if input.holds(Input::FLARE) && is_able && player.stock.is_flare_ready(rules) {
        let stock = &mut player.stock;
        stock.glow = 0;
        stock.chain = stock.multiplier().min(rules.glow.most_multiplier.saturating_sub(1));
        ship.flare = Some(Flare { center, began: tick, bullets: 0, points: 0 });
        events.add(EventKind::Flare, center);
    }
}

/// `loot` is that of the units that were destroyed in this tick. A lantern that is flaring gathers nothing.
pub fn gather(
    mut ships: Query<(&Ship, &Position)>,
    grazes: u32,
    loot: &[Loot],
    rules: &Rules,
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
    player.stock.glow = (u64::from(player.stock.glow) + gained).min(glow.full.into()) as u32;
    if player.stock.glow == glow.full {
        events.add(EventKind::FlareReady, position);
    }
}

/// Takes the bullets that the ring meets. They pay as one crowd, however many ticks that takes.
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
    let Some(flare) = &mut ship.flare else { return };
    let rules = level.rules();
    let ring = Area::Flare(flare.front(&rules.ship, tick), &level.program().bombproof_origins);
    let taken = clearing::clear(ring, bullets, world, events);
    let [before, after] =
        [flare.bullets, flare.bullets + taken].map(|count| worth(rules, rules.glow.points, count));
    flare.bullets += taken;
    flare.points = flare.points.saturating_add(player.earn(Source::Flares, after.saturating_sub(before)));
    if tick - flare.began + 1 >= rules.ship.flare.ticks {
        events.add(EventKind::FlareEnded { bullets: flare.bullets, points: flare.points }, position);
        ship.flare = None;
    }
}
