//! What hurts is drawn, where it hurts.

use macroquad::math::Vec2;

use super::{Picture, ShipLook};
use crate::level::catalogue::Role;
use crate::level::rules::Corrections;
use crate::level::{Bundle, Folder, Level, Rules};
use crate::math::Point;
use crate::render::field::batch::ART;
use crate::render::field::effects::Effects;
use crate::sim::world::random::{Generator, Seed};
use crate::sim::{Game, Input, Setup, Sprite};

/// The ship's own hitbox, and half of the longest move that anything in a generated level makes between two frames.
const SLACK: f32 = 16.0;

fn start(text: &str, rules: Rules) -> Game {
    let folder = Folder::Memory(Bundle::from([("test.toml".into(), text.as_bytes().into())]));
    let level =
        Level::from_folder(folder, "test.toml", rules).result.unwrap_or_else(|error| panic!("{error}"));
    Game::with_setup(&level, Setup { is_ghost: true, ..Setup::default() })
}

/// Each sprite of a frame with its centre, from the back to the front.
fn drawn(game: &Game) -> Vec<(Sprite, Vec2)> {
    let mut picture = Picture::default();
    picture.compose(
        game,
        &Effects::default(),
        Some(ShipLook { guide: None, bank: 0.0, always_shows_core: true }),
        0.0,
        None,
    );
    let shown = picture.instances.iter().filter(|instance| instance.sprite.id() != Sprite::HIDDEN.id());
    shown
        .map(|instance| (instance.sprite, Vec2::from(instance.position.map(f32::from)) * picture.grid.step()))
        .collect()
}

fn drawn_after(text: &str, ticks: u32) -> Vec<(Sprite, Vec2)> {
    let mut game = start(text, Rules::default());
    (0..ticks).for_each(|_| game.step(Input::default()).unwrap());
    drawn(&game)
}

/// Whether the solid part of a bullet, a creature or a lit laser comes within `SLACK` of `place`.
fn looks_harmful_at(game: &Game, place: Vec2) -> bool {
    drawn(game).into_iter().any(|(sprite, centre)| {
        let info = &game.level().program().sprites[usize::from(sprite.id().0)];
        let radius = match info.role {
            Role::Bullet if sprite.fade() != Sprite::WARNING => info.size[0].min(info.size[1]) / 2.0,
            Role::Unit => info.size[0].min(info.size[1]) / 2.0,
            _ if [ART.streak.id(), ART.beam.id()].contains(&sprite.id()) && sprite.fade() == 0 => 8.0,
            _ => return false,
        };
        centre.distance(place) <= radius * sprite.scale() + SLACK
    })
}

