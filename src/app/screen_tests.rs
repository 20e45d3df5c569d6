//! Holds every screen of two games, in each language, to what a phone and a desktop need. Pictures of all are left in
//! `target/screens/`.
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
use crate::level::{Error, Folder, Level};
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
use crate::words::translated;

/// These are a phone, the least that is left of one beside a browser's bars, and two desktops. A pixel here is a CSS pixel.
const WINDOWS: [(UVec2, Device); 6] = [
    (uvec2(360, 660), Device::Touch),
    (uvec2(660, 360), Device::Touch),
    (uvec2(360, 560), Device::Touch),
    (uvec2(640, 300), Device::Touch),
    (uvec2(1280, 720), Device::Keyboard),
    (uvec2(480, 640), Device::Keyboard),
];
/// None of these may show in another game.
const OF_THE_OCEAN: [&str; 10] =
    ["glow", "pearl", "dive", "lantern", "water", "sank", "真珠", "グロー", "潜", "海"];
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
        test.args(["--ignored", "screen_tests"]).env(IS_UNDER_XVFB, "").env("PULSE_SERVER", "unix:/dev/null");
        let output = String::from_utf8(test.output().expect("it needs xvfb-run").stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    let faults = window::run(window::Config::default(), async {
        let home = tempfile::tempdir().unwrap();
        let shell = &mut Shell::new(Saved::open(home.path()), Campaign::built_in().presentation.skin.clone());
        let mut faults = survey_game(shell, Folder::BuiltIn).await;
        faults.extend(survey_game(shell, Folder::Disk(root().join("tests/games/dunes"))).await);
        faults
    });
    let faults = faults.unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

async fn survey_game(shell: &mut Shell, folder: Folder) -> Vec<String> {
    let (campaign, mut faults) = (Campaign::load(folder).unwrap(), Vec::new());
    for language in ["en", "ja"] {
        let (home, pictures) = (
            tempfile::tempdir().unwrap(),
            root().join("target/screens").join(campaign.title()).join(language),
        );
        let profile = &mut Profile::open(home.path(), campaign.clone());
        shell.settings.change(|settings| settings.language = Some(language.into()));
        shell.set_skin(profile.skin().clone());
        let mut samples = samples::all(shell, profile);
        samples.extend(tools(profile));
        let surveyed = samples.iter().filter_map(|(name, _)| name.split(' ').next()).chain(["Timedemo"]);
        assert_eq!(BTreeSet::from_iter(surveyed.map(String::from)), screens_in(&root().join("src")));
        // The tools are the same in every game, and have a layout of their own on a desktop.
        samples.retain(|(name, _)| {
            profile.skin().is_built_in || !["Preview", "StressScreen", "Levels"].contains(name)
        });
        fs::create_dir_all(&pictures).unwrap();
        for (size, device) in WINDOWS {
            (shell.ui.is_for_fingers, shell.controls.device) = (device == Device::Touch, device);
            set_window_size(size.x, size.y);
            while screen::size() != size.as_vec2() {
                next_frame().await;
            }
            for (name, screen) in
                samples.iter_mut().filter(|(name, _)| *name != "Preview" || device == Device::Touch)
            {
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
                let picture = pictures.join(format!("{}x{} {name}.png", size.x, size.y));
                let found = [
                    faults_in_words(name, shell, profile),
                    faults_of(&**screen, shell, *name == "Rebinding"),
                ]
                .concat();
                faults.extend(
                    found
                        .iter()
                        .map(|fault| format!("{}: {fault}", picture.strip_prefix(root()).unwrap().display())),
                );
                shell.draw_touch_buttons(&screen.touch_buttons());
                get_screen_data().export_png(picture.to_str().unwrap());
            }
        }
    }
    faults
}

fn faults_in_words(screen: &str, shell: &Shell, profile: &Profile) -> Vec<String> {
    let survey = shell.ui.survey.borrow();
    let shown = String::from_iter(survey.texts.iter().map(|(text, ..)| text.to_lowercase() + "\n"));
    // A timeline has only so much room for each wave's name, and an error quotes whole lines.
    let cut = survey.cut.iter().filter(|_| !["Viewer", "Preview", "ErrorScreen"].contains(&screen));
    let ocean = OF_THE_OCEAN.iter().filter(|&word| !profile.skin().is_built_in && shown.contains(word));
    let ships = profile.campaign.ships.iter().map(|ship| translated(&ship.name()).to_lowercase());
    let hidden = ships.filter(|ship| screen == "ShipSelect" && !shown.contains(ship));
    let faults =
        cut.map(|text| format!("`{text}` is cut off")).chain(ocean.map(|word| format!("it says `{word}`")));
    faults.chain(hidden.map(|ship| format!("`{ship}` is out of sight"))).collect()
}

fn faults_of(screen: &dyn Screen<Profile>, shell: &mut Shell, is_about_keys: bool) -> Vec<String> {
    let is_touched = shell.controls.device == Device::Touch;
    let gestures = [Action::Up, Action::Fire, Action::Focus, Action::Bomb, Action::Flare]
        .map(|action| shell.frame().label(action));
    let (survey, window) = (shell.ui.survey.take(), shell.ui.window());
    let (scale, mut faults) = (screen::size().x / window.w, Vec::new());
    let is_inside =
        |place: Rect| inset(window, -1.0).combine_with(place) == inset(window, -1.0).combine_with(window);
    let buttons = Vec::from_iter(
        TouchButton::placed(&screen.touch_buttons(), window)
            .into_iter()
            .filter(|_| is_touched)
            .map(|(_, place)| place),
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
            (is_touched && size.min_element() < LEAST_TARGET || !is_inside(target))
                .then(|| format!("a target of {size} is too small, or leaves the window")),
        );
    }
    let keys = survey.keys.iter().filter(|key| is_touched && !is_about_keys && !gestures.contains(key));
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

fn tools(profile: &Profile) -> [Sample; 3] {
    let of_first_stage = |path: &PathBuf| {
        Replay::open(path).unwrap().stages()[0].level().files().0 == profile.campaign.stage(0).path
    };
    let replay = profile.recordings().filter(of_first_stage).last().unwrap();
    let example = Box::new(Example(Level::load("examples/rain").ok()));
    let stress = stress::Options { count: Some(1000), ..Default::default() };
    [
        ("Viewer", Box::new(Viewer::new(&Replay::open(&replay).unwrap(), &profile.campaign, Some(replay)))),
        ("Preview", Box::new(Preview::new(example, Setup::default(), None))),
        ("StressScreen", Box::new(StressScreen::new(stress, None))),
    ]
}
