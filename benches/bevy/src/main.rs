//! Tick and pack of 1,000,000 bullets, in Seaglow, bevy_ecs and hecs, in one run.

mod fused_bevy;
#[path = "../../tick/fused_hecs.rs"]
mod fused_hecs;
#[path = "../../tick/kernel.rs"]
mod kernel;
#[path = "../../tick/race.rs"]
mod race;
#[path = "../../tick/workload.rs"]
mod workload;

use seaglow::internals::start_pool;

use self::fused_bevy::FusedBevy;
use self::fused_hecs::FusedHecs;

fn main() {
    start_pool(None);
    race::race_peers(&[
        |work| ("bevy_ecs, one contiguous_par_iter_mut pass", Box::new(FusedBevy::new(work))),
        |work| ("hecs, one fused parallel pass", Box::new(FusedHecs::new(work))),
    ]);
}
