//! The lines before a fight, between two portraits.

use macroquad::color::WHITE;
use macroquad::math::{Rect, vec2};

use crate::level::ShipKind;
use crate::level::format::{Face, Speaker};
use crate::level::program::{Boss, Line};
use crate::render::Atlas;
use crate::render::ui::{Hint, Style, Ui, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::sim::{BossState, Game};

const STYLE: Style = Style::BODY;
const MARGIN: f32 = 20.0;
const MOST_ROWS: f32 = 8.0;
const LETTERS_PER_TICK: usize = 2;

pub fn draw(frame: &Frame, atlas: &Atlas, game: &Game, field: Rect, bottom: f32, shows_keys: bool) {
    let Some(fight) = game.view().boss() else { return };
    let (BossState::Talking(number), Some(line)) = (fight.state, fight.line()) else { return };
    let (ui, age) = (&frame.ui, game.level_tick() - fight.since);
    let ship = &game.level().rules().ship;
    let width = (field.w - 24.0).clamp(440.0, 560.0);
    let room = Rect::new(0.0, 0.0, width - 2.0 * MARGIN, (MOST_ROWS + 0.5) * STYLE.line_height());
    let rows = ui.lines(&line.text, room, STYLE);
    let height = 58.0 + rows.len().max(3) as f32 * STYLE.line_height();
    let card = Rect::new(field.center().x - width / 2.0, bottom - height, width, height);
    let eased = 1.0 - (age as f32 / -5.0).exp();
    ui.faded(if number == 0 { eased } else { 1.0 }, || {
        draw_speakers(ui, atlas, (ship, fight.boss), &fight.boss.dialogue[..=number], card, eased);
        draw_card(ui, (ship, fight.boss), line.who, card);
        // Each letter appears where it will be in the end.
        let mut letters = (age as usize + 1) * LETTERS_PER_TICK;
        for (row, words) in rows.iter().enumerate() {
            let at = card.point() + vec2(MARGIN, 56.0 + row as f32 * STYLE.line_height());
            ui.text(&String::from_iter(words.chars().take(letters)), at, STYLE);
            letters = letters.saturating_sub(words.chars().count());
        }
        let hints: [Hint; 2] =
            [(&[frame.label(Action::Fire)], "Next"), (&[frame.label(Action::Bomb)], "Skip")];
        if shows_keys {
            ui.hints(&hints, vec2(card.center().x, bottom + 20.0));
        }
    });
}

/// Whoever has the last of the lines `said` comes forward, by `eased` from 0 to 1, and the other steps back.
fn draw_speakers(
    ui: &Ui,
    atlas: &Atlas,
    (ship, boss): (&ShipKind, &Boss),
    said: &[Line],
    card: Rect,
    eased: f32,
) {
    for (who, portrait, side) in
        [(Speaker::Hero, ship.art.portrait, -1.0), (Speaker::Boss, boss.portrait, 1.0)]
    {
        let Some(portrait) = portrait else { continue };
        let spoke = |ago| f32::from(said.iter().nth_back(ago).is_some_and(|line| line.who == who));
        let prominence = spoke(1) + (spoke(0) - spoke(1)) * eased;
        let centre =
            vec2(card.center().x + side * (card.w / 2.0 - 108.0), card.y - 104.0 - 12.0 * prominence);
        let face = said.iter().rfind(|line| line.who == who).map_or(Face::Calm, |line| line.face);
        ui.level_portrait(atlas, portrait, face, centre, 1.0, theme::mix(theme::FAINT, WHITE, prominence));
    }
}

fn draw_card(ui: &Ui, (ship, boss): (&ShipKind, &Boss), who: Speaker, card: Rect) {
    let (name, style, x) = match who {
        Speaker::Hero => (ship.hero(), Style::LABEL.color(theme::GOLD), card.x + MARGIN),
        Speaker::Boss => {
            (boss.body.name.clone(), Style::LABEL.color(theme::ALERT).right(), card.right() - MARGIN)
        }
    };
    ui.rounded(card, 12.0, theme::with_opacity(theme::DEEP, 0.6));
    ui.panel(card);
    ui.text_within(&name.to_uppercase(), vec2(x, card.y + 24.0), card.w - 2.0 * MARGIN, style);
}
