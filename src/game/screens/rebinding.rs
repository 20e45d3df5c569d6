//! A table of actions, with the keys and the buttons of each.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use crate::audio::{Effect, Soundtrack};
use crate::game::profile::Profile;
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, around, grid_cell, inset, split_left, split_top, theme};
use crate::shell::controls::{Action, Bindings, Control, Device, Key, Nav, Press};
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Hotspots, Screen, Settings, Shell, Skin, Transition, menu, page};

const WIDTH: f32 = 940.0;
const COLUMNS: usize = Key::SLOTS + PadButton::SLOTS;
/// Every button can be bound, so for a pad the only way to cancel is to wait.
const TIMEOUT_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct Rebinding {
    menu: Menu,
    /// Special has a row only in a game that uses it.
    has_special: bool,
    column: usize,
    /// While it waits for a press: when it gives up.
    deadline: Option<f64>,
    /// Each with its column.
    cells: Hotspots<usize>,
}

impl Screen<Profile> for Rebinding {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        let pointed = self.cells.take_pointed(shell);
        match self.deadline {
            Some(deadline) if shell.now > deadline || shell.controls.clicked => self.deadline = None,
            Some(_) => self.listen(shell),
            None => return self.browse(shell, pointed),
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, settings, chosen) = (&frame.ui, &frame.settings, self.menu.chosen);
        let change: Hint = (&[frame.menu_labels()[0]], "Change");
        let clear: Hint = (&[if frame.device == Device::Pad { "Y" } else { "Delete" }], "Clear");
        let mut room = page::draw_page(frame, "Controls", &[change, clear]);
        let note = match frame.device {
            Device::Touch => "These are for a keyboard or a gamepad.",
            _ => "The left stick always moves. The arrows, Enter and Esc always work in menus.",
        };
        page::draw_footnote(frame, &mut room, note);
        let (heads, area) =
            split_top(page::draw_panel(frame, room, WIDTH), if ui.is_narrow() { 0.0 } else { 40.0 });
        if !ui.is_narrow() {
            ui.text("KEYBOARD", cell(ui, heads, Some(1)).center(), Style::LABEL.centred());
            ui.text(
                "GAMEPAD",
                cell(ui, heads, Some(3)).combine_with(cell(ui, heads, Some(4))).center(),
                Style::LABEL.centred(),
            );
        }
        let rows = self.rows();
        self.menu.draw(
            frame,
            area,
            if ui.is_narrow() { 96.0 } else { 412.5 / rows as f32 },
            rows,
            |number, row| {
                let action = Action::VARIANTS[number];
                let style = row_style(Style::BODY, number == chosen);
                let has_no_key = settings.keys.of(action).is_empty();
                let style = if has_no_key { style.color(theme::ALERT) } else { style };
                let name = cell(ui, row, None);
                ui.name_within(&action.to_string(), in_row(name, 12.0), name.w - 12.0, style);
                let labels = labels(&settings.keys, action, self.has_special).chain(labels(
                    &settings.pad,
                    action,
                    self.has_special,
                ));
                for (column, label) in labels.enumerate() {
                    let is_chosen = (number, column) == (chosen, self.column);
                    let seconds_left =
                        self.deadline.filter(|_| is_chosen).map(|deadline| deadline - frame.now);
                    self.cells.add(cell(ui, row, Some(column)), column);
                    draw_cell(ui, row, column, label, is_chosen, seconds_left);
                }
            },
        );
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }
}

impl Rebinding {
    pub fn new(has_special: bool) -> Self {
        Self { has_special, ..Self::default() }
    }

    /// Special is the last action.
    fn rows(&self) -> usize {
        Action::VARIANTS.len() - usize::from(!self.has_special)
    }

    fn action(&self) -> Action {
        Action::VARIANTS[self.menu.chosen]
    }

    /// `pointed` is the column that the pointer is in.
    fn browse(&mut self, shell: &mut Shell, pointed: Option<usize>) -> Transition<Profile> {
        use {KeyCode::*, PadButton::North};
        if let Some(Press::Key(Delete | Backspace) | Press::Button(North)) = shell.controls.press() {
            self.change(shell, |settings, action, column| match column.checked_sub(Key::SLOTS) {
                Some(slot) => settings.pad.clear(action, slot),
                None => settings.keys.clear(action, column),
            });
            return Transition::Stay;
        }
        if let Some(column) = pointed.filter(|_| shell.controls.pointer_moved || shell.controls.clicked) {
            self.column = column;
        }
        match self.menu.navigate(shell, self.rows()) {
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

/// A control that Special has taken over is shown only there.
fn labels<C: Control>(
    bindings: &Bindings<C>,
    action: Action,
    has_special: bool,
) -> impl Iterator<Item = Option<&'static str>> {
    let is_its_own = move |control: &C| {
        !has_special || action == Action::Special || !bindings.of(Action::Special).contains(control)
    };
    (0..C::SLOTS).map(move |slot| bindings.of(action).get(slot).copied().filter(is_its_own).map(C::label))
}

/// With no column, it is the place of the action's name. A narrow page has the buttons beside that, and the keys under it.
fn cell(ui: &Ui, row: Rect, column: Option<usize>) -> Rect {
    if ui.is_narrow() {
        let (first, keys) = split_top(row, row.h / 2.0);
        let (name, buttons) = split_left(first, 0.44 * row.w);
        return match column {
            None => name,
            Some(key @ ..Key::SLOTS) => grid_cell(keys, [Key::SLOTS, 1], key),
            Some(button) => grid_cell(buttons, [PadButton::SLOTS, 1], button - Key::SLOTS),
        };
    }
    let (name, controls) = split_left(row, 0.23 * row.w);
    column.map_or(name, |column| grid_cell(controls, [COLUMNS, 1], column))
}

fn draw_cell(ui: &Ui, row: Rect, column: usize, label: Option<&str>, is_chosen: bool, waiting: Option<f64>) {
    let place = inset(cell(ui, row, Some(column)), 2.0);
    let centre = place.center();
    let color = if is_chosen { theme::GOLD } else { theme::TEXT };
    let frame = around(centre, vec2(place.w, 34.0));
    if is_chosen {
        ui.rounded(frame, 7.0, theme::with_opacity(theme::DEEP, 0.6));
        ui.outline(frame, 7.0, color);
    }
    if let Some(seconds_left) = waiting {
        let wanted = if column < Key::SLOTS { "Press a key" } else { "Press a button" };
        let wanted = if ui.width(wanted, Style::SMALL) > place.w { "Press it" } else { wanted };
        ui.text(wanted, centre - vec2(0.0, 2.0), Style::SMALL.color(color).centred());
        let timer = Rect::new(frame.x + 8.0, frame.bottom() - 7.0, frame.w - 16.0, 2.0);
        ui.bar(timer, (seconds_left / TIMEOUT_SECONDS) as f32, color);
    } else if let Some(label) = label {
        ui.keycaps(&[label], centre - vec2(ui.keycaps_width(&[label]) / 2.0, 0.0), color);
    } else {
        ui.rect(around(centre, vec2(12.0, 1.0)), theme::FAINT);
    }
}
