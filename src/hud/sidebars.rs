//! The figures on both sides of the field.

use macroquad::math::{Rect, Vec2, vec2};

use crate::level::catalogue::SpriteId;
use crate::render::ui::{Style, Ui, around, grouped, split_left, theme};
use crate::replay::MOST_IN_STOCK;
use crate::shell::menu::{difficulty_name, in_row};
use crate::sim::{BossState, BossView, Game};

pub const COLUMN_WIDTH: f32 = 236.0;
pub const COLUMN_GAP: f32 = 30.0;
/// Where the left column tells of the boss.
pub const FIGHT_Y: f32 = 196.0;

pub fn left_of(field: Rect, y: f32) -> Rect {
    Rect::new(field.x - COLUMN_GAP - COLUMN_WIDTH, y, COLUMN_WIDTH, 0.0)
}

pub fn right_of(field: Rect, y: f32) -> Rect {
    Rect::new(field.right() + COLUMN_GAP, y, COLUMN_WIDTH, 0.0)
}

/// All that the game itself can tell.
pub fn draw(ui: &Ui, game: &Game, fight: Option<BossView>, field: Rect) {
    let (stock, rules, row) = (game.stock(), game.level().rules(), |y| right_of(field, y));
    ui.text("SCORE", row(44.0).point(), Style::LABEL);
    let score = grouped(stock.score);
    let style = if ui.width(&score, Style::HEADING) > COLUMN_WIDTH { Style::LARGE } else { Style::HEADING };
    ui.text_within(&score, row(80.0).point(), COLUMN_WIDTH, style);
    for (y, label, sprite, count) in
        [(196.0, "LIVES", "life", stock.lives), (240.0, "BOMBS", "bomb", stock.bombs)]
    {
        ui.text(label, row(y).point(), Style::LABEL);
        draw_icons(ui, split_left(row(y), 74.0).1, 27.0, sprite, count);
    }
    draw_power(ui, game, row(308.0));
    draw_multiplier(ui, game, in_row(row(44.0), COLUMN_WIDTH), Style::LARGE);
    let below = if rules.glow.is_on() { 404.0 } else { 356.0 };
    draw_glow(ui, game, row(360.0));
    draw_figure(ui, row(below + 28.0), "GRAZE", &grouped(stock.grazes.into()));
    draw_figure(ui, row(below + 60.0), "PEARL", &grouped(stock.multiplied(stock.pearl_worth(rules))));
    ui.sprite(
        SpriteId::named("pearl"),
        0,
        around(in_row(row(below + 60.0), 72.0), Vec2::splat(18.0)),
        theme::TEXT,
    );
    if let Some(&next) = rules.scoring.extra_lives.get(stock.extra_lives as usize) {
        draw_figure(ui, row(below + 92.0), "NEXT LIFE", &grouped(next));
    }
    for y in [156.0, 274.0, below] {
        ui.gradient(Rect { h: 1.0, ..row(y) }, Vec2::X, [theme::EDGE, theme::with_opacity(theme::EDGE, 0.2)]);
    }
    let difficulty = difficulty_name(game.setup().difficulty).to_uppercase();
    ui.text(&difficulty, in_row(left_of(field, 44.0), COLUMN_WIDTH), Style::LABEL.color(theme::GOLD).right());
    ui.name_within(
        game.level().name(),
        in_row(left_of(field, 78.0), COLUMN_WIDTH),
        COLUMN_WIDTH,
        Style::LARGE.right(),
    );
    if let Some(fight) = fight {
        draw_fight(ui, &fight, field);
    }
}

/// `end` is its right end. Returns its width.
pub(super) fn draw_multiplier(ui: &Ui, game: &Game, end: Vec2, style: Style) -> f32 {
    let (glow, is_raised) = (&game.level().rules().glow, game.stock().chain > 0);
    if !glow.is_on() {
        return 0.0;
    }
    let color = if is_raised { theme::GOLD } else { theme::FAINT };
    let width = ui.text(&format!("×{}", game.stock().multiplier()), end, style.color(color).right());
    if is_raised && glow.drain_ticks > 0 {
        let left = 1.0 - game.view().ship().multiplier_age as f32 / glow.drain_ticks as f32;
        ui.bar(Rect::new(end.x - width, end.y + 0.42 * style.line_height(), width, 3.0), left, color);
    }
    width
}

fn draw_glow(ui: &Ui, game: &Game, row: Rect) {
    let rules = game.level().rules();
    if rules.glow.is_on() {
        let words = match (game.stock().is_flare_ready(rules), game.view().is_glow_spent()) {
            (true, _) => "Flare ready",
            (false, true) => "None left here",
            (false, false) => "",
        };
        draw_figure(ui, row, "GLOW", words);
        draw_glow_bar(ui, game, bar_under(row));
    }
}

