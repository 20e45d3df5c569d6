//! Pads in a browser, which has no threads and no events for them: the game looks in every frame.

use serde::Deserialize;

use super::hub::{Hub, TRIGGER_PRESS, TRIGGER_RELEASE};
use super::{PadButton, PadButtons, PadState};
use crate::platform::page;

/// The buttons in the order of the Gamepad API's standard mapping.
const STANDARD: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};

#[derive(Deserialize)]
struct Pad {
    stick: [f32; 2],
    /// How far each is pressed, from 0 to 1.
    buttons: Vec<f32>,
}

/// Every pad that is plugged in, now or later.
pub(crate) struct Gamepads {
    hub: Hub,
    /// For each of the browser's slots.
    held: Vec<PadButtons>,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self { hub: Hub::default(), held: Vec::new() }
    }

    pub(crate) fn poll(&mut self) -> PadState {
        let slots: Vec<Option<Pad>> = page::ask("gamepads").unwrap_or_default();
        self.held.resize(self.held.len().max(slots.len()), PadButtons::default());
        for (slot, held) in self.held.iter_mut().enumerate() {
            match slots.get(slot) {
                Some(Some(pad)) => {
                    *held = pad.held(*held);
                    self.hub.report(slot, PadState { stick: pad.stick, buttons: *held });
                }
                _ => self.hub.unplug(slot),
            }
        }
        self.hub.take()
    }
}

impl Pad {
    fn held(&self, before: PadButtons) -> PadButtons {
        let least = |button| if before.contains(button) { TRIGGER_RELEASE } else { TRIGGER_PRESS };
        let depths = STANDARD.into_iter().zip(&self.buttons);
        depths.filter_map(|(button, &depth)| (depth > least(button)).then_some(button)).collect()
    }
}
