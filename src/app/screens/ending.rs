//! The way back up, after the last boss.

use macroquad::math::{Rect, Vec2, vec2};

use super::Results;
use crate::app::controls::Nav;
use crate::app::menu::{self, MIDDLE};
use crate::app::play::Outcome;
use crate::app::{App, Flow, Screen};
use crate::audio::Track;
use crate::level::catalogue::SpriteId;
use crate::level::format::{Face, Zone};
use crate::render::ui::{Style, around, theme};

/// The water, who is met in it, and what is told.
const PAGES: [(Zone, &str, &str); 4] = [
    (
        Zone::Abyss,
        "leviathan",
        "The last light goes out, and the floor of the world is quiet.\nThen, one by one, the lamps come on again. They are not aimed at you.",
    ),
    (
        Zone::Midnight,
        "angler",
        "You rise through the midnight water.\nThe angler lifts her lure as you pass, to show you the way.",
    ),
    (
        Zone::Twilight,
        "medusa",
        "In the twilight the bells open and close around you.\nAll that glow was only ever a way of asking who is there.",
    ),
    (
        Zone::Twilight,
        "diver",
        "You answered. It is morning at the surface, and the lantern is still lit.\nThank you for diving.",
    ),
];
const PAGE_SECONDS: f64 = 8.0;
const FADE_SECONDS: f64 = 0.8;

pub struct Ending {
    outcome: Outcome,
    /// Since the first page began.
    seconds: f64,
}

impl Ending {
    pub fn new(outcome: Outcome) -> Self {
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

impl Screen for Ending {
    fn update(&mut self, app: &mut App) -> Flow {
        let nav = app.controls.nav();
        self.seconds += app.elapsed.min(0.1);
        if (nav == Some(Nav::Confirm) || app.controls.clicked) && self.presence() == 1.0 {
            self.seconds = (self.page() + 1) as f64 * PAGE_SECONDS - FADE_SECONDS;
        }
        match nav == Some(Nav::Back) || self.page() == PAGES.len() {
            true => Flow::replace(Results(self.outcome.clone())),
            false => Flow::Stay,
        }
    }

    fn music(&self) -> Option<Track> {
        Some(Track::Ending)
    }

    fn draw_scene(&mut self, app: &mut App) {
        app.draw_water(PAGES[self.page()].0, 0.0, 1.0 - self.presence());
    }

    fn draw(&mut self, app: &App) {
        let (ui, (_, who, text), [confirm, back]) = (&app.ui, PAGES[self.page()], app.controls.menu_labels());
        let centre = vec2(MIDDLE, 250.0 + (self.seconds % PAGE_SECONDS) as f32 * 3.0);
        ui.faded(self.presence(), || {
            ui.glow(around(centre, Vec2::splat(620.0)), theme::thinned(theme::ACCENT, 0.1));
            let sprites = ["portrait", "face"].map(|part| SpriteId::named(&format!("{who}_{part}")));
            ui.portrait(sprites, Face::Glad, centre, 1.3, theme::TEXT);
            ui.paragraph(text, Rect::new(90.0, 500.0, 1100.0, 120.0), Style::LARGE.centred().shadowed());
        });
        ui.hints(&[(&[confirm], "Next"), (&[back], "Skip")], menu::HINTS);
    }
}