pub(super) fn draw_glow_bar(ui: &Ui, game: &Game, bar: Rect) {
    let (stock, rules) = (game.stock(), game.level().rules());
    let color = theme::with_opacity(theme::GOLD, if stock.is_flare_ready(rules) { 1.0 } else { 0.6 });
    ui.bar(bar, stock.glow as f32 / rules.glow.full as f32, color);
}

fn bar_under(row: Rect) -> Rect {
    Rect { h: 6.0, ..row }.offset(vec2(0.0, 18.0))
}

fn draw_fight(ui: &Ui, fight: &BossView, field: Rect) {
    let row = |y| left_of(field, FIGHT_Y + y);
    let end = |y| in_row(row(y), COLUMN_WIDTH);
    ui.gradient(Rect { h: 1.0, ..row(-40.0) }, Vec2::X, [theme::with_opacity(theme::EDGE, 0.2), theme::EDGE]);
    let style = Style::LARGE.color(theme::ALERT).right();
    let below = ui.paragraph(&fight.boss.body.name, Rect { h: 76.0, ..row(-30.0) }, style) - 30.0;
    if matches!(fight.state, BossState::Resting | BossState::Preparing | BossState::Fighting) {
        let (phases, name_area) = (&fight.boss.phases, Rect { h: 56.0, ..row(below + 30.0) });
        ui.text(
            &format!("PHASE {} OF {}", fight.number, fight.number + fight.phases_left()),
            end(below + 18.0),
            Style::LABEL.right(),
        );
        ui.paragraph(&phases[fight.phase].name, name_area, Style::BODY.right());
    }
    if fight.state == BossState::Fighting {
        ui.text("BONUS", end(140.0), Style::LABEL.right());
        match fight.bonus {
            0 => ui.text("Failed", end(170.0), Style::LARGE.color(theme::FAINT).right()),
            bonus => ui.text(&grouped(bonus), end(170.0), Style::LARGE.color(theme::GOLD).right()),
        };
    }
}

fn draw_figure(ui: &Ui, row: Rect, label: &str, figure: &str) {
    ui.text(label, row.point(), Style::LABEL);
    ui.text_within(figure, in_row(row, row.w), 140.0, Style::BODY.right());
}

/// One each `stride`, or one and a number if there are more than `row` has room for.
pub(super) fn draw_icons(ui: &Ui, row: Rect, stride: f32, sprite: &str, count: u32) {
    let (slots, place) = ((row.w / stride) as u32, |slot: u32| in_row(row, stride * (slot as f32 + 0.5)));
    let icon = |slot| {
        ui.sprite(SpriteId::named(sprite), 0, around(place(slot), Vec2::splat(stride + 1.0)), theme::TEXT)
    };
    if count > slots {
        icon(0);
        let figure = if count > MOST_IN_STOCK / 2 { "Endless".into() } else { format!("× {count}") };
        ui.text(&figure, place(1) - vec2(stride / 3.0, 0.0), Style::BODY);
    } else {
        (0..count).for_each(icon);
        (count..slots).for_each(|slot| ui.disc(place(slot), 2.5, theme::EDGE));
    }
}

fn draw_power(ui: &Ui, game: &Game, row: Rect) {
    let (power, most) = (game.stock().power, game.level().rules().player.max_power);
    draw_figure(ui, row, "POWER", &if power >= most { "Full".into() } else { format!("{power} / {most}") });
    draw_power_bar(ui, game, bar_under(row));
}

/// It has a break at each power at which the guns change.
pub(super) fn draw_power_bar(ui: &Ui, game: &Game, whole: Rect) {
    const BREAK: f32 = 5.0;
    const MOST_BREAKS: usize = 11;
    let (power, rules) = (game.stock().power, game.level().rules());
    let (most, is_full) = (rules.player.max_power, power >= rules.player.max_power);
    let steps = rules.ship.power_steps.iter().filter(|&&step| step < most).take(MOST_BREAKS);
    let share = |power: u32| power as f32 / most.max(1) as f32;
    let (filled, mut from) = (if is_full { 1.0 } else { share(power) }, 0.0);
    for to in steps.map(|&step| share(step)).chain([1.0]) {
        let width = ((whole.w + BREAK) * (to - from) - BREAK).max(1.0);
        let bar = Rect { x: whole.x + (whole.w + BREAK) * from, w: width, ..whole };
        ui.bar(bar, (filled - from) / (to - from), if is_full { theme::GOLD } else { theme::ACCENT });
        from = to;
    }
}
