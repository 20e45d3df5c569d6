//! The large portrait that sweeps across the field as a phase is named.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};

use crate::level::format::Face;
use crate::render::ui::{Ui, around, theme};
use crate::render::{Atlas, Palette};
use crate::sim::{BossState, BossView, Game};

/// Its height, as a share of the field's shorter side.
const SIZE: f32 = 0.8;
/// That of a portrait at a scale of 1.
const PORTRAIT_HEIGHT: f32 = 260.0;
const FADE_TICKS: f32 = 14.0;

/// It is shown only in the pause before the phase, when the field has been cleared, and keeps to the upper part.
pub fn draw(ui: &Ui, atlas: &Atlas, game: &Game, fight: &BossView, field: Rect, lag: f32, palette: Palette) {
    if fight.state != BossState::Preparing {
        return;
    }
    let (age, ticks) = (
        (game.level_tick() - fight.since) as f32 + 1.0 - lag,
        game.level().rules().units.boss_pause_ticks as f32,
    );
    let (presence, height) = ((age.min(ticks - age) / FADE_TICKS).min(1.0), SIZE * field.w.min(field.h));
    // Quick at both ends, and slow in the middle, where it is looked at.
    let along = 2.0 * age / ticks.max(1.0) - 1.0;
    let centre = vec2(
        field.center().x - 0.2 * height * (0.25 * along + 0.75 * along.powi(5)),
        field.y + 0.06 * field.h + height / 2.0,
    );
    let tint = palette.level_color(&game.level().program().looks, fight.boss.color);
    ui.faded(presence, || {
        let band = around(vec2(field.center().x, centre.y), vec2(field.w, 0.62 * height * presence));
        ui.rect(band, theme::with_opacity(theme::deep(), 0.8));
        ui.glow(band, theme::with_opacity(tint, 0.7));
        for y in [band.y, band.bottom()] {
            ui.rule(vec2(field.center().x, y), field.w, tint);
        }
        match fight.boss.portrait {
            Some(portrait) => {
                ui.level_portrait(atlas, portrait, Face::Angry, centre, height / PORTRAIT_HEIGHT, WHITE)
            }
            None => ui.level_sprite(
                atlas,
                fight.boss.body.sprite,
                0,
                around(centre, Vec2::splat(0.8 * height)),
                WHITE,
            ),
        }
    });
}
