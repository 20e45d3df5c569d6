//! What the viewer adds to the figures beside the field.

use macroquad::math::{Rect, Vec2, vec2};

use crate::app::App;
use crate::app::deck::widgets::{cell, clickable, draw_hint, rows};
use crate::app::deck::{Deck, clock_time};
use crate::app::menu::in_row;
use crate::app::play::{COLUMN_WIDTH, left_of, right_of};
use crate::render::ui::{Hint, Style, around, inset, theme};
use crate::replay::Summary;
use crate::sim::Input;

const KEYS: [Hint; 7] = [
    (&["Space"], "Play or pause"),
    (&["Left", "Right"], "5 seconds"),
    (&[",", "."], "One tick"),
    (&["Down", "Up"], "Speed"),
    (&["PgUp", "PgDn"], "Wave or phase"),
    (&["N"], "Next hit"),
    (&["Esc"], "Back"),
];
/// In the same order.
const BUTTONS: [&[&str]; 7] =
    [&["A"], &["Left", "Right"], &["LT", "RT"], &["Down", "Up"], &["LB", "RB"], &["X"], &["B"]];

/// Returns whether taking over was clicked.
pub fn draw_keys(app: &App, field: Rect) -> bool {
    let uses_pad = app.controls.uses_pad;
    let first = Rect { h: 27.0, ..left_of(field, 402.0) };
    for (((keys, does), buttons), row) in KEYS.into_iter().zip(BUTTONS).zip(rows(first)) {
        draw_hint(app, row, (if uses_pad { buttons } else { keys }, does));
    }
    let row = Rect { h: 32.0, ..left_of(field, 596.0) };
    let (is_clicked, color) = clickable(app, Rect { x: row.x - 8.0, w: row.w + 16.0, ..row }, true);
    draw_hint(app, row, (if uses_pad { &["Y"] } else { &["T"] }, ""));
    app.ui.text("Take over from here", in_row(row, 0.0), Style::SMALL.color(color));
    is_clicked
}

/// The stick and the buttons, as they were held in the tick that is shown.
pub fn draw_input(app: &App, deck: &Deck, field: Rect) {
    let (ui, input) = (&app.ui, deck.reel.seeker().track().input(deck.game().tick()));
    let ground = |is_held| if is_held { theme::ACCENT } else { theme::thinned(theme::EDGE, 0.5) };
    let ink = |is_held| if is_held { theme::DEEP } else { theme::MUTED };
    ui.text("KEYS HELD", right_of(field, 530.0).point(), Style::LABEL);
    let lean = vec2(input.dx.into(), input.dy.into()) / f32::from(Input::FULL);
    let bottom_middle = right_of(field, 596.0).point() + vec2(41.0, 0.0);
    for (way, place) in
        [(Vec2::NEG_Y, Vec2::NEG_Y), (Vec2::NEG_X, Vec2::NEG_X), (Vec2::Y, Vec2::ZERO), (Vec2::X, Vec2::X)]
    {
        let (key, is_held) = (around(bottom_middle + place * 28.0, Vec2::splat(25.0)), lean.dot(way) > 0.1);
        ui.rounded(key, 5.0, ground(is_held));
        ui.arrow(key.center(), way, 10.0, ink(is_held));
    }
    // A bomb is pressed for one tick, which nobody would see.
    let recent = deck.game().tick().saturating_sub(12)..=deck.game().tick();
    let has_bombed = recent.into_iter().any(|tick| deck.reel.seeker().track().input(tick).holds(Input::BOMB));
    let row = Rect::new(bottom_middle.x + 54.0, bottom_middle.y - 12.5, COLUMN_WIDTH - 95.0, 25.0);
    let buttons = [
        ("Focus", row.offset(vec2(0.0, -28.0)), input.holds(Input::FOCUS)),
        ("Fire", cell(row, 0, 2), input.holds(Input::FIRE)),
        ("Bomb", cell(row, 1, 2), has_bombed),
    ];
    for (label, key, is_held) in buttons {
        ui.rounded(key, 5.0, ground(is_held));
        ui.text(label, key.center(), Style::SMALL.color(ink(is_held)).centred());
    }
}

/// What kind of recording this is, and what is wrong with it.
pub fn draw_status(app: &App, deck: &Deck, summary: &Summary, field: Rect) {
    let (ui, notes, stages) = (&app.ui, &summary.notes, summary.levels.len());
    let facts = [
        Some(if notes.by_pilot { "Flown by the pilot" } else { "Replay" }.to_owned()),
        (stages > 1).then(|| format!("stage {} of {stages}", deck.reel.stage() + 1)),
        (notes.speed_percent != 100).then(|| format!("{}% speed", notes.speed_percent)),
        summary.is_interrupted.then(|| "interrupted".to_owned()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    ui.paragraph(&facts, Rect { h: 44.0, ..left_of(field, 102.0) }, Style::SMALL.color(theme::MUTED).right());
    if let Some((message, color)) = message(deck, summary) {
        let card = Rect::new(field.center().x - 200.0, field.y + 96.0, 400.0, 70.0);
        let lines = ui.lines(&message, inset(card, 12.0), Style::SMALL).len() as f32;
        ui.panel(Rect { h: 24.0 + lines * Style::SMALL.line_height(), ..card });
        ui.paragraph(&message, inset(card, 12.0), Style::SMALL.color(color).centred());
    }
}

fn message(deck: &Deck, summary: &Summary) -> Option<(String, macroquad::color::Color)> {
    let differs = deck.reel.stages().find_map(|(before, seeker)| {
        let survey = seeker.survey();
        Some(before + survey.first_bad_tick.or(survey.failure.as_ref().map(|(tick, _)| tick - 1))?)
    });
    match differs.filter(|&tick| tick <= deck.tick) {
        Some(tick) => Some((
            format!("From {} on, this is not the run that was recorded.", clock_time(tick)),
            theme::ALERT,
        )),
        None if deck.tick < deck.reel.end() => None,
        None if summary.is_interrupted => Some(("The recording was interrupted here.".into(), theme::GOLD)),
        None => Some(("End of the replay".into(), theme::TEXT)),
    }
}
