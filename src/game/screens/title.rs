//! The first screen.

use macroquad::math::{Rect, Vec2, vec2};

use super::ErrorScreen;
use super::attract::Attract;
use super::difficulty::DifficultySelect;
use super::high_scores::HighScores;
use super::levels::Levels;
use super::options::Options;
use super::practice::Practice;
use super::replays::Replays;
use crate::game::profile::Profile;
use crate::level::Zone;
use crate::platform::host;
use crate::render::ui::{DESIGN, Hint, Style, around, theme};
use crate::shell::controls::{Nav, TouchButton};
use crate::shell::menu::Menu;
use crate::shell::{Frame, Request, Screen, Shell, Transition};

/// A name, an explanation, and where it leads.
type Item = (&'static str, &'static str, fn(&Profile) -> Transition<Profile>);

const ALL_ITEMS: &[Item] = &[
    ("Dive", "Three zones, from twilight to the abyss.", |profile| {
        Transition::open(DifficultySelect::new(profile))
    }),
    ("Practice", "Any stage or boss phase that you have reached.", |_| match Practice::new() {
        Ok(practice) => Transition::open(practice),
        Err(error) => Transition::open(ErrorScreen::new("The stages cannot be read", error)),
    }),
    ("Levels", "Your own levels, and the examples.", |profile| Transition::open(Levels::new(profile))),
    ("Replays", "Watch a run, rewind it, and take over.", |profile| Transition::open(Replays::new(profile))),
    ("High scores", "The ten best runs on each difficulty.", |_| Transition::open(HighScores::default())),
    ("Stress mode", "Half a million bullets at once, and what they cost.", |_| {
        Transition::Request(Request::StressMode)
    }),
    ("Options", "Controls, sound and comfort.", |_| Transition::open(Options::default())),
    ("Quit", "", |_| Transition::Quit),
];
const ITEMS: &[Item] = ALL_ITEMS.split_at(ALL_ITEMS.len() - !host::CAN_QUIT as usize).0;

/// The middle of the column that holds the name and the menu.
const COLUMN_X: f32 = 340.0;

pub struct Title {
    menu: Menu,
    attract: Option<Attract>,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: Menu::default(), attract: Attract::new() }
    }
}

impl Screen<Profile> for Title {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        self.attract.iter_mut().for_each(|attract| attract.update(shell));
        match self.menu.navigate(shell, ITEMS.len()) {
            Some(Nav::Confirm) => return ITEMS[self.menu.chosen].2(profile),
            Some(Nav::Back) if host::CAN_QUIT => self.menu.chosen = ITEMS.len() - 1,
            _ => {}
        }
        Transition::Stay
    }

    fn portrait_area(&self) -> Rect {
        around(vec2(COLUMN_X, DESIGN.center().y), vec2(480.0, DESIGN.h))
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        &[]
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(Zone::default(), 0.0, 0.0);
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        self.attract.iter_mut().for_each(|attract| attract.draw(frame));
        draw_name(frame, vec2(COLUMN_X, 114.0));
        self.menu.draw_words(frame, vec2(COLUMN_X, 240.0), &Vec::from_iter(ITEMS.iter().map(|item| item.0)));
        ui.text(ITEMS[chosen].1, vec2(COLUMN_X, 636.0), Style::SMALL.color(theme::MUTED).centred());
        let hints: [Hint; 2] = [(&["Up", "Down"], "Move"), (&[frame.menu_labels()[0]], "Choose")];
        ui.hints(&hints, vec2(COLUMN_X, 690.0));
    }
}

/// Each letter glows in its turn, as if a wave were passing.
fn draw_name(frame: &Frame, centre: Vec2) {
    const NAME: &str = "Seaglow";
    /// The place of the letter that is drawn as a lantern.
    const LANTERN: usize = 5;
    let (ui, style) = (&frame.ui, Style::LOGO);
    let mut pen = centre - vec2(ui.width(NAME, style) / 2.0, 0.0);
    ui.glow(around(centre, vec2(760.0, 330.0)), theme::with_opacity(theme::ACCENT, 0.14));
    for (place, letter) in NAME.split_inclusive(|_| true).enumerate() {
        let wave = 0.5 + 0.5 * (frame.now * 1.3 - place as f64 * 0.7).sin() as f32;
        let (width, tint) =
            (ui.width(letter, style), if place == LANTERN { theme::GOLD } else { theme::ACCENT });
        let heart = pen + vec2(width / 2.0, 9.0);
        ui.glow(around(heart, Vec2::splat(190.0)), theme::with_opacity(tint, 0.08 + 0.12 * wave));
        ui.text(
            letter,
            pen,
            style.color(theme::mix(
                tint,
                theme::TEXT,
                if place == LANTERN { 0.2 } else { 0.45 + 0.55 * wave },
            )),
        );
        if place == LANTERN {
            ui.glow(around(heart, Vec2::splat(56.0)), theme::with_opacity(tint, 0.6 + 0.3 * wave));
            ui.disc(heart, 6.0, theme::TEXT);
        }
        pen.x += width;
    }
    ui.text("A DIVE THROUGH LIVING LIGHT", centre + vec2(0.0, 84.0), Style::LABEL.tracked(0.4).centred());
}
