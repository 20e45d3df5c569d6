//! Rows that scroll, of which one can be clicked.

use macroquad::color::Color;
use macroquad::input::mouse_wheel;
use macroquad::math::Rect;

use crate::app::App;
use crate::app::deck::widgets::{clickable, is_pointed_at, rows};
use crate::app::menu::in_row;
use crate::render::ui::{Style, theme};

const ROW_HEIGHT: f32 = 23.0;

pub struct Row<'a, T> {
    pub value: T,
    pub depth: u8,
    pub name: &'a str,
    pub color: Color,
    /// On the right.
    pub note: String,
}

#[derive(Default)]
pub struct List {
    /// The first row in sight.
    top: usize,
}

impl List {
    /// Scrolls as little as brings row number `index` into `area`.
    pub fn reveal(&mut self, index: usize, area: Rect) {
        self.top =
            self.top.clamp((index + 1).saturating_sub((area.h / ROW_HEIGHT) as usize).min(index), index);
    }

    /// Returns the value of the row that was clicked.
    pub fn draw<T: Copy + PartialEq>(
        &mut self,
        app: &App,
        area: Rect,
        all: &[Row<T>],
        chosen: Option<T>,
    ) -> Option<T> {
        let (ui, in_sight, wheel) = (&app.ui, (area.h / ROW_HEIGHT) as usize, mouse_wheel().1);
        // Systems differ in how far a notch of the wheel goes.
        let scroll = if wheel != 0.0 && is_pointed_at(app, area) { -2 * wheel.signum() as isize } else { 0 };
        self.top = self.top.saturating_add_signed(scroll).min(all.len().saturating_sub(in_sight));
        let mut clicked = None;
        let first = Rect::new(area.x - 6.0, area.y, area.w + 12.0, ROW_HEIGHT);
        for (row, rect) in all[self.top..].iter().zip(rows(first)).take(in_sight) {
            let (is_clicked, _) = clickable(app, rect, chosen == Some(row.value));
            clicked = clicked.or(is_clicked.then_some(row.value));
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
        clicked
    }
}
