//! A table of actions, with the keys and the buttons of each.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use crate::audio::{Effect, Soundtrack};
use crate::game::profile::Profile;
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, around, theme};
use crate::shell::controls::{Action, Bindings, Control, Device, Key, Nav, Press};
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Screen, Settings, Shell, Skin, Transition, menu, page};

const WIDTH: f32 = 940.0;
const COLUMNS: usize = Key::SLOTS + PadButton::SLOTS;
/// Every button can be bound, so for a pad the only way to cancel is to wait.
const TIMEOUT_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct Rebinding {
    menu: Menu,
    column: usize,
    /// While it waits for a press: when it gives up.
    deadline: Option<f64>,
    /// The table as it was last drawn.
    area: Rect,
}

impl Screen<Profile> for Rebinding {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.deadline {
            Some(deadline) if shell.now > deadline || shell.controls.clicked => self.deadline = None,
            Some(_) => self.listen(shell),
            None => return self.browse(shell),
        }
        Transition::Stay
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, settings, chosen) = (&frame.ui, &frame.settings, self.menu.chosen);
        let change: Hint = (&[frame.menu_labels()[0]], "Change");
        let clear: Hint = (&[if frame.device == Device::Pad { "Y" } else { "Delete" }], "Clear");
        page::draw_page(frame, "Controls", &[change, clear]);
        page::draw_footnote(
            frame,
            "The left stick always moves. The arrows, Enter and Esc always work in menus.",
        );
        let panel = page::draw_panel(frame, WIDTH, 124.0, 610.0);
        let heads = Rect { h: 44.0, ..panel };
        ui.text("KEYBOARD", cell(heads, 1).center(), Style::LABEL.centred());
        ui.text("GAMEPAD", cell(heads, 3).combine_with(cell(heads, 4)).center(), Style::LABEL.centred());
        self.area = Rect { y: heads.bottom(), h: panel.h - heads.h, ..panel };
        self.menu.draw(frame, self.area, 37.5, Action::VARIANTS.len(), |number, row| {
            let action = Action::VARIANTS[number];
            let style = row_style(Style::BODY, number == chosen);
            let has_no_key = settings.keys.of(action).is_empty();
            ui.text(
                &action.to_string(),
                in_row(row, 18.0),
                if has_no_key { style.color(theme::ALERT) } else { style },
            );
            let labels = labels(&settings.keys, action).chain(labels(&settings.pad, action));
            for (column, label) in labels.enumerate() {
                let is_chosen = (number, column) == (chosen, self.column);
                let seconds_left = self.deadline.filter(|_| is_chosen).map(|deadline| deadline - frame.now);
                draw_cell(ui, row, column, label, is_chosen, seconds_left);
            }
        });
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }
}

impl Rebinding {
    fn action(&self) -> Action {
        Action::VARIANTS[self.menu.chosen]
    }

    fn browse(&mut self, shell: &mut Shell) -> Transition<Profile> {
        use {KeyCode::*, PadButton::North};
        if let Some(Press::Key(Delete | Backspace) | Press::Button(North)) = shell.controls.press() {
            self.change(shell, |settings, action, column| match column.checked_sub(Key::SLOTS) {
                Some(slot) => settings.pad.clear(action, slot),
                None => settings.keys.clear(action, column),
            });
            return Transition::Stay;
        }
        if shell.controls.pointer_moved || shell.controls.clicked {
            let is_under = |&column: &usize| cell(self.area, column).contains(shell.ui.pointer());
            self.column = (0..COLUMNS).find(is_under).unwrap_or(self.column);
        }
        match self.menu.navigate(shell, Action::VARIANTS.len()) {
            Some(Nav::Back) => return Transition::Back,
            Some(Nav::Confirm) => self.deadline = Some(shell.now + TIMEOUT_SECONDS),
            Some(side) => {
                self.column = wrap_index(self.column, if side == Nav::Left { -1 } else { 1 }, COLUMNS);
                shell.audio.play(Effect::MenuMove, 0.0);
            }
            None => {}
        }
        Transition::Stay
    }

    fn listen(&mut self, shell: &mut Shell) {
        match (shell.controls.press(), self.column.checked_sub(Key::SLOTS)) {
            (Some(Press::Button(button)), Some(slot)) => {
                self.change(shell, |settings, action, _| settings.pad.bind(action, slot, button));
            }
            (Some(Press::Key(code)), None) if code != KeyCode::Escape || self.action() == Action::Pause => {
                if let Some(key) = Key::new(code) {
                    self.change(shell, |settings, action, slot| settings.keys.bind(action, slot, key));
                }
            }
            _ if menu::with_sound(shell, shell.controls.fixed_nav()) == Some(Nav::Back) => {
                self.deadline = None
            }
            _ => {}
        }
    }

    fn change(&mut self, shell: &mut Shell, change: impl FnOnce(&mut Settings, Action, usize)) {
        shell.settings.change(|settings| change(settings, self.action(), self.column));
        shell.audio.play(Effect::MenuConfirm, 0.0);
        self.deadline = None;
    }
}

fn labels<C: Control>(bindings: &Bindings<C>, action: Action) -> impl Iterator<Item = Option<&'static str>> {
    (0..C::SLOTS).map(move |slot| bindings.of(action).get(slot).map(|&control| control.label()))
}

fn cell(row: Rect, column: usize) -> Rect {
    let gap = if column < Key::SLOTS { 0.0 } else { 30.0 };
    Rect { x: row.x + 200.0 + column as f32 * 134.0 + gap, w: 134.0, ..row }
}

fn draw_cell(ui: &Ui, row: Rect, column: usize, label: Option<&str>, is_chosen: bool, waiting: Option<f64>) {
    let centre = cell(row, column).center();
    let color = if is_chosen { theme::GOLD } else { theme::TEXT };
    let frame = around(centre, vec2(130.0, 34.0));
    if is_chosen {
        ui.rounded(frame, 7.0, theme::with_opacity(theme::DEEP, 0.6));
        ui.outline(frame, 7.0, color);
    }
    if let Some(seconds_left) = waiting {
        let wanted = if column < Key::SLOTS { "Press a key" } else { "Press a button" };
        ui.text(wanted, centre - vec2(0.0, 2.0), Style::SMALL.color(color).centred());
        let timer = Rect::new(frame.x + 8.0, frame.bottom() - 7.0, frame.w - 16.0, 2.0);
        ui.bar(timer, (seconds_left / TIMEOUT_SECONDS) as f32, color);
    } else if let Some(label) = label {
        ui.keycaps(&[label], centre - vec2(ui.keycaps_width(&[label]) / 2.0, 0.0), color);
    } else {
        ui.rect(around(centre, vec2(12.0, 1.0)), theme::FAINT);
    }
}
