//! The pages that follow a game's last stage.

use macroquad::math::{Rect, Vec2, vec2};

use super::results::Results;
use crate::audio::Soundtrack;
use crate::campaign::EndingPage;
use crate::game::profile::Profile;
use crate::game::run::RunSummary;
use crate::render::ui::{DESIGN, Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::page::MIDDLE;
use crate::shell::{Background, Frame, Screen, Shell, Skin, Transition, page};

/// A page stays for the first, or for as long as a slow reader needs.
const LEAST_PAGE_SECONDS: f64 = 8.0;
const LETTERS_PER_SECOND: f64 = 15.0;
const FADE_SECONDS: f64 = 0.8;

pub struct Ending {
    outcome: RunSummary,
    /// Indices into the game's pages, of those that are still to come. The present one is last.
    pages: Vec<usize>,
    /// Since the page began.
    seconds: f64,
}

impl Ending {
    /// The pages that `outcome` has earned, if there are any, and then the results.
    pub fn or_results(outcome: RunSummary, profile: &Profile) -> Transition<Profile> {
        let pages = profile.campaign.presentation.ending_for(outcome.score.continues > 0);
        match Vec::from_iter(pages.rev().filter(|_| outcome.is_whole_dive())) {
            pages if pages.is_empty() => Transition::replace(Results::new(outcome)),
            pages => Transition::replace(Self { outcome, pages, seconds: 0.0 }),
        }
    }

    fn page<'a>(&self, profile: &'a Profile) -> &'a EndingPage {
        &profile.campaign.presentation.ending[self.pages[self.pages.len() - 1]]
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
        let is_over = self.seconds >= page_seconds;
        if nav == Some(Nav::Back) || is_over && self.pages.len() == 1 {
            return Transition::replace(Results::new(self.outcome.clone()));
        } else if is_over {
            self.pages.pop();
            self.seconds = 0.0;
        }
        Transition::Stay
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(skin.ending_music.clone())
    }

    fn draw_scene(&mut self, frame: &mut Frame, profile: &Profile) {
        frame.draw_background(&self.page(profile).background, 0.0, 1.0 - self.presence(profile));
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, EndingPage { picture, text, background, .. }, [confirm, back]) =
            (frame.ui, self.page(profile), frame.menu_labels());
        // A place is given as its height in the design, and scaled to the page's.
        let (page, scale) = (ui.page(), ui.page().h / DESIGN.h);
        let centre = vec2(
            MIDDLE,
            page.y + scale * (230.0 + 24.0 * (self.seconds / self.page_seconds(profile)) as f32),
        );
        ui.faded(self.presence(profile), || {
            if let Some(picture) = picture {
                ui.glow(around(centre, Vec2::splat(620.0 * scale)), theme::with_opacity(theme::ACCENT, 0.1));
                ui.illustration(
                    picture,
                    0,
                    around(centre, vec2(page.w.min(1000.0), 338.0 * scale)),
                    theme::TEXT,
                );
            }
            // The words keep out of the way of whatever there is to look at.
            let top = match (picture, background) {
                (Some(_), _) => 452.0,
                (None, Background::Picture(_)) if ui.is_compact() => 490.0,
                (None, Background::Picture(_)) => 560.0,
                (None, Background::Sea(_)) => 280.0,
            };
            let (top, width) = (page.y + scale * top, (page.w - 24.0).min(1100.0));
            let area = Rect::new(MIDDLE - width / 2.0, top, width, 220f32.min(page.bottom() - 36.0 - top));
            let fits = |style: &Style| {
                ui.lines(text, Rect { h: 9.0 * area.h, ..area }, *style).len() as f32 * style.line_height()
                    <= area.h
            };
            let style = [Style::LARGE, Style::BODY].into_iter().find(fits).unwrap_or(Style::SMALL);
            ui.paragraph(text, area, style.centred().shadowed());
        });
        ui.hints(&[(&[confirm], "Next"), (&[back], "Skip")], page::foot(ui));
    }
}
