//! The buttons that lie over a screen while it is used by touch.

use macroquad::math::{Rect, vec2};

use crate::render::ui::{Style, Ui, around, inset, text, theme};
use crate::words::say;

/// The side of a button in the corner, and of one that has to be found without looking.
const SIDE: f32 = 48.0;
const LARGE_SIDE: f32 = 78.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchButton {
    Back,
    Pause,
    Bomb,
    /// The ship has so many percent of the Glow that one takes.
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
            Self::Flare(100) => theme::reward(),
            Self::Flare(_) => theme::dim(),
            _ => theme::accent(),
        };
        // Bullets must show through the buttons of play. The others must be read over anything.
        let is_of_menus = matches!(self, Self::Back | Self::Scene | Self::More | Self::Fewer);
        ui.rounded(
            face,
            face.w / 2.0,
            theme::with_opacity(theme::panel(), if is_of_menus { 0.92 } else { 0.6 }),
        );
        ui.outline(face, face.w / 2.0, theme::with_opacity(color, 0.7));
        let unit = face.w / 6.0;
        let write = |id, color| text(say!(id), Style::LARGE.color(color).centred()).lines(1).draw(ui, face);
        let stroke = |from, to| ui.line(centre + from * unit, centre + to * unit, unit / 2.5, color);
        match self {
            Self::Back => ui.arrow(centre, vec2(-1.0, 0.0), 2.2 * unit, color),
            Self::Pause => [-0.5, 0.5].into_iter().for_each(|x| stroke(vec2(x, -1.0), vec2(x, 1.0))),
            Self::Fewer => stroke(vec2(-1.0, 0.0), vec2(1.0, 0.0)),
            Self::More => [vec2(1.0, 0.0), vec2(0.0, 1.0)].into_iter().for_each(|end| stroke(-end, end)),
            Self::Bomb => write("bomb", color),
            Self::Flare(100) => {
                ui.rounded(face, face.w / 2.0, theme::with_opacity(color, 0.8));
                write("flare", theme::deep());
            }
            Self::Flare(percent) => {
                write("flare", color);
                ui.bar(
                    around(centre + vec2(0.0, 1.5 * unit), vec2(3.0 * unit, 4.0)),
                    f32::from(percent) / 100.0,
                    theme::reward(),
                );
            }
            Self::Special => write("special", color),
            Self::Rewind => [-0.7, 0.7]
                .into_iter()
                .for_each(|x| ui.arrow(centre + vec2(x * unit, 0.0), vec2(-1.0, 0.0), 1.8 * unit, color)),
            Self::Scene => write("next", color),
        }
    }
}
