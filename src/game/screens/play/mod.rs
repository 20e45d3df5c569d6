//! The screen on which the game is played.

mod countdown;
mod overlay_menu;
mod prompts;
#[cfg(test)]
pub(super) mod samples;
mod standing;
mod tutorial;

use macroquad::input::KeyCode;

use self::countdown::Countdown;
use self::overlay_menu::{Choice, OverlayMenu};
use self::prompts::Prompts;
use self::tutorial::Tutorial;
use super::ErrorScreen;
use super::ending::Ending;
use super::name_entry::NameEntry;
use super::options::Options;
use crate::audio::{Effect, Soundtrack};
use crate::game::profile::{Profile, Progress};
use crate::game::run::{Run, RunPlan};
use crate::hud::{Layout, Playfield};
use crate::level::Error;
use crate::math::Tick;
use crate::pilot::person::Guide;
use crate::render::ui::theme;
use crate::shell::clock::Clock;
use crate::shell::controls::{Action, Press, ShipIntent, TouchButton, follow_pointer};
use crate::shell::{Frame, Screen, Shell, Skin, Transition};
use crate::sim::{EventKind, Input};

pub struct Play {
    run: Run,
    playfield: Playfield,
    clock: Clock,
    lag: f32,
    /// While there is one, the game stands still.
    menu: Option<OverlayMenu>,
    /// The same.
    countdown: Option<Countdown>,
    guide: Option<Guide>,
    tutorial: Option<Tutorial>,
    prompts: Prompts,
    /// Lines of dialogue that are to be skipped, one a tick.
    skips: u32,
    /// A retry waits for the last run's score to be signed.
    is_signing: bool,
    /// Practice starts again by itself in this tick.
    retries_at: Option<Tick>,
}

/// A lost ship is seen for so long before that.
const TICKS_TO_RETRY: Tick = 24;

impl Play {
    /// The game, or the screen that says why there is none.
    pub fn of(
        plan: Result<RunPlan, Error>,
        shell: &Shell,
        profile: &mut Profile,
    ) -> Box<dyn Screen<Profile>> {
        match plan {
            Ok(plan) => Box::new(Self::new(plan, shell, profile)),
            Err(error) => Box::new(ErrorScreen::new("cannot-play-level", error)),
        }
    }

    pub fn new(plan: RunPlan, shell: &Shell, profile: &mut Profile) -> Self {
        let run = Run::new(plan, profile, shell.settings.game_speed.get());
        let mut play = Self {
            playfield: Playfield::new(&run.game),
            clock: Clock::default(),
            lag: 0.0,
            menu: None,
            countdown: None,
            guide: None,
            tutorial: (!profile.progress.knows_controls).then(Tutorial::default),
            prompts: Prompts::default(),
            skips: 0,
            is_signing: false,
            retries_at: None,
            run,
        };
        play.open_stage();
        play
    }

    fn open_stage(&mut self) {
        let Run { plan, game, .. } = &self.run;
        self.playfield.restart(game);
        self.retries_at = None;
        self.playfield.last_section = game.setup().section.filter(|_| plan.is_one_section());
        // A game that is taken over or rewound is in mid-flight, or even at its end, and a wave may start among bullets.
        let is_in_flight = game.tick() > 0 || game.bullet_count() > 0;
        self.countdown = (is_in_flight && self.run.ending().is_none()).then(Countdown::default);
        self.guide = plan.practice_setup().shows_guide.then(|| Guide::new(game));
        if !plan.is_one_section() && game.tick() == 0 {
            self.playfield.show_title(game, plan.caption(self.run.stage()));
        }
    }

