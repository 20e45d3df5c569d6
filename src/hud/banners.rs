//! Words that cross the field for a moment: the stage's title, a phase's name, a bonus.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::layout::plate_opacity;

use crate::math::Tick;
use crate::render::ui::{Style, Ui, around, column, label, plate, rule, text, theme};
use crate::sim::{BossView, EventKind, Game, Item, PhaseEnd};
use crate::words::{number, say, translated};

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
        let (words, style) = (translated(game.level().name()), Style::HEADING.tracked(0.06));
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
            banner.label = say!("multiplier", factor = game.stock().multiplier());
            banner.words = bullets(flare.bullets);
            banner.ticks = game.tick() - banner.began + USUAL_TICKS;
        }
    }

    pub fn draw(&self, ui: &Ui, game: &Game, field: Rect) {
        self.0.iter().for_each(|banner| banner.draw(ui, game, field));
    }
}

fn bullets(count: u64) -> String {
    say!("bullets", count = count)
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
                banner(
                    &translated(&boss.body.name),
                    &translated(&boss.phases[phase].name),
                    theme::text(),
                    Kind::Phase,
                )
            }
            EventKind::PhaseEnded { bonus: bonus @ 1.., .. } => {
                banner(&say!("phase-bonus"), &format!("+{}", number(bonus)), theme::reward(), Kind::Bonus)
            }
            EventKind::PhaseEnded { how, .. } => {
                let (why, what) = match how {
                    PhaseEnd::TimedOut if game.level().rules().scoring.timeouts_pay_nothing => {
                        ("out-of-time", "points-lost")
                    }
                    PhaseEnd::TimedOut => ("out-of-time", "no-bonus"),
                    PhaseEnd::Won => ("phase-cleared", "no-bonus"),
                };
                banner(&say!(why), &say!(what), theme::dim(), Kind::Bonus)
            }
            EventKind::Flare => banner("", "", theme::reward(), Kind::Flare),
            EventKind::FlareEnded { bullets: count, points } => {
                banner(&bullets(count), &format!("+{}", number(points)), theme::reward(), Kind::Flare)
            }
            EventKind::FlareRefused => {
                let percent = 100 * game.stock().glow / game.level().rules().glow.full;
                banner(
                    &say!("flare-refused"),
                    &say!("glow-share", percent = percent),
                    theme::text(),
                    Kind::Flare,
                )
            }
            EventKind::ChainBroken => banner(&say!("multiplier-lost"), "×1", theme::warning(), Kind::Flare),
            EventKind::ExtraLife | EventKind::Collected(Item::Life) => {
                banner("", &say!("extra-life"), theme::accent(), Kind::Reward)
            }
            EventKind::PowerUp if game.stock().power >= game.level().rules().player.max_power => {
                banner("", &say!("full-power"), theme::accent(), Kind::Reward)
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
        let caption = label(&self.label, Style::LABEL.color(theme::accent()).centred().shadowed());
        let words = text(&self.words, self.style.centred().shadowed()).lines(2);
        let lines = column(0.0, [caption, words, rule(theme::accent())]);
        let mut whole = plate(lines, 0.7 * (game.bullet_count() as f32 / CROWD).min(1.0));
        let place = around(centre, whole.size(ui, field.w - 8.0));
        ui.faded(presence * plate_opacity(game, field, place), || whole.draw(ui, place));
    }
}
