//! Holds every screen to what a phone needs, upright and on its side. Pictures of all are left in `target/phone/`.
//!
//! A process has only one window, and on a display that it is started with. So the test runs itself under Xvfb.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use macroquad::math::{Rect, UVec2, uvec2};
use macroquad::miniquad::window::set_window_size;
use macroquad::texture::get_screen_data;
use macroquad::window::next_frame;

use super::{Program, StressScreen};
use crate::campaign::Campaign;
use crate::game::profile::Profile;
use crate::game::screens::samples::{self, Sample};
use crate::level::{Error, Level};
use crate::platform::window;
use crate::render::screen;
use crate::render::ui::inset;
use crate::replay::Replay;
use crate::shell::controls::{Action, Device, TouchButton};
use crate::shell::saved::Saved;
use crate::shell::{Screen, Shell};
use crate::sim::Setup;
use crate::stress;
use crate::studio::{Preview, Source, Viewer};

/// A phone, and the least that is left of one beside a browser's bars. A pixel here is a CSS pixel.
const WINDOWS: [UVec2; 4] = [uvec2(360, 660), uvec2(660, 360), uvec2(360, 560), uvec2(640, 300)];
const LEAST_TEXT: f32 = 14.0;
const LEAST_TARGET: f32 = 44.0;
const IS_UNDER_XVFB: &str = "SEAGLOW_TEST_HAS_DISPLAY";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[ignore = "needs a display"]
fn every_screen_has_text_that_can_be_read_and_targets_that_a_finger_can_hit() {
    if std::env::var_os(IS_UNDER_XVFB).is_none() {
        let mut test = Command::new("xvfb-run");
        test.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"])
            .arg(std::env::current_exe().unwrap());
        test.args(["--ignored", "phone_tests"]).env(IS_UNDER_XVFB, "").env("PULSE_SERVER", "unix:/dev/null");
        let output = String::from_utf8(test.output().expect("it needs xvfb-run").stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    let faults = window::run(window::Config::default(), survey_all()).unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

async fn survey_all() -> Vec<String> {
    let (home, pictures) = (tempfile::tempdir().unwrap(), root().join("target/phone"));
    let profile = &mut Profile::open(home.path(), Campaign::built_in());
    let shell = &mut Shell::new(Saved::open(home.path()), profile.skin().clone());
    shell.expect_fingers();
    let mut samples = samples::all(shell, profile);
    samples.extend(tools());
    let surveyed = samples.iter().filter_map(|(name, _)| name.split(' ').next()).chain(["Timedemo"]);
    assert_eq!(BTreeSet::from_iter(surveyed.map(String::from)), screens_in(&root().join("src")));
    fs::create_dir_all(&pictures).unwrap();
    let mut faults = Vec::new();
    for size in WINDOWS {
        set_window_size(size.x, size.y);
        while screen::size() != size.as_vec2() {
            next_frame().await;
        }
        for (name, screen) in &mut samples {
            // A screen learns where its targets are by drawing them.
            for _ in 0..2 {
                next_frame().await;
                shell.ui.survey.take();
                shell.begin_frame(screen.least_rooms(), &screen.touch_buttons());
                shell.elapsed = 0.1;
                screen.update(shell, profile);
                screen.draw_scene(&mut shell.frame(), profile);
                screen.draw(&shell.frame(), profile);
            }
            let name = format!("{}x{} {name}", size.x, size.y);
            faults.extend(
                faults_of(&**screen, shell, name.ends_with("Rebinding"))
                    .iter()
                    .map(|fault| format!("{name}: {fault}")),
            );
            shell.draw_touch_buttons(&screen.touch_buttons());
            get_screen_data().export_png(pictures.join(name + ".png").to_str().unwrap());
        }
    }
    faults
}

fn faults_of(screen: &dyn Screen<Profile>, shell: &mut Shell, is_about_keys: bool) -> Vec<String> {
    assert_eq!(shell.controls.device, Device::Touch);
    let gestures = [Action::Up, Action::Fire, Action::Focus, Action::Bomb, Action::Flare]
        .map(|action| shell.frame().label(action));
    let (survey, window) = (shell.ui.survey.take(), shell.ui.window());
    let (scale, mut faults) = (screen::size().x / window.w, Vec::new());
    let is_inside =
        |place: Rect| inset(window, -1.0).combine_with(place) == inset(window, -1.0).combine_with(window);
    let buttons = Vec::from_iter(
        TouchButton::placed(&screen.touch_buttons(), window).into_iter().map(|(_, place)| place),
    );
    assert!(!survey.texts.is_empty());
    for (number, (text, size, place)) in survey.texts.iter().enumerate() {
        let covers = |other: &Rect| inset(*place, 0.6).overlaps(other);
        let under = survey.texts[..number].iter().find(|(.., other)| covers(other));
        faults.extend(under.map(|(other, ..)| format!("`{text}` lies over `{other}`")));
        faults
            .extend((size * scale < LEAST_TEXT).then(|| format!("`{text}` is {} pixels high", size * scale)));
        faults.extend((!is_inside(*place)).then(|| format!("`{text}` leaves the window")));
        faults.extend(buttons.iter().any(covers).then(|| format!("`{text}` lies under a button")));
    }
    for &target in survey.targets.iter().chain(&buttons) {
        let size = (target.size() * scale).round();
        faults.extend(
            (size.min_element() < LEAST_TARGET || !is_inside(target))
                .then(|| format!("a target of {size} is too small, or leaves the window")),
        );
    }
    let keys = survey.keys.iter().filter(|key| !is_about_keys && !gestures.contains(&key.as_str()));
    faults.extend(keys.map(|key| format!("it names the key {key}")));
    faults
}

/// The name of each type that is a screen.
fn screens_in(folder: &Path) -> BTreeSet<String> {
    let of_file = |path: PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let heads = text.lines().filter(|line| line.starts_with("impl") && line.contains(" Screen<"));
        heads.map(|head| head.rsplit(' ').nth(1).unwrap().to_owned()).collect()
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { screens_in(&path) } else { of_file(path) }).collect()
}

/// As the playground is, with its inspector closed.
struct Example(Option<Level>);

impl Source for Example {
    fn name(&self) -> String {
        String::new()
    }

    fn poll(&mut self, _: f64) -> Option<Result<Level, Error>> {
        self.0.take().map(Ok)
    }

    fn wants_panels(&self) -> bool {
        false
    }
}

fn tools() -> [Sample; 3] {
    let replay = root().join("tests/golden/practice.replay");
    let example = Box::new(Example(Level::load("examples/rain").ok()));
    let stress = stress::Options { count: Some(1000), ..Default::default() };
    [
        (
            "Viewer",
            Box::new(Viewer::new(&Replay::open(&replay).unwrap(), &Campaign::built_in(), Some(replay))),
        ),
        ("Preview", Box::new(Preview::new(example, Setup::default(), None))),
        ("StressScreen", Box::new(StressScreen::new(stress, None))),
    ]
}
