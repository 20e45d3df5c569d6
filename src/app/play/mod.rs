//! The screen on which the game is played.

mod banners;
mod boss_bar;
mod dialogue;
mod hud;
mod lesson;
mod onlookers;
mod plan;
mod prompt;
mod recording;
mod run;
mod scene;
mod tally;
#[cfg(test)]
mod tests;

use macroquad::input::KeyCode;
use macroquad::math::Rect;

pub use hud::{COLUMN_WIDTH, left_of, right_of};
pub use plan::{Drill, Plan};
pub use scene::Scene;
pub use tally::{Outcome, Tally};

use self::lesson::Lesson;
use self::prompt::{Choice, Prompt};
use self::run::Run;
use super::clock::Clock;
use super::controls::{Action, Press, Steering, TouchButton};
use super::screens::{Ending, Options, Problem, Results};
use super::{App, Flow, Screen};
use crate::audio::{Effect, Track};
use crate::level::Error;
use crate::render::ui::theme;
use crate::sim::Input;

pub struct Play {
    run: Run,
    scene: Scene,
    clock: Clock,
    lag: f32,
    /// While there is one, the game stands still.
    prompt: Option<Prompt>,
    lesson: Option<Lesson>,
    /// Lines of dialogue that are to be skipped, one a tick.
    skips: u32,
}

impl Play {
    /// The game, or the screen that says why there is none.
    pub fn of(plan: Result<Plan, Error>, app: &mut App) -> Box<dyn Screen> {
        match plan {
            Ok(plan) => Box::new(Self::new(plan, app)),
            Err(error) => Box::new(Problem::new("This level cannot be played", error)),
        }
    }

    pub fn new(plan: Plan, app: &mut App) -> Self {
        app.difficulty = plan.difficulty;
        let run = Run::new(plan, &app.saves);
        let mut play = Self {
            scene: Scene::new(&run.game),
            clock: Clock::default(),
            lag: 0.0,
            // A game that is taken over is in mid-flight: the player says when to start.
            prompt: (run.game.tick() > 0).then(|| Prompt::new(&run, app.now)),
            lesson: (!app.saves.progress.knows_controls).then(Lesson::default),
            skips: 0,
            run,
        };
        play.open_stage();
        play
    }

    fn open_stage(&mut self) {
        let Run { plan, game, .. } = &self.run;
        self.scene.restart(game);
        if !plan.is_one_phase() && game.tick() == 0 {
            self.scene.show_title(game, plan.caption(self.run.stage()));
        }
    }

    fn advance(&mut self, app: &mut App) -> Result<Flow, Error> {
        let speed = app.saves.settings.game_speed.get();
        let pace = self.clock.advance(app.elapsed, speed);
        self.run.note_speed(speed);
        self.lag = pace.lag;
        self.skips += u32::from(app.controls.press() == Some(Press::Key(KeyCode::Enter)));
        for _ in 0..pace.ticks {
            let (keys, auto_fire) = (app.controls.steering(), app.saves.settings.auto_fire);
            let (ship, scale) = (&self.run.game.level().rules().ship, self.scene.scale());
            let steering = app.controls.fingers.steer(keys, ship, scale, auto_fire);
            let input = self.input(steering, auto_fire);
            self.run.step(input)?;
            self.present(app);
            if self.lesson.take_if(|lesson| lesson.watch(steering, &self.run.game)).is_some() {
                app.saves.progress.change(|progress| progress.knows_controls = true);
            }
            if self.run.halt().is_some() {
                self.stop(app);
                break;
            }
        }
        Ok(Flow::Stay)
    }

    /// Shows and sounds the last tick.
    fn present(&mut self, app: &App) {
        self.scene.observe(&self.run.game);
        app.audio.follow(&self.run.game);
    }

