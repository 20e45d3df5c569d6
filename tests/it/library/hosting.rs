//! What a host's own game needs of a field: walls, hits, tags, targets, and results that are right at any speed.

use seaglow::{BulletField, Difficulty, EventKind, Fate, Level};

use super::{advance, field, level, places};

#[test]
fn a_fast_bullet_touches_a_small_circle_once_and_never_behind_its_gun() {
    let mut field = field("emitter.e = { bullet = 'needle', angle = 90, speed = 12, hitbox = 2 }");
    field.start("e", [-30.0, 0.0]).unwrap();
    let mut touches = [Vec::new(), Vec::new()];
    for tick in 1..=9 {
        advance(&mut field, 1);
        for (ticks, x) in touches.iter_mut().zip([0.0, -38.0]) {
            let is_touching = field.scene().is_touching([x, 0.0], 2.0);
            assert_eq!(field.clone().clear_circle([x, 0.0], 2.0), usize::from(is_touching));
            ticks.extend(is_touching.then_some(tick));
        }
    }
    assert_eq!(touches, [vec![4], vec![]]);
}

#[test]
fn the_move_in_which_a_bullet_ends_hits_once() {
    for keys in ["life = 2", "range = 80", "life = 2, gravity = 1e-6"] {
        let mut field = field(&format!("emitter.e = {{ angle = 90, speed = 40, hitbox = 1, {keys} }}"));
        let gun = field.start("e", [0.0; 2]).unwrap();
        field.set_tag(gun, 3);
        advance(&mut field, 3);
        let touches = |field: &BulletField| field.scene().is_touching([60.0, 0.0], 2.0);
        assert!(field.bullet_count() == 0 && touches(&field) && touches(&field.clone()), "{keys}");
        assert!(!field.scene().is_touching([20.0, 0.0], 2.0), "{keys}");

        let mut copies = [(); 3].map(|()| field.clone());
        copies[0].clear_circle([45.0, 0.0], 2.0);
        copies[1].clear_all();
        advance(&mut copies[2], 1);
        assert!(!copies.iter().any(touches), "{keys}");

        let mut hits = Vec::new();
        for tags in [0..3, 3..4, 3..4] {
            let circles = [70.0, 50.0, 100.0, 20.0].map(|x| ([x, 0.0], 2.0));
            field.edit_touching(circles, tags, |circle, _| {
                hits.push(circle);
                Fate::Remove
            });
        }
        assert_eq!((hits, touches(&field)), (vec![1], false), "{keys}");
    }
}

#[test]
fn a_crowd_that_ends_at_once_hits_in_the_order_of_its_rows() {
    let mut field = field("emitter.e = { count = 50000, life = 1 }");
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 1);
    let before = Vec::from_iter(field.scene().bullets().map(|bullet| bullet.velocity));
    advance(&mut field, 1);
    let after = Vec::from_iter(field.scene().bullets_touching([0.0; 2], 1.0).map(|bullet| bullet.velocity));
    assert!(before.len() == 50_000 && after == before);
}

#[test]
fn a_laser_that_sweeps_over_a_circle_touches_it() {
    let mut field =
        field("emitter.e = { laser = 200, warn = 0, angle = 0, steps = [{ at = 0, turn = 180, over = 9 }] }");
    field.start("e", [0.0; 2]).unwrap();
    let touches = (0..12).filter(|_| {
        advance(&mut field, 1);
        field.scene().is_touching([150.0, 0.0], 2.0)
    });
    assert_eq!(touches.count(), 1);
}

