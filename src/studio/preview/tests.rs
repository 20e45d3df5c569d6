use std::fs;

use macroquad::math::vec2;
use tempfile::TempDir;

use super::inspector::Details;
use super::*;
use crate::sim::{Difficulty, Input};

const MAIN: &str = "include = ['ring.toml']\nunit.host = { emitters = ['ring'] }\n\
                    spawn = [{ name = 'First', unit = 'host', y = -100 }, { name = 'Second', emitter = 'ring', at = 600 }]";

fn files(path: &std::path::Path) -> Files {
    Files::open(crate::campaign::LevelSource::find(path, None, None).unwrap()).unwrap()
}

fn ring(keys: &str) -> String {
    format!("# A ring\n[emitter.ring]\nevery = 1000\n{keys}")
}

/// A session on files of its own, paused at tick 50.
struct Fixture {
    folder: TempDir,
    session: Session,
    now: f64,
}

#[test]
fn nothing_is_reported_before_the_first_level_arrives() {
    let session = Session::new(Box::new(files("twilight".as_ref())), Setup::default(), None);
    assert_eq!(problems::warnings(&session), [""; 0]);
}

impl Fixture {
    fn new(keys: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("main.toml"), MAIN).unwrap();
        let files = files(&folder.path().join("main.toml"));
        let mut fixture =
            Self { folder, session: Session::new(Box::new(files), Setup::default(), None), now: 0.0 };
        fixture.save("ring.toml", &ring(keys));
        fixture.go(Command::Step(50));
        fixture
    }

    /// As many editors do, by renaming. The tests change the length, since they save within one tick of the clock.
    fn save(&mut self, name: &str, text: &str) {
        fs::write(self.folder.path().join("draft"), text).unwrap();
        fs::rename(self.folder.path().join("draft"), self.folder.path().join(name)).unwrap();
        self.settle();
    }

    fn go(&mut self, command: Command) {
        self.session.transport.execute(command);
        self.settle();
    }

    fn settle(&mut self) {
        self.session.refresh(self.now);
        while self.session.progress().is_some() || self.session.transport.is_seeking() {
            self.session.refresh(self.now);
            self.session.transport.update(0.0, |_| {});
        }
    }

    /// The tick and the bullets.
    fn shown(&self) -> (Tick, usize) {
        (self.session.transport.game().tick(), self.session.transport.game().bullet_count())
    }

    fn error(&self) -> String {
        self.session.error().map(ToString::to_string).unwrap_or_default()
    }
}

#[test]
fn saving_an_included_file_returns_to_the_same_tick_with_the_same_inputs() {
    let mut fixture = Fixture::new("count = 3");
    fixture.session.transport.stages.seeker_mut().rewrite(|track| {
        track.cut(50);
        track.inputs.extend([Input::new(Input::FULL, 0, 0); 10]);
    });
    fixture.go(Command::Step(10));
    fixture.save("ring.toml", &ring("count = 12"));
    assert_eq!(
        (fixture.shown(), fixture.session.transport.game().view().ship().position),
        ((60, 12), Point::new(55.0, 240.0))
    );
}

#[test]
fn a_broken_save_keeps_the_last_good_run_until_it_is_mended() {
    let mut fixture = Fixture::new("count = 3");
    for (keys, expected) in [("cuont = 12", "ring.toml:4:1"), ("speed = '1 / n'", "in tick 1")] {
        fixture.save("ring.toml", &ring(keys));
        assert!(fixture.error().contains(expected) && fixture.session.is_stale(), "{}", fixture.error());
        assert_eq!(fixture.shown(), (50, 3));
    }
    fixture.save("ring.toml", &ring("count = 7"));
    assert_eq!((fixture.shown(), fixture.error()), ((50, 7), String::new()));
}

#[test]
fn a_file_that_is_gone_only_while_it_is_saved_is_no_error() {
    let mut fixture = Fixture::new("count = 3");
    fs::remove_file(fixture.folder.path().join("ring.toml")).unwrap();
    fixture.settle();
    assert_eq!(fixture.error(), "");
    fixture.now += 1.0;
    fixture.settle();
    assert!(fixture.error().contains("cannot read `ring.toml`"));
    fixture.save("ring.toml", &ring("count = 4"));
    assert_eq!((fixture.shown(), fixture.error()), ((50, 4), String::new()));
}

