//! Rows that scroll, of which one can be clicked.

use macroquad::color::Color;
use macroquad::math::Rect;

use crate::render::ui::{Style, rows, theme};
use crate::shell::menu::in_row;
use crate::shell::{Frame, Hotspots, Scroll, Shell};
use crate::studio::widgets::draw_clickable;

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
    scroll: Scroll,
    /// A row to bring into sight when it is next drawn.
    wanted: Option<usize>,
    rows: Hotspots<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { scroll: Scroll::default(), wanted: None, rows: Hotspots::default() }
    }
}

impl<T: Copy + PartialEq> List<T> {
    /// Scrolls, and returns the value of the row that was clicked.
    pub fn update(&mut self, shell: &Shell) -> Option<T> {
        let is_scrolling = self.scroll.update(shell);
        self.rows.take_click(shell).filter(|_| !is_scrolling)
    }

    /// Scrolls as little as brings row number `index` into sight.
    pub fn reveal(&mut self, index: usize) {
        self.wanted = Some(index);
    }

    pub fn draw(&mut self, frame: &Frame, area: Rect, all: &[Row<T>], chosen: Option<T>) {
        let ui = frame.ui;
        self.scroll.lay_out(Rect { w: area.w + 3.0, ..area }, ROW_HEIGHT, all.len());
        self.wanted.take().inspect(|&row| self.scroll.reveal(row));
        let first = Rect::new(area.x - 6.0, area.y, area.w + 12.0, ROW_HEIGHT);
        for (row, rect) in all[self.scroll.rows()].iter().zip(rows(first)) {
            draw_clickable(frame, rect, chosen == Some(row.value));
            self.rows.add(rect, row.value);
            let indent = 6.0 + 16.0 * f32::from(row.depth);
            if row.depth > 0 {
                ui.rect(Rect { x: rect.x + indent - 11.0, w: 1.0, ..rect }, theme::edge());
            }
            let note = ui.text(&row.note, in_row(rect, -6.0), Style::SMALL.color(theme::dim()).right());
            ui.text_within(
                row.name,
                in_row(rect, indent),
                rect.w - indent - note - 14.0,
                Style::SMALL.color(row.color),
            );
        }
        self.scroll.draw(ui);
    }
}
