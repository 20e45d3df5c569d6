//! The way back up, after the last boss.

use macroquad::math::{Rect, Vec2, vec2};

use super::results::Results;
use crate::audio::Track;
use crate::game::dive::{DIVE, EndingPage};
use crate::game::profile::Profile;
use crate::game::run::RunSummary;
use crate::level::catalogue::SpriteId;
use crate::level::format::Face;
use crate::render::ui::{Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Transition, page};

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
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        let nav = shell.controls.nav();
        self.seconds += shell.elapsed.min(0.1);
        if (nav == Some(Nav::Confirm) || shell.controls.clicked) && self.presence() == 1.0 {
            self.seconds = (self.page() + 1) as f64 * PAGE_SECONDS - FADE_SECONDS;
        }
        match nav == Some(Nav::Back) || self.page() == DIVE.ending.len() {
            true => Transition::replace(Results(self.outcome.clone())),
            false => Transition::Stay,
        }
    }

    fn music(&self) -> Option<Track> {
        Track::named("ending")
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(DIVE.ending[self.page()].zone, 0.0, 1.0 - self.presence());
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, EndingPage { portrait, text, .. }, [confirm, back]) =
            (&frame.ui, &DIVE.ending[self.page()], frame.menu_labels());
        let centre = vec2(MIDDLE, 250.0 + (self.seconds % PAGE_SECONDS) as f32 * 3.0);
        ui.faded(self.presence(), || {
            ui.glow(around(centre, Vec2::splat(620.0)), theme::with_opacity(theme::ACCENT, 0.1));
            ui.portrait(sprites(portrait), Face::Glad, centre, 1.3, theme::TEXT);
            ui.paragraph(text, Rect::new(90.0, 500.0, 1100.0, 120.0), Style::LARGE.centred().shadowed());
        });
        ui.hints(&[(&[confirm], "Next"), (&[back], "Skip")], page::HINTS);
    }
}

fn sprites(portrait: &str) -> [SpriteId; 2] {
    ["portrait", "face"].map(|part| SpriteId::named(&format!("{portrait}_{part}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_has_its_portrait() {
        DIVE.ending.iter().for_each(|page| assert!(!sprites(&page.portrait).contains(&SpriteId::NONE)));
    }
}
