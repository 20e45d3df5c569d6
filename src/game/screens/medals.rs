//! The best that the player has done in each boss phase, on each difficulty.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::game::profile::{Medal, Profile};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Style, Ui, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, difficulty_name, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, page};
use crate::sim::Difficulty;

const WIDTH: f32 = 800.0;

pub struct Medals {
    menu: Menu,
    phases: Vec<PracticeTarget>,
}

impl Medals {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let mut phases = PracticeTarget::all(profile)?;
        phases.retain(|target| target.phase.is_some());
        Ok(Self { menu: Menu::default(), phases })
    }
}

/// Each also has as many pips as its rank, so that it does not rely on colour.
pub fn draw_medal(ui: &Ui, medal: Option<Medal>, centre: Vec2) {
    let Some(medal) = medal else { return ui.disc(centre, 2.5, theme::EDGE) };
    let color = [Color::from_hex(0xc07a48), Color::from_hex(0xc8d6e4), theme::GOLD][medal as usize];
    ui.disc(centre, 12.0, theme::mix(color, theme::DEEP, 0.35));
    ui.disc(centre, 10.0, color);
    for pip in 0..=medal as u8 {
        ui.disc(centre + vec2(5.5 * f32::from(pip) - 2.75 * f32::from(medal as u8), 0.0), 2.0, theme::DEEP);
    }
}

fn column(row: Rect, difficulty: Difficulty) -> Vec2 {
    in_row(row, -370.0 + 104.0 * difficulty as usize as f32)
}

impl Screen<Profile> for Medals {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.phases.len()) {
            Some(Nav::Back) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let medal = |phase: &PracticeTarget, difficulty| {
            profile.progress.record(&phase.challenge(difficulty))?.medal()
        };
        page::draw_page(frame, "Medals", &[]);
        let panel = page::draw_panel(frame, WIDTH, 124.0, 614.0);
        let heads = Rect { h: 36.0, ..panel };
        let won = self
            .phases
            .iter()
            .flat_map(|phase| Difficulty::ALL.map(|difficulty| medal(phase, difficulty)))
            .flatten();
        let tally = format!("{} OF {}", won.count(), self.phases.len() * Difficulty::ALL.len());
        ui.text(&tally, in_row(heads, 18.0), Style::LABEL.color(theme::GOLD));
        for difficulty in Difficulty::ALL {
            ui.text(
                &difficulty_name(difficulty).to_uppercase(),
                column(heads, difficulty),
                Style::LABEL.centred(),
            );
        }
        let area = Rect { y: heads.bottom(), h: panel.h - heads.h, ..panel };
        self.menu.draw(frame, area, 35.0, self.phases.len(), |number, row| {
            let (phase, style) = (&self.phases[number], row_style(Style::BODY, number == chosen));
            match profile.progress.has_reached(&phase.challenge(Difficulty::default())) {
                true => ui.text_within(phase.name(), in_row(row, 18.0), 330.0, style),
                false => ui.text("Not yet reached", in_row(row, 18.0), style.color(theme::FAINT)),
            };
            Difficulty::ALL
                .into_iter()
                .for_each(|difficulty| draw_medal(ui, medal(phase, difficulty), column(row, difficulty)));
        });
        let has_glow = self.phases.first().is_some_and(|phase| phase.level.rules().glow.is_on());
        let key = [
            (Medal::Bronze, "Won", 290.0),
            (Medal::Silver, "No hit, no bomb", 470.0),
            (Medal::Gold, "No hit, no bomb, and a Flare", 740.0),
        ];
        for (medal, words, x) in key.into_iter().filter(|&(medal, ..)| has_glow || medal != Medal::Silver) {
            draw_medal(ui, Some(medal), vec2(x, 644.0));
            let words = if has_glow || medal == Medal::Bronze { words } else { key[1].1 };
            ui.text(words, vec2(x + 22.0, 644.0), Style::SMALL.color(theme::MUTED));
        }
    }
}