    fn advance(&mut self, shell: &mut Shell, profile: &mut Profile) -> Result<Transition<Profile>, Error> {
        if self.countdown.is_some() {
            self.countdown.take_if(|countdown| countdown.advance(shell));
            shell.controls.drop_latched();
            return Ok(Transition::Stay);
        }
        let speed = self.run.plan.speed(shell.settings.game_speed.get());
        let pace = self.clock.advance(shell.elapsed, speed);
        self.run.note_speed(speed);
        self.lag = pace.lag;
        self.skips +=
            u32::from(shell.controls.press() == Some(Press::Key(KeyCode::Enter)) || shell.controls.clicked);
        for _ in 0..pace.ticks {
            let (keys, auto_fire) = (shell.controls.intent(), shell.settings.auto_fire);
            let (game, layout) = (&self.run.game, self.playfield.layout(&shell.ui, &self.run.game));
            let (ship, scale) = (&game.level().rules().ship, layout.scale(game));
            let intent = match shell.controls.flies_by_mouse() {
                true => {
                    follow_pointer(keys, (shell.ui.pointer() - layout.ship(game)) / scale, ship, auto_fire)
                }
                false => shell.controls.touches.steer(keys, ship, scale, auto_fire),
            };
            let input = self.input(intent, auto_fire);
            self.guide.iter_mut().for_each(|guide| guide.step(&self.run.game));
            self.run.step(input)?;
            self.present(shell);
            let has_flared = || self.run.game.events().iter().any(|event| event.kind == EventKind::Flare);
            if !profile.progress.knows_flare() && has_flared() {
                profile.progress.change(Progress::learn_flare);
            }
            if self.tutorial.take_if(|tutorial| tutorial.watch(intent, &self.run.game, layout)).is_some() {
                profile.progress.change(|progress| progress.knows_controls = true);
            }
            if self.is_retry_due() {
                self.run.recording.discard();
                return self.choose(Choice::Retry, shell, profile);
            } else if self.run.ending().is_some() {
                self.stop(shell, profile);
                break;
            }
        }
        Ok(Transition::Stay)
    }

    /// Call it after each tick.
    fn is_retry_due(&mut self) -> bool {
        let Run { plan, game, .. } = &self.run;
        if plan.practice_setup().retries_on_hit
            && game.events().iter().any(|event| event.kind == EventKind::ShipLost)
        {
            self.retries_at = Some(game.tick() + TICKS_TO_RETRY);
        }
        self.retries_at == Some(game.tick())
    }

    /// Shows and sounds the last tick.
    fn present(&mut self, shell: &Shell) {
        self.playfield.observe(&self.run.game);
        self.prompts.observe(&self.run.game);
        shell.audio.follow(&self.run.game);
    }

    /// In a dialogue a press of Fire goes to the next line, and Bomb skips the rest and spends no bomb.
    fn input(&mut self, intent: ShipIntent, auto_fire: bool) -> Input {
        let is_talking = self.run.game.view().is_talking();
        let skips = match is_talking {
            true if intent.bomb => u32::MAX / 2,
            true => self.skips + u32::from(intent.fire_began),
            false => 0,
        };
        self.skips = skips.saturating_sub(1);
        let (fire, bomb) = (intent.fire != auto_fire, intent.bomb && !is_talking);
        let mut input = Input::from(ShipIntent { fire, bomb, ..intent });
        input.buttons |= if skips > 0 { Input::SKIP } else { 0 };
        input
    }

    fn show_warnings(&mut self, shell: &mut Shell) {
        self.run.recording.warnings.drain(..).for_each(|warning| shell.notices.add(warning));
    }

    fn stop(&mut self, shell: &mut Shell, profile: &mut Profile) {
        self.menu = Some(OverlayMenu::new(&self.run, shell.now, shell.controls.is_unfocused));
        self.run.save(profile);
    }

    /// Ends the run. Returns the screen on which to sign its scores, if any has a place.
    fn finish(&mut self, shell: &mut Shell, profile: &mut Profile) -> Option<NameEntry> {
        self.run.abandon(profile);
        self.show_warnings(shell);
        NameEntry::of(self.run.scores().to_vec(), profile)
    }

    fn retry(&mut self, shell: &Shell, profile: &Profile) {
        (self.run, self.menu) =
            (Run::new(self.run.plan.clone(), profile, shell.settings.game_speed.get()), None);
        self.open_stage();
    }

    fn choose(
        &mut self,
        choice: Choice,
        shell: &mut Shell,
        profile: &mut Profile,
    ) -> Result<Transition<Profile>, Error> {
        match choice {
            Choice::Options => return Ok(Transition::open(Options::default())),
            Choice::Quit => {
                return Ok(self.finish(shell, profile).map_or(Transition::Back, Transition::replace));
            }
            Choice::Results => {
                let outcome = self.run.finish(profile);
                return Ok(outcome.map_or(Transition::Back, |outcome| Ending::or_results(outcome, profile)));
            }
            Choice::Retry => {
                if let Some(entry) = self.finish(shell, profile).filter(|_| !self.run.plan.retries_at_once())
                {
                    self.is_signing = true;
                    return Ok(Transition::open(entry.before_retry()));
                }
                self.retry(shell, profile);
            }
            Choice::Rewind => {
                self.run.rewind();
                self.open_stage();
            }
            Choice::Continue => {
                self.run.use_continue(profile)?;
                self.present(shell);
            }
            Choice::NextStage => {
                self.run.next_stage();
                self.open_stage();
            }
            Choice::Resume => self.countdown = Some(Countdown::default()),
        }
        self.menu = None;
        shell.controls.drop_latched();
        Ok(Transition::Stay)
    }
}

