//! What stands on both sides of a field that leaves room for it.

use macroquad::math::{Rect, Vec2};

use super::figures::{self, Figure};
use crate::render::ui::{Block, Style, Ui, column, label, picture, row, text, theme};
use crate::shell::menu::difficulty_name;
use crate::sim::{BossState, BossView, Game};
use crate::words::{number, say, translated};

/// What a screen adds to the figures that the game itself can tell.
#[derive(Default)]
pub struct Margins<'a> {
    pub under_stage: Block<'a>,
    /// This alone is shown in a strip too, if that is long enough.
    pub best: Block<'a>,
    pub under_score: Block<'a>,
    /// These stand at the foot of the left sidebar, and of the right one.
    pub feet: [Block<'a>; 2],
}

pub fn draw<'a>(
    ui: &Ui,
    game: &'a Game,
    fight: Option<BossView>,
    [left, right]: [Rect; 2],
    margins: Margins<'a>,
) {
    let (stock, rules) = (game.stock(), game.level().rules());
    let Margins { under_stage, best, under_score, feet: [left_foot, right_foot] } = margins;
    let difficulty =
        label(&difficulty_name(game.setup().difficulty), Style::LABEL.color(theme::reward()).right());
    let stage = text(translated(game.level().name()), Style::LARGE.right()).lines(2);
    let top = column(4.0, [difficulty, stage, under_stage]).anchored(0.0).least(0.0, 124.0);
    let fight = fight.map(|fight| of_fight(&fight).optional()).unwrap_or_default();
    column(10.0, [top, fight, Block::default().grow(), left_foot]).draw(ui, left);

    let heading = row(
        0.0,
        [
            label(&say!("score"), Style::LABEL).grow(),
            figures::multiplier(game, Style::LARGE).least(64.0, 0.0),
        ],
    );
    let score = column(
        0.0,
        [heading, text(number(stock.score), Style::HEADING).lines(1), column(4.0, [best, under_score])],
    );
    let [lives, bombs] = figures::stock(game).map(Figure::full);
    let glow = figures::glow(game).map(Figure::full).unwrap_or_default();
    let worth = Figure::new("item", number(stock.multiplied(stock.pearl_worth(rules)))).full();
    let next_life = rules
        .scoring
        .extra_lives
        .get(stock.extra_lives as usize)
        .map(|&next| Figure::new("next-life", number(next)).full());
    let tallies =
        column(5.0, [figures::grazes(game).full(), worth, next_life.unwrap_or_default()]).optional();
    let blocks = [
        score,
        line(false),
        lives,
        bombs,
        line(false),
        figures::power(game).full(),
        glow,
        line(false),
        tallies,
    ];
    column(14.0, blocks.into_iter().chain([Block::default().grow(), right_foot])).draw(ui, right);
}

fn of_fight<'a>(fight: &BossView) -> Block<'a> {
    let mut blocks = vec![
        line(true),
        text(translated(&fight.boss.body.name), Style::LARGE.color(theme::warning()).right()).lines(2),
    ];
    if matches!(fight.state, BossState::Resting | BossState::Preparing | BossState::Fighting) {
        let count = say!("phase-of", number = fight.number, count = fight.number + fight.phases_left());
        blocks.push(label(&count, Style::LABEL.right()));
        blocks.push(text(translated(&fight.boss.phases[fight.phase].name), Style::BODY.right()).lines(2));
    }
    if fight.state == BossState::Fighting {
        let color = if fight.bonus == 0 { theme::faint() } else { theme::reward() };
        blocks.push(label(&say!("bonus"), Style::LABEL.right()).least(0.0, 30.0));
        blocks.push(text(figures::bonus_words(fight.bonus), Style::LARGE.color(color).right()));
    }
    column(4.0, blocks)
}

/// A hairline that fades away from the field.
fn line<'a>(is_on_the_left: bool) -> Block<'a> {
    let mut colors = [theme::edge(), theme::with_opacity(theme::edge(), 0.2)];
    colors.rotate_left(is_on_the_left.into());
    picture(0.0, 1.0, move |ui, place| ui.gradient(place, Vec2::X, colors))
}
