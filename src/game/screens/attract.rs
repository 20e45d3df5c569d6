//! The pilot, playing the first stage's chosen waves and its boss phases beside the title's menu.

use macroquad::math::Rect;

use crate::game::profile::Profile;
use crate::game::run::PracticeTarget;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Pilot;
use crate::render::ui::{Style, around, fitted, inset, text, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::clock::{Clock, FrameTicks};
use crate::shell::{Frame, Shell};
use crate::sim::{Difficulty, Game, Setup};
use crate::words::{say, translated};

/// So much is left free over the field, and under it for its caption.
const MARGIN: f32 = 40.0;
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

    pub fn draw(&mut self, frame: &Frame, room: Rect) {
        let field =
            fitted(self.view.field(), Rect { y: room.y + MARGIN - 12.0, h: room.h - 2.0 * MARGIN, ..room });
        let (ui, tick) = (&frame.ui, self.game.tick());
        let presence = tick.saturating_sub(SHOWN_FROM).min(self.until - tick) as f32 / FADE_TICKS as f32;
        ui.glow(around(field.center(), field.size() * 2.0), theme::with_opacity(theme::accent(), 0.12));
        ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::accent(), 0.4));
        // Nobody has yet had the chance to turn these off.
        let options = Options { flashes: false, shake: false, ..frame.settings.visuals() };
        self.view.draw(&self.game, &Camera::fit(self.view.field(), ui.on_screen(field)), self.lag, &options);
        ui.faded(1.0 - presence, || ui.rect(field, theme::panel()));
        ui.faded(presence, || {
            let caption = say!("demonstration", name = translated(self.phases[0].name()));
            let under = Rect { y: field.bottom() + 2.0, h: MARGIN + 2.0, ..room };
            text(caption, Style::SMALL.dim().centred().shadowed()).lines(2).draw(ui, under);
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
