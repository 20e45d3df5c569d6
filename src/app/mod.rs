//! Joins the game, the studio and the stress mode in one window. None of them knows the others.

#[cfg(all(test, target_os = "linux"))]
mod screen_tests;
mod stress_screen;
mod timedemo;

use std::path::PathBuf;
use std::rc::Rc;

use self::stress_screen::StressScreen;
use self::timedemo::{Outcome, Timedemo, TimedemoReport};
use crate::audio::Soundtrack;
use crate::campaign::{Campaign, pack};
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::game::screens::{ErrorScreen, Play, Title, open};
use crate::level::Error;
use crate::platform::host;
use crate::platform::storage::{self, Folders};
use crate::replay::Replay;
use crate::shell::saved::Saved;
use crate::shell::{self, Pace, Program, Request, Screen, Shell, Skin, Transition};
use crate::sim::Setup;
use crate::stress;
use crate::studio::{Preview, Source, Viewer};
use crate::words;

/// What the window opens with.
pub enum Start {
    Title,
    /// The `water` scene, from which the way back leads to the title.
    #[cfg(target_arch = "wasm32")]
    Water,
    Play(RunPlan),
    Watch(Replay),
    /// With the name of a wave or phase to start from.
    Preview(Box<dyn Source>, Setup, Option<String>),
    Stress(stress::Options),
    /// Why the game that was to be played cannot be.
    Refusal(Error),
}

/// Runs until the window is closed. Returns whether a bad level or replay was reported on the way.
pub fn run(campaign: Rc<Campaign>, start: Start) -> bool {
    let folders = Folders::of_user();
    // A damaged file is told of before the settings have been read.
    words::choose(&campaign.presentation.skin.translations, &host::languages());
    shell::run(
        Pace::Display,
        Saved::open(&folders.settings),
        Profile::open(&folders.data, campaign),
        |shell, profile| match start {
            Start::Title => Box::new(Title::new(profile)),
            #[cfg(target_arch = "wasm32")]
            Start::Water => {
                let mut title = Title::new(profile);
                title.request = Some(Request::Water);
                Box::new(title)
            }
            Start::Play(plan) => Box::new(Play::new(plan, shell, profile)),
            Start::Watch(replay) => viewer(Ok(replay), profile, None),
            Start::Preview(source, setup, section) => Box::new(Preview::new(source, setup, section)),
            Start::Stress(options) => Box::new(StressScreen::new(options, None)),
            Start::Refusal(error) => Box::new(ErrorScreen::of_game(error)),
        },
    )
}

/// Plays the replay as fast as it will go. It uses the player's settings.
pub fn timedemo(replay: Replay) -> Result<TimedemoReport, Error> {
    let (folders, outcome) = (Folders::of_user(), Outcome::default());
    let for_screen = outcome.clone();
    let first = |_: &mut Shell, _: &mut Profile| -> Box<dyn Screen<Profile>> {
        Box::new(Timedemo::new(replay, for_screen))
    };
    let profile = Profile::open(&folders.data, Campaign::built_in());
    shell::run(Pace::Unlimited, Saved::open(&folders.settings), profile, first);
    outcome.take().unwrap_or_else(|| Err(Error::plain("the window was closed before the last frame")))
}

impl Program for Profile {
    fn skin(&self) -> &Skin {
        &self.campaign.presentation.skin
    }

    fn answer(&mut self, request: Request, shell: &mut Shell) -> Transition<Self> {
        Transition::Open(match request {
            Request::TakeOver(approach) => Box::new(Play::new(RunPlan::take_over(approach), shell, self)),
            Request::StressMode => stress_screen(stress::Scene::default()),
            Request::Water => stress_screen(stress::Scene::Water),
            Request::OpenGame(folder) => match folder.and_then(Campaign::load) {
                Ok(campaign) => {
                    return Transition::Restart(Box::new(|shell, profile| {
                        *profile = Self::open(&profile.data_folder, campaign);
                        shell.set_skin(profile.skin().clone());
                        Box::new(Title::new(profile))
                    }));
                }
                Err(error) => Box::new(ErrorScreen::of_game(error)),
            },
            Request::OpenPath(path) if open::is_playable(&path) || pack::is_pack(&path) || path.is_dir() => {
                return open::file(&path, shell, self);
            }
            Request::OpenBytes(path, bytes) if open::is_playable(&path) || pack::is_zip(&bytes) => {
                return open::dropped(&path, bytes, shell, self);
            }
            Request::WatchReplay(path) | Request::OpenPath(path) => {
                let replay = Replay::open_with_audio(&path, self.campaign.folder.clone());
                // A player who can open the folder has the file already.
                viewer(replay, self, (!storage::HAS_OPEN_FOLDERS).then_some(path))
            }
            Request::OpenBytes(_, bytes) => viewer(Replay::from_bytes(&bytes), self, None),
            Request::PlayLinked(linked) => open::linked(linked, shell, self),
        })
    }

    fn catch_up(&mut self) {
        self.scores.catch_up();
        self.progress.catch_up();
    }

    fn take_warnings(&mut self) -> Vec<String> {
        Profile::take_warnings(self)
    }
}

fn stress_screen(scene: stress::Scene) -> Box<dyn Screen<Profile>> {
    let options = stress::Options { scene, ..Default::default() };
    Box::new(StressScreen::new(options, Some(Soundtrack::named("abyss"))))
}

/// The viewer, or the screen that says why there is none.
fn viewer(
    replay: Result<Replay, Error>,
    profile: &Profile,
    download: Option<PathBuf>,
) -> Box<dyn Screen<Profile>> {
    match replay {
        Ok(replay) => Box::new(Viewer::new(&replay, &profile.campaign, download)),
        Err(error) => Box::new(ErrorScreen::new("cannot-watch", error)),
    }
}
