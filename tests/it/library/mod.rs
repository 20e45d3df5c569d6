//! What a program sees and does through the library. Every expected figure is worked out from the level.

mod hosting;
mod saves;

use seaglow::{
    Atlas, BulletField, Difficulty, Game, Input, Instances, Item, Level, Recorder, Replay, Rules, Start,
    Status, solve,
};

use crate::levels::harness::lines;

fn level(text: &str) -> Level {
    Level::parse("test.toml", lines(text)).unwrap_or_else(|error| panic!("{error}"))
}

fn field(text: &str) -> BulletField {
    BulletField::new(&level(text), Difficulty::Normal, 0)
}

fn advance(field: &mut BulletField, ticks: u32) {
    (0..ticks).for_each(|_| field.step().unwrap());
}

fn places(field: &BulletField) -> Vec<[i32; 2]> {
    let mut places =
        Vec::from_iter(field.scene().bullets().map(|bullet| bullet.position.map(|part| part.round() as i32)));
    places.sort_unstable();
    places
}

#[test]
fn a_bullet_shows_what_its_emitter_gave_it() {
    let mut field = field(
        "emitter.e = { bullet = 'rice', color = '#ff8800', angle = 90, speed = 3, scale = 2, hitbox = 5 }",
    );
    field.start("e", [10.0, 20.0]).unwrap();
    advance(&mut field, 11);
    let bullet = field.scene().bullets().next().unwrap();
    assert_eq!(
        (bullet.position, bullet.velocity, bullet.hitbox, bullet.emitter()),
        ([40.0, 20.0], [3.0, 0.0], 5.0, "e")
    );
    let look = bullet.look;
    assert_eq!(
        (look.sprite(), look.color(), look.scale(), look.direction()),
        ("rice", [255, 136, 0], 2.0, 90.0)
    );
}

#[test]
fn a_scene_shows_the_ship_its_shots_items_and_the_boss() {
    let text = "unit.fish = { health = 1, drops = { life = 1 } }; spawn = [{ unit = 'fish' }, { boss = 'b', at = 30 }]; \
                boss.b = { name = 'Keeper', phase = [{ name = 'Tide', health = 500, timeout = 600 }] }";
    let mut game = Game::new(&level(text), Difficulty::Normal, 0);
    game.step(Input::new(0, 0, Input::FIRE)).unwrap();
    let scene = game.scene();
    assert_eq!(
        scene.ship().map(|ship| (ship.position, ship.hitbox, ship.look.sprite())),
        Some(([0.0, 240.0], 2.0, "ship"))
    );
    assert!(scene.shots().map(|shot| shot.position).eq([[-6.0, 220.0], [6.0, 220.0]]));
    assert!(
        scene.units().map(|unit| (unit.name, unit.health)).eq([("fish", Some(1))]) && scene.boss().is_none()
    );
    (0..20).for_each(|_| game.step(Input::default()).unwrap());
    assert!(
        game.scene().pickups().map(|pickup| (pickup.item, pickup.look.sprite())).eq([(Item::Life, "life")])
    );
    while game.scene().boss().is_none_or(|boss| !boss.is_fighting) {
        game.step(Input::default()).unwrap();
    }
    let boss = game.scene().boss().unwrap();
    assert_eq!(
        (boss.name, boss.phase, boss.health_share, boss.ticks_left),
        ("Keeper", "Tide", Some(1.0), Some(599))
    );
}

#[test]
fn instances_and_the_atlas_draw_each_bullet_where_it_is() {
    let level = level("emitter.e = { bullet = 'orb', color = 'green', count = 100, speed = 2 }");
    let (mut field, mut instances) = (BulletField::new(&level, Difficulty::Normal, 0), Instances::default());
    field.start("e", [0.0, 0.0]).unwrap();
    advance(&mut field, 21);
    instances.pack_bullets(field.scene(), 0.5);
    assert_eq!((instances.iter().count(), instances.as_bytes().len()), (100, 128 * 8));
    let atlas = Atlas::new(&level);
    for ((place, look), bullet) in instances.iter().zip(field.scene().bullets()) {
        assert!((place[0].hypot(place[1]) - 39.0).abs() < 0.05 && look == bullet.look.bits());
        let quad = atlas.quad(look, field.tick()).unwrap();
        let [left, top, width, height] = quad.source;
        let centre = 4 * ((top + height / 2) * atlas.size()[0] + left + width / 2) as usize;
        assert!(atlas.pixels()[centre + 3] > 200 && quad.size[0] > 2.0 * bullet.hitbox);
        assert_eq!((quad.tint, quad.opacity), (Some([0x45, 0xe8, 0x6b]), 1.0));
    }
    assert!(atlas.quad(0, 0).is_none() && atlas.quad(u32::MAX, 0).is_none());
}

