//! Rows that scroll, of which one can be clicked.

use macroquad::color::Color;
use macroquad::input::mouse_wheel;
use macroquad::math::Rect;

use crate::render::ui::{Style, theme};
use crate::shell::menu::in_row;
use crate::shell::{Frame, Hotspots, Shell};
use crate::studio::widgets::{draw_clickable, rows};

const ROW_HEIGHT: f32 = 23.0;

pub struct Row<'a, T> {
    pub value: T,
    pub depth: u8,
    pub name: &'a str,
    pub color: Color,
    /// On the right.
    pub note: String,
}

pub struct List<T> {
    area: Rect,
    /// The first row in sight.
    top: usize,
    rows: Hotspots<T>,
}

impl<T: Copy + PartialEq> List<T> {
    pub fn new(area: Rect) -> Self {
        Self { area, top: 0, rows: Hotspots::default() }
    }

    /// Scrolls by the wheel, and returns the value of the row that was clicked.
    pub fn update(&mut self, shell: &Shell) -> Option<T> {
        let wheel = mouse_wheel().1;
        if wheel != 0.0 && self.area.contains(shell.ui.pointer()) {
            // Systems differ in how far a notch of the wheel goes.
            self.top = self.top.saturating_add_signed(-2 * wheel.signum() as isize);
        }
        self.rows.take_click(shell)
    }

    /// Scrolls as little as brings row number `index` into sight.
    pub fn reveal(&mut self, index: usize) {
        self.top =
            self.top.clamp((index + 1).saturating_sub((self.area.h / ROW_HEIGHT) as usize).min(index), index);
    }

    pub fn draw(&mut self, frame: &Frame, all: &[Row<T>], chosen: Option<T>) {
        let (ui, area, in_sight) = (frame.ui, self.area, (self.area.h / ROW_HEIGHT) as usize);
        self.top = self.top.min(all.len().saturating_sub(in_sight));
        let first = Rect::new(area.x - 6.0, area.y, area.w + 12.0, ROW_HEIGHT);
        for (row, rect) in all[self.top..].iter().zip(rows(first)).take(in_sight) {
            draw_clickable(frame, rect, chosen == Some(row.value));
            self.rows.add(rect, row.value);
            let indent = 6.0 + 16.0 * f32::from(row.depth);
            if row.depth > 0 {
                ui.rect(Rect { x: rect.x + indent - 11.0, w: 1.0, ..rect }, theme::EDGE);
            }
            let note = ui.text(&row.note, in_row(rect, -6.0), Style::SMALL.color(theme::MUTED).right());
            ui.text_within(
                row.name,
                in_row(rect, indent),
                rect.w - indent - note - 14.0,
                Style::SMALL.color(row.color),
            );
        }
        if all.len() > in_sight {
            let [start, length] = [self.top, in_sight].map(|rows| area.h * rows as f32 / all.len() as f32);
            ui.rounded(
                Rect::new(area.right() + 8.0, area.y + start, 3.0, length.max(6.0)),
                1.5,
                theme::FAINT,
            );
        }
    }
}
