use super::state::RUN_UP;
use super::*;
use crate::math::Tick;
use crate::replay::Replay;
use crate::replay::tests::{golden, record};
use crate::sim::Setup;

/// Two stages, scanned, with the hash after each tick from the first.
fn dive() -> (Transport, Vec<u64>) {
    let mut hashes = Vec::new();
    let levels = ["waves.toml", "boss.toml"].map(golden::level);
    let file = record(&levels, Setup::default(), 6_000, |game| hashes.push(game.hash()));
    let mut transport = Transport::new(Stages::from(&Replay::from_bytes(&file).unwrap()));
    transport.stages.scan(|| true);
    (transport, hashes)
}

fn execute(transport: &mut Transport, command: Command) -> Tick {
    transport.execute(command);
    while transport.is_seeking() {
        transport.update(0.0, |_| {});
    }
    transport.tick
}

#[test]
fn playing_at_any_speed_gives_the_recorded_run() {
    let (mut transport, hashes) = dive();
    (0..4).for_each(|_| transport.execute(Command::Faster));
    assert_eq!(transport.speed_percent(), 1600);
    let (mut seen, mut jumps) = (Vec::new(), 0);
    while transport.is_playing {
        transport.update(1.0 / 60.0, |event| match event {
            TransportEvent::Coming(_) => {}
            TransportEvent::Ticked(game) => seen.push(game.hash()),
            TransportEvent::Jumped(game) => {
                jumps += 1;
                seen.push(game.hash());
            }
        });
    }
    assert!(seen == hashes && jumps == 1, "{jumps} jumps");
}

#[test]
fn seeks_and_steps_cross_stages_both_ways() {
    let (mut transport, hashes) = dive();
    let border = transport.stages.each().last().unwrap().0;
    let moves = [
        Command::Seek(Tick::MAX),
        Command::Seek(border + 1),
        Command::Step(-1),
        Command::Skip(5),
        Command::Seek(9),
    ];
    for (command, tick) in moves.into_iter().zip([hashes.len() as Tick, border + 1, border, border + 300, 9])
    {
        assert_eq!(
            (execute(&mut transport, command), transport.game().hash()),
            (tick, hashes[tick as usize - 1])
        );
    }
}

#[test]
fn jumps_land_on_sections_and_shortly_before_hits() {
    let (mut transport, _) = dive();
    transport.is_playing = false;
    let first = execute(&mut transport, Command::NextSection);
    assert!(first == 31 && execute(&mut transport, Command::NextSection) > first);
    assert_eq!(execute(&mut transport, Command::PreviousSection), first);
    let hit = execute(&mut transport, Command::NextHit) + RUN_UP;
    execute(&mut transport, Command::Seek(hit));
    assert_eq!(transport.game().view().ship().hit_at, Some(transport.game().tick()));
}

#[test]
fn a_loop_plays_only_its_range() {
    let (mut transport, _) = dive();
    transport.looped = Some(100..110);
    execute(&mut transport, Command::Seek(105));
    let ticks = (0..60).map(|_| {
        transport.update(1.0 / 60.0, |_| {});
        transport.tick
    });
    assert!(ticks.collect::<std::collections::BTreeSet<_>>().into_iter().eq(100..=110));
}
