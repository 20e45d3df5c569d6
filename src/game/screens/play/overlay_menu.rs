//! The menu over a game that stands still: paused, lost or cleared.

use macroquad::math::{Rect, vec2};

use super::tutorial;
use crate::game::profile::Medal;
use crate::game::run::{End, Run, StageSummary};
use crate::render::ui::{DESIGN, Style, around, theme};
use crate::shell::controls::{Action, Nav};
use crate::shell::menu::{Menu, WORD_HEIGHT, in_row};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Shell};
use crate::sim::PhaseEnd;

/// A player who has just lost is still pressing Fire and Bomb, which would choose for them.
const INPUT_DELAY_SECONDS: f64 = 0.4;
const FIGURE_HEIGHT: f32 = 32.0;

/// It converts to the words that the menu shows for it, but a game has its own for the next stage.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub enum Choice {
    Resume,
    Continue,
    NextStage,
    Rewind,
    Retry,
    Options,
    #[strum(to_string = "Finish")]
    Results,
    Quit,
}

impl Choice {
    fn note(self, run: &Run) -> &'static str {
        match self {
            Self::Continue => "New ships. The score starts again.",
            Self::Rewind => "To five seconds before the hit.",
            Self::Retry if matches!(run.ending(), Some(End::Phase { .. })) => match run.medal {
                Some(Medal::Bronze) => "Bronze. Silver needs no hit or bomb.",
                Some(Medal::Silver) => "Silver. Gold needs a Flare as well.",
                Some(Medal::Gold) => "A gold medal.",
                None => "",
            },
            Self::Retry if run.stage() > 0 => "From the first stage.",
            Self::Quit if run.plan.board().is_some() => "The replay is kept, but not the score.",
            _ => "",
        }
    }
}

pub struct OverlayMenu {
    /// None in a pause.
    end: Option<End>,
    choices: &'static [Choice],
    menu: Menu,
    opened: f64,
}

impl OverlayMenu {
    pub fn new(run: &Run, now: f64) -> Self {
        use Choice::*;
        let choices: &[_] = match (run.ending(), run.plan.is_practice()) {
            (None, _) => &[Resume, Retry, Options, Quit],
            (Some(End::Lost), true) => &[Rewind, Retry, Continue, Quit],
            (Some(_), true) => &[Retry, Quit],
            (Some(End::Lost), false) => &[Continue, Retry, Results],
            (Some(_), false) if run.has_next_stage() => &[NextStage],
            (Some(_), false) => &[Results],
        };
        Self { end: run.ending(), choices, menu: Menu::default(), opened: now }
    }

    pub fn update(&mut self, shell: &Shell) -> Option<Choice> {
        if self.end.is_some() && shell.now < self.opened + INPUT_DELAY_SECONDS {
            return None;
        }
        match self.menu.navigate(shell, self.choices.len()) {
            Some(Nav::Confirm) => Some(self.choices[self.menu.chosen]),
            nav if self.end.is_none()
                && (nav == Some(Nav::Back) || shell.controls.pressed(Action::Pause)) =>
            {
                Some(Choice::Resume)
            }
            _ => None,
        }
    }

    pub fn draw(&mut self, frame: &Frame, run: &Run, next_stage: &str) {
        let ui = &frame.ui;
        let (heading, color) = match self.end {
            None => ("Paused", theme::TEXT),
            Some(End::Lost) => ("Game over", theme::ALERT),
            Some(End::Cleared) => ("Stage clear", theme::GOLD),
            Some(End::Phase { is_clean: true, .. }) => ("Clean clear", theme::GOLD),
            Some(End::Phase { how: PhaseEnd::Won, .. }) => ("Phase clear", theme::TEXT),
            Some(End::Phase { .. }) => ("Out of time", theme::TEXT),
        };
        let rows =
            if self.end.is_some() { StageSummary::LABELS.len() } else { tutorial::step_count(&run.game) };
        let height = 150.0 + FIGURE_HEIGHT * rows as f32 + WORD_HEIGHT * self.choices.len() as f32;
        let card = around(DESIGN.center(), vec2(380.0, height));
        let first = Rect::new(MIDDLE - 146.0, card.y + 96.0, 292.0, FIGURE_HEIGHT);
        ui.faded(0.3 + ((frame.now - self.opened) * 6.0) as f32, || {
            ui.rounded(card, 12.0, theme::with_opacity(theme::DEEP, 0.6));
            ui.panel(card);
            ui.text(heading, vec2(MIDDLE, card.y + 48.0), Style::HEADING.color(color).centred());
            ui.rule(vec2(MIDDLE, card.y + 84.0), 300.0, theme::with_opacity(color, 0.6));
            let word =
                |choice: &Choice| if *choice == Choice::NextStage { next_stage } else { choice.into() };
            let words = Vec::from_iter(self.choices.iter().map(word));
            if self.end.is_some() {
                draw_figures(frame, run.summary(), first);
                self.menu.draw_words(frame, vec2(MIDDLE, first.y + first.h * rows as f32 + 16.0), &words);
            } else {
                self.menu.draw_words(frame, vec2(MIDDLE, first.y), &words);
                let below = first.offset(vec2(0.0, WORD_HEIGHT * words.len() as f32 + 22.0));
                ui.rule(vec2(MIDDLE, below.y - 10.0), 300.0, theme::EDGE);
                ui.faded(0.75, || {
                    tutorial::draw_controls(frame, &run.game, below, Style::SMALL, Default::default())
                });
            }
            let note = self.choices[self.menu.chosen].note(run);
            ui.text(note, vec2(MIDDLE, card.bottom() - 20.0), Style::SMALL.color(theme::MUTED).centred());
        });
    }
}

fn draw_figures(frame: &Frame, summary: &StageSummary, mut row: Rect) {
    for (label, figure) in StageSummary::LABELS.into_iter().zip(summary.figures()) {
        frame.ui.text(label, in_row(row, 0.0), Style::BODY.color(theme::MUTED));
        frame.ui.text(&figure, in_row(row, row.w), Style::BODY.right());
        row.y += row.h;
    }
}
