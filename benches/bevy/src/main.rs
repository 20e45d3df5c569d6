//! Tick and pack of 1,000,000 bullets, in Seaglow, bevy_ecs and plain hecs, in one run.

mod fused_bevy;
#[path = "../../tick/plain_hecs.rs"]
mod plain_hecs;
#[path = "../../tick/race.rs"]
mod race;
#[path = "../../tick/workload.rs"]
mod workload;

use seaglow::internals::bench_scene::BenchScene;
use seaglow::internals::start_pool;

use self::fused_bevy::FusedBevy;
use self::plain_hecs::PlainHecs;
use self::race::{Seaglow, TICKS, race_peers};
use self::workload::Workload;

const COUNT: usize = 1_000_000;

fn main() {
    start_pool(None);
    let work = Box::leak(Box::new(Workload::record(COUNT, TICKS)));
    race_peers(&mut [
        ("Seaglow", &mut Seaglow::new(BenchScene::filled(COUNT))),
        ("bevy_ecs, one contiguous_par_iter_mut pass", &mut FusedBevy::new(work)),
        ("plain hecs, one function a system", &mut PlainHecs::new(work)),
    ]);
}
