//! The buttons that lie over a screen while it is used by touch.

use macroquad::math::{Rect, vec2};

use crate::render::ui::{Style, Ui, around, inset, theme};

/// The side of a button in the corner, and of one that has to be found without looking.
const SIDE: f32 = 48.0;
const LARGE_SIDE: f32 = 78.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchButton {
    Back,
    Pause,
    Bomb,
    /// The lantern is so many percent full.
    Flare(u8),
    Special,
    Rewind,
    /// These three are the stress mode's.
    Scene,
    More,
    Fewer,
}

impl TouchButton {
    /// Bomb, Flare and Special are under the left thumb, and the others run down from the top right corner.
    pub fn placed(buttons: &[Self], window: Rect) -> Vec<(Self, Rect)> {
        let under_thumb = Rect::new(window.x, window.bottom() - LARGE_SIDE, LARGE_SIDE, LARGE_SIDE);
        let place = |(row, &button): (u8, &Self)| match button {
            Self::Bomb => (button, under_thumb),
            Self::Flare(_) => (button, under_thumb.offset(vec2(LARGE_SIDE, 0.0))),
            Self::Special if !buttons.iter().any(|other| matches!(other, Self::Flare(_))) => {
                (button, under_thumb.offset(vec2(LARGE_SIDE, 0.0)))
            }
            Self::Special if window.w < window.h => (button, under_thumb.offset(vec2(2.0 * LARGE_SIDE, 0.0))),
            // Beside a field there is room for two in a row.
            Self::Special => (button, under_thumb.offset(vec2(LARGE_SIDE, -LARGE_SIDE))),
            _ => (button, Rect::new(window.right() - SIDE, window.y + f32::from(row) * SIDE, SIDE, SIDE)),
        };
        (0..).zip(buttons).map(place).collect()
    }

    /// It looks a little smaller than it is.
    pub fn draw(self, ui: &Ui, place: Rect) {
        let (face, centre) = (inset(place, 4.0), place.center());
        let color = match self {
            Self::Flare(100) => theme::GOLD,
            Self::Flare(_) => theme::MUTED,
            _ => theme::ACCENT,
        };
        ui.rounded(face, face.w / 2.0, theme::with_opacity(theme::PANEL, 0.6));
        ui.outline(face, face.w / 2.0, theme::with_opacity(color, 0.7));
        let (unit, style) = (face.w / 6.0, if place.w < LARGE_SIDE { Style::SMALL } else { Style::BODY });
        let stroke = |from, to| ui.line(centre + from * unit, centre + to * unit, unit / 2.5, color);
        match self {
            Self::Back => ui.arrow(centre, vec2(-1.0, 0.0), 2.2 * unit, color),
            Self::Pause => [-0.5, 0.5].into_iter().for_each(|x| stroke(vec2(x, -1.0), vec2(x, 1.0))),
            Self::Fewer => stroke(vec2(-1.0, 0.0), vec2(1.0, 0.0)),
            Self::More => [vec2(1.0, 0.0), vec2(0.0, 1.0)].into_iter().for_each(|end| stroke(-end, end)),
            Self::Bomb => _ = ui.text("Bomb", centre, style.color(color).centred()),
            Self::Flare(100) => {
                ui.rounded(face, face.w / 2.0, theme::with_opacity(color, 0.8));
                ui.text("Flare", centre, style.color(theme::DEEP).centred());
            }
            Self::Flare(percent) => {
                ui.text("Flare", centre, style.color(color).centred());
                ui.bar(
                    around(centre + vec2(0.0, 1.5 * unit), vec2(3.0 * unit, 4.0)),
                    f32::from(percent) / 100.0,
                    theme::GOLD,
                );
            }
            Self::Special => _ = ui.text("Special", centre, Style::SMALL.color(color).centred()),
            Self::Rewind => [-0.7, 0.7]
                .into_iter()
                .for_each(|x| ui.arrow(centre + vec2(x * unit, 0.0), vec2(-1.0, 0.0), 1.8 * unit, color)),
            Self::Scene => _ = ui.text("Next", centre, style.color(color).centred()),
        }
    }
}
