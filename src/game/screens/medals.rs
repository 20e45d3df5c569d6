//! The best that the player has done in each boss phase, on each difficulty.

use macroquad::color::{BLACK, Color};
use macroquad::math::vec2;

use crate::game::profile::{Medal, Profile};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Block, Style, picture, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, difficulty_name};
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Transition};
use crate::sim::Difficulty;
use crate::words::{say, translated};

pub struct Medals {
    menu: Menu,
    phases: Vec<PracticeTarget>,
}

impl Medals {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let mut phases = PracticeTarget::all(profile)?;
        phases.retain(|target| target.boss().is_some());
        Ok(Self { menu: Menu::default(), phases })
    }
}

/// Each also has as many pips as its rank, so that it does not rely on colour.
pub fn medal<'a>(medal: Option<Medal>) -> Block<'a> {
    picture(24.0, 26.0, move |ui, place| {
        let centre = place.center();
        let Some(medal) = medal else { return ui.disc(centre, 2.5, theme::edge()) };
        let color = Color::from_hex([0xc07a48, 0xc8d6e4, 0xffd58a][medal as usize]);
        ui.disc(centre, 12.0, theme::mix(color, BLACK, 0.35));
        ui.disc(centre, 10.0, color);
        for pip in 0..=medal as u8 {
            ui.disc(centre + vec2(5.5 * f32::from(pip) - 2.75 * f32::from(medal as u8), 0.0), 2.0, BLACK);
        }
    })
}

impl Screen<Profile> for Medals {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.phases.len()) {
            Some(Nav::Back) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let medals_of = |phase: &PracticeTarget| {
            Difficulty::ALL.map(|difficulty| profile.progress.record(&phase.challenge(difficulty))?.medal())
        };
        let won = self.phases.iter().flat_map(medals_of).flatten().count();
        let heading = say!("medals-won", part = won, whole = self.phases.len() * Difficulty::ALL.len());
        let has_flares = self.phases.first().is_some_and(|phase| phase.level.rules().glow.is_on());
        let entry = |row: usize| {
            let phase = &self.phases[row];
            let entry = match profile.progress.has_reached(&phase.challenge(Difficulty::default())) {
                true => Entry::new(translated(phase.name()), Style::BODY),
                false => Entry::new(say!("not-reached"), Style::BODY.color(theme::faint())),
            };
            Entry { details: medals_of(phase).map(medal).into(), ..entry }
        };
        let mut list = List::new(self.phases.len(), entry);
        (list.heads, list.anchor) = (Difficulty::ALL.map(difficulty_name).into(), 0.5);
        Page::new(frame, heading, 800.0)
            .note(say!(if has_flares { "medals-key" } else { "medals-key-without-flares" }))
            .list(&mut self.menu, list);
    }
}