#[test]
fn a_redirected_bullet_of_any_kind_takes_its_new_velocity() {
    let kinds = [
        "range = 900",
        "steps = [{ at = 0, turn = 90, speed = 9, over = 60 }]",
        "drag = 1e-9, range = 900",
        "follow = true",
        "homing = 1e-6",
        "floats = 1",
        "bounces = 1",
    ];
    for keys in kinds {
        let mut field = field(&format!("water.fade = 0; emitter.e = {{ {keys} }}"));
        field.start("e", [0.0; 2]).unwrap();
        advance(&mut field, 3);
        field.edit(|_| Fate::Redirect { position: [10.0, 20.0], velocity: [-3.0, 4.0], tag: 7 });
        assert!(!field.scene().is_touching([19.0, 8.0], 7.0), "{keys}");
        advance(&mut field, 10);
        let bullet = field.scene().bullets().next().unwrap();
        assert_eq!((places(&field), bullet.tag), (vec![[-20, 60]], 7), "{keys}");
        assert!((bullet.look.direction() - 217.0).abs() < 2.0, "{keys}");
    }
}

#[test]
fn a_warning_that_is_moved_keeps_its_course_unless_it_is_given_another() {
    for (velocity, place) in [([0.0, 0.0], [10, 28]), ([1.0, 0.0], [14, 20])] {
        let mut field = field("emitter.e = { warn = 5 }");
        field.start("e", [0.0; 2]).unwrap();
        advance(&mut field, 2);
        field.edit(|_| Fate::Redirect { position: [10.0, 20.0], velocity, tag: 0 });
        advance(&mut field, 8);
        assert_eq!(places(&field), [place]);
    }
}

#[test]
fn many_circles_at_once_find_what_each_does_alone() {
    let mut field = field(
        "emitter.e = { every = 1, count = 60, angle = 'rand(0, 360)', speed = 'rand(0, 5) ^ 2', hitbox = 1 }",
    );
    for tag in 0..3 {
        let gun = field.start("e", [tag as f32 * 40.0, 0.0]).unwrap();
        field.set_tag(gun, tag);
    }
    advance(&mut field, 30);
    for count in [1, 3, 4, 300] {
        let circles =
            Vec::from_iter((0..count).map(|n| {
                ([(n * 37 % 200) as f32 - 20.0, (n * 91 % 300) as f32 - 30.0], (n % 19 + 9) as f32)
            }));
        let mut found = vec![0; count];
        field.edit_touching(circles.iter().copied(), 1.., |circle, _| {
            found[circle] += 1;
            Fate::Keep
        });
        let alone = circles.iter().map(|&(center, radius)| {
            field.scene().bullets_touching(center, radius).filter(|bullet| bullet.tag >= 1).count()
        });
        assert!(alone.eq(found.iter().copied()) && found[0] > 0, "{count}");
    }
}

#[test]
fn a_tag_and_its_target_pass_to_all_that_an_emitter_starts() {
    let files = [
        (
            "main.toml",
            "emitter.aimed = { angle = 'aim' }\nemitter.homing = { homing = 180 }\n\
          emitter.stepped = { steps = [{ at = 0, angle = 'angle_of(player_x - x, player_y - y)' }] }\n\
          emitter.carried = { carrier = true, speed = 0, steps = [{ at = 0, emit = 'aimed' }] }\n\
          emitter.of_unit = { unit = 'u', speed = 0 }\nunit.u.emitters = ['aimed']\nemitter.pattern.bulletml = 'a.xml'",
        ),
        (
            "a.xml",
            "<bulletml><action label='top'><fire><speed>0</speed><bullet><action><fire><bullet/></fire><vanish/></action></bullet></fire></action></bulletml>",
        ),
    ];
    let level = Level::from_files("main.toml", files).unwrap();
    for name in ["aimed", "homing", "stepped", "carried", "of_unit", "pattern"] {
        let mut field = BulletField::new(&level, Difficulty::Normal, 0);
        field.set_target([0.0, -200.0]);
        for (tag, target) in [(9, Some([200.0, 0.0])), (4, Some([-200.0, 0.0])), (6, None)] {
            let gun = field.start(name, [0.0; 2]).unwrap();
            field.set_tag(gun, tag);
            field.set_target_for(tag, [0.0, 200.0]);
            field.set_target_for(tag, target);
        }
        advance(&mut field, 5);
        let ways = field
            .scene()
            .bullets()
            .map(|bullet| (bullet.tag, bullet.velocity.map(|part| part.round().clamp(-1.0, 1.0) as i32)));
        let mut ways = Vec::from_iter(ways);
        ways.sort_unstable();
        assert_eq!(ways, [(4, [-1, 0]), (6, [0, -1]), (9, [1, 0])], "{name}");
    }
}

