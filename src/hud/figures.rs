//! The figures of a run, in full for a sidebar and in brief for a strip.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};

use crate::level::catalogue::SpriteId;
use crate::render::ui::{
    Block, Style, Ui, around, bar, column, grid_cell, label, narrowed, picture, row, split_left, text, theme,
};
use crate::shell::menu::in_row;
use crate::sim::{BossState, Game};
use crate::words::{number, say};

/// A strip has so many cells, each of at least this size. A long one has one more, for the best score.
const CELLS: usize = 6;
const CELL: Vec2 = vec2(150.0, 26.0);
/// A figure's value keeps this width, however long its name is.
const LEAST_VALUE: f32 = 60.0;
/// No rules give so many lives. Only practice does, to stand for endless ones.
const ENDLESS: u32 = 10_000;

pub struct Figure<'a> {
    /// The id of a message.
    name: &'static str,
    words: String,
    /// These stand in place of the words.
    icons: Block<'a>,
    /// This stands under the rest in a sidebar, and in place of the words in a strip.
    gauge: Block<'a>,
}

impl<'a> Figure<'a> {
    pub fn new(name: &'static str, words: String) -> Self {
        Self { name, words, icons: Block::default(), gauge: Block::default() }
    }

    pub fn full(self) -> Block<'a> {
        let (value, height) = match self.icons.is_empty() {
            true => (text(self.words, Style::BODY.right()).lines(1), 0.0),
            false => (self.icons, CELL.y),
        };
        let line =
            row(10.0, [label(&say!(self.name), Style::LABEL), value.least(LEAST_VALUE, height).flex()]);
        column(3.0, [line.least(0.0, Style::BODY.line_height()), self.gauge])
    }

    fn brief(self) -> Block<'a> {
        let drawn = [self.gauge, self.icons].into_iter().find(|block| !block.is_empty());
        let mut value = drawn.unwrap_or_else(|| text(self.words, Style::BODY).lines(1));
        let mut name = text(say!(self.name), Style::SMALL.dim()).lines(1).least(50.0, 0.0);
        // A cell has one line, so it is a long name that gives way.
        picture(0.0, CELL.y, move |ui, place| {
            let (left, right) = split_left(place, (name.width(ui) + 6.0).min(place.w - LEAST_VALUE));
            name.draw(ui, Rect { w: left.w - 6.0, ..left });
            value.draw(ui, right);
        })
    }
}

/// Returns the most columns that a strip of a width can have.
pub fn columns_within(width: f32) -> usize {
    [CELLS + 1, CELLS, CELLS / 2]
        .into_iter()
        .find(|&columns| strip_size(columns).x + 20.0 * columns as f32 <= width)
        .unwrap_or(2)
}

pub fn strip_size(columns: usize) -> Vec2 {
    CELL * vec2(columns as f32, CELLS.div_ceil(columns) as f32)
}

pub fn draw_strip<'a>(ui: &Ui, game: &'a Game, area: Rect, columns: usize, best: Block<'a>) {
    let bonus =
        game.view().boss().filter(|fight| fight.state == BossState::Fighting).map(|fight| fight.bonus);
    let second = bonus.map_or_else(|| grazes(game), |points| Figure::new("bonus", bonus_words(points)));
    let score =
        row(4.0, [text(number(game.score()), Style::LARGE).lines(1).flex(), multiplier(game, Style::LARGE)]);
    let [lives, bombs] = stock(game).map(Figure::brief);
    let best = Some(best).filter(|best| columns > CELLS && !best.is_empty());
    let columns = columns.min(CELLS + best.iter().len());
    let rest = [
        second.brief(),
        glow(game).map(Figure::brief).unwrap_or_default(),
        lives,
        bombs,
        power(game).brief(),
    ];
    let (rows, gap) = (CELLS.div_ceil(columns), if columns > 2 { 12.0 } else { 5.0 });
    for (index, mut cell) in [score].into_iter().chain(best).chain(rest).enumerate() {
        let place = grid_cell(narrowed(area, -gap), [columns, rows], index % rows * columns + index / rows);
        cell.draw(ui, narrowed(place, gap));
    }
}

pub fn bonus_words(points: u64) -> String {
    if points == 0 { say!("bonus-failed") } else { number(points) }
}

