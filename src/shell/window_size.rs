//! The window's size on a desktop, where miniquad neither scales it for a dense display nor restores it after full screen.

use macroquad::math::{Vec2, ivec2};
use macroquad::miniquad::window::{dpi_scale, screen_size, set_fullscreen, set_window_size};

use crate::platform::window::Config;

/// The most of the desktop that a window is enlarged to.
const MOST_SHARE: f32 = 0.9;

pub struct WindowSize {
    is_full_screen: bool,
    /// In physical pixels. It is `None` on a system that looks after the size itself.
    windowed: Option<Vec2>,
}

impl WindowSize {
    pub fn new(is_full_screen: bool, desktop: Option<Vec2>) -> Self {
        let windowed = desktop.map(|desktop| first_size(dpi_scale(), desktop));
        let size = Self { is_full_screen, windowed };
        if !is_full_screen && dpi_scale() > 1.0 {
            size.restore();
        }
        size
    }

    pub fn set_full_screen(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_wanted) == is_wanted {
            return;
        }
        set_fullscreen(is_wanted);
        match is_wanted {
            true => self.windowed = self.windowed.and(Some(screen_size().into())),
            false => self.restore(),
        }
    }

    fn restore(&self) {
        self.windowed.inspect(|size| set_window_size(size.x as u32, size.y as u32));
    }
}

fn first_size(dpi_scale: f32, desktop: Vec2) -> Vec2 {
    let Config { width, height, .. } = Config::default();
    let usual = ivec2(width, height).as_vec2();
    (usual * dpi_scale.min((MOST_SHARE * desktop / usual).min_element()).max(1.0)).round()
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn the_first_size_follows_the_display_as_far_as_the_desktop_has_room() {
        assert_eq!(first_size(2.0, vec2(3840.0, 2160.0)), vec2(2560.0, 1440.0));
        assert_eq!(first_size(1.5, vec2(1920.0, 1000.0)), vec2(1600.0, 900.0));
        assert_eq!(first_size(1.0, vec2(1366.0, 700.0)), vec2(1280.0, 720.0));
    }
}
