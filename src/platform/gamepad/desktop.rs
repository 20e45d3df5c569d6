//! Pads on Windows and macOS, from the raw events of gilrs-core.
//!
//! gilrs's own mapping is not used, since it holds Up and Right on a pad whose d-pad is the halves of two axes.

use std::collections::HashMap;
use std::sync::Weak;
use std::time::Duration;

use gilrs_core::native_ev_codes as codes;
use gilrs_core::{Event, EventType, Gamepad, Gilrs};

use super::hub::Hub;
use super::mapping::{
    Binding, Description, DeviceId, MappedPad, Report, Source, Target, WHOLE, stick_and_hat,
};
use super::{PadButton, community};

/// How often the thread looks whether the game still wants it.
const GLANCE: Duration = Duration::from_millis(250);

pub(super) fn watch(hub: Weak<Hub>) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    let mut pads = HashMap::new();
    loop {
        let event = gilrs.next_event_blocking(Some(GLANCE));
        let Some(hub) = hub.upgrade() else { return };
        let Some(Event { id, event, .. }) = event else { continue };
        let report = match event {
            EventType::ButtonPressed(key) => Report::Key(key, true),
            EventType::ButtonReleased(key) => Report::Key(key, false),
            EventType::AxisValueChanged(value, axis) => Report::Axis(axis, value),
            _ => {
                pads.remove(&id);
                hub.unplug(id);
                continue;
            }
        };
        if let Some(device) = gilrs.gamepad(id) {
            let pad = pads.entry(id).or_insert_with(|| map(&describe(device)));
            pad.apply(report);
            hub.report(id, pad.state());
        }
    }
}

fn describe(device: &Gamepad) -> Description {
    let guid = device.uuid();
    let [bus, vendor, product, version] =
        [0, 4, 8, 12].map(|at| u16::from_le_bytes([guid[at], guid[at + 1]]));
    let with_range = |&axis| (axis, device.axis_info(axis).map_or([0; 2], |info| [info.min, info.max]));
    let mut axes = Vec::from_iter(device.axes().iter().map(with_range));
    // gilrs-core lists the hats last.
    let first_hat = axes.iter().position(|&(axis, _)| axis == codes::AXIS_DPADX);
    let hats = axes.split_off(first_hat.unwrap_or(axes.len()));
    Description { id: DeviceId { bus, vendor, product, version }, keys: device.buttons().into(), axes, hats }
}

fn map(pad: &Description) -> MappedPad {
    MappedPad::new(pad, community::bindings(pad).unwrap_or_else(|| usual_bindings(pad)))
}

fn usual_bindings(pad: &Description) -> Vec<Binding> {
    let keys = [
        (codes::BTN_DPAD_UP, PadButton::Up),
        (codes::BTN_DPAD_DOWN, PadButton::Down),
        (codes::BTN_DPAD_LEFT, PadButton::Left),
        (codes::BTN_DPAD_RIGHT, PadButton::Right),
        (codes::BTN_SOUTH, PadButton::South),
        (codes::BTN_EAST, PadButton::East),
        (codes::BTN_WEST, PadButton::West),
        (codes::BTN_NORTH, PadButton::North),
        (codes::BTN_LT, PadButton::LeftShoulder),
        (codes::BTN_RT, PadButton::RightShoulder),
        (codes::BTN_LT2, PadButton::LeftTrigger),
        (codes::BTN_RT2, PadButton::RightTrigger),
        (codes::BTN_LTHUMB, PadButton::LeftStick),
        (codes::BTN_RTHUMB, PadButton::RightStick),
        (codes::BTN_SELECT, PadButton::Select),
        (codes::BTN_START, PadButton::Start),
    ];
    let mut bindings =
        stick_and_hat([codes::AXIS_LSTICKX, codes::AXIS_LSTICKY], [codes::AXIS_DPADX, codes::AXIS_DPADY]);
    bindings.extend(keys.map(|(key, button)| (Source::Key(key), Target::Button(button))));
    // A pad that Windows knows as a gamepad has no GUID. On any other there, these axes may be a stick that rests half-way.
    if cfg!(target_os = "macos") || pad.id.bus == 0 {
        let triggers =
            [(codes::AXIS_LT2, PadButton::LeftTrigger), (codes::AXIS_RT2, PadButton::RightTrigger)];
        bindings.extend(triggers.map(|(axis, button)| (Source::Axis(axis, WHOLE), Target::Button(button))));
    }
    bindings
}
