//! The level's state, and its Special button, in the bottom left corner of the field.

use macroquad::math::{Rect, Vec2, vec2};

use super::layout::plate_opacity;
use crate::render::ui::{Style, Ui, theme};
use crate::shell::Frame;
use crate::shell::controls::{Action, Device};
use crate::shell::menu::in_row;
use crate::sim::{Game, StateView};
use crate::words::{decimal, say, translated};

const SIZE: Vec2 = vec2(132.0, 26.0);
const GAP: f32 = 4.0;
const PADDING: f32 = 9.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Player,
    /// Somebody watches a replay, and presses nothing.
    Watcher,
    /// An author sees every name of the state, with its exact value.
    Author,
}

/// `field` is where the field is drawn, and the meters leave it downwards as far as `bottom` allows.
pub fn draw(frame: &Frame, game: &Game, field: Rect, bottom: f32, audience: Audience) {
    let ui = frame.ui;
    let entries = game.view().state().filter(|entry| entry.label.is_some() || audience == Audience::Author);
    let shows_key = game.level().program().uses_special()
        && audience != Audience::Watcher
        && frame.device != Device::Touch;
    let items = Vec::from_iter(entries.map(Some).chain(shows_key.then_some(None)));
    let stride = SIZE + GAP;
    let rows = (((bottom - field.y - GAP) / stride.y) as usize).min(items.len()).max(1);
    let bottom = bottom.min(field.bottom() + GAP + rows as f32 * stride.y);

    for (index, item) in items.iter().enumerate() {
        let corner = vec2(field.x + GAP, bottom)
            + stride * vec2((index / rows) as f32, (index % rows) as f32 - rows as f32);
        let plate = Rect::new(corner.x, corner.y, SIZE.x, SIZE.y);
        ui.faded(plate_opacity(game, field, plate), || {
            ui.rounded(plate, 8.0, theme::with_opacity(theme::deep(), 0.92));
            let row = Rect { x: plate.x + PADDING, w: plate.w - 2.0 * PADDING, ..plate };
            match item {
                Some(entry) => draw_entry(ui, entry, row, audience),
                None => draw_key(frame, row),
            }
        });
    }
}

fn draw_entry(ui: &Ui, entry: &StateView, row: Rect, audience: Audience) {
    let is_exact = audience == Audience::Author;
    let label = &entry.label.filter(|_| !is_exact).map_or(entry.name.into(), translated);
    let mut used = 0.0;
    if let Some(share) = entry.share {
        let color = if share == 1.0 { theme::reward() } else { theme::accent() };
        ui.bar(Rect { y: row.bottom() - 6.0, h: 4.0, ..row }, share, color);
    }
    let row = if entry.share.is_some() { row.offset(vec2(0.0, -3.0)) } else { row };
    if entry.share.is_none() || is_exact {
        used = ui.text_within(&decimal(entry.value), in_row(row, row.w), 0.7 * row.w, Style::SMALL.right())
            + 6.0;
    }
    ui.text_within(label, in_row(row, 0.0), row.w - used, Style::SMALL.color(theme::dim()));
}

fn draw_key(frame: &Frame, row: Rect) {
    let key = [frame.label(Action::Special)];
    let width = frame.ui.keycaps_width(&key);
    frame.ui.keycaps(&key, in_row(row, row.w - width + 4.0), theme::text());
    frame.ui.text_within(&say!("special"), in_row(row, 0.0), row.w - width, Style::SMALL.color(theme::dim()));
}
