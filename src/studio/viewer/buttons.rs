//! What can be done with a replay besides watching it.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use crate::platform::gamepad::PadButton;
use crate::render::ui::{Block, Style, TARGET, Ui, inset, row, text, theme};
use crate::shell::controls::{Device, Press};
use crate::shell::page::CORNER;
use crate::shell::{Frame, Hotspots};
use crate::studio::transport::TransportBar;
use crate::studio::widgets::draw_ground;
use crate::words::say;

/// A window that is not upright keeps so much of its right side for the buttons.
const COLUMN_WIDTH: f32 = 132.0;

#[derive(Clone, Copy)]
pub enum Button {
    TakeOver,
    Save,
    Back,
}

impl Button {
    pub fn of_press(press: Press) -> Option<Self> {
        match press {
            Press::Key(KeyCode::T) | Press::Button(PadButton::North) => Some(Self::TakeOver),
            Press::Key(KeyCode::S) | Press::Button(PadButton::Select) => Some(Self::Save),
            _ => None,
        }
    }

    fn label(self, device: Device) -> String {
        let (words, key, button) = match self {
            Self::TakeOver => ("take-over", "T", "Y"),
            Self::Save => ("save", "S", "Select"),
            Self::Back => ("back", "Esc", "B"),
        };
        match device {
            Device::Keyboard | Device::Mouse => say!("with-key", words = say!(words), key = key),
            Device::Pad => say!("with-key", words = say!(words), key = button),
            Device::Touch => say!(words),
        }
    }
}

/// Returns the room that all the controls take at the right of the window, and at its bottom.
pub fn reserved(ui: &Ui) -> Vec2 {
    vec2(
        COLUMN_WIDTH,
        ui.window().bottom() - TransportBar::top(ui) + if ui.is_upright() { TARGET } else { 0.0 },
    )
}

/// Without sidebars, the buttons stand over the transport's bar or else at the right.
pub fn draw_apart(ui: &Ui, buttons: Block) {
    let window = ui.window();
    let mut room = match ui.is_upright() {
        true => Rect { y: TransportBar::top(ui) - TARGET, ..window },
        false => Rect { x: window.right() - COLUMN_WIDTH, y: window.y + CORNER, w: COLUMN_WIDTH, ..window },
    };
    buttons.take_top(ui, &mut room);
}

pub fn block<'a>(
    frame: &'a Frame,
    buttons: impl Iterator<Item = Button>,
    hotspots: &'a Hotspots<Button>,
) -> Block<'a> {
    let button = |button: Button| {
        let name = text(button.label(frame.device), Style::SMALL.color(theme::accent()).centred()).lines(1);
        name.padded(8.0, 0.0).least(100.0, TARGET).flex().over(move |_, place| {
            draw_ground(frame, inset(place, 3.0), true);
            hotspots.add(place, button);
        })
    };
    row(0.0, buttons.map(button))
}
