//! The menu over a game that stands still: paused, lost or cleared.

use macroquad::math::vec2;

use super::tutorial;
use crate::game::profile::Medal;
use crate::game::run::{End, Run, StageSummary};
use crate::game::screens::ranks;
use crate::render::ui::{Block, Style, around, column, row, rule, text, theme};
use crate::shell::controls::{Action, Device, Nav};
use crate::shell::menu::Menu;
use crate::shell::{Frame, Shell};
use crate::sim::PhaseEnd;
use crate::words::{own_or, say};

/// A player who has just lost is still pressing Fire and Bomb, which would choose for them.
const INPUT_DELAY_SECONDS: f64 = 0.4;
/// A click that comes so soon after the focus is the one that brought it back, and was not aimed at anything.
const FOCUS_CLICK_SECONDS: f64 = 0.25;
/// The card is as narrow as the first, unless it would then be too high.
const WIDTHS: [f32; 2] = [380.0, 620.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Continue,
    NextStage,
    Rewind,
    Retry,
    Options,
    Results,
    Quit,
}

impl Choice {
    fn name(self, is_asked: bool, next_stage: Option<&String>) -> String {
        say!(match self {
            Self::NextStage => return own_or(next_stage, "next-stage"),
            Self::Quit if is_asked => "quit-again",
            Self::Retry if is_asked => "retry-again",
            Self::Resume => "resume",
            Self::Continue => "continue",
            Self::Rewind => "go-back",
            Self::Retry => "retry",
            Self::Options => "options",
            Self::Results => "finish",
            Self::Quit => "leave-run",
        })
    }

    /// Whether it does so when it is chosen in a pause.
    fn loses_score(self, run: &Run) -> bool {
        matches!(self, Self::Quit | Self::Retry) && run.plan.board().is_some()
    }

    fn note(self, run: &Run) -> String {
        if let Some(attack) = run.plan.score_attack().filter(|_| run.ending().is_some()) {
            return ranks::verdict(attack, run.game.score());
        }
        say!(match (self, run.medal()) {
            (Self::Continue, _) => "continue-note",
            (Self::Rewind, _) => "go-back-note",
            (Self::Retry, Some(medal)) if matches!(run.ending(), Some(End::Phase { .. })) => match medal {
                Medal::Bronze => "won-bronze",
                Medal::Silver => "won-silver",
                Medal::Gold => "won-gold",
            },
            (Self::Retry, _) if run.stage() > 0 => "retry-from-start",
            _ if self.loses_score(run) && run.ending().is_none() => "score-is-lost",
            _ => return String::new(),
        })
    }
}

pub struct OverlayMenu {
    /// None in a pause.
    end: Option<End>,
    choices: &'static [Choice],
    menu: Menu,
    opened: f64,
    /// When the window got the focus back. It is infinite while the window lacks that.
    focused: f64,
    /// One that has been clicked or tapped once, and waits for a second time.
    asked: Option<Choice>,
}

impl OverlayMenu {
    pub fn new(run: &Run, now: f64, is_unfocused: bool) -> Self {
        use Choice::*;
        let choices: &[_] = match (run.ending(), run.plan.is_practice()) {
            (None, _) => &[Resume, Retry, Options, Quit],
            (Some(End::Lost), _) if run.plan.score_attack().is_some() => &[Retry, Results],
            (Some(_), _) if run.plan.score_attack().is_some() => &[Results, Retry],
            (Some(End::Lost), true) => &[Rewind, Retry, Continue, Quit],
            (Some(_), true) => &[Retry, Quit],
            (Some(End::Lost), false) => &[Continue, Retry, Results],
            (Some(_), false) if run.has_next_stage() => &[NextStage],
            (Some(_), false) => &[Results],
        };
        Self {
            end: run.ending(),
            choices,
            menu: Menu::default(),
            opened: now,
            focused: if is_unfocused { f64::INFINITY } else { f64::MIN },
            asked: None,
        }
    }

    pub fn update(&mut self, shell: &Shell, run: &Run) -> Option<Choice> {
        if self.end.is_some() && shell.now < self.opened + INPUT_DELAY_SECONDS {
            return None;
        }
        self.focused = if shell.controls.is_unfocused { f64::INFINITY } else { self.focused.min(shell.now) };
        if shell.controls.clicked
            && shell.controls.device != Device::Touch
            && shell.now < self.focused + FOCUS_CLICK_SECONDS
        {
            return None;
        }
        match self.menu.navigate(shell, self.choices.len()) {
            Some(Nav::Confirm) => {
                let choice = self.choices[self.menu.chosen];
                // A pointer can land on a row without its note having been read.
                let asks = shell.controls.clicked && self.end.is_none() && choice.loses_score(run);
                (self.asked.replace(choice) == Some(choice) || !asks)
                    .then_some(choice)
                    .inspect(|_| self.asked = None)
            }
            nav if self.end.is_none()
                && (nav == Some(Nav::Back) || shell.controls.pressed(Action::Pause)) =>
            {
                Some(Choice::Resume)
            }
            _ => None,
        }
    }

    pub fn draw(&mut self, frame: &Frame, run: &Run, next_stage: Option<&String>) {
        let (ui, page) = (frame.ui, frame.ui.page());
        let (heading, color) = match self.end {
            None => ("paused", theme::text()),
            Some(End::Lost) => ("game-over", theme::warning()),
            Some(End::Cleared) => ("stage-clear", theme::reward()),
            Some(End::Phase { is_clean: true, .. }) => ("clean-clear", theme::reward()),
            Some(End::Phase { how: PhaseEnd::Won, .. }) => ("cleared", theme::text()),
            Some(End::Phase { .. }) => ("out-of-time", theme::text()),
        };
        let note = text(self.choices[self.menu.chosen].note(run), Style::SMALL.dim().centred()).lines(2);
        let note = note.least(0.0, ui.spacing().header / 2.4);
        let names =
            self.choices.iter().map(|&choice| choice.name(self.asked == Some(choice), next_stage)).collect();
        let choices = self.menu.words(frame, names).grow();
        let padded = |list: Block<'static>| list.least(280.0, 0.0).padded(8.0, ui.spacing().padding.y).flex();
        let parts = match self.end {
            Some(_) => [padded(figures(run.summary())), choices],
            None => [choices, padded(tutorial::controls(frame, &run.game, Style::SMALL, Default::default()))],
        };
        let heading = text(say!(heading), Style::HEADING.color(color).centred()).lines(1);
        let card = column(
            ui.spacing().padding.y,
            [heading, rule(theme::with_opacity(color, 0.6)), row(8.0, parts), note],
        );
        let mut card = card.padded(16.0, ui.spacing().padding.y).over(|ui, place| {
            ui.rounded(place, 12.0, theme::with_opacity(theme::deep(), 0.6));
            ui.panel(place);
        });
        let sizes =
            WIDTHS.map(|width| width.min(page.w - 8.0)).map(|width| vec2(width, card.height(ui, width)));
        let size = sizes.into_iter().find(|size| size.y <= page.h).unwrap_or(sizes[1]);
        ui.faded(0.3 + ((frame.now - self.opened) * 6.0) as f32, || {
            card.draw(ui, around(page.center(), size))
        });
    }
}

fn figures(summary: &StageSummary) -> Block<'static> {
    let rows = StageSummary::LABELS.into_iter().zip(summary.figures());
    column(
        5.0,
        rows.map(|(id, figure)| {
            row(8.0, [text(say!(id), Style::BODY.dim()).grow(), text(figure, Style::BODY)])
        }),
    )
}
