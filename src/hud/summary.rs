//! The figures that matter most in play, in a small grid for a compact page.

use macroquad::math::{Rect, vec2};

use super::sidebars::{draw_glow_bar, draw_icons, draw_multiplier, draw_power_bar};
use crate::render::ui::{Style, Ui, around, grid_cell, grouped, narrowed, split_left, theme};
use crate::shell::menu::in_row;
use crate::sim::{BossState, Game};

/// Of one column.
pub const WIDTH: f32 = 150.0;
const CELLS: usize = 6;
const LABEL_WIDTH: f32 = 58.0;

pub fn height(columns: usize) -> f32 {
    26.0 * (CELLS / columns) as f32
}

/// In two columns if `area` is wider than it is high.
pub fn draw(ui: &Ui, game: &Game, area: Rect) {
    let (stock, label_style) = (game.stock(), Style::SMALL.color(theme::MUTED));
    let cell = |index| match area.w > 1.5 * area.h {
        true => narrowed(grid_cell(narrowed(area, -5.0), [2, CELLS / 2], index % 3 * 2 + index / 3), 5.0),
        false => grid_cell(area, [1, CELLS], index),
    };
    let labelled = |index, label| {
        ui.text(label, in_row(cell(index), 0.0), label_style);
        split_left(cell(index), LABEL_WIDTH).1
    };
    let bar = |room: Rect| around(room.center(), vec2(room.w, 6.0));
    let multiplier = draw_multiplier(ui, game, in_row(cell(0), cell(0).w), Style::BODY);
    ui.name_within(&grouped(stock.score), in_row(cell(0), 0.0), cell(0).w - multiplier - 2.0, Style::BODY);
    let fight = game.view().boss().filter(|fight| fight.state == BossState::Fighting);
    let (label, figure) = match fight.map(|fight| fight.bonus) {
        Some(0) => ("Bonus", "Failed".into()),
        Some(bonus) => ("Bonus", grouped(bonus)),
        None => ("Graze", grouped(stock.grazes.into())),
    };
    let room = labelled(1, label);
    ui.text_within(&figure, in_row(room, room.w), room.w + 10.0, Style::SMALL.right());
    if game.level().rules().glow.is_on() {
        draw_glow_bar(ui, game, bar(labelled(2, "Glow")));
    }
    draw_icons(ui, labelled(3, "Lives"), 20.0, "life", stock.lives);
    draw_icons(ui, labelled(4, "Bombs"), 20.0, "bomb", stock.bombs);
    draw_power_bar(ui, game, bar(labelled(5, "Power")));
}
