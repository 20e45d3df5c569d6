//! What the viewer adds to the figures beside the field.

use macroquad::math::{Rect, Vec2, vec2};

use crate::campaign::{Provenance, claims};
use crate::hud::sidebars::{COLUMN_WIDTH, left_of, right_of};
use crate::render::ui::{Hint, Style, around, inset, rows, theme};
use crate::replay::Summary;
use crate::shell::Frame;
use crate::shell::controls::Device;
use crate::sim::Input;
use crate::studio::transport::{Transport, clock_time};
use crate::studio::widgets::{cell, draw_hint};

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

pub fn draw_keys(frame: &Frame, field: Rect) {
    let uses_pad = frame.device == Device::Pad;
    let first = Rect { h: 27.0, ..left_of(field, 402.0) };
    for (((keys, does), buttons), row) in KEYS.into_iter().zip(BUTTONS).zip(rows(first)) {
        draw_hint(frame, row, (if uses_pad { buttons } else { keys }, does));
    }
}

/// The stick and the buttons, as they were held in the tick that is shown.
pub fn draw_input(frame: &Frame, transport: &Transport, field: Rect) {
    let (ui, input) = (&frame.ui, transport.stages.seeker().track().input(transport.game().tick()));
    let ground = |is_held| if is_held { theme::ACCENT } else { theme::with_opacity(theme::EDGE, 0.5) };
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
    // A bomb or a Flare is pressed for one tick, which nobody would see.
    let recent = transport.game().tick().saturating_sub(12)..=transport.game().tick();
    let was_pressed =
        |button| recent.clone().any(|tick| transport.stages.seeker().track().input(tick).holds(button));
    let row = Rect::new(bottom_middle.x + 54.0, bottom_middle.y - 12.5, COLUMN_WIDTH - 95.0, 25.0);
    let buttons = [
        ("Focus", cell(row, 0, 2).offset(vec2(0.0, -28.0)), input.holds(Input::FOCUS)),
        ("Flare", cell(row, 1, 2).offset(vec2(0.0, -28.0)), was_pressed(Input::FLARE)),
        ("Fire", cell(row, 0, 2), input.holds(Input::FIRE)),
        ("Bomb", cell(row, 1, 2), was_pressed(Input::BOMB)),
    ];
    for (label, key, is_held) in buttons {
        ui.rounded(key, 5.0, ground(is_held));
        ui.text(label, key.center(), Style::SMALL.color(ink(is_held)).centred());
    }
}

/// What kind of recording this is.
pub fn draw_facts(frame: &Frame, transport: &Transport, summary: &Summary, field: Rect) {
    let (ui, metadata, stages) = (&frame.ui, &summary.metadata, summary.levels.len());
    let facts = [
        (stages > 1).then(|| format!("stage {} of {stages}", transport.stages.stage() + 1)),
        (metadata.speed_percent != 100).then(|| format!("{}% speed", metadata.speed_percent)),
        summary.is_interrupted.then(|| "interrupted".to_owned()),
    ];
    let facts = [claims(metadata), facts.into_iter().flatten().collect()].concat().join(" · ");
    ui.paragraph(&facts, Rect { h: 44.0, ..left_of(field, 102.0) }, Style::SMALL.color(theme::MUTED).right());
}

/// Whether it has the game's own levels, ship and rules.
pub fn draw_provenance(frame: &Frame, provenance: &Provenance, field: Rect) {
    let (words, color) = match provenance.difference {
        None => ("As shipped".into(), theme::ACCENT),
        Some(part) => (format!("Not as shipped: {part}"), theme::GOLD),
    };
    let fingerprint = format!("Fingerprint {}", &provenance.fingerprint[..8]);
    frame.ui.text(&words, right_of(field, 116.0).point(), Style::SMALL.color(color));
    frame.ui.text(&fingerprint, right_of(field, 138.0).point(), Style::SMALL.color(theme::MUTED));
}

/// That it has ended, or what is wrong with it.
pub fn draw_message(
    frame: &Frame,
    transport: &Transport,
    summary: &Summary,
    provenance: &Provenance,
    room: Rect,
) {
    if let Some((message, color)) = message(transport, summary, provenance) {
        let (ui, card) =
            (frame.ui, around(vec2(room.center().x, room.y + 131.0), vec2(room.w.min(400.0), 70.0)));
        let lines = ui.lines(&message, inset(card, 12.0), Style::SMALL).len() as f32;
        ui.panel(Rect { h: 24.0 + lines * Style::SMALL.line_height(), ..card });
        ui.paragraph(&message, inset(card, 12.0), Style::SMALL.color(color).centred());
    }
}

fn message(
    transport: &Transport,
    summary: &Summary,
    provenance: &Provenance,
) -> Option<(String, macroquad::color::Color)> {
    let differs = transport.stages.each().find_map(|(before, seeker)| {
        let overview = seeker.overview();
        Some(before + overview.first_bad_tick.or(overview.failure.as_ref().map(|(tick, _)| tick - 1))?)
    });
    match differs.filter(|&tick| tick <= transport.tick) {
        Some(tick) => Some((
            format!("From {} on, this is not the run that was recorded.", clock_time(tick)),
            theme::ALERT,
        )),
        None if transport.tick < transport.stages.end() => None,
        None if summary.is_interrupted => Some(("The recording was interrupted here.".into(), theme::GOLD)),
        None => {
            let origin = provenance.difference.map_or("as shipped".into(), |part| format!("with {part}"));
            let facts = [claims(&summary.metadata), vec![origin]].concat();
            Some((format!("End of the replay: {}", facts.join(", ")), theme::TEXT))
        }
    }
}
