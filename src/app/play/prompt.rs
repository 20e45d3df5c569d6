//! The menu over a game that stands still: paused, lost or cleared.

use macroquad::math::{Rect, vec2};

use super::run::{End, Run};
use super::{Tally, lesson};
use crate::app::App;
use crate::app::controls::{Action, Nav};
use crate::app::menu::{MIDDLE, Menu, WORD_HEIGHT, in_row};
use crate::render::ui::{DESIGN, Style, around, theme};
use crate::sim::PhaseEnd;

/// A player who has just lost is still pressing Fire and Bomb, which would choose for them.
const DEAF_SECONDS: f64 = 0.4;
const FIGURE_HEIGHT: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Continue,
    NextStage,
    Retry,
    Options,
    Results,
    Quit,
}

impl Choice {
    fn words(self) -> &'static str {
        ["Resume", "Continue", "Dive on", "Retry", "Options", "Finish", "Quit"][self as usize]
    }

    fn note(self, run: &Run) -> &'static str {
        match self {
            Self::Continue => "New ships. The score starts again.",
            Self::Retry if run.stage() > 0 => "From the first stage.",
            Self::Quit if run.plan.board().is_some() => "The replay is kept, but not the score.",
            _ => "",
        }
    }
}

pub struct Prompt {
    /// None in a pause.
    end: Option<End>,
    choices: &'static [Choice],
    menu: Menu,
    opened: f64,
}

impl Prompt {
    pub fn new(run: &Run, now: f64) -> Self {
        use Choice::*;
        let choices: &[_] = match (run.halt(), run.plan.is_practice()) {
            (None, _) => &[Resume, Retry, Options, Quit],
            (Some(End::Lost), true) => &[Retry, Continue, Quit],
            (Some(_), true) => &[Retry, Quit],
            (Some(End::Lost), false) => &[Continue, Retry, Results],
            (Some(_), false) if run.has_next_stage() => &[NextStage],
            (Some(_), false) => &[Results],
        };
        Self { end: run.halt(), choices, menu: Menu::default(), opened: now }
    }

    pub fn update(&mut self, app: &App) -> Option<Choice> {
        if self.end.is_some() && app.now < self.opened + DEAF_SECONDS {
            return None;
        }
        match self.menu.navigate(app, self.choices.len()) {
            Some(Nav::Confirm) => Some(self.choices[self.menu.chosen]),
            nav if self.end.is_none() && (nav == Some(Nav::Back) || app.controls.pressed(Action::Pause)) => {
                Some(Choice::Resume)
            }
            _ => None,
        }
    }

    pub fn draw(&mut self, app: &App, run: &Run) {
        let ui = &app.ui;
        let (heading, color) = match self.end {
            None => ("Paused", theme::TEXT),
            Some(End::Lost) => ("Game over", theme::ALERT),
            Some(End::Cleared) => ("Stage clear", theme::GOLD),
            Some(End::Phase { is_clean: true, .. }) => ("Clean clear", theme::GOLD),
            Some(End::Phase { how: PhaseEnd::Won, .. }) => ("Phase clear", theme::TEXT),
            Some(End::Phase { .. }) => ("Out of time", theme::TEXT),
        };
        let rows = if self.end.is_some() { Tally::LABELS.len() } else { lesson::STEPS.len() };
        let height = 150.0 + FIGURE_HEIGHT * rows as f32 + WORD_HEIGHT * self.choices.len() as f32;
        let card = around(DESIGN.center(), vec2(380.0, height));
        let first = Rect::new(MIDDLE - 146.0, card.y + 96.0, 292.0, FIGURE_HEIGHT);
        ui.faded(0.3 + ((app.now - self.opened) * 6.0) as f32, || {
            ui.rounded(card, 12.0, theme::thinned(theme::DEEP, 0.6));
            ui.panel(card);
            ui.text(heading, vec2(MIDDLE, card.y + 48.0), Style::HEADING.color(color).centred());
            ui.rule(vec2(MIDDLE, card.y + 84.0), 300.0, theme::thinned(color, 0.6));
            let words: Vec<_> = self.choices.iter().map(|choice| choice.words()).collect();
            if self.end.is_some() {
                draw_figures(app, run.tally(), first);
                self.menu.draw_words(app, vec2(MIDDLE, first.y + first.h * rows as f32 + 16.0), &words);
            } else {
                self.menu.draw_words(app, vec2(MIDDLE, first.y), &words);
                let below = first.offset(vec2(0.0, WORD_HEIGHT * words.len() as f32 + 22.0));
                ui.rule(vec2(MIDDLE, below.y - 10.0), 300.0, theme::EDGE);
                ui.faded(0.75, || lesson::draw_controls(app, below, Style::SMALL, Default::default()));
            }
            let note = self.choices[self.menu.chosen].note(run);
            ui.text(note, vec2(MIDDLE, card.bottom() - 20.0), Style::SMALL.color(theme::MUTED).centred());
        });
    }
}

fn draw_figures(app: &App, tally: &Tally, mut row: Rect) {
    for (label, figure) in Tally::LABELS.into_iter().zip(tally.figures()) {
        app.ui.text(label, in_row(row, 0.0), Style::BODY.color(theme::MUTED));
        app.ui.text(&figure, in_row(row, row.w), Style::BODY.right());
        row.y += row.h;
    }
}