#[test]
fn a_run_stays_at_its_section_when_others_are_added() {
    let mut fixture = Fixture::new("count = 'diff(1, 2, 3, 4)'");
    fixture.session.start_from(Some(1));
    fixture.settle();
    fixture.go(Command::Step(20));
    fixture.session.setup.difficulty = Difficulty::Lunatic;
    fixture.save("main.toml", &MAIN.replace("spawn = [", "spawn = [{ name = 'New', unit = 'host' }, "));
    assert_eq!((fixture.shown(), fixture.session.transport.game().section()), ((20, 4), Some(2)));
}

#[test]
fn a_session_can_open_at_a_section() {
    let mut fixture = Fixture::new("count = 3");
    let files = files(&fixture.folder.path().join("main.toml"));
    fixture.session = Session::new(Box::new(files), Setup::default(), Some("Second".into()));
    fixture.settle();
    fixture.go(Command::Step(1));
    assert_eq!(fixture.session.transport.game().section(), Some(1));
}

#[test]
fn going_to_the_end_stops_a_second_after_the_level_does() {
    let mut fixture = Fixture::new("count = 3");
    fixture
        .save("main.toml", "emitter.once.life = 99\nemitter.once.speed = 0\nspawn = [{ emitter = 'once' }]");
    fixture.go(Command::Seek(Tick::MAX));
    fixture.settle();
    assert_eq!(fixture.shown(), (100 + 60, 0));
}

#[test]
fn a_ship_that_is_placed_is_aimed_at_and_only_touched() {
    let mut fixture = Fixture::new("angle = 'aim'");
    fixture.session.stand_at(Some(Point::new(60.0, -100.0)));
    fixture.settle();
    let game = fixture.session.transport.game();
    assert_eq!(
        (game.stats().touches, game.stats().hits, fixture.session.transport.stages.marks().count()),
        (1, 0, 2)
    );
}

#[test]
fn a_clicked_bullet_names_its_line_and_is_followed_both_ways() {
    let mut fixture = Fixture::new("count = 4");
    let mut selection = Selection::at(fixture.session.transport.game(), vec2(100.0, -97.0)).unwrap();
    for (step, position) in [(1, "100.0, -100.0"), (-1, "98.0, -100.0")] {
        fixture.go(Command::Step(step));
        selection.follow(fixture.session.transport.game());
        let Details { place, values, .. } =
            Details::of(selection, &[], fixture.session.transport.game()).unwrap();
        assert!(place.file.ends_with("ring.toml") && place.line == 2, "{place}");
        assert_eq!(values[0], ("Position", position.into()));
    }
    assert_eq!(Selection::at(fixture.session.transport.game(), vec2(200.0, 200.0)), None);
}

#[test]
fn a_clicked_bullet_tells_the_names_that_it_was_fired_with() {
    for keys in ["", "steps = [{ at = 1, speed = 2 }]"] {
        let fixture = Fixture::new(&format!("count = 4\neach = {{ twice = 'i * 2' }}\n{keys}"));
        let transport = &fixture.session.transport;
        let Some(Selection::Bullet(bullet, _)) = Selection::at(transport.game(), vec2(100.0, -97.0)) else {
            panic!()
        };
        let names = transport.stages.seeker().names_of(bullet);
        assert_eq!(
            names,
            [("n", 0.0), ("i", 3.0), ("j", 0.0), ("twice", 6.0)]
                .map(|(name, value)| (name.to_owned(), value))
        );
    }
}

#[test]
fn the_tree_puts_emitters_under_what_carries_them() {
    let fixture =
        Fixture::new("count = 4\nsteps = [{ at = 1, emit = 'spark' }]\n[emitter.spark]\nevery = 100");
    let rows = tree::rows(fixture.session.transport.game());
    let rows: Vec<_> = rows.iter().map(|row| (row.depth, row.name)).collect();
    assert_eq!(rows, [(0, "host"), (1, "ring"), (0, "ring"), (1, "spark")]);
}
