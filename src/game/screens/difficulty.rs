//! Choosing how hard the game is.

use macroquad::math::{Vec2, vec2};

use super::ships::ShipSelect;
use super::{Play, ranks};
use crate::campaign::DifficultyCard;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::render::ui::{Style, around, split_left, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Entry, Menu, in_row, row_style};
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

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let (words, cards) = (&profile.campaign.file.words, &profile.campaign.presentation.difficulties);
        let attack = profile.campaign.file.score_attack.as_ref();
        let (attack_name, ranks) =
            attack.map(|attack| (&**attack.name, ranks::list(attack))).unwrap_or_default();
        let (heading, note) = match self.course {
            Course::ScoreAttack => (attack_name, &*ranks),
            Course::WholeGame => (&*words.start, &*words.difficulty_note),
            Course::BossRush => ("Boss rush", "Every boss in turn, with full power and one stock of lives."),
            Course::ExtraStage => ("Extra stage", "One stage, with full power."),
        };
        let mut room = page::draw_page(frame, heading, &[(&[frame.menu_labels()[0]], "Start")]);
        page::draw_footnote(frame, &mut room, note);
        let height = if ui.is_compact() { Entry::full_height(ui) } else { 106.0 };
        let has_pictures = cards.iter().any(|card| card.picture.is_some());
        let area = page::draw_short_panel(frame, room, WIDTH, height * cards.len() as f32);
        self.menu.draw(frame, area, height, cards.len(), |number, row| {
            let (DifficultyCard { text, picture }, difficulty) = (&cards[number], Difficulty::ALL[number]);
            let (left, row) = split_left(row, if has_pictures { height.min(row.w / 6.0) } else { 0.0 });
            let icon = around(left.center() + vec2(0.08 * left.w, 0.0), Vec2::splat(72f32.min(0.8 * left.w)));
            let frame = if number == chosen { (frame.now * 7.5) as usize } else { 0 };
            picture.iter().for_each(|picture| ui.illustration(picture, frame, icon, theme::TEXT));
            let (title, is_chosen) = (menu::difficulty_name(difficulty), number == chosen);
            let best = ranks::best(profile, &self.course.board(difficulty));
            if ui.is_compact() {
                let (style, figure) = (row_style(Style::BODY, is_chosen), &best.unwrap_or_default());
                return Entry { title, style, figure, details: &[text] }.draw(ui, row);
            }
            let up = vec2(0.0, 16.0);
            ui.text(title, in_row(row, 24.0) - up, row_style(Style::LARGE, is_chosen));
            ui.name_within(text, in_row(row, 24.0) + up, row.w - 180.0, Style::BODY.color(theme::MUTED));
            if let Some(best) = best {
                ui.text("BEST", in_row(row, -24.0) - up, Style::LABEL.right());
                ui.text(&best, in_row(row, -24.0) + up, Style::BODY.color(theme::GOLD).right());
            }
        });
    }
}
