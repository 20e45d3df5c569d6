//! Choosing how hard the dive is.

use macroquad::math::{Rect, Vec2, vec2};

use crate::app::controls::Nav;
use crate::app::menu::{self, Menu, in_row, lit};
use crate::app::saves::Board;
use crate::app::{App, Flow, Plan, Play, Screen};
use crate::level::catalogue::SpriteId;
use crate::level::format::Zone;
use crate::render::ui::{Style, around, grouped, theme};
use crate::sim::Difficulty;

const WIDTH: f32 = 800.0;

/// A creature and a description for each difficulty.
const CARDS: [(&str, &str); 4] = [
    ("jelly", "Slow lights and wide gaps, for a first dive."),
    ("lanternfish", "The dive as it was designed."),
    ("viperfish", "Denser patterns, for those who know the genre."),
    ("vampire", "Everything that the deep has."),
];

pub struct Depths(Menu);

impl Depths {
    pub fn new(app: &App) -> Self {
        Self(Menu::at(app.difficulty as usize))
    }
}

impl Screen for Depths {
    fn update(&mut self, app: &mut App) -> Flow {
        let nav = self.0.navigate(app, CARDS.len());
        app.difficulty = Difficulty::ALL[self.0.chosen];
        match nav {
            Some(Nav::Back) => Flow::Back,
            Some(Nav::Confirm) => Flow::Replace(Play::of(Plan::dive(app.difficulty), app)),
            _ => Flow::Stay,
        }
    }

    fn draw_scene(&mut self, app: &mut App) {
        app.draw_water(Zone::Twilight, self.0.chosen as f32 / 3.0, 0.35);
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen) = (&app.ui, self.0.chosen);
        menu::draw_page(app, "Dive", &[(&[app.controls.menu_labels()[0]], "Start")]);
        menu::draw_footnote(
            app,
            "Three zones, one stock of lives. Options has a slower speed and other comforts.",
        );
        let area = menu::draw_sheet(app, WIDTH, 140.0, 592.0);
        self.0.draw(app, area, 106.0, CARDS.len(), |number, row| {
            let ((creature, description), difficulty) = (CARDS[number], Difficulty::ALL[number]);
            let frame = if number == chosen { (app.now * 7.5) as usize } else { 0 };
            let (icon, up) = (around(in_row(row, 62.0), Vec2::splat(72.0)), vec2(0.0, 16.0));
            ui.sprite(SpriteId::named(creature), frame, icon, theme::TEXT);
            ui.text(
                menu::difficulty_name(difficulty),
                in_row(row, 126.0) - up,
                lit(Style::LARGE, number == chosen),
            );
            ui.text(description, in_row(row, 126.0) + up, Style::BODY.color(theme::MUTED));
            let best = app.saves.scores.best(&Board::new(None, difficulty));
            if best > 0 {
                ui.text("BEST", in_row(row, -24.0) - up, Style::LABEL.right());
                ui.text(&grouped(best), in_row(row, -24.0) + up, Style::BODY.color(theme::GOLD).right());
            }
        });
    }
}
