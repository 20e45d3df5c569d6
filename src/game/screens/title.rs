//! The first screen.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};

use super::attract::Attract;
use super::daily::Daily;
use super::difficulty::DifficultySelect;
use super::extras::{Extras, Item, open_or_explain};
use super::high_scores::HighScores;
use super::options::Options;
use super::practice::Practice;
use super::replays::Replays;
use crate::campaign::Campaign;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::format::value_of;
use crate::platform::host;
use crate::render::ui::{
    Block, Style, Ui, around, column, label, narrowed, picture, split_left, split_top, text, theme,
};
use crate::shell::controls::{Nav, TouchButton};
use crate::shell::menu::Menu;
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};
use crate::words::{own_or, translated};

/// The name is at most so wide, and then so high.
const NAME: Vec2 = vec2(464.0, 130.0);
/// A page that is lower has its name beside its menu.
const LEAST_HEIGHT_OF_ONE_COLUMN: f32 = 480.0;

fn items(campaign: &Campaign) -> Vec<Item> {
    let screen = &campaign.file.title_screen;
    let all = [
        Some(Item {
            name: campaign.start_name(),
            note: own_or(campaign.file.words.start_note.as_ref(), "start-note"),
            open: |profile| Transition::open(DifficultySelect::new(profile, Course::WholeGame)),
        }),
        campaign.file.score_attack.as_ref().map(|attack| Item {
            name: translated(&attack.name),
            note: translated(&attack.note),
            open: |profile| Transition::open(DifficultySelect::new(profile, Course::ScoreAttack)),
        }),
        screen.stress_mode.then(|| Item::new("water", |_| Transition::Request(Request::Water))),
        screen.daily.as_ref().map(|_| Item {
            name: campaign.daily_name(),
            ..Item::new("daily-run", |profile| open_or_explain(Daily::new(profile)))
        }),
        Some(Item::new("practice", |profile| open_or_explain(Practice::new(profile)))),
        Some(Item::new("replays", |profile| Transition::open(Replays::new(profile)))),
        Some(Item::new("high-scores", |_| Transition::open(HighScores::default()))),
        Some(Item::new("extras", |_| Transition::open(Extras::default()))),
        Some(Item::new("options", |_| Transition::open(Options::default()))),
        host::CAN_QUIT.then(|| Item::new("quit", |_| Transition::Quit)),
    ];
    all.into_iter().flatten().collect()
}

pub struct Title {
    menu: Menu,
    attract: Option<Attract>,
    /// It is made as soon as the screen opens.
    pub request: Option<Request>,
}

impl Title {
    pub fn new(profile: &Profile) -> Self {
        let has_demo = profile.campaign.file.title_screen.demo.unwrap_or(true);
        Self {
            menu: Menu::default(),
            attract: has_demo.then(|| Attract::new(profile)).flatten(),
            request: None,
        }
    }

    /// A compact window has no room for it, and is often a phone's, which has no time for it either.
    fn demo(&mut self, ui: &Ui) -> Option<&mut Attract> {
        self.attract.as_mut().filter(|_| !ui.is_compact())
    }
}

