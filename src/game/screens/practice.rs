//! The stages, waves and boss phases that have been reached, with the record of each.

use macroquad::math::Vec2;

use super::difficulty_tabs::DifficultyTabs;
use super::medals::draw_medal;
use super::practice_setup::PracticeSetupScreen;
use crate::game::profile::{Profile, Progress};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Illustration, Style, around, split_left, split_top, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Entry, Menu, in_row, row_style};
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

    /// The first stage is open from the start. A wave had no record in earlier releases, so a later phase opens it too.
    fn is_open(&self, number: usize, progress: &Progress) -> bool {
        let is_reached =
            |target: &PracticeTarget| progress.has_reached(&target.challenge(Default::default()));
        let mut later = self.targets[number + 1..].iter().take_while(|target| target.section.is_some());
        number == 0
            || is_reached(&self.targets[number])
            || self.targets[number].is_wave() && later.any(is_reached)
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
        frame.draw_background(
            &frame.background_round(&self.targets[self.menu.chosen].level.program().backgrounds[0]),
            0.0,
            0.35,
        );
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, progress) = (&frame.ui, self.menu.chosen, &profile.progress);
        let open: Vec<_> = (0..self.targets.len()).map(|number| self.is_open(number, progress)).collect();
        let mut room = page::draw_page(
            frame,
            "Practice",
            &[DifficultyTabs::HINT, (&[frame.menu_labels()[0]], "Choose")],
        );
        page::draw_footnote(
            frame,
            &mut room,
            match open[chosen] {
                true => "A clean clear has no hit and no bomb.",
                false => "Reach it once, on any difficulty, to practise it.",
            },
        );
        DifficultyTabs::draw(frame, &mut room, profile);
        let (heads, area) =
            split_top(page::draw_panel(frame, room, WIDTH), if ui.is_compact() { 0.0 } else { 30.0 });
        if !ui.is_compact() {
            ui.text("TRIES", in_row(heads, TRIES_X), Style::LABEL.right());
            ui.text("CLEAN", in_row(heads, CLEAN_X), Style::LABEL.right());
        }
        self.menu.draw(
            frame,
            area,
            if ui.is_compact() { Entry::HEIGHT } else { 36.0 },
            open.len(),
            |number, row| {
                let target = &self.targets[number];
                let (indent, style) =
                    if target.section.is_some() { (58.0, Style::BODY) } else { (0.0, Style::LARGE) };
                let style =
                    if open[number] { row_style(style, number == chosen) } else { style.color(theme::FAINT) };
                let title =
                    if open[number] || target.section.is_none() { target.name() } else { "Not yet reached" };
                let (left, rest) = split_left(row, if ui.is_compact() { 0.7 * indent } else { indent });
                if let Some(icon) = &self.icons[number] {
                    let color =
                        if open[number] { theme::TEXT } else { theme::with_opacity(theme::FAINT, 0.4) };
                    ui.illustration(icon, 0, around(in_row(left, -12.0), Vec2::splat(30.0)), color);
                }
                let record = progress.record(&target.challenge(profile.difficulty()));
                if let Some(record) = record.filter(|_| target.section.is_some()) {
                    draw_medal(
                        ui,
                        record.medal(),
                        in_row(row, if ui.is_compact() { -22.0 } else { TRIES_X - 84.0 }),
                    );
                }
                if ui.is_compact() {
                    let tries = record.filter(|record| record.tries > 0);
                    let tally =
                        tries.map(|record| format!("Clean in {} of {}", record.clean_clears, record.tries));
                    let entry = Entry { title, style, figure: "", details: &[&tally.unwrap_or_default()] };
                    return entry.draw(ui, split_left(rest, rest.w - 24.0).0);
                }
                ui.text_within(title, in_row(rest, 18.0), 410.0, style);
                if let Some(record) = record {
                    let style = Style::BODY.color(theme::MUTED).right();
                    ui.text(&record.tries.to_string(), in_row(row, TRIES_X), style);
                    let style = if record.clean_clears > 0 { style.color(theme::GOLD) } else { style };
                    ui.text(&record.clean_clears.to_string(), in_row(row, CLEAN_X), style);
                }
            },
        );
    }
}