/// One emitter of any kind, on one host of any kind.
fn generate(random: &mut Generator) -> String {
    let mut any = |choices: &[&'static str]| choices[(random.draw() * choices.len() as f64) as usize];
    let shape = any(&[
        "bullet = 'rice'",
        "bullet = 'orb', scale = 40, margin = 2000, radius = 900",
        "laser = 150, warn = 8, life = 150",
        "laser = 60, warn = 0, life = 150, follow = false",
        "laser = 900, width = 600, warn = 0, life = 150, follow = false, dx = -700, margin = 2000",
        "laser = 80, width = 4, hitbox = 60, warn = 0",
        "trail = 25",
        "trail = 1, follow = true",
        "follow = true, warn = 10",
        "orbit = 1, life = 60",
    ]);
    let edges = any(&["", "", "wraps = 3,", "wraps = 3, edges = ['top', 'bottom'],", "bounces = 3,"]);
    let force = any(&["", "", "gravity = 0.04, gravity_angle = 0,", "homing = 0.5,"]);
    let step = any(&[
        "",
        "{ at = 30, turn = 120 }",
        "{ at = 20, angle = 'aim' }",
        "{ at = 9, turn = 30, over = 60 }",
    ]);
    let (speed, angle) = (any(&["0", "1", "4"]), any(&["90", "180", "'rand(0, 360)'"]));
    let host = any(&[
        "emitter = 'fire'",
        "emitter = 'carrier'",
        "emitter = 'chain'",
        "unit = 'blinker'",
        "boss = 'ghost'",
    ]);
    let path =
        "path = [{ wait = 15 }, { to = ['rand(-200, 200)', 'rand(-200, 200)'], over = 0 }], loop_from = 0";
    format!(
        "emitter.fire = {{ every = 25, count = 2, speed = {speed}, angle = {angle}, {edges} {force} {shape}, steps = [{step}] }}
         emitter.carrier = {{ carrier = true, speed = 4, angle = 80, wraps = 9, steps = [{{ at = 0, emit = 'fire' }}] }}
         emitter.link = {{ carrier = true, speed = 0, follow = true, dy = 30, steps = [{{ at = 0, emit = 'fire' }}] }}
         emitter.chain = {{ extends = 'carrier', steps = [{{ at = 0, emit = 'link' }}] }}
         unit.blinker = {{ emitters = ['fire'], {path} }}
         boss.ghost.phase = [{{ name = 'Blink', emitters = ['fire'], {path} }}]
         spawn = [{{ {host}, x = 150, y = 100 }}]"
    )
}

/// In each tick the ship is put in the middle of the longest sweep. Returns the hits, and the first that nothing explains.
fn hits(text: &str, rules: Rules) -> (usize, Option<String>) {
    let (mut game, mut count) = (start(text, rules), 0);
    for _ in 0..240 {
        let before = game.clone();
        game.plan_moves(Input::default()).unwrap();
        let (bounds, mut longest) = (Vec2::from(game.level().ship_bounds()), (-1.0, Vec2::ZERO));
        game.view().for_each_hazard(
            |_| true,
            |hazard, radius| {
                let corners = Vec::from_iter(hazard.corners().iter().map(|&corner| Vec2::from(corner)));
                let length = corners[0].distance(corners[corners.len() - 1])
                    + corners[0].distance(corners[corners.len() / 2]);
                let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
                // The edge of the hitbox is tried, on the side of the field's centre.
                let place = middle - middle.clamp_length_max(radius.to_f32());
                if length > longest.0 && place.abs().cmple(bounds).all() {
                    longest = (length, place);
                }
            },
        );
        let place = longest.1;
        game.place_ship(Point::new(place.x.into(), place.y.into()));
        game.make_moves().unwrap();
        if game.stats().last_touch.is_some_and(|touch| touch.tick == game.tick()) {
            count += 1;
            if !looks_harmful_at(&before, place) && !looks_harmful_at(&game, place) {
                return (count, Some(format!("a hit at {place} in tick {} of\n{text}", game.tick())));
            }
        }
    }
    (count, None)
}

fn generated_levels() -> impl Iterator<Item = String> {
    (0..400).map(|seed| generate(&mut Generator::new(Seed(seed))))
}

#[test]
fn every_hit_has_a_harmful_sprite_drawn_at_its_place() {
    let mut all = 0;
    for text in generated_levels() {
        let (count, unexplained) = hits(&text, Rules::default());
        assert!(unexplained.is_none(), "{}", unexplained.unwrap_or_default());
        all += count;
    }
    assert!(all > 20_000, "only {all} hits were tried");
}

#[test]
fn the_rules_of_old_replays_still_sweep_jumps() {
    let old = || Rules { corrections: Corrections::default(), ..Rules::default() };
    assert!(generated_levels().take(40).filter(|text| hits(text, old()).1.is_some()).count() > 10);
}

#[test]
fn a_huge_sprite_far_outside_the_field_is_drawn_where_it_is_or_out_of_sight() {
    let moon = |y: i32| {
        let text = format!(
            "emitter.moon = {{ bullet = 'moon', scale = 10, margin = 5000, speed = 0 }}\nspawn = [{{ emitter = 'moon', y = {y} }}]"
        );
        let sprites = drawn_after(&text, 9);
        sprites.into_iter().find(|(sprite, _)| sprite.scale() > 9.0).unwrap().1.y
    };
    assert_eq!(moon(-700), -700.0);
    assert!(moon(-3000) < -1000.0);
    let boss = drawn_after("unit.giant.scale = 10\nspawn = [{ unit = 'giant', y = -3000 }]", 9);
    assert!(boss.iter().all(|(sprite, _)| sprite.scale() < 9.0));
}

#[test]
fn a_bullet_that_changes_size_changes_layer_and_the_core_lies_above_all() {
    let text = "
        emitter.grows = { bullet = 'mote', speed = 0.1, steps = [{ at = 5, bullet = 'moon' }, { at = 15, bullet = 'mote' }] }
        emitter.other = { bullet = 'ball', speed = 0, dx = 50, warn = 99 }
        spawn = [{ emitter = 'grows' }, { emitter = 'other' }]";
    let last_three = |ticks| {
        let sprites = drawn_after(text, ticks);
        Vec::from_iter(sprites[sprites.len() - 3..].iter().map(|(_, at)| (at.x, (at.y * 10.0).round())))
    };
    let (other, core) = ((50.0, 0.0), (0.0, 2400.0));
    assert_eq!(last_three(3), [other, (0.0, 2.0), core]);
    assert_eq!(last_three(10), [(0.0, 9.0), other, core]);
    assert_eq!(last_three(20), [other, (0.0, 19.0), core]);
}

#[test]
fn a_warp_warns_of_where_its_followers_will_land() {
    let text = "unit.u = { path = [{ warp = [0, 100] }], emitters = ['e'] }\n\
                emitter.e = { follow = true, speed = 0, dx = 80 }\nspawn = [{ unit = 'u' }]";
    let rings = drawn_after(text, 20).into_iter().filter(|(sprite, _)| sprite.id() == ART.shock.id());
    assert_eq!(rings.filter(|(_, centre)| centre.distance(Vec2::new(80.0, 100.0)) < 0.1).count(), 1);
}
