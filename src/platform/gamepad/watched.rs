//! Pads on a desktop.
//!
//! A back end is a module with `fn watch(hub: Weak<Hub>)`, which runs on a thread of its own and reports
//! to the [`Hub`]. Opening and closing a device can take longer than a frame, so the game does neither.

use std::sync::Arc;

#[cfg(any(windows, target_os = "macos"))]
use super::desktop::watch;
use super::hub::{Hub, PadState};
#[cfg(target_os = "linux")]
use super::linux::watch;

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
fn watch(_: std::sync::Weak<Hub>) {}

/// Every pad that is plugged in, now or later.
pub(crate) struct Gamepads {
    hub: Arc<Hub>,
}

impl Gamepads {
    /// Returns at once, and cannot fail: where pads cannot be read, there are none.
    pub(crate) fn open() -> Self {
        let hub = Arc::default();
        let reports = Arc::downgrade(&hub);
        let _ = std::thread::Builder::new().name("gamepads".into()).spawn(|| watch(reports));
        Self { hub }
    }

    /// What is held now. A button that was pressed and let go since the last call counts as held this once.
    pub(crate) fn poll(&mut self) -> PadState {
        self.hub.take()
    }
}
