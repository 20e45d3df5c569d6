//! The best runs on each difficulty, of the dive and of each level that has any.

use std::collections::BTreeSet;

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::app::controls::{Nav, Press};
use crate::app::menu::{self, Menu, Tabs, in_row, lit, stepped};
use crate::app::saves::{Board, PLACES, Score, marks};
use crate::app::{App, Flow, Screen, date, open};
use crate::audio::Effect;
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, grouped, theme};

const WIDTH: f32 = 1040.0;

#[derive(Default)]
pub struct HighScores {
    menu: Menu,
    /// As in a [`Board`].
    level: Option<String>,
}

impl HighScores {
    pub fn showing(board: &Board, place: usize) -> Self {
        Self { menu: Menu::at(place), level: board.level.clone() }
    }

    fn scores<'a>(&self, app: &'a App) -> Vec<&'a Score> {
        app.saves.scores.on(&Board::new(self.level.clone(), app.difficulty))
    }
}

/// The dive, then each level with a score.
fn levels(app: &App) -> Vec<Option<String>> {
    let scored = app.saves.scores.all().iter().map(|score| score.board.level.clone());
    Vec::from_iter(BTreeSet::from_iter(scored.chain([None])))
}

impl Screen for HighScores {
    fn update(&mut self, app: &mut App) -> Flow {
        if let Some(Press::Key(KeyCode::Tab) | Press::Button(PadButton::North)) = app.controls.press() {
            let mut levels = levels(app);
            let shown = levels.iter().position(|level| *level == self.level).unwrap_or(0);
            self.level = levels.swap_remove(stepped(shown, 1, levels.len()));
            app.audio.play(Effect::MenuMove, 0.0);
        }
        let nav = self.menu.navigate(app, self.scores(app).len().min(PLACES));
        Tabs::navigate(app, nav);
        let replay = self.scores(app).get(self.menu.chosen).and_then(|score| score.replay.as_ref());
        match (nav, replay.map(|name| app.saves.replays_folder.join(name))) {
            (Some(Nav::Back), _) => Flow::Back,
            (Some(Nav::Confirm), Some(path)) => Flow::Open(open::file(app, &path)),
            _ => Flow::Stay,
        }
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen, scores) = (&app.ui, self.menu.chosen, self.scores(app));
        let watch: Hint = (&[app.controls.menu_labels()[0]], "Watch");
        let next: Hint = (&[if app.controls.uses_pad { "Y" } else { "Tab" }], "Other levels");
        let hints = [Some(Tabs::HINT), scores.first().and(Some(watch)), levels(app).get(1).and(Some(next))];
        let heading =
            self.level.as_ref().map_or("High scores".into(), |level| format!("High scores: {level}"));
        menu::draw_page(app, &heading, &Vec::from_iter(hints.into_iter().flatten()));
        Tabs::draw(app);
        let area = menu::draw_sheet(app, WIDTH, 158.0, 636.0);
        if scores.is_empty() {
            ui.text("No scores yet", area.center(), Style::LARGE.color(theme::MUTED).centred());
        }
        self.menu.draw(app, area, 45.0, scores.len().min(PLACES), |place, row| {
            ui.text(&(place + 1).to_string(), in_row(row, 40.0), Style::BODY.color(theme::MUTED).right());
            ui.text_within(&scores[place].name, in_row(row, 62.0), 200.0, lit(Style::LARGE, place == chosen));
            draw_score(ui, row, scores[place]);
        });
    }
}

fn draw_score(ui: &Ui, row: Rect, score: &Score) {
    let muted = Style::BODY.color(theme::MUTED);
    ui.text(&grouped(score.points), in_row(row, 460.0), Style::LARGE.color(theme::GOLD).right());
    let (reached, style) =
        if score.cleared { ("Cleared", muted.color(theme::ACCENT)) } else { (&*score.stage, muted) };
    ui.text_within(reached, in_row(row, 490.0), 196.0, style);
    ui.text_within(
        &marks(score.continues, score.speed),
        in_row(row, 700.0),
        200.0,
        Style::SMALL.color(theme::ALERT),
    );
    ui.text(&date::day(score.time), in_row(row, -18.0), Style::SMALL.color(theme::MUTED).right());
}