#[test]
fn a_host_starts_moves_and_stops_emitters_and_no_spawn_runs() {
    let mut field = field("emitter.mark = { every = 1, speed = 0 }; spawn = [{ emitter = 'mark', x = 99 }]");
    let mark = field.start("mark", [1.0, 2.0]).unwrap();
    advance(&mut field, 1);
    field.move_to(mark, [3.0, 4.0]);
    advance(&mut field, 1);
    assert!(field.is_firing(mark) && field.scene().ship().is_none());
    field.stop(mark);
    advance(&mut field, 5);
    field.move_to(mark, [5.0, 6.0]);
    assert_eq!((places(&field), field.is_firing(mark)), (vec![[1, 2], [3, 4]], false));
    assert!(field.start("mrak", [0.0; 2]).unwrap_err().to_string().contains("did you mean `mark`?"));
}

#[test]
fn emitters_aim_at_the_target_and_read_their_heading_and_names() {
    let text = "emitter.dart = { angle = 'aim', speed = 5 }; emitter.fan = { angle = 'heading', speed = 'pace - slow' }; \
                spawn = [{ emitter = 'fan', with = { pace = 1, slow = 0 } }]";
    let mut field = field(text);
    field.set_target([-30.0, 40.0]);
    field.start("dart", [0.0; 2]).unwrap();
    let fan = field.start_with("fan", [0.0; 2], &[("slow", 2.0), ("pace", 9.0)]).unwrap();
    field.turn_to(fan, 90.0);
    advance(&mut field, 3);
    assert_eq!(places(&field), [[-6, 8], [14, 0]]);
    assert!(
        field.start("fan", [0.0; 2]).unwrap_err().to_string().contains("takes these names: [pace, slow]")
    );
}

#[test]
fn an_emitter_whose_names_nothing_gives_cannot_be_started() {
    let files = [
        ("main.toml", "include = ['part.toml']"),
        ("part.toml", "emitter.open.speed = 'pace'\nemitter.whole.speed = 1"),
    ];
    let mut field = BulletField::new(&Level::from_files("main.toml", files).unwrap(), Difficulty::Normal, 0);
    assert_eq!(["open", "whole"].map(|name| field.start(name, [0.0; 2]).is_ok()), [false, true]);
}

#[test]
fn followers_go_with_their_emitter_and_a_bulletml_file_is_an_emitter() {
    let mut field = field("emitter.ring = { follow = true, speed = 0, dx = 10 }");
    let ring = field.start("ring", [0.0; 2]).unwrap();
    advance(&mut field, 2);
    field.move_to(ring, [0.0, 50.0]);
    advance(&mut field, 2);
    assert_eq!(places(&field), [[10, 50]]);

    let pattern =
        Level::parse("one.xml", "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>")
            .unwrap();
    let mut field = BulletField::new(&pattern, Difficulty::Normal, 0);
    field.start("one.xml", [7.0, 7.0]).unwrap();
    advance(&mut field, 1);
    assert_eq!(places(&field), [[7, 7]]);
}

