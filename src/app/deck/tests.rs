use super::*;
use crate::replay::Replay;
use crate::replay::tests::{golden, record};
use crate::sim::Setup;

/// Two stages, surveyed, with the hash after each tick from the first.
fn dive() -> (Deck, Vec<u64>) {
    let mut hashes = Vec::new();
    let levels = ["waves.toml", "boss.toml"].map(golden::level);
    let file = record(&levels, Setup::default(), 6_000, |game| hashes.push(game.hash()));
    let mut deck = Deck::new(Reel::from(&Replay::from_bytes(&file).unwrap()));
    deck.reel.scout(|| true);
    (deck, hashes)
}

fn obey(deck: &mut Deck, command: Command) -> Tick {
    deck.obey(command);
    while deck.is_seeking() {
        deck.update(0.0, |_| {});
    }
    deck.tick
}

#[test]
fn playing_at_any_speed_gives_the_recorded_run() {
    let (mut deck, hashes) = dive();
    (0..4).for_each(|_| deck.obey(Command::Faster));
    assert_eq!(deck.speed_percent(), 1600);
    let (mut seen, mut jumps) = (Vec::new(), 0);
    while deck.is_playing {
        deck.update(1.0 / 60.0, |cue| match cue {
            Cue::Coming(_) => {}
            Cue::Ticked(game) => seen.push(game.hash()),
            Cue::Jumped(game) => {
                jumps += 1;
                seen.push(game.hash());
            }
        });
    }
    assert!(seen == hashes && jumps == 1, "{jumps} jumps");
}

#[test]
fn seeks_and_steps_cross_stages_both_ways() {
    let (mut deck, hashes) = dive();
    let border = deck.reel.stages().last().unwrap().0;
    let moves = [
        Command::Seek(Tick::MAX),
        Command::Seek(border + 1),
        Command::Step(-1),
        Command::Skip(5),
        Command::Seek(9),
    ];
    for (command, tick) in moves.into_iter().zip([hashes.len() as Tick, border + 1, border, border + 300, 9])
    {
        assert_eq!((obey(&mut deck, command), deck.game().hash()), (tick, hashes[tick as usize - 1]));
    }
}

#[test]
fn jumps_land_on_sections_and_shortly_before_hits() {
    let (mut deck, _) = dive();
    deck.is_playing = false;
    let first = obey(&mut deck, Command::NextSection);
    assert!(first == 31 && obey(&mut deck, Command::NextSection) > first);
    assert_eq!(obey(&mut deck, Command::PreviousSection), first);
    let hit = obey(&mut deck, Command::NextHit) + RUN_UP;
    obey(&mut deck, Command::Seek(hit));
    assert_eq!(deck.game().ship().struck, Some(deck.game().tick()));
}

#[test]
fn a_loop_plays_only_its_range() {
    let (mut deck, _) = dive();
    deck.looped = Some(100..110);
    obey(&mut deck, Command::Seek(105));
    let ticks = (0..60).map(|_| {
        deck.update(1.0 / 60.0, |_| {});
        deck.tick
    });
    assert!(ticks.collect::<std::collections::BTreeSet<_>>().into_iter().eq(100..=110));
}
