//! Words that cross the field for a moment: the stage's title, a phase's name, a bonus.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use crate::math::Tick;
use crate::render::ui::{Style, Ui, grouped, theme};
use crate::sim::{EventKind, Game, Item, PhaseEnd};

const FADE_TICKS: f32 = 18.0;

struct Banner {
    label: String,
    words: String,
    style: Style,
    began: Tick,
    ticks: Tick,
}

/// A title in the upper middle of the field and a line of news above it, each replaced by the next.
#[derive(Default)]
pub struct Banners {
    title: Option<Banner>,
    news: Option<Banner>,
}

impl Banners {
    /// With the stage's title card.
    pub fn opening(game: &Game, label: String) -> Self {
        let (words, style) = (game.level().name().into(), Style::HEADING.tracked(0.06));
        Self { title: Some(Banner { label, words, style, began: game.tick(), ticks: 200 }), news: None }
    }

    /// Call it after each tick.
    pub fn observe(&mut self, game: &Game) {
        let banner = |label: &str, words: &str, color: Color| {
            let style = Style::LARGE.color(color);
            Some(Banner { label: label.into(), words: words.into(), style, began: game.tick(), ticks: 130 })
        };
        for event in game.events() {
            match (event.kind, game.boss()) {
                (EventKind::PhaseAnnounced, Some(fight)) => {
                    self.title =
                        banner(&fight.boss.body.name, &fight.boss.phases[fight.phase].name, theme::TEXT);
                }
                (EventKind::PhaseEnded { bonus: bonus @ 1.., .. }, _) => {
                    self.news = banner("Phase bonus", &format!("+{}", grouped(bonus)), theme::GOLD);
                }
                (EventKind::PhaseEnded { how, .. }, _) => {
                    let why = if how == PhaseEnd::TimedOut { "Out of time" } else { "Phase cleared" };
                    self.news = banner(why, "No bonus", theme::MUTED);
                }
                (EventKind::ExtraLife | EventKind::Collected(Item::Life), _) => {
                    self.news = banner("", "Extra life", theme::ACCENT);
                }
                (EventKind::PowerUp, _) if game.stock().power >= game.level().rules().shots.max_power => {
                    self.news = banner("", "Full power", theme::ACCENT);
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, ui: &Ui, game: &Game, field: Rect) {
        for (banner, height) in [(&self.news, 0.17), (&self.title, 0.35)] {
            let Some(Banner { label, words, style, began, ticks }) = banner else { continue };
            let age = game.tick().saturating_sub(*began) as f32;
            let presence = (age.min(*ticks as f32 - age) / FADE_TICKS).min(1.0);
            let centre = vec2(field.center().x, field.y + field.h * height + 12.0 * (-age / 14.0).exp());
            let (room, half_line) = (field.w - 24.0, vec2(0.0, style.line_height() / 2.0));
            ui.faded(presence, || {
                let label_style = Style::LABEL.color(theme::ACCENT).centred().shadowed();
                ui.text_within(
                    &label.to_uppercase(),
                    centre - half_line - vec2(0.0, 10.0),
                    room,
                    label_style,
                );
                let width = ui.text_within(words, centre, room, style.centred().shadowed());
                ui.rule(
                    centre + half_line + vec2(0.0, 4.0),
                    (width + 120.0).min(room) * presence,
                    theme::ACCENT,
                );
            });
        }
    }
}