#[test]
fn touching_and_clearing_count_hitboxes_and_lasers_but_only_clearing_counts_warnings() {
    let text = "emitter.dot = { speed = 0, hitbox = 4 }; emitter.hint = { speed = 0, warn = 600 }; \
                emitter.beam = { laser = 100, angle = 90, warn = 0, life = 600, hitbox = 3 }";
    let mut field = field(text);
    for (emitter, place) in
        [("dot", [0.0, 0.0]), ("hint", [0.0, 50.0]), ("beam", [0.0, 100.0]), ("dot", [0.0, -99.0])]
    {
        field.start(emitter, place).unwrap();
    }
    advance(&mut field, 2);
    let touching = |radius| field.scene().bullets_touching([6.0, 8.0], radius).count();
    assert_eq!([touching(5.99), touching(6.0), touching(f32::NAN), touching(1e30)], [0, 1, 0, 2]);
    let is_touching = |place| field.scene().is_touching(place, 2.0);
    assert_eq!([[0.0, 50.0], [80.0, 104.9], [80.0, 105.1]].map(is_touching), [false, true, false]);
    let cleared =
        [[0.0, 50.0], [80.0, 104.9], [0.0, 7.0], [0.0, 6.0]].map(|place| field.clear_circle(place, 2.0));
    assert_eq!(cleared, [1, 1, 0, 1]);
    field.clear_all();
    assert_eq!(field.bullet_count(), 0);
}

#[test]
fn rolling_a_field_back_gives_the_same_as_never_having_gone_astray() {
    let text = "emitter.spray = { every = 2, count = 9, angle = 'aim + rand(-40, 40)', homing = 1, \
                steps = [{ at = 9, emit = 'spark' }] }; emitter.spark = { count = 2, speed = 'rand(1, 2)' }";
    let play = |field: &mut BulletField, drift: f32| {
        let spray = field.start("spray", [0.0, -99.0]).unwrap();
        for tick in 0..40u8 {
            field.move_to(spray, [drift * f32::from(tick), -99.0]);
            field.clear_circle([0.0, 0.0], 20.0);
            field.step().unwrap();
        }
        field.hash()
    };
    let (mut straight, mut astray) = (field(text), field(text));
    assert_eq!(play(&mut straight, 1.0), play(&mut astray, 1.0));
    let (snapshot, wanted) = (astray.clone(), play(&mut straight, 2.0));
    assert_ne!(play(&mut astray, -2.0), wanted);
    astray = snapshot;
    assert_eq!(play(&mut astray, 2.0), wanted);
}

#[test]
fn a_solution_can_be_recorded_through_two_stages_under_its_own_rules() {
    let level = level(
        "emitter.dart = { angle = 'aim', speed = 6, every = 9, volleys = 5 }; spawn = [{ emitter = 'dart' }]",
    );
    let start = Start::new().seed(3).power(999).rules(&Rules::parse("player.max_power = 40").unwrap());
    let first = solve(&level, &start, None).unwrap();
    let mut recorder = Recorder::new(Game::start(&level, &start).unwrap()).unwrap();
    assert!(first.is_cleared && recorder.next_stage(&level).is_err());
    first.inputs.iter().for_each(|&input| recorder.step(input).unwrap());
    assert_eq!(
        (recorder.game().status(), recorder.game().stock(), first.stock.power),
        (Status::Cleared, first.stock, 40)
    );
    recorder.next_stage(&level).unwrap();
    let second = solve(&level, &start.stock(first.stock), None).unwrap();
    second.inputs.iter().for_each(|&input| recorder.step(input).unwrap());
    let verdict = Replay::from_bytes(&recorder.finish().unwrap()).unwrap().verify();
    assert_eq!((verdict.first_bad_tick, verdict.hits, verdict.cleared), (None, 0, true));
}

#[test]
fn a_level_with_no_end_is_solved_only_for_so_many_ticks() {
    let level = level("emitter.drip = { every = 30, angle = 'aim' }; spawn = [{ emitter = 'drip' }]");
    assert!(solve(&level, &Start::new(), None).unwrap_err().to_string().contains("has no end"));
    assert_eq!(solve(&level, &Start::new(), Some(200)).unwrap().inputs.len(), 200);
}

#[test]
fn a_field_has_the_water_of_its_level() {
    let mut field = field("water.flow = [2, -1]; emitter.e = { speed = 0, floats = 1 }");
    field.start("e", [10.0, 20.0]).unwrap();
    advance(&mut field, 11);
    assert_eq!(places(&field), [[30, 10]]);
}
