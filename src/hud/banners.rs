//! Words that cross the field for a moment: the stage's title, a phase's name, a bonus.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::layout::plate_opacity;

use crate::math::Tick;
use crate::render::ui::{Style, Ui, around, grouped, theme};
use crate::sim::{BossView, EventKind, Game, Item, PhaseEnd};

const FADE_TICKS: f32 = 18.0;
const USUAL_TICKS: Tick = 110;
/// The plate behind a banner is at its darkest among so many bullets.
const CROWD: f32 = 3_000.0;

/// Each is the percentage of the way down the field at which it stands. What concerns a boss is clear of its body,
/// and of its portrait.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Reward = 10,
    Flare = 23,
    Stage = 35,
    Bonus = 44,
    Phase = 72,
}

struct Banner {
    label: String,
    words: String,
    style: Style,
    kind: Kind,
    began: Tick,
    ticks: Tick,
}

#[derive(Default)]
pub struct Banners(Vec<Banner>);

impl Banners {
    /// With the stage's title card.
    pub fn opening(game: &Game, label: String) -> Self {
        let (words, style) = (game.level().name().into(), Style::HEADING.tracked(0.06));
        Self(vec![Banner { label, words, style, kind: Kind::Stage, began: game.tick(), ticks: 200 }])
    }

    /// Call it after each tick. A banner replaces any other of its kind.
    pub fn observe(&mut self, game: &Game, fight: Option<BossView>) {
        for banner in game.events().iter().filter_map(|event| Banner::of(event.kind, game, fight)) {
            self.0.retain(|old| old.kind != banner.kind);
            self.0.push(banner);
        }
        // A Flare's banner counts its catch as it grows, and stays until the result takes its place.
        let flare = game.view().ship().flare;
        if let Some((flare, banner)) = flare.zip(self.0.iter_mut().find(|banner| banner.kind == Kind::Flare))
        {
            banner.label = format!("Points ×{}", game.stock().multiplier());
            banner.words = bullets(flare.bullets);
            banner.ticks = game.tick() - banner.began + USUAL_TICKS;
        }
    }

    pub fn draw(&self, ui: &Ui, game: &Game, field: Rect) {
        self.0.iter().for_each(|banner| banner.draw(ui, game, field));
    }
}

fn bullets(count: u64) -> String {
    format!("{} {}", grouped(count), if count == 1 { "bullet" } else { "bullets" })
}

impl Banner {
    fn of(event: EventKind, game: &Game, fight: Option<BossView>) -> Option<Self> {
        let banner = |label: &str, words: &str, color: Color, kind| {
            let (label, words, style) = (label.into(), words.into(), Style::LARGE.color(color));
            Some(Self { label, words, style, kind, began: game.tick(), ticks: USUAL_TICKS })
        };
        match event {
            EventKind::PhaseAnnounced => {
                let BossView { boss, phase, .. } = fight?;
                banner(&boss.body.name, &boss.phases[phase].name, theme::TEXT, Kind::Phase)
            }
            EventKind::PhaseEnded { bonus: bonus @ 1.., .. } => {
                banner("Phase bonus", &format!("+{}", grouped(bonus)), theme::GOLD, Kind::Bonus)
            }
            EventKind::PhaseEnded { how, .. } => {
                let (why, what) = match how {
                    PhaseEnd::TimedOut if game.level().rules().scoring.timeouts_pay_nothing => {
                        ("Out of time", "Its points are lost")
                    }
                    PhaseEnd::TimedOut => ("Out of time", "No bonus"),
                    PhaseEnd::Won => ("Phase cleared", "No bonus"),
                };
                banner(why, what, theme::MUTED, Kind::Bonus)
            }
            EventKind::Flare => banner("", "", theme::GOLD, Kind::Flare),
            EventKind::FlareEnded { bullets: count, points } => {
                banner(&bullets(count), &format!("+{}", grouped(points)), theme::GOLD, Kind::Flare)
            }
            EventKind::FlareRefused => {
                let percent = 100 * game.stock().glow / game.level().rules().glow.full;
                banner("Graze bullets to fill it", &format!("Glow {percent}%"), theme::TEXT, Kind::Flare)
            }
            EventKind::ChainBroken => banner("Multiplier lost", "×1", theme::ALERT, Kind::Flare),
            EventKind::ExtraLife | EventKind::Collected(Item::Life) => {
                banner("", "Extra life", theme::ACCENT, Kind::Reward)
            }
            EventKind::PowerUp if game.stock().power >= game.level().rules().player.max_power => {
                banner("", "Full power", theme::ACCENT, Kind::Reward)
            }
            _ => None,
        }
    }

    fn draw(&self, ui: &Ui, game: &Game, field: Rect) {
        let age = game.tick().saturating_sub(self.began) as f32;
        let presence = (age.min(self.ticks as f32 - age) / FADE_TICKS).min(1.0);
        let centre = vec2(
            field.center().x,
            field.y + field.h * (f32::from(self.kind as u8) / 100.0) + 12.0 * (-age / 14.0).exp(),
        );
        let (room, half_line) = (field.w - 24.0, self.style.line_height() / 2.0);
        let (above, below) = (centre - vec2(0.0, half_line + 10.0), centre + vec2(0.0, half_line + 4.0));
        ui.faded(presence, || {
            let label_style = if ui.is_compact() { Style::SMALL } else { Style::LABEL };
            let label_style = label_style.color(theme::ACCENT).centred().shadowed();
            let label = &self.label.to_uppercase();
            let width = ui.width(label, label_style).max(ui.width(&self.words, self.style)).min(room);
            let top = if label.is_empty() { centre.y - half_line } else { above.y - 12.0 };
            let plate =
                around(vec2(centre.x, (top + below.y) / 2.0), vec2(width + 24.0, below.y - top + 8.0));
            let thickness = (game.bullet_count() as f32 / CROWD).min(1.0);
            ui.faded(plate_opacity(game, field, plate), || {
                ui.rounded(plate, 12.0, theme::with_opacity(theme::DEEP, 0.7 * thickness));
                ui.text_within(label, above, room, label_style);
                let width = ui.name_within(&self.words, centre, room, self.style.centred().shadowed());
                ui.rule(below, (width + 120.0).min(room) * presence, theme::ACCENT);
            });
        });
    }
}
