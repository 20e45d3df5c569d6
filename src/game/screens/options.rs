//! Language, sound, comfort and the way to the controls. Each change is saved and takes effect at once.

use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::rebinding::Rebinding;
use crate::audio::{Effect, Soundtrack};
use crate::game::profile::Profile;
use crate::level::catalogue::{Color, SpriteId};
use crate::render::screen::Turn;
use crate::render::ui::{Block, Style, Ui, around, grid_cell, narrowed, picture, row, text, theme};
use crate::shell::controls::{Device, Nav};
use crate::shell::menu::{Menu, in_row, stepper, wrap_index};
use crate::shell::{Entry, Frame, Hotspots, List, Page, Percent, Screen, Settings, Shell, Skin, Transition};
use crate::words::{self, say};

enum Value<'a> {
    Switch(&'a mut bool),
    /// A switch with the bullets' colours beside it.
    Palette(&'a mut bool),
    Amount(&'a mut Percent<0>),
    Speed(&'a mut Percent<50>),
    Turn(&'a mut Turn),
    Language(&'a mut Option<String>),
    Controls,
    Reset,
}

/// The id of a message, and what it sets.
type Row = (&'static str, fn(&mut Settings) -> Value);

const ROWS: [Row; 14] = [
    ("controls", |_| Value::Controls),
    ("music", |s| Value::Amount(&mut s.music_volume)),
    ("effects", |s| Value::Amount(&mut s.effects_volume)),
    ("language", |s| Value::Language(&mut s.language)),
    ("full-screen", |s| Value::Switch(&mut s.full_screen)),
    ("turn", |s| Value::Turn(&mut s.turn)),
    ("color-blind", |s| Value::Palette(&mut s.color_blind)),
    ("dimming", |s| Value::Amount(&mut s.background_dimming)),
    ("flashes", |s| Value::Switch(&mut s.flashes)),
    ("shake", |s| Value::Switch(&mut s.shake)),
    ("show-hitbox", |s| Value::Switch(&mut s.always_show_hitbox)),
    ("auto-fire", |s| Value::Switch(&mut s.auto_fire)),
    ("game-speed", |s| Value::Speed(&mut s.game_speed)),
    ("reset", |_| Value::Reset),
];

/// A key moves a slider by so many percent.
const STEP: i32 = 10;

#[derive(Default)]
pub struct Options {
    menu: Menu,
    /// Whether Reset has been chosen once, and waits for a second time.
    is_asking: bool,
    /// Each with its row's number and its track.
    sliders: Hotspots<(usize, Rect)>,
    arrows: Hotspots<isize>,
    /// The track of the one that is being dragged.
    dragged: Option<Rect>,
}

impl Options {
    /// Puts the chosen slider where the pointer is.
    fn slide(&self, shell: &mut Shell, track: Rect) {
        let share = (shell.ui.pointer().x - track.x) / track.w;
        apply(shell, |settings| match (ROWS[self.menu.chosen].1)(settings) {
            Value::Amount(percent) => percent.set_share(share),
            Value::Speed(percent) => percent.set_share(share),
            _ => {}
        });
    }
}

/// The change is made to what is on the disk, so that an option that a second game has changed is kept.
fn apply(shell: &mut Shell, change: impl Fn(&mut Settings)) {
    let mut changed = shell.settings.clone();
    change(&mut changed);
    if changed != *shell.settings {
        shell.settings.change(change);
        shell.audio.play(Effect::MenuMove, 0.0);
    }
}

/// Returns each value that the setting can have, with its name. The first stands for the system's language.
fn languages(skin: &Skin) -> Vec<(Option<String>, String)> {
    let all = words::languages(&skin.translations).into_iter().map(|(code, name)| (Some(code), name));
    [(None, say!("language-of-system"))].into_iter().chain(all).collect()
}

fn index_of(language: &Option<String>, all: &[(Option<String>, String)]) -> usize {
    all.iter().position(|(code, _)| code == language).unwrap_or(0)
}

impl Screen<Profile> for Options {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let arrow = self.arrows.take_click(shell);
        if let Some((row, track)) = self.sliders.take_grab(shell) {
            (self.menu.chosen, self.dragged) = (row, Some(track));
        }
        if let Some(track) = self.dragged {
            self.slide(shell, track);
            self.dragged.take_if(|_| !shell.controls.is_dragging);
            return Transition::Stay;
        }
        let mut settings = shell.settings.clone();
        let nav = self.menu.navigate(shell, ROWS.len());
        let way = arrow.unwrap_or(if nav == Some(Nav::Left) { -1 } else { 1 });
        let (value_in, is_fresh) =
            (ROWS[self.menu.chosen].1, shell.controls.press().is_some() || shell.controls.clicked);
        let value = value_in(&mut settings);
        self.is_asking &= matches!(value, Value::Reset);
        let alters = match (value, nav) {
            (_, Some(Nav::Back)) => return Transition::Back,
            (Value::Controls, Some(Nav::Confirm)) => {
                return Transition::open(Rebinding::new(
                    shell.controls.has_special || profile.uses_special(),
                ));
            }
            (Value::Reset, Some(Nav::Confirm)) => {
                self.is_asking ^= true;
                !self.is_asking
            }
            (Value::Amount(_) | Value::Speed(_), Some(_)) => !shell.controls.clicked,
            (Value::Controls | Value::Reset, _) | (_, None) => false,
            _ => is_fresh,
        };
        let alter = |settings: &mut Settings| match value_in(settings) {
            Value::Switch(is_on) | Value::Palette(is_on) => *is_on ^= true,
            Value::Amount(percent) => percent.add(STEP * way as i32),
            Value::Speed(percent) => percent.add(STEP * way as i32),
            Value::Turn(turn) => {
                *turn = Turn::VARIANTS[wrap_index(*turn as usize, way, Turn::VARIANTS.len())]
            }
            Value::Language(language) => {
                let mut all = languages(&profile.campaign.presentation.skin);
                *language = all.swap_remove(wrap_index(index_of(language, &all), way, all.len())).0;
            }
            Value::Reset => *settings = Settings::default(),
            Value::Controls => {}
        };
        if alters {
            apply(shell, alter);
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let Self { menu, is_asking, sliders, arrows, .. } = self;
        let (ui, sliders, arrows) = (frame.ui, &*sliders, &*arrows);
        let choice = |name| stepper(ui, text(name, Style::BODY.dim().centred()), arrows);
        let entry = |number: usize| {
            let (id, value_in) = ROWS[number];
            let slider = |share| slider(ui, share, move |place, track| sliders.add(place, (number, track)));
            let value = match value_in(&mut frame.settings.clone()) {
                Value::Switch(is_on) => switch(*is_on),
                Value::Palette(is_on) => row(14.0, [palette(frame), switch(*is_on)]),
                Value::Amount(percent) => slider(percent.share()),
                Value::Speed(percent) => slider(percent.share()),
                Value::Turn(turn) => choice(say!(["turn-none", "turn-left", "turn-right"][*turn as usize])),
                Value::Language(language) => {
                    let mut all = languages(frame.skin);
                    choice(all.swap_remove(index_of(language, &all)).1)
                }
                Value::Controls => {
                    picture(20.0, 20.0, |ui, place| ui.arrow(place.center(), Vec2::X, 11.0, theme::dim()))
                }
                Value::Reset if *is_asking => text(say!("reset-again"), Style::BODY.color(theme::warning())),
                Value::Reset => Block::default(),
            };
            let has_shortcut = id == "full-screen" && frame.device == Device::Keyboard;
            Entry {
                value,
                note: if has_shortcut { say!("full-screen-key") } else { words::note(id) },
                ..Entry::new(say!(id), Style::BODY)
            }
        };
        let page =
            Page::new(frame, say!("options"), 660.0).hint(&["Left", "Right"], "change").confirm("choose");
        page.list(menu, List::new(ROWS.len(), entry));
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }
}

fn switch<'a>(is_on: bool) -> Block<'a> {
    let (color, side) = if is_on { (theme::accent(), 10.0) } else { (theme::faint(), -10.0) };
    picture(42.0, 22.0, move |ui, place| {
        ui.rounded(around(place.center(), vec2(42.0, 22.0)), 11.0, theme::with_opacity(color, 0.3));
        ui.disc(place.center() + vec2(side, 0.0), 8.0, color);
    })
}

/// `offer` is given the place that can be pressed, and the track.
fn slider<'a>(ui: &Ui, share: f32, offer: impl Fn(Rect, Rect) + 'a) -> Block<'a> {
    let track = picture(204.0, ui.spacing().target, move |ui, place| {
        let track = narrowed(around(place.center(), vec2(place.w, 5.0)), 12.0);
        ui.bar(track, share, theme::accent());
        ui.disc(in_row(track, track.w * share), 7.0, theme::text());
        offer(place, track);
    });
    let figure = text(say!("percent", percent = (share * 100.0).round()), Style::BODY.dim().right());
    row(0.0, [track, figure.least(54.0, 0.0)])
}

fn palette<'a>(frame: &'a Frame) -> Block<'a> {
    picture(180.0, 20.0, |ui, room| {
        for (place, &color) in Color::VARIANTS.iter().enumerate() {
            let area = grid_cell(room, [Color::VARIANTS.len(), 1], place);
            ui.sprite(SpriteId::named("ball"), 0, area, frame.settings.visuals().palette.color(color as u32));
        }
    })
}
