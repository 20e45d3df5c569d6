//! The lines before a fight, between two portraits.

use macroquad::color::WHITE;
use macroquad::math::{Rect, vec2};

use super::Layout;
use crate::level::ShipKind;
use crate::level::format::{Face, Speaker};
use crate::level::program::{Boss, Line};
use crate::render::Atlas;
use crate::render::ui::{Hint, Style, Ui, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::sim::{BossState, Game};

const MARGIN: f32 = 20.0;
/// Of a line of dialogue.
const MOST_HEIGHT: f32 = 226.0;
const LETTERS_PER_TICK: usize = 2;

pub fn draw(
    frame: &Frame,
    atlas: &Atlas,
    game: &Game,
    Layout { field, words, .. }: Layout,
    shows_keys: bool,
) {
    let Some(fight) = game.view().boss() else { return };
    let (BossState::Talking(number), Some(line)) = (fight.state, fight.line()) else { return };
    let (ui, age) = (&frame.ui, game.level_tick() - fight.since);
    let ship = &game.level().rules().ship;
    let (style, bottom) = (if words.w < 440.0 { Style::SMALL } else { Style::BODY }, words.bottom() - 40.0);
    let rows = ui.lines(&line.text, Rect::new(0.0, 0.0, words.w - 2.0 * MARGIN, MOST_HEIGHT), style);
    let height = 58.0 + rows.len().max(3) as f32 * style.line_height();
    let card = Rect { y: bottom - height, h: height, ..words };
    let portrait_scale = (card.w / 440.0).min((card.y - ui.page().y.min(field.y)) / 246.0).clamp(0.0, 1.0);
    let eased = 1.0 - (age as f32 / -5.0).exp();
    ui.faded(if number == 0 { eased } else { 1.0 }, || {
        draw_speakers(
            ui,
            atlas,
            (ship, fight.boss),
            &fight.boss.dialogue[..=number],
            card,
            portrait_scale,
            eased,
        );
        draw_card(ui, (ship, fight.boss), line.who, card);
        // Each letter appears where it will be in the end.
        let mut letters = (age as usize + 1) * LETTERS_PER_TICK;
        for (row, words) in rows.iter().enumerate() {
            let at = card.point() + vec2(MARGIN, 56.0 + row as f32 * style.line_height());
            ui.text(&String::from_iter(words.chars().take(letters)), at, style);
            letters = letters.saturating_sub(words.chars().count());
        }
        let hints: [Hint; 2] =
            [(&[frame.label(Action::Fire)], "Next"), (&[frame.label(Action::Bomb)], "Skip")];
        let under = vec2(card.center().x, bottom + 20.0);
        match (shows_keys, ui.shows_hints) {
            (true, true) => ui.hints(&hints, under),
            (true, false) => {
                _ = ui.text("Tap to go on. Bomb skips.", under, Style::SMALL.centred().shadowed())
            }
            (false, _) => {}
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
    scale: f32,
    eased: f32,
) {
    for (who, portrait, side) in
        [(Speaker::Hero, ship.art.portrait, -1.0), (Speaker::Boss, boss.portrait, 1.0)]
    {
        let Some(portrait) = portrait else { continue };
        let spoke = |ago| f32::from(said.iter().nth_back(ago).is_some_and(|line| line.who == who));
        let prominence = spoke(1) + (spoke(0) - spoke(1)) * eased;
        let centre = vec2(
            card.center().x + side * (card.w / 2.0 - 108.0 * scale),
            card.y - scale * (104.0 + 12.0 * prominence),
        );
        let face = said.iter().rfind(|line| line.who == who).map_or(Face::Calm, |line| line.face);
        ui.level_portrait(atlas, portrait, face, centre, scale, theme::mix(theme::FAINT, WHITE, prominence));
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
