//! The pages that follow a game's last stage. There is at least one.

use macroquad::math::{Rect, Vec2, vec2};

use super::results::Results;
use crate::audio::Soundtrack;
use crate::campaign::EndingPage;
use crate::game::profile::Profile;
use crate::game::run::RunSummary;
use crate::render::ui::{Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Skin, Transition, page};

const PAGE_SECONDS: f64 = 8.0;
const FADE_SECONDS: f64 = 0.8;

pub struct Ending {
    outcome: RunSummary,
    /// Since the first page began.
    seconds: f64,
}

impl Ending {
    pub fn new(outcome: RunSummary) -> Self {
        Self { outcome, seconds: 0.0 }
    }

    fn page(&self) -> usize {
        (self.seconds / PAGE_SECONDS) as usize
    }

    /// From 0 at both ends of a page to 1.
    fn presence(&self) -> f32 {
        let into = self.seconds % PAGE_SECONDS;
        (into.min(PAGE_SECONDS - into) / FADE_SECONDS).min(1.0) as f32
    }
}

impl Screen<Profile> for Ending {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = shell.controls.nav();
        self.seconds += shell.elapsed.min(0.1);
        if (nav == Some(Nav::Confirm) || shell.controls.clicked) && self.presence() == 1.0 {
            self.seconds = (self.page() + 1) as f64 * PAGE_SECONDS - FADE_SECONDS;
        }
        match nav == Some(Nav::Back) || self.page() == profile.campaign.presentation.ending.len() {
            true => Transition::replace(Results(self.outcome.clone())),
            false => Transition::Stay,
        }
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(skin.ending_music.clone())
    }

    fn draw_scene(&mut self, frame: &mut Frame, profile: &Profile) {
        frame.draw_background(
            &profile.campaign.presentation.ending[self.page()].background,
            0.0,
            1.0 - self.presence(),
        );
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, EndingPage { picture, text, .. }, [confirm, back]) =
            (&frame.ui, &profile.campaign.presentation.ending[self.page()], frame.menu_labels());
        let centre = vec2(MIDDLE, 250.0 + (self.seconds % PAGE_SECONDS) as f32 * 3.0);
        ui.faded(self.presence(), || {
            if let Some(picture) = picture {
                ui.glow(around(centre, Vec2::splat(620.0)), theme::with_opacity(theme::ACCENT, 0.1));
                ui.illustration(picture, 0, around(centre, vec2(1000.0, 338.0)), theme::TEXT);
            }
            let area = Rect::new(90.0, if picture.is_some() { 480.0 } else { 300.0 }, 1100.0, 190.0);
            ui.paragraph(text, area, Style::LARGE.centred().shadowed());
        });
        ui.hints(&[(&[confirm], "Next"), (&[back], "Skip")], page::HINTS);
    }
}