#[test]
fn a_host_changes_the_state_within_its_bounds() {
    let mut field = field("state.pace = { start = 1, most = 4 }; emitter.e.speed = 'pace'");
    field.set_state("pace", 9.0).unwrap();
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 11);
    assert_eq!(places(&field), [[0, 40]]);
    assert!(field.set_state("pase", 1.0).unwrap_err().to_string().contains("did you mean `pace`?"));
}

#[test]
fn the_hash_tells_apart_emitters_that_have_not_yet_fired() {
    let mut first = field("emitter.e = { params = { pace = 1 }, delay = 300, speed = 'pace' }");
    let gun = first.start("e", [0.0; 2]).unwrap();
    let changes: [&dyn Fn(&mut BulletField); 8] = [
        &|_| {},
        &|field| _ = field.start("e", [0.0; 2]),
        &|field| field.move_to(gun, [1.0, 0.0]),
        &|field| field.turn_to(gun, 9.0),
        &|field| field.set_tag(gun, 1),
        &|field| field.set_target_for(1, [0.0; 2]),
        &|field| field.set_param(gun, "pace", 2.0).unwrap(),
        &|field| field.stop(gun),
    ];
    let hashes = changes.map(|change| {
        let mut copy = first.clone();
        change(&mut copy);
        advance(&mut copy, 1);
        copy.hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn a_bad_value_from_the_host_stops_no_more_than_its_own_emitter() {
    let mut field = field("emitter.e = { params = { pace = 1 }, every = 1, speed = 'pace' }");
    assert!(
        field
            .start_with("e", [0.0; 2], &[("pace", f64::NAN)])
            .unwrap_err()
            .to_string()
            .contains("`pace` was handed NaN")
    );
    let guns = [2_000.0, 1.0].map(|pace| field.start_with("e", [0.0; 2], &[("pace", pace)]).unwrap());
    assert!(field.step().unwrap_err().to_string().contains("that emitter has been stopped"));
    advance(&mut field, 4);
    assert_eq!((guns.map(|gun| field.is_firing(gun)), field.bullet_count()), ([false, true], 5));
}

#[test]
fn nothing_is_left_of_lasers_that_have_gone() {
    let mut field = field("emitter.beam = { laser = 50, warn = 0, life = 20 }");
    let empty = field.to_bytes().unwrap().len();
    (0..3_000).for_each(|_| _ = field.start("beam", [0.0; 2]));
    advance(&mut field, 18);
    assert_eq!(field.bullet_count(), 3_000);
    advance(&mut field, 40);
    assert!(field.to_bytes().unwrap().len() < empty + 8);
}

#[test]
fn an_id_from_another_field_does_nothing() {
    let level = level("emitter.e.every = 1");
    let [mut old, mut new] = [(); 2].map(|()| BulletField::new(&level, Difficulty::Normal, 0));
    let [stale, own] = [&mut old, &mut new].map(|field| field.start("e", [0.0; 2]).unwrap());
    new.stop(stale);
    assert!(new.is_firing(own) && !new.is_firing(stale) && new.hash() == old.hash());
}

#[test]
fn each_gun_has_its_volley_reported() {
    let mut field =
        field("emitter.e = { count = 9, steps = [{ at = 0, emit = 'spark' }] }; emitter.spark.sound = 'zap'");
    [-99.0, 99.0].into_iter().for_each(|x| _ = field.start("e", [x, 0.0]));
    for sound in [seaglow::Sound::Pop, seaglow::Sound::Zap] {
        advance(&mut field, 1);
        let volleys = Vec::from_iter(field.volleys().map(|event| (event.kind, event.position[0])));
        assert_eq!(volleys, [-99.0, 99.0].map(|x| (EventKind::Volley(sound), x)));
    }
}

#[test]
fn an_error_gives_the_place_of_each_problem() {
    let error = Level::parse("foes.toml", "[emitter.e]\n# é\ncolor = 'é'\nbullet = 'rise'").unwrap_err();
    let marks = Vec::from_iter(error.marks().iter().map(|mark| (&*mark.file, mark.line, mark.column)));
    assert_eq!(marks, [("foes.toml", 3, 9), ("foes.toml", 4, 10)]);
    assert!(error.marks()[1].message.ends_with("did you mean `rice`?"));
}

#[test]
fn a_sprite_may_be_only_a_name_and_a_hitbox() {
    let mut field = field("sprite.fireball.hitbox = 6; emitter.e.bullet = 'fireball'");
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 1);
    assert!(
        field.scene().bullets().map(|bullet| (bullet.look.sprite(), bullet.hitbox)).eq([("fireball", 6.0)])
    );
    let error = Level::parse("foes.toml", "sprite.fireball = { hitbox = 6, frames = 2 }").unwrap_err();
    assert!(error.to_string().contains("needs a `file`"));
}

#[test]
fn bullets_come_in_one_order_on_any_number_of_threads() {
    let orders = [1, 3].map(|threads| {
        let mut field = field("emitter.e = { every = 2, count = 9000, life = 'rand(2, 9)', steps = [{ on = 'end', emit = 'f' }] }; emitter.f.life = 3");
        field.start("e", [0.0; 2]).unwrap();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| advance(&mut field, 14));
        Vec::from_iter(field.scene().bullets().map(|bullet| bullet.position))
    });
    assert!(orders[0] == orders[1] && orders[0].len() > 30_000, "{}", orders[0].len());
}

#[test]
fn a_bullet_hits_on_its_way_out_of_the_field_whatever_its_tag_has_become() {
    let mut field = field("emitter.e = { angle = 90, speed = 200 }");
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 3);
    field.edit(|bullet| Fate::Redirect { position: bullet.position, velocity: bullet.velocity, tag: 1 });
    let mut met = Vec::new();
    field.edit_touching([([235.0, 0.0], 2.0), ([210.0, 0.0], 2.0)], 1.., |circle, _| {
        met.push(circle);
        Fate::Keep
    });
    assert_eq!(met, [1, 0]);
    advance(&mut field, 1);
    assert_eq!(field.bullet_count(), 0);
}

