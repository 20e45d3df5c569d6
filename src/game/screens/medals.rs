//! The best that the player has done in each boss phase, on each difficulty.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use crate::game::profile::{Medal, Profile};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Style, Ui, grid_cell, narrowed, split_left, split_top, theme};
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
        phases.retain(|target| target.boss().is_some());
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

/// The room in `row` for a phase's name, and for its medals.
fn columns(row: Rect) -> (Rect, Rect) {
    split_left(narrowed(row, 8.0), row.w - if row.w < 600.0 { 140.0 } else { 410.0 })
}

fn column(row: Rect, difficulty: Difficulty) -> Vec2 {
    grid_cell(columns(row).1, [Difficulty::ALL.len(), 1], difficulty as usize).center()
}

impl Screen<Profile> for Medals {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.phases.len()) {
            Some(Nav::Back) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let medal = |phase: &PracticeTarget, difficulty| {
            profile.progress.record(&phase.challenge(difficulty))?.medal()
        };
        let mut room = page::draw_page(frame, "Medals", &[]);
        let key = match self.phases.first().is_some_and(|phase| phase.level.rules().glow.is_on()) {
            true => "Bronze is for a win, silver for no hit and no bomb, and gold for that with a Flare.",
            false => "Bronze is for a win, and gold for no hit and no bomb.",
        };
        page::draw_footnote(frame, &mut room, key);
        let (heads, area) = split_top(page::draw_panel(frame, room, WIDTH), 36.0);
        let won = self
            .phases
            .iter()
            .flat_map(|phase| Difficulty::ALL.map(|difficulty| medal(phase, difficulty)))
            .flatten();
        let tally = format!("{} OF {}", won.count(), self.phases.len() * Difficulty::ALL.len());
        ui.text(&tally, in_row(heads, 18.0), Style::LABEL.color(theme::GOLD));
        for difficulty in Difficulty::ALL {
            let name = difficulty_name(difficulty).to_uppercase();
            let name = if columns(heads).1.w < 300.0 { &name[..1] } else { &name };
            ui.text(name, column(heads, difficulty), Style::LABEL.centred());
        }
        self.menu.draw(frame, area, 35.0, self.phases.len(), |number, row| {
            let (phase, style) = (&self.phases[number], row_style(Style::BODY, number == chosen));
            match profile.progress.has_reached(&phase.challenge(Difficulty::default())) {
                true => ui.name_within(phase.name(), in_row(row, 18.0), columns(row).0.w - 12.0, style),
                false => ui.text("Not yet reached", in_row(row, 18.0), style.color(theme::FAINT)),
            };
            Difficulty::ALL
                .into_iter()
                .for_each(|difficulty| draw_medal(ui, medal(phase, difficulty), column(row, difficulty)));
        });
    }
}