/// The bar under it shows how long it has until it falls.
pub fn multiplier<'a>(game: &Game, style: Style) -> Block<'a> {
    let (rules, is_raised) = (&game.level().rules().glow, game.stock().chain > 0);
    let color = if is_raised { theme::reward() } else { theme::faint() };
    let left = 1.0 - game.view().ship().multiplier_age as f32 / rules.drain_ticks as f32;
    let has_bar = is_raised && rules.drain_ticks > 0;
    let words = if rules.is_on() { format!("×{}", game.stock().multiplier()) } else { String::new() };
    text(words, style.color(color).right()).over(move |ui, place| {
        if has_bar {
            ui.bar(Rect { y: place.bottom() - 3.0, h: 3.0, ..place }, left, color);
        }
    })
}

pub fn grazes<'a>(game: &Game) -> Figure<'a> {
    Figure::new("graze", number(game.stock().grazes))
}

pub fn glow<'a>(game: &Game) -> Option<Figure<'a>> {
    let (stock, rules) = (game.stock(), game.level().rules());
    let (words, opacity) = match (stock.is_flare_ready(rules), game.view().is_glow_spent()) {
        (true, _) => (say!("flare-ready"), 1.0),
        (false, true) => (say!("glow-spent"), 0.6),
        (false, false) => (String::new(), 0.6),
    };
    let gauge =
        bar(0.0, stock.glow as f32 / rules.glow.full as f32, theme::with_opacity(theme::reward(), opacity));
    rules.glow.is_on().then(|| Figure { gauge, ..Figure::new("glow", words) })
}

/// Returns the lives and the bombs.
pub fn stock<'a>(game: &Game) -> [Figure<'a>; 2] {
    [("lives", "life", game.stock().lives), ("bombs", "bomb", game.stock().bombs)].map(
        |(name, sprite, count)| {
            let icons =
                picture(0.0, 26.0, move |ui, place| draw_icons(ui, place, SpriteId::named(sprite), count));
            Figure { icons, ..Figure::new(name, String::new()) }
        },
    )
}

/// Draws one for each, or one and a number if `row` has no room for all.
fn draw_icons(ui: &Ui, row: Rect, sprite: SpriteId, count: u32) {
    let stride = (row.w / 6.0).clamp(20.0, 27.0);
    let slots = ((row.w / stride) as u32).min(6);
    let place = |slot: u32| in_row(row, row.w - stride * (slots as f32 - slot as f32 - 0.5));
    let icon = |slot| ui.sprite(sprite, 0, around(place(slot), Vec2::splat(stride + 1.0)), WHITE);
    if count > slots {
        icon(0);
        let figure = if count > ENDLESS { say!("endless") } else { format!("× {}", number(count)) };
        let left = place(0).x + stride / 2.0;
        text(figure, Style::BODY.right()).lines(1).draw(ui, Rect { x: left, w: row.right() - left, ..row });
    } else {
        (0..count).for_each(icon);
        (count..slots).for_each(|slot| ui.disc(place(slot), 2.5, theme::edge()));
    }
}

/// Its gauge has a break at each power at which the guns change.
pub fn power(game: &Game) -> Figure<'_> {
    const BREAK: f32 = 5.0;
    const MOST_BREAKS: usize = 11;
    let (power, rules) = (game.stock().power, game.level().rules());
    let (most, is_full) = (rules.player.max_power, power >= rules.player.max_power);
    let share = move |power: u32| power as f32 / most.max(1) as f32;
    let gauge = picture(0.0, 6.0, move |ui, place| {
        let steps = rules.ship.power_steps.iter().filter(|&&step| step < most).take(MOST_BREAKS);
        let (filled, mut from) = (if is_full { 1.0 } else { share(power) }, 0.0);
        for to in steps.map(|&step| share(step)).chain([1.0]) {
            let width = ((place.w + BREAK) * (to - from) - BREAK).max(1.0);
            let bar = Rect::new(place.x + (place.w + BREAK) * from, place.center().y - 3.0, width, 6.0);
            ui.bar(
                bar,
                (filled - from) / (to - from),
                if is_full { theme::reward() } else { theme::accent() },
            );
            from = to;
        }
    });
    Figure {
        gauge,
        ..Figure::new("power", if is_full { say!("power-full") } else { format!("{power} / {most}") })
    }
}
