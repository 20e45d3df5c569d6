//! The buttons that lie over a screen while it is used by touch.

use macroquad::math::{Rect, vec2};

use crate::render::ui::{Style, Ui, inset, theme};

/// A button's side as a share of the window's shorter one, which on a phone is about a fingertip.
const SIDE: f32 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchButton {
    Back,
    Pause,
    Bomb,
    Flare,
    Rewind,
    /// These three are the stress mode's.
    Scene,
    More,
    Fewer,
}

impl TouchButton {
    /// Bomb and Flare are under the left thumb, and the others run down from the top right corner.
    pub fn placed(buttons: &[Self], window: Rect) -> Vec<(Self, Rect)> {
        let side = SIDE * window.size().min_element();
        let place = |(row, &button): (u8, &Self)| match button {
            Self::Bomb => (button, Rect::new(window.x, window.bottom() - 1.4 * side, 1.4 * side, 1.4 * side)),
            Self::Flare => {
                (button, Rect::new(window.x, window.bottom() - 2.6 * side, 1.2 * side, 1.2 * side))
            }
            _ => (button, Rect::new(window.right() - side, window.y + f32::from(row) * side, side, side)),
        };
        (0..).zip(buttons).map(place).collect()
    }

    /// It looks a little smaller than it is.
    pub fn draw(self, ui: &Ui, place: Rect) {
        let (face, centre) = (inset(place, 0.12 * place.w), place.center());
        let color = if self == Self::Flare { theme::GOLD } else { theme::ACCENT };
        ui.rounded(face, face.w / 2.0, theme::with_opacity(theme::PANEL, 0.6));
        ui.outline(face, face.w / 2.0, theme::with_opacity(color, 0.7));
        let (unit, style) = (face.w / 6.0, if face.w < 160.0 { Style::LARGE } else { Style::HEADING });
        let stroke = |from, to| ui.line(centre + from * unit, centre + to * unit, unit / 2.5, color);
        match self {
            Self::Back => ui.arrow(centre, vec2(-1.0, 0.0), 2.2 * unit, color),
            Self::Pause => [-0.5, 0.5].into_iter().for_each(|x| stroke(vec2(x, -1.0), vec2(x, 1.0))),
            Self::Fewer => stroke(vec2(-1.0, 0.0), vec2(1.0, 0.0)),
            Self::More => [vec2(1.0, 0.0), vec2(0.0, 1.0)].into_iter().for_each(|end| stroke(-end, end)),
            Self::Bomb => _ = ui.text("Bomb", centre, style.color(color).centred()),
            Self::Flare => _ = ui.text("Flare", centre, style.color(color).centred()),
            Self::Rewind => [-0.7, 0.7]
                .into_iter()
                .for_each(|x| ui.arrow(centre + vec2(x * unit, 0.0), vec2(-1.0, 0.0), 1.8 * unit, color)),
            Self::Scene => _ = ui.text("Next", centre, style.color(color).centred()),
        }
    }
}
