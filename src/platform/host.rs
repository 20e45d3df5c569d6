//! What lies around the window: a desktop, or a web page.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use system::*;

/// A level that a page has taken from its address.
pub struct LinkedLevel {
    pub main_file: String,
    /// Its author has called the draft so.
    pub name: String,
    /// By their paths.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// As on the command line.
    pub difficulty: String,
}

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

    /// Says whether something is being played, during which a page keeps the screen awake.
    pub fn set_busy(_: bool) {}

    /// Says whether the title screen is showing. Only then does a page show its own links.
    pub fn set_at_title(_: bool) {}

    /// Whether the main way to point is a finger.
    pub fn is_for_fingers() -> bool {
        false
    }

    /// One that the player has asked to play since the last call.
    pub fn take_linked_level() -> Option<super::LinkedLevel> {
        None
    }

    /// Hands over a file that the game keeps, to a player who cannot open its folders.
    pub fn offer_download(_: &std::path::Path) {}

    /// Hands a page the game's title, colours and words. A window keeps the title that it was opened with, since miniquad
    /// cannot change it.
    pub fn dress_page(_: impl FnOnce() -> serde_json::Value, _font: &[u8]) {}

    /// Returns the codes of the languages that the player reads, with the best first.
    #[cfg(feature = "app")]
    pub fn languages() -> Vec<String> {
        sys_locale::get_locales().collect()
    }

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

    pub fn set_at_title(is_at_title: bool) {
        page::tell("setAtTitle", &is_at_title.to_string());
    }

    pub fn is_for_fingers() -> bool {
        page::ask("isForFingers") == Some(true)
    }

    pub fn take_linked_level() -> Option<super::LinkedLevel> {
        let (main_file, name, difficulty) = page::ask("takeLinkedLevel")?;
        Some(super::LinkedLevel { main_file, name, files: page::level_files(), difficulty })
    }

    pub fn offer_download(path: &std::path::Path) {
        page::tell("offerDownload", &path.to_string_lossy());
    }

    pub fn dress_page(dress: impl FnOnce() -> serde_json::Value, font: &[u8]) {
        page::send("dress", &dress().to_string(), font);
    }

    pub fn languages() -> Vec<String> {
        page::ask("languages").unwrap_or_default()
    }

    pub fn has_left_full_screen() -> bool {
        page::ask("hasLeftFullScreen") == Some(true)
    }
}
