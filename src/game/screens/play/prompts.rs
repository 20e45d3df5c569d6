//! One line over the field that says what to do now: the lesson on Glow and Flare, and the offer to rewind.

use macroquad::math::{Rect, vec2};

use crate::game::profile::Progress;
use crate::game::run::Run;
use crate::render::ui::{Style, around, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::shell::menu::in_row;

/// The lesson on filling the lantern stays until it holds this share.
const LEARNT_SHARE: f32 = 0.3;

pub fn draw(frame: &Frame, progress: &Progress, run: &Run, field: Rect) {
    let (stock, rules) = (run.game.stock(), run.game.level().rules());
    let is_filling = stock.glow > 0 && (stock.glow as f32) < LEARNT_SHARE * rules.glow.full as f32;
    let is_learning = !progress.knows_flare() && !run.game.view().is_talking();
    let prompts = [
        (run.was_just_hit(), Some(Action::Rewind), "Go back five seconds"),
        (
            is_learning && stock.is_flare_ready(rules),
            Some(Action::Flare),
            "Flare, when the bullets are thickest",
        ),
        (is_learning && is_filling, None, "Fly close to bullets to fill the ring with Glow"),
    ];
    let Some((_, action, words)) = prompts.into_iter().find(|&(is_due, ..)| is_due) else { return };
    let (ui, keys, style) =
        (&frame.ui, Vec::from_iter(action.map(|action| frame.label(action))), Style::BODY.color(theme::GOLD));
    let indent = if keys.is_empty() { 0.0 } else { ui.keycaps_width(&keys) + 10.0 };
    let line = around(vec2(field.center().x, field.y + 56.0), vec2(indent + ui.width(words, style), 36.0));
    ui.rounded(
        around(line.center(), line.size() + vec2(28.0, 0.0)),
        18.0,
        theme::with_opacity(theme::DEEP, 0.55),
    );
    ui.keycaps(&keys, in_row(line, 0.0), theme::TEXT);
    ui.text(words, in_row(line, indent), style);
}
