//! Which rows of a long list are in sight, and how the wheel, the bar and a finger change that.

use std::ops::Range;

use macroquad::math::Rect;

use super::Shell;
use super::controls::Device;
use crate::render::ui::{Ui, theme};

#[derive(Default)]
pub struct Scroll {
    /// The first row in sight.
    top: usize,
    /// These four are as the list was last laid out.
    area: Rect,
    row_height: f32,
    in_sight: usize,
    count: usize,
    /// While the bar is dragged, how far below its top it is held.
    grip: Option<f32>,
    /// How far a finger has gone that has not yet made a whole row.
    swiped: f32,
}

impl Scroll {
    pub fn lay_out(&mut self, area: Rect, row_height: f32, count: usize) {
        (self.area, self.count, self.in_sight) =
            (area, count, ((area.h / row_height + 0.001) as usize).max(1).min(count));
        self.row_height = row_height;
        self.scroll_to(self.top);
    }

    pub fn rows(&self) -> Range<usize> {
        self.top..self.top + self.in_sight
    }

    /// Scrolls as little as brings `row` into sight.
    pub fn reveal(&mut self, row: usize) {
        self.scroll_to(self.top.clamp((row + 1).saturating_sub(self.in_sight.max(1)), row));
    }

    /// Follows the wheel, the bar and a finger, and returns whether any is in use.
    pub fn update(&mut self, shell: &Shell) -> bool {
        if self.in_sight == self.count {
            return false;
        }
        let (pointer, bar) = (shell.ui.pointer(), self.bar());
        let track = Rect::new(self.area.right(), self.area.y, 12.0, self.area.h);
        self.grip.take_if(|_| !shell.controls.is_dragging);
        // A finger moves the list itself.
        if shell.controls.device != Device::Touch && shell.is_clicked(track) {
            let below_top = pointer.y - bar.y;
            self.grip = Some(if (0.0..bar.h).contains(&below_top) { below_top } else { bar.h / 2.0 });
        }
        if (self.area.x..track.right()).contains(&pointer.x) {
            self.swiped += shell.controls.swiped;
        }
        let swiped_rows = (self.swiped / self.row_height).round();
        self.swiped -= swiped_rows * self.row_height;
        let wheel = if self.area.combine_with(track).contains(pointer) { shell.controls.wheel } else { 0 };
        let rows = wheel + swiped_rows as isize;
        self.scroll_to(match self.grip {
            Some(grip) => {
                ((pointer.y - grip - self.area.y) / self.area.h * self.count as f32).round() as usize
            }
            None => self.top.saturating_add_signed(rows),
        });
        self.grip.is_some() || rows != 0
    }

    pub fn draw(&self, ui: &Ui) {
        if self.in_sight < self.count {
            let bar = self.bar();
            ui.rounded(
                Rect { y: self.area.y, h: self.area.h, ..bar },
                3.0,
                theme::with_opacity(theme::edge(), 0.5),
            );
            ui.rounded(bar, 3.0, if self.grip.is_some() { theme::accent() } else { theme::faint() });
        }
    }

    fn scroll_to(&mut self, top: usize) {
        self.top = top.min(self.count - self.in_sight);
    }

    fn bar(&self) -> Rect {
        let [start, length] =
            [self.top, self.in_sight].map(|rows| self.area.h * rows as f32 / self.count as f32);
        Rect::new(self.area.right() + 1.0, self.area.y + start, 6.0, length.max(6.0))
    }
}
