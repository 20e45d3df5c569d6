//! Forgets the emitters that were kept only for bullets which have since gone.

use super::Field;
use crate::math::Tick;
use crate::sim::world::bullets::Pool;
use crate::sim::world::scripts::Tether;
use crate::sim::world::steering::Following;
use crate::sim::world::{AnchorId, AnchorTable, Unit, World};

/// The search reads every follower, so it is made only once in so many ticks.
const TICKS_BETWEEN: Tick = 16;

impl Field {
    /// Runs between ticks, when every bullet has its row. It changes nothing that can be seen.
    pub(super) fn forget_idle_emitters(&mut self) {
        let Self { world, bullets, scripts, timeline, used_anchors: used, .. } = self;
        let anchors = &scripts.anchors;
        if !scripts.globals.tick.is_multiple_of(TICKS_BETWEEN)
            || timeline.idle_emitters().next().is_none() && !anchors.lock().is_hollow()
        {
            return;
        }
        used.clear();
        bullets.iter().for_each(|pool| list_anchors(pool, world, used));
        used.extend(
            world.query::<&Following>().with::<&Unit>().iter().filter_map(|following| following.anchor),
        );
        used.sort_unstable();
        for running in timeline
            .idle_emitters()
            .filter(|running| running.anchor.is_some_and(|anchor| used.binary_search(&anchor).is_err()))
        {
            running.stop(anchors);
        }
        // A new table gives out the old ids again, so nothing may still hold one.
        if used.is_empty() && anchors.lock().is_hollow() {
            *anchors.lock() = AnchorTable::default();
        }
    }
}

fn list_anchors(pool: &Pool, world: &World, used: &mut Vec<AnchorId>) {
    if !pool.id.has().following && !pool.id.has().tether {
        return;
    }
    let followings = pool.column::<Following>(world);
    let tethers = pool.column::<Tether>(world);
    for (row, _) in pool.bullets(world) {
        let anchor = followings
            .get(row)
            .and_then(|following| following.anchor)
            .or(tethers.get(row).and_then(|tether| tether.0));
        used.extend(anchor.filter(|anchor| used.last() != Some(anchor)));
    }
}
