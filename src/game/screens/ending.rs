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

/// A page stays for the first, or for as long as a slow reader needs.
const LEAST_PAGE_SECONDS: f64 = 8.0;
const LETTERS_PER_SECOND: f64 = 15.0;
const FADE_SECONDS: f64 = 0.8;

pub struct Ending {
    outcome: RunSummary,
    page: usize,
    /// Since the page began.
    seconds: f64,
}

impl Ending {
    pub fn new(outcome: RunSummary) -> Self {
        Self { outcome, page: 0, seconds: 0.0 }
    }

    fn page<'a>(&self, profile: &'a Profile) -> &'a EndingPage {
        &profile.campaign.presentation.ending[self.page]
    }

    fn page_seconds(&self, profile: &Profile) -> f64 {
        LEAST_PAGE_SECONDS
            .max(self.page(profile).text.chars().count() as f64 / LETTERS_PER_SECOND + 2.0 * FADE_SECONDS)
    }

    /// From 0 at both ends of a page to 1.
    fn presence(&self, profile: &Profile) -> f32 {
        (self.seconds.min(self.page_seconds(profile) - self.seconds) / FADE_SECONDS).min(1.0) as f32
    }
}

impl Screen<Profile> for Ending {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let (nav, page_seconds) = (shell.controls.nav(), self.page_seconds(profile));
        self.seconds += shell.elapsed.min(0.1);
        if (nav == Some(Nav::Confirm) || shell.controls.clicked) && self.presence(profile) == 1.0 {
            self.seconds = page_seconds - FADE_SECONDS;
        }
        if self.seconds >= page_seconds {
            (self.page, self.seconds) = (self.page + 1, 0.0);
        }
        match nav == Some(Nav::Back) || self.page == profile.campaign.presentation.ending.len() {
            true => Transition::replace(Results(self.outcome.clone())),
            false => Transition::Stay,
        }
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(skin.ending_music.clone())
    }

    fn draw_scene(&mut self, frame: &mut Frame, profile: &Profile) {
        frame.draw_background(&self.page(profile).background, 0.0, 1.0 - self.presence(profile));
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, EndingPage { picture, text, .. }, [confirm, back]) =
            (&frame.ui, self.page(profile), frame.menu_labels());
        let centre = vec2(MIDDLE, 230.0 + 24.0 * (self.seconds / self.page_seconds(profile)) as f32);
        ui.faded(self.presence(profile), || {
            if let Some(picture) = picture {
                ui.glow(around(centre, Vec2::splat(620.0)), theme::with_opacity(theme::ACCENT, 0.1));
                ui.illustration(picture, 0, around(centre, vec2(1000.0, 338.0)), theme::TEXT);
            }
            let area = Rect::new(90.0, if picture.is_some() { 452.0 } else { 280.0 }, 1100.0, 220.0);
            let fits = |style: &Style| {
                ui.lines(text, Rect { h: 9.0 * area.h, ..area }, *style).len() as f32 * style.line_height()
                    <= area.h
            };
            let style = [Style::LARGE, Style::BODY].into_iter().find(fits).unwrap_or(Style::SMALL);
            ui.paragraph(text, area, style.centred().shadowed());
        });
        ui.hints(&[(&[confirm], "Next"), (&[back], "Skip")], page::HINTS);
    }
}
