//! What the author can ask of the preview, by key or by click.

use macroquad::input::KeyCode;

use super::Preview;
use super::selection::Selection;
use crate::app::App;
use crate::app::controls::{Action, Key, Press};
use crate::app::deck::Command;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::Difficulty;

/// The length of a loop that has been given only one of its ends.
const USUAL_LOOP: Tick = 5 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Deck(Command),
    Difficulty(Difficulty),
    /// A section, or else the level's start.
    StartFrom(Option<usize>),
    LoopIn,
    LoopOut,
    ClearMoves,
    Switch(Switch),
    Select(Selection),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Hitboxes,
    Paths,
    Loop,
    Sound,
}

impl Switch {
    pub const LABELLED: [(Self, &str); 4] =
        [(Self::Hitboxes, "Hitboxes"), (Self::Paths, "Paths"), (Self::Loop, "Loop"), (Self::Sound, "Sound")];
}

impl Order {
    /// Of this frame's press, unless the player has bound that key to flying.
    pub fn pressed(app: &App) -> Option<Self> {
        let Press::Key(key) = app.controls.press_or_repeat()? else { return None };
        let order = match Key::new(key).and_then(|key| app.saves.settings.keys.action(key)) {
            Some(Action::Pause) if key != KeyCode::Escape => Self::Deck(Command::PlayOrPause),
            Some(Action::Retry) => Self::Deck(Command::Seek(0)),
            Some(_) if key != KeyCode::Space => return None,
            _ => Self::of_key(key)?,
        };
        let repeats = matches!(order, Self::Deck(command) if command.repeats());
        (repeats || app.controls.press().is_some()).then_some(order)
    }

    fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::Key1 => Self::Difficulty(Difficulty::Easy),
            KeyCode::Key2 => Self::Difficulty(Difficulty::Normal),
            KeyCode::Key3 => Self::Difficulty(Difficulty::Hard),
            KeyCode::Key4 => Self::Difficulty(Difficulty::Lunatic),
            KeyCode::I => Self::LoopIn,
            KeyCode::O => Self::LoopOut,
            KeyCode::U => Self::Switch(Switch::Loop),
            KeyCode::C => Self::ClearMoves,
            KeyCode::H => Self::Switch(Switch::Hitboxes),
            KeyCode::T => Self::Switch(Switch::Paths),
            KeyCode::M => Self::Switch(Switch::Sound),
            _ => Self::Deck(Command::of_key(key)?),
        })
    }
}

impl Preview {
    pub(super) fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Hitboxes => self.shows_hitboxes,
            Switch::Paths => self.shows_paths,
            Switch::Loop => self.session.deck.looped.is_some(),
            Switch::Sound => self.is_heard,
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        let (tick, session) = (self.session.deck.tick, &mut self.session);
        let looped = &mut session.deck.looped;
        match order {
            Order::Deck(command) => session.deck.obey(command),
            Order::Difficulty(difficulty) => {
                session.setup.difficulty = difficulty;
                session.rerun();
            }
            Order::StartFrom(section) => session.start_from(section),
            Order::Switch(Switch::Loop) if looped.is_some() => *looped = None,
            Order::LoopIn | Order::Switch(Switch::Loop) => {
                let end = looped.take().map(|range| range.end).filter(|&end| end > tick);
                *looped = Some(tick..end.unwrap_or(tick + USUAL_LOOP));
            }
            Order::LoopOut => {
                let start = looped.take().map(|range| range.start).filter(|&start| start < tick);
                *looped = Some(start.unwrap_or(tick.saturating_sub(USUAL_LOOP))..tick.max(1));
            }
            Order::ClearMoves => session.stand_at(None),
            Order::Switch(Switch::Hitboxes) => self.shows_hitboxes ^= true,
            Order::Switch(Switch::Paths) => self.shows_paths ^= true,
            Order::Switch(Switch::Sound) => self.is_heard ^= true,
            Order::Select(selection) => self.selection = Some(selection),
        }
    }
}
