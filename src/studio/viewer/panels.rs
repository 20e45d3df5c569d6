//! What the viewer adds to the figures beside the field.

use macroquad::math::{Rect, Vec2, vec2};

use crate::campaign::{Provenance, claims};
use crate::hud::Margins;
use crate::render::ui::{Block, Hint, Style, around, column, label, picture, row, split_top, text, theme};
use crate::replay::Summary;
use crate::shell::Frame;
use crate::shell::controls::Device;
use crate::sim::Input;
use crate::studio::transport::{Transport, clock_time};
use crate::words::{self, say};

const KEYS: [Hint; 7] = [
    (&["Space"], "viewer-play"),
    (&["Left", "Right"], "viewer-skip"),
    (&[",", "."], "viewer-step"),
    (&["Down", "Up"], "viewer-speed"),
    (&["PgUp", "PgDn"], "viewer-section"),
    (&["N"], "viewer-next-hit"),
    (&["Esc"], "back"),
];
/// In the same order.
const BUTTONS: [&[&str]; 7] =
    [&["A"], &["Left", "Right"], &["LT", "RT"], &["Down", "Up"], &["LB", "RB"], &["X"], &["B"]];

pub fn margins<'a>(
    frame: &Frame,
    transport: &Transport,
    summary: &Summary,
    provenance: &Provenance,
    buttons: Block<'a>,
) -> Margins<'a> {
    let (metadata, stages) = (&summary.metadata, summary.levels.len());
    let facts = [
        (stages > 1).then(|| say!("stage-of", number = transport.stages.stage() + 1, count = stages)),
        (metadata.speed_percent != 100).then(|| say!("slowed", percent = metadata.speed_percent)),
        summary.is_interrupted.then(|| say!("interrupted")),
    ];
    let color = if provenance.difference.is_none() { theme::accent() } else { theme::reward() };
    let fingerprint = say!("fingerprint", digits = &provenance.fingerprint[..8]);
    let keys = KEYS.into_iter().zip(BUTTONS).map(|((keys, does), buttons)| {
        let keys = frame.ui.keys(if frame.device == Device::Pad { buttons } else { keys }, theme::text());
        row(4.0, [text(say!(does), Style::SMALL.dim()).flex(), keys])
    });
    Margins {
        under_stage: text(
            words::list(claims(metadata).into_iter().chain(facts.into_iter().flatten())),
            Style::SMALL.dim().right(),
        )
        .lines(3),
        best: Block::default(),
        under_score: column(
            0.0,
            [text(origin(provenance), Style::SMALL.color(color)), text(fingerprint, Style::SMALL.dim())],
        ),
        feet: [column(2.0, [column(0.0, keys), buttons]), input(transport)],
    }
}

/// Says whether it has the game's own levels, ship and rules.
fn origin(provenance: &Provenance) -> String {
    provenance
        .difference
        .map_or_else(|| say!("as-shipped"), |part| say!("not-as-shipped", part = part.to_string()))
}

/// The stick and the buttons, as they were held in the tick that is shown.
fn input<'a>(transport: &Transport) -> Block<'a> {
    let (track, tick) = (transport.stages.seeker().track(), transport.game().tick());
    let ground = |is_held| if is_held { theme::accent() } else { theme::with_opacity(theme::edge(), 0.5) };
    let ink = |is_held| if is_held { theme::deep() } else { theme::dim() };
    let lean = vec2(track.input(tick).dx.into(), track.input(tick).dy.into()) / f32::from(Input::FULL);
    let stick = picture(81.0, 53.0, move |ui, room| {
        for (way, place) in [
            (Vec2::NEG_Y, Vec2::NEG_Y),
            (Vec2::NEG_X, Vec2::NEG_X),
            (Vec2::Y, Vec2::ZERO),
            (Vec2::X, Vec2::X),
        ] {
            let (key, is_held) = (
                around(room.center() + (place + Vec2::Y / 2.0) * 28.0, Vec2::splat(25.0)),
                lean.dot(way) > 0.1,
            );
            ui.rounded(key, 5.0, ground(is_held));
            ui.arrow(key.center(), way, 10.0, ink(is_held));
        }
    });
    // A bomb or a Flare is pressed for one tick, which nobody would see, so it is shown for `more`.
    let key = |id, button, more| {
        let is_held = (tick.saturating_sub(more)..=tick).any(|tick| track.input(tick).holds(button));
        let name =
            text(say!(id), Style::SMALL.color(ink(is_held)).centred()).lines(1).least(0.0, 25.0).flex();
        name.over(move |ui, place| ui.rounded(place, 5.0, ground(is_held)))
    };
    let upper = row(3.0, [key("focus", Input::FOCUS, 0), key("flare", Input::FLARE, 12)]);
    let lower = row(3.0, [key("fire", Input::FIRE, 0), key("bomb", Input::BOMB, 12)]);
    column(
        4.0,
        [label(&say!("keys-held"), Style::LABEL), row(8.0, [stick, column(3.0, [upper, lower]).flex()])],
    )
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
        let card = text(message, Style::SMALL.color(color).centred())
            .padded(12.0, 12.0)
            .over(|ui, card| ui.panel(card));
        card.float(frame.ui, split_top(room, 96.0).1, vec2(0.5, 0.0));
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
        Some(tick) => Some((say!("replay-differs", time = clock_time(tick)), theme::warning())),
        None if transport.tick < transport.stages.end() => None,
        None if summary.is_interrupted => Some((say!("replay-interrupted"), theme::reward())),
        None => {
            let facts = words::list(claims(&summary.metadata).into_iter().chain([origin(provenance)]));
            Some((say!("replay-ended", facts = facts), theme::text()))
        }
    }
}
