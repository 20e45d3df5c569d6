//! The screen on which a replay is watched.

mod hit;
mod panels;

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use self::hit::Hit;
use super::controls::{Nav, Press};
use super::deck::{Bar, Command, Cue, Deck, Reel};
use super::screens::Problem;
use super::{App, Flow, Plan, Play, Scene, Screen};
use crate::audio::Track;
use crate::level::Error;
use crate::platform::gamepad::PadButton;
use crate::replay::{Replay, Summary};

pub struct Viewer {
    deck: Deck,
    bar: Bar,
    scene: Scene,
    summary: Summary,
    /// The one that is being shown, or was last.
    hit: Option<Hit>,
    wants_to_take_over: bool,
}

impl Viewer {
    /// The viewer, or the screen that says why there is none.
    pub fn of(replay: Result<Replay, Error>) -> Box<dyn Screen> {
        match replay {
            Ok(replay) => Box::new(Self::new(&replay)),
            Err(error) => Box::new(Problem::new("This replay cannot be watched", error)),
        }
    }

    fn new(replay: &Replay) -> Self {
        let deck = Deck::new(Reel::from(replay));
        Self {
            scene: Scene::watched(deck.game(), Bar::TOP),
            deck,
            bar: Bar::default(),
            summary: replay.summary().clone(),
            hit: None,
            wants_to_take_over: false,
        }
    }

    fn advance(&mut self, app: &App) {
        let is_heard = self.deck.is_slow_enough_to_hear();
        self.deck.update(app.elapsed, |cue| match cue {
            Cue::Coming(_) => {}
            Cue::Ticked(game) => {
                self.scene.observe(game);
                if is_heard {
                    app.audio.follow(game);
                }
            }
            Cue::Jumped(game) => self.scene.restart(game),
        });
        self.deck.scout(app.elapsed);
        if !self.deck.is_held && !self.deck.is_seeking() {
            Hit::follow(&mut self.hit, &self.deck.reel);
        }
    }
}

fn command(app: &App) -> Option<Command> {
    let command = match (app.controls.fixed_nav(), app.controls.press_or_repeat()?) {
        (Some(Nav::Left), _) => Command::Skip(-5),
        (Some(Nav::Right), _) => Command::Skip(5),
        (Some(Nav::Up), _) => Command::Faster,
        (Some(Nav::Down), _) => Command::Slower,
        (Some(Nav::Confirm), _) | (_, Press::Button(PadButton::Start)) => Command::PlayOrPause,
        (_, Press::Key(key)) => Command::of_key(key)?,
        (_, Press::Button(PadButton::LeftTrigger)) => Command::Step(-1),
        (_, Press::Button(PadButton::RightTrigger)) => Command::Step(1),
        (_, Press::Button(PadButton::LeftShoulder)) => Command::PreviousSection,
        (_, Press::Button(PadButton::RightShoulder)) => Command::NextSection,
        (_, Press::Button(PadButton::West)) => Command::NextHit,
        _ => return None,
    };
    (command.repeats() || app.controls.press().is_some()).then_some(command)
}

impl Screen for Viewer {
    fn update(&mut self, app: &mut App) -> Flow {
        if app.controls.fixed_nav() == Some(Nav::Back) {
            return Flow::Back;
        }
        for command in [self.bar.command(app, &mut self.deck), command(app)].into_iter().flatten() {
            self.deck.obey(command);
        }
        self.advance(app);
        self.wants_to_take_over |=
            matches!(app.controls.press(), Some(Press::Key(KeyCode::T) | Press::Button(PadButton::North)));
        if self.wants_to_take_over && !self.deck.is_seeking() {
            (self.wants_to_take_over, self.deck.is_playing) = (false, false);
            return Flow::open(Play::new(Plan::take_over(self.deck.game().clone()), app));
        }
        Flow::Stay
    }

    fn draw_scene(&mut self, app: &mut App) {
        if let Some(hit) = self.hit.as_ref().filter(|hit| hit.is_near(&self.deck.reel)) {
            hit.outline(self.deck.game(), &mut self.scene.view);
        }
        self.scene.draw(app, self.deck.game(), self.deck.lag);
    }

    fn draw(&mut self, app: &App) {
        let field = self.scene.field();
        if !app.ui.is_cropped() {
            panels::draw_status(app, &self.deck, &self.summary, field);
            panels::draw_input(app, &self.deck, field);
            self.wants_to_take_over |= panels::draw_keys(app, field);
        }
        if let Some(hit) = self.hit.as_ref().filter(|hit| hit.is_near(&self.deck.reel)) {
            hit.draw_caption(app, self.deck.game(), field);
        }
        self.bar.draw(app, &self.deck);
    }

    fn core(&self) -> Rect {
        self.scene.core()
    }

    fn is_live(&self) -> bool {
        self.deck.is_playing || self.deck.is_held || self.deck.is_seeking()
    }

    fn music(&self) -> Option<Track> {
        Some(Track::of(self.deck.game()))
    }

    fn is_muffled(&self) -> bool {
        !self.deck.is_playing
    }
}
