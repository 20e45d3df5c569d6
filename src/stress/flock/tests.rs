use super::cells::{MOST_IN_PER_STRIP, SIGHT};
use super::senses::{ALIGNMENT, COHESION, ELBOW_ROOM, SEPARATION, urgency};
use super::*;
use crate::stress::scene::Simulation;
use crate::stress::tests::run;

fn sorted(population: &Population<Creature>, half_side: f64) -> (Cells, Vec<Fish>) {
    let mut cells = Cells::default();
    cells.sort(&population.column(), &population.column(), &population.column(), half_side as f32);
    let all = (0..population.count()).map(|row| cells.fish(row)).collect();
    (cells, all)
}

/// Fish of two kinds, on any course, with some in the very corners.
fn scattered(count: usize, half_side: f64) -> Population<Creature> {
    Population::new(count, |row| {
        let mut random = rng(Seed(7).child(row as u64));
        let position = [(); 2].map(|()| random.random_range(-half_side..half_side));
        let position = if row < 8 { position.map(|length| half_side.copysign(length)) } else { position };
        let velocity = Velocity(Point::polar(random.random_range(0.0..360.0), 0.1));
        let sprite =
            Sprite::new(SpriteId::named(KINDS[row % 2].0), Color::default()).with_phase(random.random());
        Creature { position: Position(position.into()), velocity, sprite }
    })
}

fn in_sight<'a>(all: &'a [Fish], fish: &'a Fish) -> impl Iterator<Item = &'a Fish> {
    all.iter().filter(|other| other.place.distance_squared(fish.place) < SIGHT * SIGHT)
}

fn urge_by_brute_force(all: &[Fish], fish: &Fish) -> Vec2 {
    let (mut apart, mut together, mut kin) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    for other in in_sight(all, fish) {
        let (way, is_kin) = (other.place - fish.place, other.sprite.id() == fish.sprite.id());
        let room = if is_kin { ELBOW_ROOM } else { SIGHT };
        let nearness = (1.0 - (way.length() / room).powi(2)).max(0.0);
        apart -= SEPARATION * way * nearness * nearness * urgency(way.length_squared());
        if is_kin {
            together += COHESION * way + ALIGNMENT * (other.velocity - fish.velocity);
            kin += 1.0;
        }
    }
    apart + together / kin
}

#[test]
fn the_grid_agrees_with_brute_force() {
    for (count, half_side) in [(1, 4.0), (60, 4.0), (2000, 24.0), (500, 61.3)] {
        let population = scattered(count, half_side);
        let (cells, all) = sorted(&population, half_side);
        assert!(
            population
                .column::<Position>()
                .iter()
                .all(|kept| all.iter().any(|fish| fish.place == Vec2::from(kept.0)))
        );
        for fish in &all {
            let found: Vec<_> = cells.around(fish.place).into_iter().flatten().map(|row| all[row]).collect();
            assert_eq!(in_sight(&found, fish).count(), in_sight(&all, fish).count());
            assert!(senses::urge(&cells, fish).distance(urge_by_brute_force(&all, fish)) < 1e-6);
        }
    }
}

#[test]
fn a_crowd_costs_no_more_for_each_fish() {
    let (cells, all) = sorted(&scattered(5000, 4.0), 4.0);
    for fish in &all {
        assert!(cells.around(fish.place).iter().all(|strip| strip.len() <= MOST_IN_PER_STRIP));
        assert!(senses::urge(&cells, fish).is_finite());
    }
}

/// The means of: neighbours of its kind, how well their courses agree from 0 to 1, and the gap to the nearest.
fn order(flock: &Flock) -> [f32; 3] {
    let (_, all) = sorted(&flock.population, flock.now.half_side);
    let mean = |of: &dyn Fn(&Fish, Vec<&Fish>) -> f32| {
        let kin = |fish| in_sight(&all, fish).filter(|other| other.sprite.id() == fish.sprite.id()).collect();
        all.iter().map(|fish| of(fish, kin(fish))).sum::<f32>() / all.len() as f32
    };
    [
        mean(&|_, kin| kin.len() as f32 - 1.0),
        mean(&|_, kin| {
            kin.iter().map(|other| other.velocity.normalize()).sum::<Vec2>().length() / kin.len() as f32
        }),
        mean(&|fish, kin| {
            kin.iter()
                .map(|other| other.place.distance(fish.place))
                .filter(|&gap| gap > 0.0)
                .fold(SIGHT, f32::min)
        }),
    ]
}

#[test]
fn scattered_fish_form_schools_without_piling_up() {
    let mut flock = Flock::new(1200, 0).unwrap();
    flock.population = scattered(1200, flock.now.half_side);
    let before = order(&flock);
    run(&mut flock, 900);
    let after = order(&flock);
    assert!(before[0] < 3.0 && before[1] < 0.7, "{before:?}");
    assert!(after[0] > 9.0 && after[1] > 0.95 && after[2] > 0.7, "{after:?}");
}

#[test]
fn fish_flee_the_pointer() {
    let near_the_middle = |pointer| {
        let mut flock = Flock::new(3000, 0).unwrap();
        flock.now.pointer = pointer;
        run(&mut flock, 60);
        flock.population.column::<Position>().iter().filter(|position| position.0.length() < 8.0).count()
    };
    assert!(near_the_middle(None) > 30);
    assert_eq!(near_the_middle(Some(Vec2::ZERO)), 0);
}

#[test]
fn many_bands_sort_as_one_stable_sort_does() {
    let population = scattered(40_000, 150.0);
    let (cells, all) = sorted(&population, 150.0);
    let mut expected =
        Vec::from_iter(population.column::<Position>().iter().map(|position| Vec2::from(position.0)));
    expected.sort_by_key(|&place| cells.cell_at(place));
    assert!(all.iter().map(|fish| fish.place).eq(expected));
    assert!(all.iter().enumerate().all(|(row, fish)| cells.around(fish.place)[1].contains(&row)));
}
