//! Errors and warnings, over the field.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::session::Session;
use crate::render::ui::{Style, inset, theme};
use crate::shell::Frame;

const MOST_HEIGHT: f32 = 400.0;
const LEAST_WIDTH: f32 = 480.0;

/// The warnings of loading and of the run so far, as the terminal would show them.
pub fn warnings(session: &Session) -> Vec<String> {
    let game = session.transport.game();
    let all = game.level().warnings().iter().cloned().chain(game.view().warnings());
    all.map(|warning| game.level().explain(&warning).to_string()).collect()
}

pub fn draw(frame: &Frame, area: Rect, session: &mut Session, warnings: &[String]) {
    let (report, advice, color) = match session.error() {
        Some(error) if session.is_stale() => (
            error.to_string(),
            "This is the last version that worked. Save again to reload.",
            theme::warning(),
        ),
        Some(error) => (error.to_string(), "The timeline ends where the level stops.", theme::warning()),
        None => (warnings.join("\n\n"), "Esc puts warnings away until the next save.", theme::reward()),
    };
    if !session.source.show(&report) && !report.is_empty() {
        draw_card(frame, area, &report, advice, color);
    }
}

fn draw_card(frame: &Frame, area: Rect, report: &str, advice: &str, color: Color) {
    let (ui, room) =
        (&frame.ui, Rect { y: area.y + 12.0, w: area.w.max(LEAST_WIDTH), h: MOST_HEIGHT, ..area });
    let text = Rect { h: MOST_HEIGHT - 60.0, ..inset(room, 16.0) };
    // Drawn once unseen, to learn its height.
    let mut height = 0.0;
    ui.faded(f32::MIN_POSITIVE, || height = ui.report(report, text));
    let card = Rect { h: height + 60.0, ..room };
    ui.rounded(card, 12.0, theme::with_opacity(theme::mix(theme::deep(), color, 0.06), 0.96));
    ui.outline(card, 12.0, color);
    ui.report(report, text);
    ui.text(advice, vec2(text.x, card.bottom() - 22.0), Style::SMALL.color(theme::dim()));
}
