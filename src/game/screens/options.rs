//! Sound, comfort and the way to the controls. Each change is saved and takes effect at once.

use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::rebinding::Rebinding;
use crate::audio::{Effect, Soundtrack};
use crate::game::profile::Profile;
use crate::level::catalogue::{Color, SpriteId};
use crate::render::screen::Turn;
use crate::render::ui::{Style, Ui, around, grid_cell, narrowed, split_top, theme};
use crate::shell::controls::{Device, Nav};
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Hotspots, Percent, Screen, Settings, Shell, Skin, Transition, page};

const WIDTH: f32 = 660.0;
const FULL_SCREEN: &str = "Full screen";

enum Value<'a> {
    Switch(&'a mut bool),
    /// A switch with the bullets' colours beside it.
    Palette(&'a mut bool),
    Amount(&'a mut Percent<0>),
    Speed(&'a mut Percent<50>),
    Turn(&'a mut Turn),
    Controls,
    Reset,
}

/// A name, an explanation, and what it sets.
type Row = (&'static str, &'static str, fn(&mut Settings) -> Value);

const ROWS: [Row; 13] = [
    ("Controls", "Choose the keys and the gamepad's buttons.", |_| Value::Controls),
    ("Music", "The volume of the music.", |s| Value::Amount(&mut s.music_volume)),
    ("Effects", "The volume of shots, hits and menus.", |s| Value::Amount(&mut s.effects_volume)),
    (FULL_SCREEN, "The game takes the whole screen.", |s| Value::Switch(&mut s.full_screen)),
    ("Turn the picture", "For a monitor that stands on its side, where the system does not turn it.", |s| {
        Value::Turn(&mut s.turn)
    }),
    ("Colour-blind palette", "Bullet colours that do not rely on red against green.", |s| {
        Value::Palette(&mut s.color_blind)
    }),
    ("Dim the background", "Darkens the water behind the bullets.", |s| {
        Value::Amount(&mut s.background_dimming)
    }),
    ("Flashes", "Bombs and great blasts light up the whole field.", |s| Value::Switch(&mut s.flashes)),
    ("Shake", "Blasts shake the field.", |s| Value::Switch(&mut s.shake)),
    ("Always show the hitbox", "Otherwise it shows while you focus.", |s| {
        Value::Switch(&mut s.always_show_hitbox)
    }),
    ("Auto-fire", "The ship fires by itself, and holds its fire while you press Fire.", |s| {
        Value::Switch(&mut s.auto_fire)
    }),
    ("Game speed", "Slows everything down. High scores show the speed.", |s| Value::Speed(&mut s.game_speed)),
    ("Reset", "Puts every option and control back as it was at first. Scores stay.", |_| Value::Reset),
];

const STEP: i32 = 10;

#[derive(Default)]
pub struct Options {
    menu: Menu,
    /// Whether Reset has been chosen once, and waits for a second time.
    is_asking: bool,
    /// Each with its row's number and its track.
    sliders: Hotspots<(usize, Rect)>,
    /// The track of the one that is being dragged.
    dragged: Option<Rect>,
}

impl Options {
    /// Puts the chosen slider where the pointer is.
    fn slide(&self, shell: &mut Shell, track: Rect) {
        let share = (shell.ui.pointer().x - track.x) / track.w;
        apply(shell, |settings| match (ROWS[self.menu.chosen].2)(settings) {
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

impl Screen<Profile> for Options {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        // A narrow page has a slider's name above its track, and a tap on that only chooses the row.
        let is_on_name = |track: Rect| shell.controls.clicked && shell.ui.pointer().y < track.y - 3.0;
        if let Some((row, track)) = self.sliders.take_grab(shell).filter(|&(_, track)| !is_on_name(track)) {
            (self.menu.chosen, self.dragged) = (row, Some(track));
        }
        if let Some(track) = self.dragged {
            self.slide(shell, track);
            self.dragged.take_if(|_| !shell.controls.is_dragging);
            return Transition::Stay;
        }
        let mut settings = shell.settings.clone();
        let nav = self.menu.navigate(shell, ROWS.len());
        let step = if nav == Some(Nav::Left) { -STEP } else { STEP };
        let (value_in, is_fresh) =
            (ROWS[self.menu.chosen].2, shell.controls.press().is_some() || shell.controls.clicked);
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
            (Value::Amount(_) | Value::Speed(_), Some(Nav::Confirm)) if shell.controls.clicked => false,
            (Value::Controls | Value::Reset, _) | (_, None) => false,
            _ => true,
        };
        let alter = |settings: &mut Settings| match value_in(settings) {
            Value::Switch(is_on) | Value::Palette(is_on) => *is_on ^= is_fresh,
            Value::Amount(percent) => percent.add(step),
            Value::Speed(percent) => percent.add(step),
            Value::Turn(turn) if is_fresh => {
                *turn =
                    Turn::VARIANTS[wrap_index(*turn as usize, step.signum() as isize, Turn::VARIANTS.len())]
            }
            Value::Reset => *settings = Settings::default(),
            Value::Controls | Value::Turn(_) => {}
        };
        if alters {
            apply(shell, alter);
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, chosen, mut settings) = (&frame.ui, self.menu.chosen, frame.settings.clone());
        let confirm = frame.menu_labels()[0];
        let mut room =
            page::draw_page(frame, "Options", &[(&["Left", "Right"], "Change"), (&[confirm], "Choose")]);
        let has_shortcut = ROWS[chosen].0 == FULL_SCREEN && frame.device == Device::Keyboard;
        page::draw_footnote(
            frame,
            &mut room,
            if has_shortcut { "F11 switches it on any screen." } else { ROWS[chosen].1 },
        );
        let area = page::draw_panel(frame, room, WIDTH);
        self.menu.draw(frame, area, if ui.is_narrow() { 54.0 } else { 35.0 }, ROWS.len(), |number, whole| {
            let (name, _, value) = ROWS[number];
            let value = value(&mut settings);
            // A narrow page has a slider, or the colours, on a second line.
            let (row, track) = match value {
                Value::Amount(_) | Value::Speed(_) | Value::Palette(_) if ui.is_narrow() => {
                    let (first, second) = split_top(whole, 34.0);
                    (first, narrowed(second.offset(vec2(0.0, -3.0)), 22.0))
                }
                _ => (whole, around(in_row(whole, -180.0), vec2(180.0, 20.0))),
            };
            let mut draw_slider = |share| {
                self.sliders.add(Rect { x: track.x - 12.0, w: track.w + 24.0, ..whole }, (number, track));
                draw_slider(ui, row, track, share);
            };
            ui.text(name, in_row(row, 18.0), row_style(Style::BODY, number == chosen));
            match value {
                Value::Switch(is_on) => draw_switch(ui, row, *is_on),
                Value::Palette(is_on) => {
                    draw_palette(frame, track);
                    draw_switch(ui, row, *is_on);
                }
                Value::Amount(percent) => draw_slider(percent.share()),
                Value::Speed(percent) => draw_slider(percent.share()),
                Value::Turn(turn) => {
                    _ = ui.text(
                        &turn.to_string(),
                        in_row(row, -18.0),
                        Style::BODY.color(theme::MUTED).right(),
                    )
                }
                Value::Controls => ui.arrow(in_row(row, -26.0), Vec2::X, 11.0, theme::MUTED),
                Value::Reset if self.is_asking => {
                    ui.text(
                        "Choose again to reset",
                        in_row(row, -18.0),
                        Style::BODY.color(theme::ALERT).right(),
                    );
                }
                Value::Reset => {}
            }
        });
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }
}

fn draw_switch(ui: &Ui, row: Rect, is_on: bool) {
    let centre = in_row(row, -39.0);
    let (color, side) = if is_on { (theme::ACCENT, 10.0) } else { (theme::FAINT, -10.0) };
    ui.rounded(around(centre, vec2(42.0, 22.0)), 11.0, theme::with_opacity(color, 0.3));
    ui.disc(centre + vec2(side, 0.0), 8.0, color);
}

fn draw_slider(ui: &Ui, row: Rect, track: Rect, share: f32) {
    let track = around(track.center(), vec2(track.w, 5.0));
    ui.bar(track, share, theme::ACCENT);
    ui.disc(in_row(track, track.w * share), 7.0, theme::TEXT);
    ui.text(&format!("{:.0}%", share * 100.0), in_row(row, -18.0), Style::BODY.color(theme::MUTED).right());
}

fn draw_palette(frame: &Frame, room: Rect) {
    for (place, &color) in Color::VARIANTS.iter().enumerate() {
        let area = grid_cell(room, [Color::VARIANTS.len(), 1], place);
        frame.ui.sprite(
            SpriteId::named("ball"),
            0,
            area,
            frame.settings.visuals().palette.color(color as u32),
        );
    }
}