impl Screen<Profile> for Play {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        shell.controls.has_special = self.run.game.level().program().uses_special();
        let is_left = shell.controls.is_unfocused || shell.controls.touch_button == Some(TouchButton::Pause);
        let rewinds = shell.controls.pressed(Action::Rewind)
            || shell.controls.touch_button == Some(TouchButton::Rewind);
        let transition = match &mut self.menu {
            _ if self.run.plan.is_practice() && rewinds => self.choose(Choice::Rewind, shell, profile),
            _ if self.run.plan.retries_at_once() && shell.controls.pressed(Action::Retry) => {
                self.choose(Choice::Retry, shell, profile)
            }
            Some(menu) => menu
                .update(shell, &self.run)
                .map_or(Ok(Transition::Stay), |choice| self.choose(choice, shell, profile)),
            None if shell.controls.pressed(Action::Pause) || is_left => {
                shell.audio.play(Effect::Pause, 0.0);
                self.stop(shell, profile);
                Ok(Transition::Stay)
            }
            None => self.advance(shell, profile),
        };
        self.show_warnings(shell);
        transition.unwrap_or_else(|error| Transition::replace(ErrorScreen::new("cannot-go-on", error)))
    }

    fn draw_scene(&mut self, frame: &mut Frame, profile: &Profile) {
        let guide = self.guide.as_ref().map(|guide| [guide.position, guide.velocity]);
        self.playfield.view.guide = guide.or_else(|| self.run.ghost.as_ref()?.flight());
        frame.draw_surroundings(&self.run.game);
        self.playfield.draw(frame, &self.run.game, self.lag, standing::margins(frame, profile, &self.run));
        let layout @ Layout { field, .. } = self.playfield.layout(frame.ui, &self.run.game);
        match (&self.menu, &self.countdown) {
            (Some(_), _) => frame.ui.faded(0.6, || frame.ui.rect(field, theme::deep())),
            (None, Some(countdown)) => countdown.draw(frame, field),
            (None, None) => {
                self.tutorial.iter().for_each(|tutorial| tutorial.draw(frame, &self.run.game, layout));
                // Without sidebars there is one place for both.
                if self.tutorial.is_none() || layout.sidebars().is_some() {
                    self.prompts.draw(frame, &profile.progress, &self.run, layout.words);
                }
            }
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        if let Some(menu) = &mut self.menu {
            menu.draw(frame, &self.run, profile.campaign.file.words.next_stage.as_ref());
        }
    }

    fn touch_buttons(&self) -> Vec<TouchButton> {
        let level = self.run.game.level();
        let percent = (100 * self.run.game.stock().glow).checked_div(level.rules().glow.full);
        let all = [
            (TouchButton::Pause, true),
            (TouchButton::Rewind, self.run.plan.is_practice()),
            (TouchButton::Bomb, true),
            (TouchButton::Flare(percent.unwrap_or(0) as u8), percent.is_some()),
            (TouchButton::Special, level.program().uses_special()),
        ];
        all.into_iter()
            .filter_map(|(button, is_there)| (is_there && self.menu.is_none()).then_some(button))
            .collect()
    }

    fn is_live(&self) -> bool {
        self.menu.is_none()
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        // Round a practised phase the stage's own music would come in, and each retry would start the boss's again.
        self.run.is_under_way().then(|| Soundtrack::of(&self.run.game))
    }

    fn is_muffled(&self) -> bool {
        self.menu.is_some()
    }

    fn resume(&mut self, shell: &mut Shell, profile: &mut Profile) {
        if std::mem::take(&mut self.is_signing) {
            self.retry(shell, profile);
        } else if self.menu.is_none() {
            // A file that was dropped on the window has come between.
            self.stop(shell, profile);
        }
    }

    fn close(&mut self, shell: &mut Shell, profile: &mut Profile) {
        shell.controls.has_special = false;
        self.run.finish(profile);
        self.show_warnings(shell);
    }
}
