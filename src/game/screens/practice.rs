//! The stages and boss phases that have been reached, with the record of each.

use macroquad::math::{Rect, Vec2};

use super::difficulty_tabs::DifficultyTabs;
use super::medals::draw_medal;
use super::practice_setup::PracticeSetupScreen;
use crate::game::profile::{Profile, Progress};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Illustration, Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, page};

const WIDTH: f32 = 800.0;
const TRIES_X: f32 = -170.0;
const CLEAN_X: f32 = -22.0;

pub struct Practice {
    menu: Menu,
    targets: Vec<PracticeTarget>,
    /// The boss of each that has one.
    icons: Vec<Option<Illustration>>,
}

impl Practice {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let targets = PracticeTarget::all(profile)?;
        let icon = |target: &PracticeTarget| {
            Some(Illustration::of_sprite(target.level.program(), target.boss()?.body.sprite))
        };
        Ok(Self { menu: Menu::default(), icons: targets.iter().map(icon).collect(), targets })
    }

    /// The first stage is open from the start.
    fn is_open(&self, number: usize, progress: &Progress) -> bool {
        number == 0 || progress.has_reached(&self.targets[number].challenge(Default::default()))
    }
}

impl Screen<Profile> for Practice {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate(shell, self.targets.len());
        DifficultyTabs::navigate(shell, profile, nav);
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) if self.is_open(self.menu.chosen, &profile.progress) => {
                Transition::open(PracticeSetupScreen::new(self.targets[self.menu.chosen].clone()))
            }
            _ => Transition::Stay,
        }
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(&frame.background_for(&self.targets[self.menu.chosen].level), 0.0, 0.35);
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, progress) = (&frame.ui, self.menu.chosen, &profile.progress);
        let open: Vec<_> = (0..self.targets.len()).map(|number| self.is_open(number, progress)).collect();
        page::draw_page(frame, "Practice", &[DifficultyTabs::HINT, (&[frame.menu_labels()[0]], "Choose")]);
        page::draw_footnote(
            frame,
            match open[chosen] {
                true => "A clean clear has no hit and no bomb.",
                false => "Reach it once, on any difficulty, to practise it.",
            },
        );
        DifficultyTabs::draw(frame, profile);
        let panel = page::draw_panel(frame, WIDTH, 158.0, 614.0);
        let heads = Rect { h: 30.0, ..panel };
        ui.text("TRIES", in_row(heads, TRIES_X), Style::LABEL.right());
        ui.text("CLEAN", in_row(heads, CLEAN_X), Style::LABEL.right());
        let area = Rect { y: heads.bottom(), h: panel.h - heads.h, ..panel };
        self.menu.draw(frame, area, 36.0, open.len(), |number, row| {
            let target = &self.targets[number];
            let (x, style) = if target.phase.is_some() { (76.0, Style::BODY) } else { (18.0, Style::LARGE) };
            let style =
                if open[number] { row_style(style, number == chosen) } else { style.color(theme::FAINT) };
            let name = if open[number] || target.phase.is_none() { target.name() } else { "Not yet reached" };
            ui.text_within(name, in_row(row, x), 410.0, style);
            if let Some(icon) = &self.icons[number] {
                let color = if open[number] { theme::TEXT } else { theme::with_opacity(theme::FAINT, 0.4) };
                ui.illustration(icon, 0, around(in_row(row, 48.0), Vec2::splat(30.0)), color);
            }
            if let Some(record) = progress.record(&target.challenge(profile.difficulty())) {
                if target.phase.is_some() {
                    draw_medal(ui, record.medal(), in_row(row, TRIES_X - 84.0));
                }
                let style = Style::BODY.color(theme::MUTED).right();
                ui.text(&record.tries.to_string(), in_row(row, TRIES_X), style);
                let style = if record.clean_clears > 0 { style.color(theme::GOLD) } else { style };
                ui.text(&record.clean_clears.to_string(), in_row(row, CLEAN_X), style);
            }
        });
    }
}