impl Screen<Profile> for Title {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        if let Some(request) = self.request.take() {
            return Transition::Request(request);
        }
        let items = items(&profile.campaign);
        self.demo(&shell.ui).into_iter().for_each(|demo| demo.update(shell));
        match self.menu.navigate(shell, items.len()) {
            Some(Nav::Confirm) => return (items[self.menu.chosen].open)(profile),
            Some(Nav::Back) if host::CAN_QUIT => self.menu.chosen = items.len() - 1,
            _ => {}
        }
        Transition::Stay
    }

    fn is_title(&self) -> bool {
        true
    }

    fn touch_buttons(&self) -> Vec<TouchButton> {
        vec![]
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(&frame.skin.background, 0.0, 0.0);
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, items, mut room) = (frame.ui, items(&profile.campaign), narrowed(frame.ui.page(), 8.0));
        if let Some(demo) = self.demo(ui) {
            let (left, right) = split_left(narrowed(room, 32.0), 600.0);
            demo.draw(frame, right);
            room = left;
        }
        page::foot(ui, &[(&["Up", "Down"], "move"), (&[frame.menu_labels()[0]], "choose")], "")
            .take_foot(ui, &mut room);
        let mut name = name(frame, &profile.campaign, (room.h / 720.0).max(0.5));
        if room.h < LEAST_HEIGHT_OF_ONE_COLUMN {
            let (left, right) = split_left(room, room.w / 2.0);
            name.draw(ui, left);
            room = right;
        } else {
            // A web page has its links at the top.
            room = split_top(room, ui.spacing().target).1;
            name.take_top(ui, &mut room);
            let note = |item: &Item| text(&item.note, Style::SMALL.dim().centred().shadowed());
            let height = items.iter().map(|item| note(item).height(ui, room.w)).fold(0.0, f32::max);
            // A finger chooses a row as soon as it touches it.
            if ui.shows_hints {
                note(&items[self.menu.chosen]).least(0.0, height).take_foot(ui, &mut room);
            }
        }
        self.menu.words(frame, items.into_iter().map(|item| item.name).collect()).draw(ui, room);
    }
}

/// The logo or the title's letters, and the subtitle. `scale` is at most 1.
fn name<'a>(frame: &'a Frame, campaign: &'a Campaign, scale: f32) -> Block<'a> {
    let screen = &campaign.file.title_screen;
    let logo = picture(0.0, NAME.y * scale, move |ui, place| match &campaign.presentation.logo {
        Some(logo) => ui.illustration(logo, 0, place, WHITE),
        None => {
            let title = translated(&frame.skin.title);
            let lit_letter = value_of(&screen.lit_letter).filter(|_| title == frame.skin.title);
            draw_letters(frame, &title, lit_letter, place);
        }
    });
    let subtitle =
        label(&translated(&screen.subtitle), Style::LABEL.tracked(0.3 * scale).centred().shadowed());
    column(0.0, [logo, subtitle]).padded(16.0, 14.0 * scale)
}

/// Each letter glows in its turn, as if a wave were passing. Number `lit_letter`, from 1, is drawn as a lantern.
fn draw_letters(frame: &Frame, name: &str, lit_letter: Option<usize>, place: Rect) {
    let (ui, centre) = (frame.ui, place.center());
    let scale =
        (place.w.min(NAME.x) / ui.width(name, Style::LOGO)).min(place.h / NAME.y * 1.1).clamp(0.145, 1.0);
    let style = Style::LOGO.scaled(scale);
    // Letters of other scripts may join, or read from the right.
    let letters = name.split_inclusive(|_| name.is_ascii());
    let mut pen =
        centre - vec2(letters.clone().map(|letter| ui.width(letter, style)).sum::<f32>() / 2.0, 0.0);
    ui.glow(around(centre, vec2(760.0, 330.0) * scale), theme::with_opacity(theme::accent(), 0.14));
    for (place, letter) in letters.enumerate() {
        let wave = 0.5 + 0.5 * (frame.now * 1.3 - place as f64 * 0.7).sin() as f32;
        let is_lit = lit_letter == Some(place + 1);
        let (width, tint) = (ui.width(letter, style), if is_lit { theme::reward() } else { theme::accent() });
        let heart = pen + vec2(width / 2.0, 9.0 * scale);
        ui.glow(around(heart, Vec2::splat(190.0 * scale)), theme::with_opacity(tint, 0.08 + 0.12 * wave));
        ui.text(
            letter,
            pen,
            style.color(theme::mix(tint, theme::text(), if is_lit { 0.2 } else { 0.45 + 0.55 * wave })),
        );
        if is_lit {
            ui.glow(around(heart, Vec2::splat(56.0 * scale)), theme::with_opacity(tint, 0.6 + 0.3 * wave));
            ui.disc(heart, 6.0 * scale, theme::text());
        }
        pen.x += width;
    }
}
