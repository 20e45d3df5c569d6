//! The first screen.

use macroquad::math::{Rect, Vec2, vec2};

use super::attract::Attract;
use super::{Depths, HighScores, Levels, Options, Practice, Problem, Replays, Stress};
use crate::app::controls::{Nav, TouchButton};
use crate::app::menu::Menu;
use crate::app::{App, Flow, Screen};
use crate::level::format::Zone;
use crate::platform::host;
use crate::render::ui::{DESIGN, Hint, Style, around, theme};

/// A name, an explanation, and where it leads.
type Item = (&'static str, &'static str, fn(&mut App) -> Flow);

const ALL_ITEMS: &[Item] = &[
    ("Dive", "Three zones, from twilight to the abyss.", |app| Flow::open(Depths::new(app))),
    ("Practice", "Any stage or boss phase that you have reached.", |_| match Practice::new() {
        Ok(practice) => Flow::open(practice),
        Err(error) => Flow::open(Problem::new("The stages cannot be read", error)),
    }),
    ("Levels", "Your own levels, and the examples.", |app| Flow::open(Levels::new(app))),
    ("Replays", "Watch a run, rewind it, and take over.", |app| Flow::open(Replays::new(app))),
    ("High scores", "The ten best runs on each difficulty.", |_| Flow::open(HighScores::default())),
    ("Stress mode", "Half a million bullets at once, and what they cost.", |_| Flow::open(Stress::new())),
    ("Options", "Controls, sound and comfort.", |_| Flow::open(Options::default())),
    ("Quit", "", |_| Flow::Quit),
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

impl Screen for Title {
    fn update(&mut self, app: &mut App) -> Flow {
        self.attract.iter_mut().for_each(|attract| attract.update(app));
        match self.menu.navigate(app, ITEMS.len()) {
            Some(Nav::Confirm) => return ITEMS[self.menu.chosen].2(app),
            Some(Nav::Back) if host::CAN_QUIT => self.menu.chosen = ITEMS.len() - 1,
            _ => {}
        }
        Flow::Stay
    }

    fn core(&self) -> Rect {
        around(vec2(COLUMN_X, DESIGN.center().y), vec2(480.0, DESIGN.h))
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        &[]
    }

    fn draw_scene(&mut self, app: &mut App) {
        app.draw_water(Zone::Twilight, 0.0, 0.0);
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen) = (&app.ui, self.menu.chosen);
        self.attract.iter_mut().for_each(|attract| attract.draw(app));
        draw_name(app, vec2(COLUMN_X, 114.0));
        self.menu.draw_words(app, vec2(COLUMN_X, 240.0), &Vec::from_iter(ITEMS.iter().map(|item| item.0)));
        ui.text(ITEMS[chosen].1, vec2(COLUMN_X, 636.0), Style::SMALL.color(theme::MUTED).centred());
        let hints: [Hint; 2] = [(&["Up", "Down"], "Move"), (&[app.controls.menu_labels()[0]], "Choose")];
        ui.hints(&hints, vec2(COLUMN_X, 690.0));
    }
}

/// Each letter glows in its turn, as if a wave were passing.
fn draw_name(app: &App, centre: Vec2) {
    const NAME: &str = "Seaglow";
    let (ui, style) = (&app.ui, Style::LOGO);
    let mut pen = centre - vec2(ui.width(NAME, style) / 2.0, 0.0);
    ui.glow(around(centre, vec2(760.0, 330.0)), theme::thinned(theme::ACCENT, 0.14));
    for (place, letter) in NAME.split_inclusive(|_| true).enumerate() {
        let wave = 0.5 + 0.5 * (app.now * 1.3 - place as f64 * 0.7).sin() as f32;
        let (width, tint) =
            (ui.width(letter, style), if letter == "o" { theme::GOLD } else { theme::ACCENT });
        let heart = pen + vec2(width / 2.0, 9.0);
        ui.glow(around(heart, Vec2::splat(190.0)), theme::thinned(tint, 0.08 + 0.12 * wave));
        ui.text(
            letter,
            pen,
            style.color(theme::mixed(
                tint,
                theme::TEXT,
                if letter == "o" { 0.2 } else { 0.45 + 0.55 * wave },
            )),
        );
        if letter == "o" {
            ui.glow(around(heart, Vec2::splat(56.0)), theme::thinned(tint, 0.6 + 0.3 * wave));
            ui.disc(heart, 6.0, theme::TEXT);
        }
        pen.x += width;
    }
    ui.text("A DIVE THROUGH LIVING LIGHT", centre + vec2(0.0, 84.0), Style::LABEL.tracked(0.4).centred());
}
