use super::*;
use crate::stress::tests::run;

/// The instances of one bullet, tick by tick.
fn trace(seed: u64, ticks: usize) -> Vec<Instance> {
    let mut fountain = Fountain::new(1, seed).unwrap();
    (0..ticks).map(|_| run(&mut fountain, 1)[0]).collect()
}

fn is_hidden(instance: &Instance) -> bool {
    instance.sprite.id() == SpriteId::NONE
}

/// Rests and flights in turn, without the first and the last, which are cut short.
fn spells(trace: &[Instance]) -> Vec<&[Instance]> {
    let all: Vec<_> = trace.chunk_by(|a, b| is_hidden(a) == is_hidden(b)).collect();
    assert!(all.len() > 10);
    all[1..all.len() - 1].to_vec()
}

#[test]
fn a_bullet_leaves_the_screen_rests_for_30_ticks_and_starts_from_the_centre() {
    for spell in spells(&trace(0, 4000)) {
        if is_hidden(&spell[0]) {
            assert_eq!(spell.len(), 30);
        } else {
            let [x, y] =
                spell[spell.len() - 1].position.map(|steps| f32::from(steps).abs() * flat::grid().step());
            assert_eq!(spell[0].position, [0, 0]);
            assert!(x > 640.0 + 11.0 || y > 360.0 + 11.0, "it vanished in sight, at {x}, {y}");
        }
    }
}

#[test]
fn a_flying_bullet_spins_and_cycles_four_frames() {
    for flight in spells(&trace(1, 4000)).into_iter().filter(|spell| !is_hidden(&spell[0])) {
        assert!(flight.windows(2).all(|pair| pair[0].sprite.direction() != pair[1].sprite.direction()));
        let mut frames: Vec<_> =
            flight.iter().map(|instance| instance.sprite.phase() * 4 / Sprite::PHASES).collect();
        frames.dedup();
        assert!(frames.len() > 8 && frames.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 4));
    }
}

#[test]
fn the_flow_is_steady_and_goes_every_way() {
    let mut fountain = Fountain::new(20_000, 0).unwrap();
    for _ in 0..8 {
        let before = fountain.counts().spawned;
        let picture = run(&mut fountain, 50);
        let Counts { live, on_screen, spawned } = fountain.counts();
        assert!(live == 20_000 && (15_500..18_000).contains(&on_screen), "{on_screen}");
        assert!((3500..5500).contains(&(spawned - before)), "{}", spawned - before);
        for axis in 0..2 {
            let side =
                |sign| picture.iter().filter(|instance| instance.position[axis].signum() == sign).count();
            assert!(side(1).abs_diff(side(-1)) < 600);
        }
    }
}

#[test]
fn bullets_that_join_later_start_too() {
    let mut fountain = Fountain::new(1, 0).unwrap();
    run(&mut fountain, 100);
    fountain.set_count(500);
    run(&mut fountain, REST_TICKS);
    assert_eq!(
        fountain.population.column::<Wakes>().iter().filter(|wakes| wakes.0 > fountain.tick).count(),
        500
    );
}
