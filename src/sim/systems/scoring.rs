//! What bullets pay, and what a phase that runs out of time takes back.

use crate::level::Rules;
use crate::math::{Point, Tick};
use crate::sim::world::{EventKind, Events, Player, Ship, Source};

/// Returns the worth of so many bullets together, where one alone is worth `each`.
pub fn worth(rules: &Rules, each: u32, bullets: u64) -> u64 {
    match rules.scoring.crowds_count_less {
        true => (f64::from(each) * libm::cbrt(bullets as f64)).round() as u64,
        false => u64::from(each) * bullets,
    }
}

pub fn is_earning(rules: &Rules, ship: &Ship, tick: Tick) -> bool {
    !(rules.scoring.safety_pays_nothing && ship.is_safe(tick))
}

pub fn pay_for_cleared(bullets: u64, rules: &Rules, player: &mut Player) {
    player.earn(Source::Cleared, worth(rules, rules.scoring.cleared_bullet, bullets));
}

pub fn break_chain(ship: Point, player: &mut Player, events: &mut Events) {
    if std::mem::take(&mut player.stock.chain) > 0 {
        events.add(EventKind::ChainBroken, ship);
    }
}

/// `earlier_points` are those that the stage had earned when the phase began.
pub fn forfeit_phase(
    earlier_points: u64,
    ship: Point,
    rules: &Rules,
    player: &mut Player,
    events: &mut Events,
) {
    if rules.scoring.timeouts_pay_nothing {
        let Player { stock, stats, .. } = player;
        let forfeited = (stats.ledger.earned() - earlier_points).min(stock.score);
        stock.score -= forfeited;
        stats.ledger.forfeited = stats.ledger.forfeited.saturating_add(forfeited);
        break_chain(ship, player, events);
    }
}