    /// In a dialogue a press of Fire goes to the next line, and Bomb skips the rest and spends no bomb.
    fn input(&mut self, steering: Steering, auto_fire: bool) -> Input {
        let is_talking = self.run.game.is_talking();
        let skips = match is_talking {
            true if steering.bomb => u32::MAX / 2,
            true => self.skips + u32::from(steering.fire_began),
            false => 0,
        };
        self.skips = skips.saturating_sub(1);
        let (fire, bomb) = (steering.fire != auto_fire, steering.bomb && !is_talking);
        let mut input = Input::from(Steering { fire, bomb, ..steering });
        input.buttons |= if skips > 0 { Input::SKIP } else { 0 };
        input
    }

    fn pass_on_complaints(&mut self, app: &mut App) {
        self.run.recording.complaints.drain(..).for_each(|complaint| app.notices.add(complaint));
    }

    fn stop(&mut self, app: &mut App) {
        self.prompt = Some(Prompt::new(&self.run, app.now));
        self.run.save(&mut app.saves);
    }

    fn choose(&mut self, choice: Choice, app: &mut App) -> Result<Flow, Error> {
        match choice {
            Choice::Options => return Ok(Flow::open(Options::default())),
            Choice::Quit => return Ok(Flow::Back),
            Choice::Results => {
                return Ok(match self.run.finish(&mut app.saves) {
                    Some(outcome) if outcome.is_whole_dive() => Flow::replace(Ending::new(outcome)),
                    Some(outcome) => Flow::replace(Results(outcome)),
                    None => Flow::Back,
                });
            }
            Choice::Retry => {
                self.close(app);
                self.run = Run::new(self.run.plan.clone(), &app.saves);
                self.open_stage();
            }
            Choice::Continue => {
                self.run.go_on(&mut app.saves)?;
                self.present(app);
            }
            Choice::NextStage => {
                self.run.next_stage();
                self.open_stage();
            }
            Choice::Resume => {}
        }
        self.prompt = None;
        app.controls.drop_latched();
        Ok(Flow::Stay)
    }
}

impl Screen for Play {
    fn update(&mut self, app: &mut App) -> Flow {
        let is_left = app.controls.is_unfocused || app.controls.touch_button == Some(TouchButton::Pause);
        let flow = match &mut self.prompt {
            _ if self.run.plan.is_practice() && app.controls.pressed(Action::Retry) => {
                self.choose(Choice::Retry, app)
            }
            Some(prompt) => prompt.update(app).map_or(Ok(Flow::Stay), |choice| self.choose(choice, app)),
            None if app.controls.pressed(Action::Pause) || is_left => {
                app.audio.play(Effect::Pause, 0.0);
                self.stop(app);
                Ok(Flow::Stay)
            }
            None => self.advance(app),
        };
        self.pass_on_complaints(app);
        flow.unwrap_or_else(|error| Flow::replace(Problem::new("The level cannot go on", error)))
    }

    fn draw_scene(&mut self, app: &mut App) {
        self.scene.draw(app, &self.run.game, self.lag);
        let field = self.scene.field();
        if !app.ui.is_cropped() {
            hud::draw_standing(app, &self.run, field);
        }
        match (&self.prompt, &self.lesson) {
            (Some(_), _) => app.ui.faded(0.6, || app.ui.rect(field, theme::DEEP)),
            (None, Some(lesson)) => lesson.draw(app, field),
            (None, None) => {}
        }
    }

    fn draw(&mut self, app: &App) {
        if let Some(prompt) = &mut self.prompt {
            prompt.draw(app, &self.run);
        }
    }

    fn core(&self) -> Rect {
        self.scene.core()
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        if self.prompt.is_none() { &[TouchButton::Pause, TouchButton::Bomb] } else { &[] }
    }

    fn is_live(&self) -> bool {
        self.prompt.is_none()
    }

    fn music(&self) -> Option<Track> {
        Some(Track::of(&self.run.game))
    }

    fn is_muffled(&self) -> bool {
        self.prompt.is_some()
    }

    /// A file that was dropped on the window may have come between.
    fn resume(&mut self, app: &mut App) {
        if self.prompt.is_none() {
            self.stop(app);
        }
    }

    fn close(&mut self, app: &mut App) {
        self.run.finish(&mut app.saves);
        self.pass_on_complaints(app);
    }
}
