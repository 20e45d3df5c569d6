//! What a fight needs within sight: health and time at the field's top, and a marker at the ship's edge of it.

use macroquad::math::{Rect, Vec2, vec2};

use crate::level::catalogue::SpriteId;
use crate::math::TICKS_PER_SECOND;
use crate::render::ui::{Style, Ui, around, inset, text, theme};
use crate::sim::{BossState, BossView, Game};
use crate::words::{say, translated};

const MOST_PIPS: usize = 16;

pub fn draw(ui: &Ui, game: &Game, fight: &BossView, field: Rect) {
    let half_field = game.level().program().half_field.units();
    let (forward, share) = (
        game.level().rules().forward,
        Vec2::from(fight.position) / Vec2::from(game.level().program().half_field),
    );
    let level = field.center() + share.clamp(-Vec2::ONE, Vec2::ONE) * field.size() / 2.0;
    if forward.is_up() {
        let marker = vec2(level.x, field.bottom() + 10.0);
        ui.glow(around(marker, vec2(110.0, 26.0)), theme::with_opacity(theme::warning(), 0.45));
        ui.sprite(SpriteId::named("marker"), 0, around(marker, vec2(30.0, 15.0)), theme::warning());
    } else {
        let marker = vec2(field.x - 10.0, level.y);
        ui.glow(around(marker, vec2(26.0, 110.0)), theme::with_opacity(theme::warning(), 0.45));
        ui.arrow(marker, Vec2::X, 13.0, theme::warning());
    }
    if matches!(fight.state, BossState::Preparing | BossState::Fighting) {
        // It gets out of the way of a ship that comes up for items.
        let depth = 1.0 + game.view().ship().position.units()[1] / half_field[1];
        ui.faded(0.25 + 2.5 * depth as f32, || draw_phase(ui, game, fight, field));
    }
}

fn draw_phase(ui: &Ui, game: &Game, fight: &BossView, field: Rect) {
    let bar = Rect::new(field.x + 14.0, field.y + 14.0, field.w - 84.0, 6.0);
    let phase = &fight.boss.phases[fight.phase];
    let filling = (game.level_tick() - fight.since) as f32 / 40.0;
    let share = if fight.state == BossState::Fighting { fight.health_share.unwrap_or(1.0) } else { filling };
    let color = if phase.health.is_some() {
        theme::mix(theme::warning(), theme::text(), share * 2.5)
    } else {
        theme::faint()
    };
    // Bullets pass behind all of this, so each part has a dark plate.
    let plate = theme::with_opacity(theme::deep(), 0.8);
    ui.rounded(inset(bar, -2.0), bar.h, plate);
    ui.bar(bar, share, color);
    let later = fight.phases_left().min(MOST_PIPS);
    for pip in 0..later {
        let centre = vec2(bar.x + 5.0 + 14.0 * pip as f32, bar.y + 22.0);
        ui.polygon(
            &[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|tip| centre + tip * 5.0),
            theme::reward(),
        );
    }
    let name = translated(&phase.name);
    let name = if phase.health.is_some() { name } else { say!("survive", phase = name) };
    let room =
        Rect { x: bar.x + 14.0 * later as f32, y: bar.y + 11.0, w: bar.w - 14.0 * later as f32, h: 60.0 };
    crate::render::ui::plate(text(name, Style::SMALL.right()).lines(2), 0.8).padded(10.0, 1.0).float(
        ui,
        room,
        Vec2::X,
    );
    if fight.state == BossState::Fighting {
        let color = if fight.is_running_out() { theme::warning() } else { theme::text() };
        let seconds = fight.ticks_left.div_ceil(TICKS_PER_SECOND).min(999).to_string();
        let clock = Rect::new(bar.right() + 8.0, bar.y - 6.0, 54.0, 34.0);
        ui.rounded(clock, 10.0, plate);
        ui.text(&seconds, clock.center(), Style::LARGE.color(color).centred());
    }
}
