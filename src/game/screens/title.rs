//! The first screen.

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
use crate::render::ui::{Hint, Style, Ui, around, inset, narrowed, split_left, split_top, theme};
use crate::shell::controls::{Nav, TouchButton};
use crate::shell::menu::{Menu, WORD_HEIGHT};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};

fn items(campaign: &Campaign) -> Vec<Item<'_>> {
    let (words, screen) = (&campaign.file.words, &campaign.file.title_screen);
    let attack = campaign.file.score_attack.as_ref();
    let (attack_name, attack_note) = attack.map_or(("", ""), |attack| (&attack.name, &attack.note));
    let all: [(bool, Item); 10] = [
        (
            true,
            (&words.start, &words.start_note, |profile| {
                Transition::open(DifficultySelect::new(profile, Course::WholeGame))
            }),
        ),
        (
            attack.is_some(),
            (attack_name, attack_note, |profile| {
                Transition::open(DifficultySelect::new(profile, Course::ScoreAttack))
            }),
        ),
        (
            screen.stress_mode,
            ("Water", "Half a million bullets to stir and pour into.", |_| {
                Transition::Request(Request::Water)
            }),
        ),
        (
            screen.daily.is_some(),
            (campaign.daily_name(), "A new run each day, the same for everyone.", |profile| {
                open_or_explain(Daily::new(profile))
            }),
        ),
        (
            true,
            ("Practice", "Any stage, crowd or boss phase that you have reached.", |profile| {
                open_or_explain(Practice::new(profile))
            }),
        ),
        (
            true,
            ("Replays", "Watch a run, rewind it, and take over.", |profile| {
                Transition::open(Replays::new(profile))
            }),
        ),
        (
            true,
            ("High scores", "The ten best runs on each difficulty.", |_| {
                Transition::open(HighScores::default())
            }),
        ),
        (true, ("Extras", "The boss rush, your medals, and more.", |_| Transition::open(Extras::default()))),
        (true, ("Options", "Controls, sound and comfort.", |_| Transition::open(Options::default()))),
        (host::CAN_QUIT, ("Quit", "", |_| Transition::Quit)),
    ];
    all.into_iter().filter_map(|(is_shown, item)| is_shown.then_some(item)).collect()
}

/// Of the column that holds the name and the menu.
const COLUMN_WIDTH: f32 = 480.0;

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

    /// The places of the name and of the menu. On a compact page they leave the top free for a web page's links.
    fn layout(&self, ui: &Ui) -> (Rect, Rect) {
        let page = Rect { h: ui.page().h - if ui.shows_hints { 32.0 } else { 0.0 }, ..ui.page() };
        if !ui.is_compact() {
            let middle = if self.attract.is_some() { 340.0 } else { page.center().x };
            split_top(Rect::new(middle - COLUMN_WIDTH / 2.0, 40.0, COLUMN_WIDTH, 598.0), 182.0)
        } else if ui.is_upright() {
            let (room, menu_height) = (split_top(page, page::HEADER).1, 9.0 * WORD_HEIGHT + 16.0);
            split_top(narrowed(room, 8.0), (0.45 * (room.h - menu_height) + 70.0).max(100.0))
        } else {
            let (left, right) = split_left(page, page.w / 2.0);
            (inset(left, 8.0), around(right.center(), vec2(right.w, right.h.min(9.0 * WORD_HEIGHT))))
        }
    }
}

impl Screen<Profile> for Title {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        if let Some(request) = self.request.take() {
            return Transition::Request(request);
        }
        let items = items(&profile.campaign);
        self.attract.iter_mut().filter(|_| !shell.ui.is_compact()).for_each(|attract| attract.update(shell));
        match self.menu.navigate(shell, items.len()) {
            Some(Nav::Confirm) => return items[self.menu.chosen].2(profile),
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
        let (ui, (name, menu), items) = (frame.ui, self.layout(frame.ui), items(&profile.campaign));
        let (screen, note) = (&profile.campaign.file.title_screen, items[self.menu.chosen].1);
        let (x, scale) = (name.center().x, (name.w / COLUMN_WIDTH).min(name.h / 182.0).min(1.0));
        let at = |y: f32| name.center() + vec2(0.0, y * scale);
        draw_name(frame, &frame.skin.title, value_of(&screen.lit_letter), at(-17.0), scale);
        let subtitle = Style::LABEL.tracked(if ui.is_compact() { 0.14 } else { 0.4 }).centred();
        ui.text_within(
            &screen.subtitle.to_uppercase(),
            at(57.0),
            if ui.is_compact() { name.w } else { 640.0 },
            subtitle,
        );
        self.menu.draw_words(frame, menu, &Vec::from_iter(items.iter().map(|item| item.0)));
        let hints: [Hint; 2] = [(&["Up", "Down"], "Move"), (&[frame.menu_labels()[0]], "Choose")];
        ui.hints(&hints, vec2(x, page::foot(ui).y));
        if !ui.is_compact() {
            self.attract.iter_mut().for_each(|attract| attract.draw(frame));
            ui.text_within(note, vec2(x, 654.0), 640.0, Style::SMALL.color(theme::MUTED).centred());
        }
    }
}

/// Each letter glows in its turn, as if a wave were passing. Number `lit_letter`, from 1, is drawn as a lantern.
fn draw_name(frame: &Frame, name: &str, lit_letter: Option<usize>, centre: Vec2, scale: f32) {
    let ui = &frame.ui;
    let style =
        Style::LOGO.scaled(((COLUMN_WIDTH - 16.0) / ui.width(name, Style::LOGO)).clamp(0.1, 1.0) * scale);
    let mut pen = centre - vec2(ui.width(name, style) / 2.0, 0.0);
    ui.glow(around(centre, vec2(760.0, 330.0) * scale), theme::with_opacity(theme::ACCENT, 0.14));
    // Letters of other scripts may join, or read from the right.
    for (place, letter) in name.split_inclusive(|_| name.is_ascii()).enumerate() {
        let (wave, is_lit) =
            (0.5 + 0.5 * (frame.now * 1.3 - place as f64 * 0.7).sin() as f32, lit_letter == Some(place + 1));
        let (width, tint) = (ui.width(letter, style), if is_lit { theme::GOLD } else { theme::ACCENT });
        let heart = pen + vec2(width / 2.0, 9.0 * scale);
        ui.glow(around(heart, Vec2::splat(190.0 * scale)), theme::with_opacity(tint, 0.08 + 0.12 * wave));
        ui.text(
            letter,
            pen,
            style.color(theme::mix(tint, theme::TEXT, if is_lit { 0.2 } else { 0.45 + 0.55 * wave })),
        );
        if is_lit {
            ui.glow(around(heart, Vec2::splat(56.0 * scale)), theme::with_opacity(tint, 0.6 + 0.3 * wave));
            ui.disc(heart, 6.0 * scale, theme::TEXT);
        }
        pen.x += width;
    }
}
