//! The thread that goes on looking for a device.

use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

/// The pause after a device has gone or was not found.
const PAUSE: Duration = Duration::from_millis(500);

/// Keeps a thread at work until it is dropped. Dropping does not wait for the thread.
pub(super) struct Retry {
    _wanted: Arc<()>,
}

/// Tells the thread whether its [`Retry`] is still there.
pub(super) struct KeepAlive(Weak<()>);

impl KeepAlive {
    pub fn still(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl Retry {
    /// Runs `play` again whenever it returns. Having no device is normal, so the reason is not reported.
    pub fn spawn<E>(mut play: impl FnMut(&KeepAlive) -> Result<(), E> + Send + 'static) -> Self {
        let owner = Arc::new(());
        let wanted = KeepAlive(Arc::downgrade(&owner));
        // With no thread to be had, the game is silent, as it is with no device.
        let _ = thread::Builder::new().name("speaker".into()).spawn(move || {
            while wanted.still() {
                let _ = play(&wanted);
                thread::sleep(PAUSE);
            }
        });
        Self { _wanted: owner }
    }
}
