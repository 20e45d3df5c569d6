//! Choosing how hard the dive is.

use macroquad::math::{Rect, Vec2, vec2};

use super::Play;
use crate::game::profile::{Board, Profile};
use crate::game::run::RunPlan;
use crate::level::Zone;
use crate::level::catalogue::SpriteId;
use crate::render::ui::{Style, around, grouped, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, menu, page};
use crate::sim::Difficulty;

const WIDTH: f32 = 800.0;

/// A creature and a description for each difficulty.
const CARDS: [(&str, &str); 4] = [
    ("jelly", "Slow lights and wide gaps, for a first dive."),
    ("lanternfish", "The dive as it was designed."),
    ("viperfish", "Denser patterns, for those who know the genre."),
    ("vampire", "Everything that the deep has."),
];

pub struct DifficultySelect(Menu);

impl DifficultySelect {
    pub fn new(profile: &Profile) -> Self {
        Self(Menu::at(profile.difficulty() as usize))
    }
}

impl Screen<Profile> for DifficultySelect {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.0.navigate(shell, CARDS.len());
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => {
                profile.choose_difficulty(Difficulty::ALL[self.0.chosen]);
                Transition::Replace(Play::of(RunPlan::dive(profile.difficulty()), shell, profile))
            }
            _ => Transition::Stay,
        }
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(Zone::default(), self.0.chosen as f32 / 3.0, 0.35);
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen) = (&frame.ui, self.0.chosen);
        page::draw_page(frame, "Dive", &[(&[frame.menu_labels()[0]], "Start")]);
        page::draw_footnote(
            frame,
            "Three zones, one stock of lives. Options has a slower speed and other comforts.",
        );
        let area = page::draw_panel(frame, WIDTH, 140.0, 592.0);
        self.0.draw(frame, area, 106.0, CARDS.len(), |number, row| {
            let ((creature, description), difficulty) = (CARDS[number], Difficulty::ALL[number]);
            let frame = if number == chosen { (frame.now * 7.5) as usize } else { 0 };
            let (icon, up) = (around(in_row(row, 62.0), Vec2::splat(72.0)), vec2(0.0, 16.0));
            ui.sprite(SpriteId::named(creature), frame, icon, theme::TEXT);
            ui.text(
                menu::difficulty_name(difficulty),
                in_row(row, 126.0) - up,
                row_style(Style::LARGE, number == chosen),
            );
            ui.text(description, in_row(row, 126.0) + up, Style::BODY.color(theme::MUTED));
            let best = profile.scores.best(&Board::new(None, difficulty));
            if best > 0 {
                ui.text("BEST", in_row(row, -24.0) - up, Style::LABEL.right());
                ui.text(&grouped(best), in_row(row, -24.0) + up, Style::BODY.color(theme::GOLD).right());
            }
        });
    }
}
