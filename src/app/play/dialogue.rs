//! The lines before a fight, between two portraits.

use macroquad::math::{Rect, vec2};

use crate::app::App;
use crate::app::controls::Action;
use crate::level::catalogue::SpriteId;
use crate::level::format::{Face, Speaker};
use crate::render::ui::{Hint, Style, inset, theme};
use crate::sim::{Act, Game};

const BOX_HEIGHT: f32 = 164.0;
const LETTERS_PER_TICK: usize = 2;

pub fn draw(app: &App, game: &Game, field: Rect) {
    let Some(fight) = game.boss() else { return };
    let (Act::Talking(number), Some(line)) = (fight.act, fight.line()) else { return };
    let (ui, age) = (&app.ui, game.tick() - fight.since);
    let width = (field.w - 24.0).clamp(440.0, 560.0);
    let card = Rect::new(field.center().x - width / 2.0, 500.0, width, BOX_HEIGHT);
    let diver = ["diver_portrait", "diver_face"].map(SpriteId::named);
    let eased = 1.0 - (age as f32 / -5.0).exp();
    ui.faded(if number == 0 { eased } else { 1.0 }, || {
        for (who, sprites, side) in
            [(Speaker::Diver, Some(diver), -1.0), (Speaker::Boss, fight.boss.portrait, 1.0)]
        {
            let said = fight.boss.dialogue[..=number].iter().rfind(|line| line.who == who);
            let was_speaking = number > 0 && fight.boss.dialogue[number - 1].who == who;
            let [before, now] = [was_speaking, line.who == who].map(f32::from);
            let prominence = before + (now - before) * eased;
            let centre = vec2(
                card.center().x + side * (card.w / 2.0 - 98.0 - 10.0 * prominence),
                card.y - 100.0 - 10.0 * prominence,
            );
            let light = theme::mixed(theme::FAINT, macroquad::color::WHITE, prominence);
            if let Some(sprites) = sprites {
                ui.portrait(sprites, said.map_or(Face::Calm, |line| line.face), centre, 1.0, light);
            }
        }
        ui.rounded(card, 12.0, theme::thinned(theme::DEEP, 0.6));
        ui.panel(card);
        let (name, style, x) = match line.who {
            Speaker::Diver => ("Diver", Style::LABEL.color(theme::GOLD), card.x + 20.0),
            Speaker::Boss => {
                (&*fight.boss.body.name, Style::LABEL.color(theme::ALERT).right(), card.right() - 20.0)
            }
        };
        ui.text_within(&name.to_uppercase(), vec2(x, card.y + 24.0), card.w - 40.0, style);
        let area = Rect { y: card.y + 42.0, h: 110.0, ..inset(card, 20.0) };
        draw_spoken(app, &line.text, area, (age as usize + 1) * LETTERS_PER_TICK);
        let hints: [Hint; 2] = [(&[app.label(Action::Fire)], "Next"), (&[app.label(Action::Bomb)], "Skip")];
        ui.hints(&hints, vec2(card.center().x, card.bottom() + 16.0));
    });
}

/// The first `letters` of `text`, each where it will be in the end.
fn draw_spoken(app: &App, text: &str, area: Rect, mut letters: usize) {
    let style = Style::BODY;
    for (row, line) in app.ui.lines(text, area, style).iter().enumerate() {
        let shown: String = line.chars().take(letters).collect();
        app.ui.text(&shown, area.point() + vec2(0.0, (row as f32 + 0.5) * style.line_height()), style);
        letters = letters.saturating_sub(line.chars().count());
    }
}
