//! Pads on Windows and macOS, through gilrs.

use std::sync::Weak;
use std::time::Duration;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, Gamepad, GilrsBuilder};
use strum::VariantArray;

use super::hub::{Hub, TRIGGER_PRESS, TRIGGER_RELEASE};
use super::{PadButton, PadState};

/// How often the thread looks whether the game still wants it.
const GLANCE: Duration = Duration::from_millis(250);

pub(super) fn watch(hub: Weak<Hub>) {
    // The default filters would add a second dead zone, so only the one for d-pads is run, below.
    let builder = GilrsBuilder::new()
        .with_default_filters(false)
        .with_force_feedback(false)
        .set_update_state(false)
        .set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE);
    let Ok(mut gilrs) = builder.build() else { return };
    loop {
        let event = gilrs.next_event_blocking(Some(GLANCE)).filter_ev(&axis_dpad_to_button, &mut gilrs);
        let Some(hub) = hub.upgrade() else { return };
        let Some(event) = event else { continue };
        gilrs.update(&event);
        match gilrs.connected_gamepad(event.id) {
            Some(pad) => hub.report(event.id.into(), state(&pad)),
            None => hub.unplug(event.id.into()),
        }
    }
}

fn state(pad: &Gamepad) -> PadState {
    PadState {
        // For gilrs, up is positive.
        stick: [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)],
        buttons: PadButton::VARIANTS
            .iter()
            .copied()
            .filter(|&button| pad.is_pressed(native(button)))
            .collect(),
    }
}

fn native(button: PadButton) -> Button {
    match button {
        PadButton::Up => Button::DPadUp,
        PadButton::Down => Button::DPadDown,
        PadButton::Left => Button::DPadLeft,
        PadButton::Right => Button::DPadRight,
        PadButton::South => Button::South,
        PadButton::East => Button::East,
        PadButton::West => Button::West,
        PadButton::North => Button::North,
        PadButton::LeftShoulder => Button::LeftTrigger,
        PadButton::RightShoulder => Button::RightTrigger,
        PadButton::LeftTrigger => Button::LeftTrigger2,
        PadButton::RightTrigger => Button::RightTrigger2,
        PadButton::LeftStick => Button::LeftThumb,
        PadButton::RightStick => Button::RightThumb,
        PadButton::Select => Button::Select,
        PadButton::Start => Button::Start,
    }
}
