//! Keys, pads and fingers, as the ship and the menus want them.

mod bindings;
mod events;
mod intent;
mod key;
mod mouse;
mod presses;
mod state;
#[cfg(test)]
mod tests;
mod touch_button;
mod touches;

pub use bindings::{Action, Bindings, Control};
pub use intent::ShipIntent;
pub use key::Key;
pub use mouse::follow_pointer;
pub use presses::{Nav, Press};
pub use state::{Controls, Device};
pub use touch_button::TouchButton;
