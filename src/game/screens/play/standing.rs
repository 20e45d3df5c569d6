//! The figures beside the field that only the run and the player's profile can tell.

use std::cmp::Ordering;

use crate::game::profile::{Profile, marks};
use crate::game::run::Run;
use crate::game::screens::ranks;
use crate::hud::Margins;
use crate::render::ui::{Style, column, label, row, text, theme};
use crate::shell::Frame;
use crate::shell::controls::Action;
use crate::words::{number, say, translated};

pub fn margins<'a>(frame: &Frame, profile: &Profile, run: &Run) -> Margins<'a> {
    let (game, score) = (&run.game, run.game.score());
    let best = run.board().map(|board| {
        let best = profile.scores.best(&board).max(if game.stock().continues == 0 { score } else { 0 });
        let figure =
            text(ranks::with_rank(profile, &board, best), Style::BODY.color(theme::reward()).right());
        row(8.0, [label(&say!("best"), Style::LABEL), figure.lines(1).flex()])
    });
    let retry = run.plan.retries_at_once().then(|| {
        row(
            10.0,
            [
                frame.ui.keys(&[frame.label(Action::Retry)], theme::text()),
                text(say!("retry-at-once"), Style::SMALL.dim()).flex(),
            ],
        )
    });
    let wave = game.setup().section.filter(|_| game.view().boss().is_none());
    let race = run.ghost.as_ref().map(|ghost| match score.cmp(&ghost.score()) {
        Ordering::Less => (say!("ghost-ahead", points = number(ghost.score() - score)), theme::warning()),
        Ordering::Equal => (say!("ghost-level"), theme::dim()),
        Ordering::Greater => (say!("ghost-behind", points = number(score - ghost.score())), theme::accent()),
    });
    let record =
        run.phase().and_then(|phase| profile.progress.record(&phase)).filter(|record| record.tries > 0);
    let notes = [
        wave.map(|wave| (translated(game.level().section_name(Some(wave))), theme::text())),
        Some((marks(game.stock().continues, run.slowest), theme::warning())),
        run.plan.score_attack().map(|attack| (ranks::verdict(attack, score), theme::reward())),
        race,
        record
            .map(|record| (say!("clean-in", part = record.clean_clears, whole = record.tries), theme::dim())),
    ];
    Margins {
        under_stage: column(
            2.0,
            notes.into_iter().flatten().map(|(note, color)| text(note, Style::SMALL.color(color).right())),
        ),
        best: best.unwrap_or_default(),
        under_score: retry.unwrap_or_default(),
        ..Margins::default()
    }
}
