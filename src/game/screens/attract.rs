//! The pilot, playing the first stage's chosen waves and its boss phases beside the title's menu.

use macroquad::math::{Rect, vec2};

use crate::game::profile::Profile;
use crate::game::run::PracticeTarget;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Pilot;
use crate::render::ui::{Style, around, inset, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::clock::{Clock, FrameTicks};
use crate::shell::{Frame, Shell};
use crate::sim::{Difficulty, Game, Setup};

const FIELD: Rect = Rect { x: 700.0, y: 28.0, w: 480.0, h: 640.0 };
/// Each phase is shown from a little way in, when its pattern has opened.
const SHOWN_FROM: Tick = 3 * TICKS_PER_SECOND;
const SHOWN_UNTIL: Tick = 20 * TICKS_PER_SECOND;
const FADE_TICKS: Tick = 40;

pub struct Attract {
    /// The first is the one that is being played. Never empty.
    phases: Vec<PracticeTarget>,
    game: Game,
    /// The tick at which the next phase takes over.
    until: Tick,
    pilot: Pilot,
    view: FieldView,
    clock: Clock,
    lag: f32,
}

impl Attract {
    /// `None` if the first stage has neither.
    pub fn new(profile: &Profile) -> Option<Self> {
        let mut phases = PracticeTarget::of_stage(profile, 0).ok()?;
        phases.retain(|target| target.section.is_some());
        // The waves come first, and the boss before the midboss.
        phases.sort_by_key(|target| target.boss().map(|boss| std::cmp::Reverse(boss.phases.len())));
        let game = opened(phases.first()?);
        let view = FieldView::new(game.level());
        Some(Self {
            phases,
            game,
            until: SHOWN_UNTIL,
            pilot: Pilot::default(),
            view,
            clock: Clock::default(),
            lag: 0.0,
        })
    }

    pub fn update(&mut self, shell: &Shell) {
        let FrameTicks { ticks, lag } = self.clock.advance(shell.elapsed, 100);
        self.lag = lag;
        for _ in 0..ticks {
            let has_failed = self.game.step(self.pilot.input(&self.game)).is_err();
            self.view.observe(&self.game);
            if self.game.has_section_ended() {
                self.until = self.until.min(self.game.tick() + 2 * FADE_TICKS);
            }
            if has_failed || self.game.tick() >= self.until {
                self.phases.rotate_left(1);
                (self.game, self.until) = (opened(&self.phases[0]), SHOWN_UNTIL);
                self.view.reset();
            }
        }
    }

    pub fn draw(&mut self, frame: &Frame) {
        let (ui, tick) = (&frame.ui, self.game.tick());
        let presence = tick.saturating_sub(SHOWN_FROM).min(self.until - tick) as f32 / FADE_TICKS as f32;
        ui.glow(around(FIELD.center(), FIELD.size() * 2.0), theme::with_opacity(theme::ACCENT, 0.12));
        ui.outline(inset(FIELD, -2.0), 3.0, theme::with_opacity(theme::ACCENT, 0.4));
        // Nobody has yet had the chance to turn these off.
        let options = Options { flashes: false, shake: false, ..frame.settings.visuals() };
        self.view.draw(&self.game, &Camera::fit(self.view.field(), ui.on_screen(FIELD)), self.lag, &options);
        ui.faded(1.0 - presence, || ui.rect(FIELD, theme::PANEL));
        ui.faded(presence, || {
            let caption = format!("The pilot plays “{}”", self.phases[0].name());
            ui.text_within(
                &caption,
                vec2(FIELD.center().x, 690.0),
                FIELD.w,
                Style::SMALL.color(theme::MUTED).centred(),
            );
        });
    }
}

/// A ghost until it is shown, since nobody steers it there.
fn opened(target: &PracticeTarget) -> Game {
    let setup =
        Setup { difficulty: Difficulty::Hard, section: target.section, is_ghost: true, ..Setup::default() };
    let mut game = Game::with_setup(&target.level, setup);
    while game.tick() < SHOWN_FROM && game.step(Default::default()).is_ok() {}
    game.setup_mut().is_ghost = false;
    game
}
