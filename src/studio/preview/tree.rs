//! The live units, each with the emitters that it carries, and the emitters that stand alone or ride on bullets.

use std::collections::BTreeMap;

use super::list::Row;
use super::selection::Selection;
use crate::level::program::OriginId;
use crate::render::ui::theme;
use crate::sim::Game;
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Carrier {
    Level,
    Unit(u64),
    /// The bullets of an emitter, all taken together.
    Bullets(OriginId),
}

pub fn rows(game: &Game) -> Vec<Row<'_, Selection>> {
    // How many are running, and what they have fired.
    let mut runs: BTreeMap<(Carrier, OriginId), (u64, u64)> = BTreeMap::new();
    for emitter in game.view().emitters() {
        let carrier = emitter.unit.map(Carrier::Unit).or(emitter.bullet.map(Carrier::Bullets));
        let (count, fired) = runs.entry((carrier.unwrap_or(Carrier::Level), emitter.origin)).or_default();
        (*count, *fired) = (*count + 1, *fired + emitter.fired);
    }
    let emitter = |origin: OriginId, depth, note| {
        let name = &game.level().program().origin(origin).name;
        Row { value: Selection::Emitter(origin), depth, name, color: theme::accent(), note }
    };
    let carried_by = |carrier| {
        runs.range((carrier, 0)..=(carrier, OriginId::MAX)).map(move |(&(_, origin), &(count, fired))| {
            let running = if count > 1 { format!("×{}  ·  ", words::number(count)) } else { String::new() };
            emitter(
                origin,
                u8::from(carrier != Carrier::Level),
                format!("{running}{} fired", words::number(fired)),
            )
        })
    };
    let mut rows: Vec<_> = carried_by(Carrier::Level).collect();
    for unit in game.view().units() {
        let color = if unit.boss.is_some() { theme::reward() } else { theme::text() };
        let note = unit.health.map(|health| format!("{} health", words::number(health))).unwrap_or_default();
        rows.push(Row { value: Selection::Unit(unit.serial), depth: 0, name: &unit.body.name, color, note });
        rows.extend(carried_by(Carrier::Unit(unit.serial)));
    }
    let mut carriers: Vec<_> = runs.keys().map(|&(carrier, _)| carrier).collect();
    carriers.dedup();
    for carrier in carriers {
        if let Carrier::Bullets(origin) = carrier {
            rows.push(emitter(origin, 0, "its bullets carry".into()));
            rows.extend(carried_by(carrier));
        }
    }
    rows
}
