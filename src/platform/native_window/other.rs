//! macOS and the browser, where keys go by place, drops are reported, and the system looks after the window's size.

use std::path::PathBuf;

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

pub struct NativeWindow;

impl NativeWindow {
    pub fn open() -> Self {
        Self
    }

    pub fn poll_keys(&mut self, _has_keyboard: bool) -> Vec<(KeyCode, bool)> {
        Vec::new()
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        Vec::new()
    }

    pub fn keep_awake(&self) {}

    pub fn desktop_size(&self) -> Option<Vec2> {
        None
    }
}
