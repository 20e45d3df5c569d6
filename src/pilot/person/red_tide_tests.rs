//! Holds Red Tide to its design: no lazy way lasts, and nothing hits that could not be seen.

use glam::Vec2;

use super::{Person, Skill};
use crate::level::{Folder, Level, Rules, ShipKind};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::threats;
use crate::sim::{Difficulty, EventKind, Game, Input, Setup, Status, Stock};

/// The first band comes to the row in which the ship starts in this tick.
const ARRIVAL: Tick = 333;
const LAST_TICK: Tick = ARRIVAL + 15 * TICKS_PER_SECOND;

fn red_tide(ship: &str, difficulty: Difficulty) -> Game {
    let rules = Rules::default().with_ship(ShipKind::built_in(ship).unwrap());
    let carried = Some(Stock { lives: 99, ..Stock::new(&rules) });
    let level = Level::from_folder(Folder::BuiltIn, "redtide.toml", rules).result.unwrap();
    Game::with_setup(&level, Setup { difficulty, carried, ..Setup::default() })
}

fn is_hit(game: &Game) -> bool {
    game.events().iter().any(|event| event.kind == EventKind::ShipHit)
}

#[test]
fn no_lazy_way_lasts_fifteen_seconds() {
    type Bot = fn(Tick) -> Input;
    const FULL: i8 = Input::FULL;
    let bots: [(&str, Bot); 6] = [
        ("standing", |_| Input::new(0, 0, Input::FIRE)),
        ("standing focused", |_| Input::new(0, 0, Input::FIRE | Input::FOCUS)),
        ("sweeping", |tick| Input::new(if (tick + 35) / 70 % 2 == 0 { FULL } else { -FULL }, 0, Input::FIRE)),
        ("hiding on the left", |_| Input::new(-FULL, FULL, Input::FIRE)),
        ("hiding on the right", |_| Input::new(FULL, FULL, Input::FIRE)),
        ("never firing", |_| Input::default()),
    ];
    let mut lasting = Vec::new();
    for ship in ["lantern", "marlin", "manta"] {
        for difficulty in [Difficulty::Easy, Difficulty::Normal] {
            for (name, bot) in bots {
                let mut game = red_tide(ship, difficulty);
                while !is_hit(&game) && game.tick() <= LAST_TICK {
                    game.step(bot(game.tick())).unwrap();
                }
                if game.tick() > LAST_TICK {
                    lasting.push(format!("{ship} on {difficulty:?}, {name}"));
                }
            }
        }
    }
    assert_eq!(lasting, [""; 0]);
}

#[test]
fn a_modelled_player_is_hit_by_no_stray_speck() {
    const MOTE_RADIUS: f32 = 2.5;
    let [_, regular, _] = &Skill::ALL;
    let mut game = red_tide("marlin", Difficulty::Hard);
    let mut person = Person::new(regular, 1);
    let mut hits_by_murk = 0;
    while hits_by_murk < 3 {
        assert_eq!(game.status(), Status::Playing, "there were too few hits to judge");
        let position = game.view().ship().position;
        game.step(person.input(&game, position)).unwrap();
        if is_hit(&game) {
            let [mut motes, mut others] = [0; 2];
            threats::for_each_disc(&game, |disc| {
                let is_near = disc.center.distance(Vec2::from(position)) < disc.radius + 14.0;
                *if disc.radius <= MOTE_RADIUS { &mut motes } else { &mut others } += u32::from(is_near);
            });
            assert!(others > 0 || motes >= 8, "tick {}: {motes} motes", game.tick());
            hits_by_murk += u32::from(others == 0);
        }
    }
}
