//! The values of what is selected, and where in the level's files it comes from.

use macroquad::math::{Rect, vec2};

use super::selection::Selection;
use crate::level::Place;
use crate::level::program::OriginId;
use crate::math::Point;
use crate::render::ui::{Style, rows, theme};
use crate::shell::Frame;
use crate::shell::menu::in_row;
use crate::sim::{BulletView, Game, UnitView};
use crate::words;

const ROW: f32 = 19.0;

pub struct Details {
    name: String,
    pub place: Place,
    pub values: Vec<(&'static str, String)>,
    names: String,
}

impl Details {
    /// `names` are those that a selected bullet was fired with.
    pub fn of(selection: Selection, names: &[(String, f64)], game: &Game) -> Option<Self> {
        let fired_by = |origin, values| {
            let (name, place) = game.level().origin(origin);
            Self { name: name.to_owned(), place, values, names: String::new() }
        };
        match selection {
            Selection::Bullet(bullet, _) => {
                Some(Self { names: spelt(names), ..fired_by(bullet.origin, of_bullet(bullet, game)) })
            }
            Selection::Emitter(origin) => Some(fired_by(origin, of_emitter(origin, game))),
            Selection::Unit(serial) => {
                game.view().units().iter().find(|unit| unit.serial == serial).map(|unit| Self {
                    name: unit.body.name.clone(),
                    place: game.level().place(unit.body.span),
                    values: of_unit(unit),
                    names: String::new(),
                })
            }
        }
    }
}

pub fn draw(frame: &Frame, area: Rect, details: Option<Details>) {
    let ui = &frame.ui;
    let Some(Details { name, place, values, names }) = details else {
        let advice =
            "Click a bullet, a creature or a row above to see its values and the line that it comes from.";
        ui.paragraph(advice, area, Style::SMALL.color(theme::dim()));
        return;
    };
    ui.text_within(&name, area.point() + vec2(0.0, 10.0), area.w, Style::BODY);
    let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let (line, at, style) =
        (format!(":{}", place.line), area.point() + vec2(0.0, 34.0), Style::SMALL.color(theme::reward()));
    let width = ui.text_within(file, at, area.w - ui.width(&line, style), style);
    ui.text(&line, at + vec2(width, 0.0), style);
    for ((label, value), row) in values.iter().zip(rows(Rect { y: area.y + 50.0, h: ROW, ..area })) {
        ui.text(label, in_row(row, 0.0), Style::SMALL.color(theme::dim()));
        ui.text_within(value, in_row(row, row.w), row.w - 90.0, Style::SMALL.right());
    }
    let top = 50.0 + ROW * values.len() as f32;
    ui.paragraph(
        &names,
        Rect { y: area.y + top, h: area.h - top, ..area },
        Style::SMALL.color(theme::accent()),
    );
}

fn spelt(names: &[(String, f64)]) -> String {
    let spelt = names.iter().map(|(name, value)| format!("{name}={}", (value * 100.0).round() / 100.0));
    Vec::from_iter(spelt).join("  ")
}

fn motion(position: Point, velocity: Point) -> [(&'static str, String); 2] {
    let ([x, y], speed) = (position.units(), velocity.length());
    let velocity =
        if speed > 0.0 { format!("{speed:.2} at {:.1}°", velocity.angle()) } else { "at rest".into() };
    [("Position", format!("{x:.1}, {y:.1}")), ("Speed", velocity)]
}

fn of_bullet(bullet: BulletView, game: &Game) -> Vec<(&'static str, String)> {
    let (program, look) = (game.level().program(), bullet.sprite.look());
    let (sprite, color) = (&program.sprite_of(look).name, program.looks.color_name(program.looks.tint(look)));
    let kind = match bullet {
        BulletView { is_carrier: true, .. } => "carrier",
        BulletView { is_steered: true, .. } => "steered",
        _ => "straight",
    };
    let retired = bullet
        .expires
        .map(|last| ("Retired", format!("in {} ticks", last.saturating_sub(game.level_tick()))));
    let look = [
        ("Hitbox", format!("{:.1}", bullet.hitbox.units())),
        ("Bullet", format!("{color} {sprite}, {kind}")),
    ];
    motion(bullet.position, bullet.velocity).into_iter().chain(look).chain(retired).collect()
}

fn of_emitter(origin: OriginId, game: &Game) -> Vec<(&'static str, String)> {
    let fired: Vec<_> =
        game.view().emitters().iter().filter(|run| run.origin == origin).map(|run| run.fired).collect();
    let live = game.view().bullets().filter(|bullet| bullet.origin == origin).count();
    let counts = [
        ("Live bullets", live as u64),
        ("Running", fired.len() as u64),
        ("Fired by those", fired.iter().sum()),
    ];
    counts.map(|(label, count)| (label, words::number(count))).into()
}

fn of_unit(unit: &UnitView) -> Vec<(&'static str, String)> {
    let health = unit.health.map_or("cannot be hurt".into(), words::number);
    let body = [("Hitbox", format!("{:.1}", unit.hitbox.units())), ("Health", health)];
    let phase = unit
        .boss
        .and_then(|fight| fight.boss.phases.get(fight.phase))
        .map(|phase| ("Phase", phase.name.clone()));
    motion(unit.position, unit.velocity).into_iter().chain(body).chain(phase).collect()
}
