//! Choosing how hard the game is.

use macroquad::math::{Rect, Vec2, vec2};

use super::Play;
use super::ships::ShipSelect;
use crate::campaign::DifficultyCard;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::render::ui::{Style, around, grouped, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, menu, page};
use crate::sim::Difficulty;

const WIDTH: f32 = 800.0;

pub struct DifficultySelect {
    menu: Menu,
    course: Course,
}

impl DifficultySelect {
    pub fn new(profile: &Profile, course: Course) -> Self {
        Self { menu: Menu::at(profile.difficulty() as usize), course }
    }
}

impl Screen<Profile> for DifficultySelect {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate(shell, Difficulty::ALL.len());
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => {
                profile.choose_difficulty(Difficulty::ALL[self.menu.chosen]);
                match profile.campaign.ships.len() {
                    1 => Transition::Replace(Play::of(self.course.plan(profile), shell, profile)),
                    _ => Transition::replace(ShipSelect::new(profile, self.course)),
                }
            }
            _ => Transition::Stay,
        }
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(&frame.skin.background, self.menu.chosen as f32 / 3.0, 0.35);
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let (words, cards) = (&profile.campaign.file.words, &profile.campaign.presentation.difficulties);
        let (heading, note) = match self.course {
            Course::WholeGame => (&*words.start, &*words.difficulty_note),
            Course::BossRush => ("Boss rush", "Every boss in turn, with full power and one stock of lives."),
            Course::ExtraStage => ("Extra stage", "One stage, with full power."),
        };
        page::draw_page(frame, heading, &[(&[frame.menu_labels()[0]], "Start")]);
        page::draw_footnote(frame, note);
        let indent = if cards.iter().any(|card| card.picture.is_some()) { 126.0 } else { 32.0 };
        let area = page::draw_panel(frame, WIDTH, 140.0, 592.0);
        self.menu.draw(frame, area, 106.0, Difficulty::ALL.len(), |number, row| {
            let (DifficultyCard { text, picture }, difficulty) = (&cards[number], Difficulty::ALL[number]);
            let frame = if number == chosen { (frame.now * 7.5) as usize } else { 0 };
            let (icon, up) = (around(in_row(row, 62.0), Vec2::splat(72.0)), vec2(0.0, 16.0));
            picture.iter().for_each(|picture| ui.illustration(picture, frame, icon, theme::TEXT));
            ui.text(
                menu::difficulty_name(difficulty),
                in_row(row, indent) - up,
                row_style(Style::LARGE, number == chosen),
            );
            ui.name_within(
                text,
                in_row(row, indent) + up,
                row.w - indent - 160.0,
                Style::BODY.color(theme::MUTED),
            );
            let best = profile.scores.best(&self.course.board(difficulty));
            if best > 0 {
                ui.text("BEST", in_row(row, -24.0) - up, Style::LABEL.right());
                ui.text(&grouped(best), in_row(row, -24.0) + up, Style::BODY.color(theme::GOLD).right());
            }
        });
    }
}
