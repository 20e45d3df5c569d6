//! The menu over a game that stands still: paused, lost or cleared.

use macroquad::math::{Rect, vec2};

use super::tutorial;
use crate::game::profile::Medal;
use crate::game::run::{End, Run, StageSummary};
use crate::game::screens::ranks;
use crate::render::ui::{Style, Ui, around, narrowed, split_left, split_top, theme};
use crate::shell::controls::{Action, Device, Nav};
use crate::shell::menu::{Menu, WORD_HEIGHT, in_row};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Shell};
use crate::sim::PhaseEnd;

/// A player who has just lost is still pressing Fire and Bomb, which would choose for them.
const INPUT_DELAY_SECONDS: f64 = 0.4;
/// A click that comes so soon after the focus is the one that brought it back, and was not aimed at anything.
const FOCUS_CLICK_SECONDS: f64 = 0.25;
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
    /// Whether it does so when it is chosen in a pause.
    fn loses_score(self, run: &Run) -> bool {
        matches!(self, Self::Quit | Self::Retry) && run.plan.board().is_some()
    }

    fn note(self, run: &Run) -> String {
        if let Some(attack) = run.plan.score_attack().filter(|_| run.ending().is_some()) {
            return ranks::verdict(attack, run.game.score());
        }
        String::from(match self {
            Self::Continue => "New ships. The score starts again.",
            Self::Rewind => "To five seconds before the hit.",
            Self::Retry if matches!(run.ending(), Some(End::Phase { .. })) => match run.medal() {
                Some(Medal::Bronze) => "Bronze. Silver needs no hit or bomb.",
                Some(Medal::Silver) => "Silver. Gold needs a Flare as well.",
                Some(Medal::Gold) => "A gold medal.",
                None => "",
            },
            Self::Retry if run.stage() > 0 => "From the first stage.",
            _ if self.loses_score(run) && run.ending().is_none() => "The replay is kept, but not the score.",
            _ => "",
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

    pub fn draw(&mut self, frame: &Frame, run: &Run, next_stage: &str) {
        let ui = &frame.ui;
        let (heading, color) = match self.end {
            None => ("Paused", theme::TEXT),
            Some(End::Lost) => ("Game over", theme::ALERT),
            Some(End::Cleared) => ("Stage clear", theme::GOLD),
            Some(End::Phase { is_clean: true, .. }) => ("Clean clear", theme::GOLD),
            Some(End::Phase { how: PhaseEnd::Won, .. }) => ("Cleared", theme::TEXT),
            Some(End::Phase { .. }) => ("Out of time", theme::TEXT),
        };
        let rows =
            if self.end.is_some() { StageSummary::LABELS.len() } else { tutorial::step_count(&run.game) };
        let parts = Parts::new(ui, rows, self.choices.len(), self.end.is_none());
        ui.faded(0.3 + ((frame.now - self.opened) * 6.0) as f32, || {
            ui.rounded(parts.card, 12.0, theme::with_opacity(theme::DEEP, 0.6));
            ui.panel(parts.card);
            let style = if parts.heading.h < 60.0 { Style::LARGE } else { Style::HEADING };
            ui.text(heading, parts.heading.center(), style.color(color).centred());
            ui.rule(vec2(MIDDLE, parts.heading.bottom()), 300.0, theme::with_opacity(color, 0.6));
            let word = |&choice: &Choice| match choice {
                Choice::NextStage => next_stage,
                Choice::Quit if self.asked == Some(choice) => "Again to quit",
                Choice::Retry if self.asked == Some(choice) => "Again to retry",
                _ => choice.into(),
            };
            self.menu.draw_words(frame, parts.choices, &Vec::from_iter(self.choices.iter().map(word)));
            let first = Rect { h: FIGURE_HEIGHT, ..parts.list };
            match self.end {
                Some(_) => draw_figures(frame, run.summary(), first),
                None => ui.faded(0.75, || {
                    tutorial::draw_controls(frame, &run.game, first, Style::SMALL, Default::default())
                }),
            }
            let note = self.choices[self.menu.chosen].note(run);
            ui.text(
                &note,
                vec2(MIDDLE, parts.card.bottom() - 18.0),
                Style::SMALL.color(theme::MUTED).centred(),
            );
        });
    }
}

struct Parts {
    card: Rect,
    heading: Rect,
    /// Of figures, or of controls.
    list: Rect,
    choices: Rect,
}

impl Parts {
    /// The list and the choices lie one over the other, or side by side on a page that is too low for that.
    fn new(ui: &Ui, rows: usize, choices: usize, has_choices_first: bool) -> Self {
        let (page, list, choices) = (ui.page(), FIGURE_HEIGHT * rows as f32, WORD_HEIGHT * choices as f32);
        let height = 150.0 + list + choices;
        if height > page.h {
            let card = around(page.center(), vec2(610.0, 86.0 + list.max(choices)));
            let (heading, rest) = split_top(card, 46.0);
            let (list, choices) = split_left(narrowed(split_top(rest, 6.0).1, 16.0), 266.0);
            return Self { card, heading, list, choices: choices.offset(vec2(8.0, 0.0)) };
        }
        let card = around(page.center(), vec2(380f32.min(page.w - 16.0), height));
        let (heading, rest) = split_top(Rect { y: card.y + 12.0, ..card }, 72.0);
        let rest = narrowed(split_top(rest, 12.0).1, card.w / 2.0 - 150.0);
        let (first, second) = split_top(rest, 16.0 + if has_choices_first { choices } else { list });
        let (list, choices) = if has_choices_first { (second, first) } else { (first, second) };
        Self { card, heading, list: narrowed(list, 4.0), choices }
    }
}

fn draw_figures(frame: &Frame, summary: &StageSummary, mut row: Rect) {
    for (label, figure) in StageSummary::LABELS.into_iter().zip(summary.figures()) {
        frame.ui.text(label, in_row(row, 0.0), Style::BODY.color(theme::MUTED));
        frame.ui.text(&figure, in_row(row, row.w), Style::BODY.right());
        row.y += row.h;
    }
}