#[test]
fn a_redirected_bullet_still_flies_its_range() {
    for (speed, last_place) in [(8.0, 32), (1.0, 39)] {
        let mut field = field("emitter.e = { angle = 90, speed = 2, range = 40 }");
        field.start("e", [0.0; 2]).unwrap();
        advance(&mut field, 5);
        field.edit(|bullet| Fate::Redirect { position: bullet.position, velocity: [speed, 0.0], tag: 0 });
        let seen = (0..99).filter_map(|_| {
            advance(&mut field, 1);
            places(&field).pop()
        });
        assert_eq!(seen.last(), Some([last_place, 0]));
    }
}

#[test]
fn the_water_is_counted_once_in_a_redirected_bullet() {
    let mut field = field("water.flow = [3, 0]; emitter.e = { speed = 0, floats = 1 }");
    field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 3);
    field.edit(|bullet| Fate::Redirect { position: bullet.position, velocity: [2.0, 0.0], tag: 0 });
    advance(&mut field, 1);
    assert!((field.scene().bullets().next().unwrap().velocity[0] - 2.0).abs() < 0.01);
}

#[test]
fn a_param_changes_the_style_of_the_next_volley() {
    let mut field = field("emitter.e = { params = { size = 5 }, every = 1, hitbox = 'size' }");
    let gun = field.start("e", [0.0; 2]).unwrap();
    advance(&mut field, 1);
    field.set_param(gun, "size", 9.0).unwrap();
    advance(&mut field, 1);
    assert!(field.scene().bullets().map(|bullet| bullet.hitbox).eq([5.0, 9.0]));
}
