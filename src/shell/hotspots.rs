//! Lets a screen draw its buttons in one phase and find the click on them in the other.

use std::cell::RefCell;

use macroquad::math::Rect;

use super::Shell;

/// The places that could be clicked when the screen was last drawn, each with what it stands for.
pub struct Hotspots<T>(RefCell<Vec<(Rect, T)>>);

impl<T> Default for Hotspots<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Hotspots<T> {
    /// Call it while drawing.
    pub fn add(&self, area: Rect, value: T) {
        self.0.borrow_mut().push((area, value));
    }

    /// Call it once in each update. It forgets the places, which the next drawing adds again.
    pub fn take_click(&mut self, shell: &Shell) -> Option<T> {
        self.take_pointed(shell).filter(|_| shell.controls.clicked)
    }

    /// The same, for whatever the pointer is on.
    pub fn take_pointed(&mut self, shell: &Shell) -> Option<T> {
        self.0.take().into_iter().find_map(|(area, value)| shell.ui.is_pointed_at(area).then_some(value))
    }

    /// The same, for things that are dragged sideways.
    pub fn take_grab(&mut self, shell: &Shell) -> Option<T> {
        self.0.take().into_iter().find_map(|(area, value)| shell.is_grabbed(area).then_some(value))
    }
}
