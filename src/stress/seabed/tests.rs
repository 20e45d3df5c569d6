use super::*;
use crate::math::shorter_turn;
use crate::stress::flock::Flock;
use crate::stress::tests::run;
use crate::stress::units::Units;

/// One tick on a floor that reaches 10 from its middle.
#[track_caller]
fn check(before: [[f64; 2]; 2], after: [[f64; 2]; 2], direction: f32) {
    let (mut position, mut velocity) = ([Position(before[0].into())], [Velocity(before[1].into())]);
    let mut sprite = [Sprite::HIDDEN.with_direction(velocity[0].0.angle())];
    let mut creatures =
        CreatureColumns { position: &mut position, velocity: &mut velocity, sprite: &mut sprite };
    advance(&mut creatures, corner(10.0), 1);
    assert_eq!(([position[0].0.units(), velocity[0].0.units()], sprite[0].direction()), (after, direction));
}

#[test]
fn creatures_reflect_off_each_bound_and_turn_round() {
    check([[9.75, 0.0], [1.0, 1.0]], [[9.25, 1.0], [-1.0, 1.0]], 225.0);
    check([[-9.75, 0.0], [-1.0, 0.0]], [[-9.25, 0.0], [1.0, 0.0]], 90.0);
    check([[0.0, 9.5], [1.0, 1.0]], [[1.0, 9.5], [1.0, -1.0]], 45.0);
    check([[9.75, -9.5], [1.0, -1.0]], [[9.25, -9.5], [-1.0, 1.0]], 225.0);
    check([[9.0, 0.0], [1.0, 0.0]], [[10.0, 0.0], [1.0, 0.0]], 90.0);
}

fn check_bounds_and_headings<H: Behavior>(mut seabed: Seabed<H>) {
    for _ in 0..1000 {
        run(&mut seabed, 1);
        let (population, corner) = (&seabed.population, corner(seabed.now.half_side));
        assert!(
            !population
                .column::<Position>()
                .iter()
                .any(|position| position.0.is_outside(corner, Fixed::ZERO))
        );
        for (velocity, sprite) in
            population.column::<Velocity>().iter().zip(population.column::<Sprite>().iter())
        {
            assert!(shorter_turn(velocity.0.angle(), sprite.direction().into()).abs() < 6.0);
        }
    }
}

#[test]
fn creatures_stay_on_the_floor_and_their_sprites_keep_their_heading() {
    check_bounds_and_headings(Units::new(300, 0).unwrap());
    check_bounds_and_headings(Flock::new(300, 0).unwrap());
}

#[test]
fn the_floor_grows_with_the_count() {
    let mut units = Units::new(1000, 0).unwrap();
    let half_side = units.now.half_side;
    units.set_count(4000);
    let picture = run(&mut units, 1);
    assert_eq!((picture.instances.len(), picture.half_side), (4000, 2.0 * half_side));
}

#[test]
fn the_first_view_holds_most_of_the_units() {
    for count in [100, 114_514] {
        let Counts { live, on_screen, .. } = Units::new(count, 0).unwrap().counts();
        assert!(live == count && on_screen > count / 2, "{on_screen} of {live}");
    }
}
