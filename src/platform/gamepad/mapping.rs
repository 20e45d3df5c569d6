//! Turns the events of an input device into a pad's state, given what its codes mean. It never touches a device.

#[cfg(target_os = "linux")]
pub use evdev::{AbsoluteAxisCode as Axis, KeyCode as Key};
#[cfg(not(target_os = "linux"))]
pub use gilrs_core::{EvCode as Axis, EvCode as Key};

use super::hub::{TRIGGER_PRESS, TRIGGER_RELEASE};
use super::{PadButton, PadState};

/// What a device says of itself. Each list is in the order in which SDL numbers it.
pub struct Description {
    pub id: DeviceId,
    pub keys: Vec<Key>,
    /// Each with its least and its greatest value.
    pub axes: Vec<(Axis, [i32; 2])>,
    /// Each hat is two axes: rightwards, and then downwards.
    pub hats: Vec<(Axis, [i32; 2])>,
}

#[derive(Clone, Copy)]
pub struct DeviceId {
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
}

/// A change that a device tells of.
#[derive(Clone, Copy, Debug)]
pub enum Report {
    Key(Key, bool),
    Axis(Axis, i32),
}

impl Description {
    pub fn range(&self, axis: Axis) -> Option<[i32; 2]> {
        self.axes
            .iter()
            .chain(&self.hats)
            .find(|(known, [least, most])| *known == axis && least < most)
            .map(|&(_, range)| range)
    }
}

/// A stretch of an axis, from where it counts as at rest to where it is fully pressed, in shares of its range.
pub type Stretch = [f32; 2];
pub const WHOLE: Stretch = [0.0, 1.0];
pub const LOWER_HALF: Stretch = [0.5, 0.0];
pub const UPPER_HALF: Stretch = [0.5, 1.0];

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Key(Key),
    Axis(Axis, Stretch),
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Button(PadButton),
    /// The left stick's x or y, and its lean when the source is at rest and when it is fully pressed.
    Stick(usize, [f32; 2]),
}

pub type Binding = (Source, Target);

/// Binds the left stick, and a hat as the d-pad, for a pad that nobody has mapped.
pub fn stick_and_hat([x, y]: [Axis; 2], [hat_x, hat_y]: [Axis; 2]) -> Vec<Binding> {
    vec![
        (Source::Axis(x, WHOLE), Target::Stick(0, [-1.0, 1.0])),
        (Source::Axis(y, WHOLE), Target::Stick(1, [-1.0, 1.0])),
        (Source::Axis(hat_x, LOWER_HALF), Target::Button(PadButton::Left)),
        (Source::Axis(hat_x, UPPER_HALF), Target::Button(PadButton::Right)),
        (Source::Axis(hat_y, LOWER_HALF), Target::Button(PadButton::Up)),
        (Source::Axis(hat_y, UPPER_HALF), Target::Button(PadButton::Down)),
    ]
}

pub struct MappedPad(Vec<Control>);

struct Control {
    binding: Binding,
    /// Of the source's values.
    range: [i32; 2],
    /// How far the source is pressed, from 0 to 1, once it has been reported.
    depth: Option<f32>,
    is_held: bool,
}

impl MappedPad {
    /// A binding of an axis that the device lacks is left out.
    pub fn new(pad: &Description, bindings: Vec<Binding>) -> Self {
        let control = |binding: Binding| {
            let range = if let Source::Axis(axis, _) = binding.0 { pad.range(axis)? } else { [0, 1] };
            Some(Control { binding, range, depth: None, is_held: false })
        };
        Self(bindings.into_iter().filter_map(control).collect())
    }

    pub fn apply(&mut self, report: Report) {
        self.0.iter_mut().for_each(|control| control.apply(report));
    }

    pub fn state(&self) -> PadState {
        let mut state = PadState::default();
        for control in &self.0 {
            match (control.binding.1, control.depth) {
                (Target::Button(button), _) if control.is_held => state.buttons.set(button, true),
                (Target::Stick(axis, [rest, full]), Some(depth)) => {
                    state.stick[axis] += rest + (full - rest) * depth
                }
                _ => {}
            }
        }
        state
    }
}

impl Control {
    fn apply(&mut self, report: Report) {
        let ([rest, full], value) = match (self.binding.0, report) {
            (Source::Key(own), Report::Key(key, is_down)) if key == own => (WHOLE, is_down.into()),
            (Source::Axis(own, stretch), Report::Axis(axis, value)) if axis == own => (stretch, value),
            _ => return,
        };
        let [least, most] = self.range.map(|end| end as f32);
        let share = (value as f32 - least) / (most - least);
        let depth = *self.depth.insert(((share - rest) / (full - rest)).clamp(0.0, 1.0));
        self.is_held = depth > if self.is_held { TRIGGER_RELEASE } else { TRIGGER_PRESS };
    }
}
