//! The pages that follow a game's last stage.

use macroquad::color::WHITE;
use macroquad::math::{Vec2, vec2};

use super::results::Results;
use crate::audio::Soundtrack;
use crate::campaign::EndingPage;
use crate::game::profile::Profile;
use crate::game::run::RunSummary;
use crate::render::ui::{
    Block, Style, around, column, fitted, inset, narrowed, picture, plate, row, text, theme,
};
use crate::shell::controls::Nav;
use crate::shell::{Background, Frame, Screen, Shell, Skin, Transition, page};
use crate::words::{say, translated};

/// A page stays for the first, or for as long as a slow reader needs.
const LEAST_PAGE_SECONDS: f64 = 8.0;
const LETTERS_PER_SECOND: f64 = 15.0;
const FADE_SECONDS: f64 = 0.8;

pub struct Ending {
    outcome: RunSummary,
    /// These are indices into the game's pages.
    pages: Vec<usize>,
    /// So many of them have been turned.
    turned: usize,
    /// Since the page began.
    seconds: f64,
}

impl Ending {
    /// The pages that `outcome` has earned, if there are any, and then the results.
    pub fn or_results(outcome: RunSummary, profile: &Profile) -> Transition<Profile> {
        let pages = profile.campaign.presentation.ending_for(outcome.score.continues > 0);
        match Vec::from_iter(pages.filter(|_| outcome.is_whole_dive())) {
            pages if pages.is_empty() => Transition::replace(Results::new(outcome)),
            pages => Transition::replace(Self { outcome, pages, turned: 0, seconds: 0.0 }),
        }
    }

    fn page<'a>(&self, profile: &'a Profile) -> &'a EndingPage {
        &profile.campaign.presentation.ending[self.pages[self.turned]]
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
        if nav == Some(Nav::Back) || is_over && self.turned + 1 == self.pages.len() {
            return Transition::replace(Results::new(self.outcome.clone()));
        } else if is_over {
            self.turned += 1;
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
        let (ui, page, [confirm, back]) = (frame.ui, self.page(profile), frame.menu_labels());
        let mut room = narrowed(ui.page(), (ui.page().w / 2.0 - 550.0).max(12.0));
        page::foot(ui, &[(&[confirm], "next"), (&[back], "skip")], &say!("tap-to-go-on"))
            .take_foot(ui, &mut room);
        let dots = picture(0.0, 18.0, |ui, place| {
            for number in (0..self.pages.len()).filter(|_| self.pages.len() > 1) {
                let x = 10.0 * (number as f32 - (self.pages.len() - 1) as f32 / 2.0);
                ui.disc(
                    place.center() + vec2(x, 0.0),
                    3.0,
                    if number == self.turned { theme::text() } else { theme::faint() },
                );
            }
        });
        dots.take_foot(ui, &mut room);
        let art = picture(0.0, 0.0, |ui, place| {
            let place = inset(place, 0.12 * place.size().min_element());
            if let Some(art) = &page.picture {
                ui.glow(
                    around(place.center(), 1.8 * fitted(Vec2::ONE, place).size()),
                    theme::with_opacity(theme::accent(), 0.1),
                );
                ui.illustration(art, 0, place, WHITE);
            }
        });
        // The words keep out of the way of whatever there is to look at.
        let has_a_view = page.picture.is_some() || matches!(page.background, Background::Picture(_));
        let words = plate(text(translated(&page.text), Style::LARGE.centred().shadowed()).lines(20), 0.6);
        let words = row(0.0, [words]).anchored(0.5).padded(0.0, ui.spacing().padding.y);
        ui.faded(self.presence(profile), || {
            column(0.0, [if has_a_view { art.grow() } else { Block::default() }, words]).draw(ui, room)
        });
    }
}
