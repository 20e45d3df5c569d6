//! The stages, waves and boss phases that have been reached, with the record of each.

use macroquad::color::WHITE;
use macroquad::math::Vec2;

use super::difficulty_tabs::DifficultyTabs;
use super::medals::medal;
use super::practice_setup::PracticeSetupScreen;
use crate::game::profile::{Profile, Progress};
use crate::game::run::PracticeTarget;
use crate::level::Error;
use crate::render::ui::{Illustration, Style, fitted, picture, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Screen, Shell, Transition};
use crate::words::{number, say, translated};

pub struct Practice {
    menu: Menu,
    tabs: DifficultyTabs,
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
        Ok(Self {
            menu: Menu::default(),
            tabs: DifficultyTabs::default(),
            icons: targets.iter().map(icon).collect(),
            targets,
        })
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
        self.tabs.navigate(shell, profile, nav);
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
        let open = Vec::from_iter((0..self.targets.len()).map(|row| self.is_open(row, &profile.progress)));
        let note = say!(if open[self.menu.chosen] { "clean-rule" } else { "practice-locked" });
        let entry = |row: usize| {
            let (target, art) = (&self.targets[row], &self.icons[row]);
            let is_stage = target.section.is_none();
            let title = if open[row] || is_stage { translated(target.name()) } else { say!("not-reached") };
            let (style, indent) = if is_stage { (Style::LARGE, 0.0) } else { (Style::BODY, 30.0) };
            let color = if open[row] { WHITE } else { theme::with_opacity(theme::SHADE, 0.4) };
            let icon = picture(indent, 0.0, move |ui, place| match art {
                Some(art) => ui.illustration(art, 0, fitted(Vec2::ONE, place), color),
                None => ui.disc(place.center(), 3.0, theme::with_opacity(theme::dim(), 0.7 * color.a)),
            });
            let record = profile.progress.record(&target.challenge(profile.difficulty()));
            let counts = record.map(|record| [record.tries, record.clean_clears].map(number));
            Entry {
                icon,
                details: counts.unwrap_or_default().map(|count| text(count, Style::BODY.dim())).into(),
                value: record.filter(|_| !is_stage).map(|record| medal(record.medal())).unwrap_or_default(),
                ..Entry::new(title, if open[row] { style } else { style.color(theme::faint()) })
            }
        };
        let mut list = List::new(open.len(), entry);
        (list.heads, list.anchor) = (vec![say!("tries"), say!("clean")], 1.0);
        self.tabs
            .page(frame, say!("practice"), 800.0, profile)
            .confirm("choose")
            .note(note)
            .list(&mut self.menu, list);
    }
}
