//! Lines of dialogue, between two portraits.

use macroquad::color::WHITE;
use macroquad::math::{Rect, vec2};

use super::Layout;
use crate::level::ShipKind;
use crate::level::format::{Face, Speaker};

use crate::render::Atlas;
use crate::render::ui::{Hint, Style, Ui, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::shell::page;
use crate::sim::{DialogueView, Game};
use crate::words::{say, translated};

const MARGIN: f32 = 20.0;
/// Of a line of dialogue.
const MOST_LINES: usize = 8;
const LETTERS_PER_TICK: usize = 2;

pub fn draw(
    frame: &Frame,
    atlas: &Atlas,
    game: &Game,
    Layout { field, words, .. }: Layout,
    shows_keys: bool,
) {
    let Some(dialogue) = game.view().dialogue() else { return };
    let line = dialogue.line();
    let (ui, age) = (&frame.ui, game.level_tick() - dialogue.since);
    let ship = &game.level().rules().ship;
    let [next, skip] = [Action::Fire, Action::Bomb].map(|action| frame.label(action));
    let hints: [Hint; 2] = [(&[&next], "next"), (&[&skip], "skip")];
    let mut foot = page::foot(ui, &hints, &say!("tap-dialogue")).least(0.0, 36.0);
    let (style, bottom) = (ui.sized(Style::BODY), words.bottom() - foot.height(ui, words.w));
    let said = translated(&line.text);
    let rows = ui.shown_lines(&said, words.w - 2.0 * MARGIN, MOST_LINES, style);
    let height = 58.0 + rows.len().max(3) as f32 * style.line_height();
    let card = Rect { y: bottom - height, h: height, ..words };
    let portrait_scale = (card.w / 440.0).min((card.y - ui.page().y.min(field.y)) / 246.0).clamp(0.0, 1.0);
    let eased = 1.0 - (age as f32 / -5.0).exp();
    ui.faded(if dialogue.said.len() == 1 { eased } else { 1.0 }, || {
        draw_speakers(ui, atlas, ship, dialogue, card, portrait_scale, eased);
        draw_card(ui, ship, dialogue, card);
        // Each letter appears where it will be in the end.
        let mut letters = (age as usize + 1) * LETTERS_PER_TICK;
        for (row, words) in rows.iter().enumerate() {
            let at = card.point() + vec2(MARGIN, 56.0 + row as f32 * style.line_height());
            ui.text(&String::from_iter(words.chars().take(letters)), at, style);
            letters = letters.saturating_sub(words.chars().count());
        }
        if shows_keys {
            foot.draw(ui, Rect { y: bottom, h: words.bottom() - bottom, ..words });
        }
    });
}

/// Whoever has the last of the lines `said` comes forward, by `eased` from 0 to 1, and the other steps back.
fn draw_speakers(
    ui: &Ui,
    atlas: &Atlas,
    ship: &ShipKind,
    DialogueView { said, boss, .. }: DialogueView,
    card: Rect,
    scale: f32,
    eased: f32,
) {
    for (who, portrait, side) in
        [(Speaker::Hero, ship.art.portrait, -1.0), (Speaker::Boss, boss.and_then(|boss| boss.portrait), 1.0)]
    {
        let last = said.iter().rfind(|line| line.who == who);
        let Some(portrait) = last.and_then(|line| line.portrait).unwrap_or(portrait) else { continue };
        let spoke = |ago| f32::from(said.iter().nth_back(ago).is_some_and(|line| line.who == who));
        let prominence = spoke(1) + (spoke(0) - spoke(1)) * eased;
        let centre = vec2(
            card.center().x + side * (card.w / 2.0 - 108.0 * scale),
            card.y - scale * (104.0 + 12.0 * prominence),
        );
        let face = last.map_or(Face::Calm, |line| line.face);
        ui.level_portrait(atlas, portrait, face, centre, scale, theme::mix(theme::SHADE, WHITE, prominence));
    }
}

fn draw_card(ui: &Ui, ship: &ShipKind, dialogue: DialogueView, card: Rect) {
    let (usual_name, style, x) = match dialogue.line().who {
        Speaker::Hero => (ship.hero(), Style::LABEL.color(theme::reward()), card.x + MARGIN),
        Speaker::Boss => (
            dialogue.boss.map(|boss| boss.body.name.clone()).unwrap_or_default(),
            Style::LABEL.color(theme::warning()).right(),
            card.right() - MARGIN,
        ),
    };
    let name = dialogue.line().name.as_ref().unwrap_or(&usual_name);
    ui.rounded(card, 12.0, theme::with_opacity(theme::deep(), 0.6));
    ui.panel(card);
    ui.text_within(&translated(name).to_uppercase(), vec2(x, card.y + 24.0), card.w - 2.0 * MARGIN, style);
}
