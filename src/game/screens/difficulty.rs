//! Choosing how hard the game is.

use macroquad::color::WHITE;

use super::ships::ShipSelect;
use super::{Play, ranks};
use crate::campaign::DifficultyCard;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::render::ui::{Style, picture, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, difficulty_name};
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Transition};
use crate::sim::Difficulty;
use crate::words::{own_or, say, translated};

const USUAL_TEXTS: [&str; 4] = ["easy-note", "normal-note", "hard-note", "lunatic-note"];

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
        let (campaign, chosen) = (&profile.campaign, self.menu.chosen);
        let (heading, note) = match (self.course, &campaign.file.score_attack) {
            (Course::ScoreAttack, Some(attack)) => (translated(&attack.name), ranks::list(attack)),
            (Course::BossRush, _) => (say!("boss-rush"), say!("boss-rush-rules")),
            (Course::ExtraStage, _) => (say!("extra-stage"), say!("extra-stage-rules")),
            _ => (campaign.start_name(), own_or(campaign.file.words.difficulty_note.as_ref(), "start-rules")),
        };
        let cards = &campaign.presentation.difficulties;
        let side = if cards.iter().any(|card| card.picture.is_some()) {
            frame.ui.page().size().min_element() / 10.0
        } else {
            0.0
        };
        let entry = |row: usize| {
            let (DifficultyCard { text: own, picture: art }, difficulty) =
                (&cards[row], Difficulty::ALL[row]);
            let phase = if row == chosen { (frame.now * 7.5) as usize } else { 0 };
            let best = ranks::best(profile, &self.course.board(difficulty)).unwrap_or_default();
            Entry {
                icon: picture(side, side, move |ui, place| {
                    art.iter().for_each(|art| ui.illustration(art, phase, place, WHITE))
                }),
                value: text(best, Style::BODY.color(theme::reward())),
                note: own_or(own.as_ref(), USUAL_TEXTS[row]),
                ..Entry::new(difficulty_name(difficulty), Style::LARGE)
            }
        };
        Page::new(frame, heading, 800.0)
            .confirm("begin")
            .note(note)
            .list(&mut self.menu, List::new(cards.len(), entry));
    }
}
