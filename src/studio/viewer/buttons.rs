//! What can be done with a replay besides watching it.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::hud::sidebars::left_of;
use crate::platform::gamepad::PadButton;
use crate::render::ui::{TARGET, Ui, grid_cell, inset, narrowed};
use crate::shell::controls::{Device, Press};
use crate::shell::page::HEADER;
use crate::shell::{Frame, Hotspots};
use crate::studio::transport::TransportBar;
use crate::studio::widgets::draw_button;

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
            Self::TakeOver => ("Take over", "T", "Y"),
            Self::Save => ("Save", "S", "Select"),
            Self::Back => ("Back", "Esc", "B"),
        };
        match device {
            Device::Keyboard => format!("{words} ({key})"),
            Device::Pad => format!("{words} ({button})"),
            Device::Touch => words.into(),
        }
    }
}

/// Of all the controls under the field. An upright page has these buttons over the transport's bar.
pub fn top(ui: &Ui) -> f32 {
    TransportBar::top(ui) - if ui.is_upright() { TARGET } else { 0.0 }
}

pub fn draw(frame: &Frame, buttons: &[Button], field: Rect, hotspots: &mut Hotspots<Button>) {
    let (ui, count) = (frame.ui, buttons.len());
    let (area, grid) = match (ui.is_compact(), ui.is_upright()) {
        (false, _) => (narrowed(Rect { h: 38.0, ..left_of(field, 594.0) }, -3.0), [count, 1]),
        (true, true) => (Rect { y: top(ui), h: TARGET, ..ui.page() }, [count, 1]),
        (true, false) => {
            let column = Rect::new(field.right(), ui.page().y, 150.0, TARGET * count as f32);
            (column.offset(vec2(8.0, HEADER)), [1, count])
        }
    };
    for (index, &button) in buttons.iter().enumerate() {
        let place = grid_cell(area, grid, index);
        draw_button(frame, inset(place, 3.0), &button.label(frame.device), true);
        hotspots.add(place, button);
    }
}
