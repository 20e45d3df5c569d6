//! The figures beside the field that only the run and the player's profile can tell.

use macroquad::math::Rect;

use crate::game::profile::{Profile, marks};
use crate::game::run::Run;
use crate::game::screens::ranks;
use crate::hud::sidebars::{COLUMN_WIDTH, FIGHT_Y, left_of, right_of};
use crate::render::ui::{Style, grouped, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::shell::menu::in_row;

pub fn draw(frame: &Frame, profile: &Profile, run: &Run, field: Rect) {
    let (ui, small) = (&frame.ui, Style::SMALL.color(theme::MUTED).right());
    let left = |y| in_row(left_of(field, y), COLUMN_WIDTH);
    match run.board() {
        Some(board) => {
            let rival = if run.game.stock().continues == 0 { run.game.score() } else { 0 };
            let best = profile.scores.best(&board).max(rival);
            let row = right_of(field, 124.0);
            ui.text("BEST", row.point(), Style::LABEL);
            ui.text_within(
                &ranks::with_rank(profile, &board, best),
                in_row(row, row.w),
                180.0,
                Style::BODY.color(theme::GOLD).right(),
            );
        }
        None => {
            let row = right_of(field, 124.0);
            let width = ui.keycaps(&[frame.label(Action::Retry)], row.point(), theme::TEXT);
            ui.text("Retry at once", in_row(row, width + 10.0), Style::SMALL.color(theme::MUTED));
        }
    }
    if let Some(attack) = run.plan.score_attack() {
        let score = run.game.score();
        ui.text_within(&ranks::verdict(attack, score), left(134.0), COLUMN_WIDTH, small.color(theme::GOLD));
        let (race, color) = match run.ghost.as_ref().map(|ghost| ghost.score()) {
            Some(rival) if rival > score => {
                (format!("{} behind your ghost", grouped(rival - score)), theme::ALERT)
            }
            Some(rival) if rival == score => ("Level with your ghost".into(), theme::MUTED),
            Some(rival) => (format!("{} ahead of your ghost", grouped(score - rival)), theme::ACCENT),
            None => (format!("{} retries at once", frame.label(Action::Retry)), theme::MUTED),
        };
        ui.text_within(&race, left(158.0), COLUMN_WIDTH, small.color(color));
    }
    let marks = marks(run.game.stock().continues, run.slowest);
    ui.text_within(&marks, left(112.0), COLUMN_WIDTH, small.color(theme::ALERT));
    let record = run.phase().and_then(|phase| profile.progress.record(&phase));
    if let Some(record) = record.filter(|record| record.tries > 0) {
        ui.text(
            &format!("Clean in {} of {}", record.clean_clears, record.tries),
            left(FIGHT_Y + 204.0),
            small,
        );
    }
}
