//! What lies around the window: a desktop, or a web page.

pub use system::*;

/// On macOS miniquad reports a window that is moved as one that has lost the focus, and never takes that back.
pub const TELLS_OF_REGAINED_FOCUS: bool = !cfg!(target_os = "macos");

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is a closed pipe or a full disk.
pub fn print_error(line: impl std::fmt::Display) {
    use std::io::Write;
    writeln!(std::io::stderr(), "{line}").ok();
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    /// Whether the game may end. A page would be left dead.
    pub const CAN_QUIT: bool = true;

    /// Says whether the game needs the whole window. A page shows its own links while it does not.
    pub fn set_busy(_: bool) {}

    /// A window keeps the title that it was opened with, since miniquad cannot change it.
    pub fn set_title(_: &str) {}

    /// Whether full screen has ended since the last call, other than at the game's wish.
    pub fn has_left_full_screen() -> bool {
        false
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use crate::platform::page;

    pub const CAN_QUIT: bool = false;

    pub fn set_busy(is_busy: bool) {
        page::tell("setBusy", &is_busy.to_string());
    }

    pub fn set_title(title: &str) {
        page::tell("setTitle", title);
    }

    pub fn has_left_full_screen() -> bool {
        page::ask("hasLeftFullScreen") == Some(true)
    }
}
