//! A table of actions, with the keys and the buttons of each.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use crate::audio::{Effect, Soundtrack};
use crate::game::profile::Profile;
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Block, Style, Ui, around, picture, row, theme};
use crate::shell::controls::{Action, Bindings, Control, Device, Key, Nav, Press};
use crate::shell::menu::{Menu, wrap_index};
use crate::shell::{Entry, Frame, Hotspots, List, Page, Screen, Settings, Shell, Skin, Transition, menu};
use crate::words::say;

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
        let (ui, settings, chosen, rows) = (frame.ui, frame.settings, self.menu.chosen, self.rows());
        let Self { has_special, column, deadline, cells, menu } = self;
        let (cells, time_left) =
            (&*cells, deadline.map(|deadline| ((deadline - frame.now) / TIMEOUT_SECONDS) as f32));
        let entry = |number: usize| {
            let action = Action::VARIANTS[number];
            let labels = labels(&settings.keys, action, *has_special).chain(labels(
                &settings.pad,
                action,
                *has_special,
            ));
            let mut slots = labels.enumerate().map(|(slot, label)| {
                let is_chosen = (number, slot) == (chosen, *column);
                cell(ui, label, is_chosen).over(move |ui, place| {
                    cells.add(place, slot);
                    if is_chosen {
                        draw_cursor(ui, place, time_left);
                    }
                })
            });
            let style = if settings.keys.of(action).is_empty() {
                Style::BODY.color(theme::warning())
            } else {
                Style::BODY
            };
            let details = vec![row(0.0, slots.by_ref().take(Key::SLOTS)), row(0.0, slots)];
            Entry { details, ..Entry::new(say!(action.message()), style) }
        };
        let note = match (time_left, frame.device) {
            (Some(_), _) if *column < Key::SLOTS => "press-key",
            (Some(_), _) => "press-button",
            (None, Device::Touch) => "controls-not-for-fingers",
            (None, _) => "controls-always",
        };
        let mut list = List::new(rows, entry);
        (list.heads, list.anchor) = (vec![say!("keyboard"), say!("gamepad")], 0.5);
        let clear = if frame.device == Device::Pad { "Y" } else { "Delete" };
        Page::new(frame, say!("controls"), 940.0)
            .confirm("change")
            .hint(&[clear], "clear")
            .note(say!(note))
            .list(menu, list);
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

fn cell<'a>(ui: &Ui, label: Option<&str>, is_chosen: bool) -> Block<'a> {
    let dash =
        || picture(12.0, 1.0, |ui, place| ui.rect(around(place.center(), vec2(12.0, 1.0)), theme::faint()));
    let key = label.map_or_else(dash, |label| {
        ui.keys(&[label], if is_chosen { theme::reward() } else { theme::text() })
    });
    row(0.0, [key]).anchored(0.5).least((ui.page().w / 11.0).clamp(72.0, 112.0), ui.spacing().target)
}

/// While it waits for a press, a bar shows the share of the time that is left.
fn draw_cursor(ui: &Ui, cell: Rect, time_left: Option<f32>) {
    let frame = around(cell.center(), vec2(cell.w, 34.0));
    ui.rounded(frame, 7.0, theme::with_opacity(theme::deep(), 0.6));
    ui.outline(frame, 7.0, theme::reward());
    if let Some(share) = time_left {
        ui.rounded(Rect { w: frame.w * share, ..frame }, 7.0, theme::with_opacity(theme::reward(), 0.45));
    }
}
