//! What the author can ask of the preview, by key or by click.

use macroquad::input::KeyCode;

use super::selection::Selection;
use crate::shell::Shell;
use crate::shell::controls::{Action, Key, Press};
use crate::sim::Difficulty;
use crate::studio::transport::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PreviewCommand {
    Transport(Command),
    Difficulty(Difficulty),
    /// A section, or else the level's start.
    StartFrom(Option<usize>),
    LoopIn,
    LoopOut,
    ClearMoves,
    Toggle(Toggle),
    Select(Selection),
}

/// It displays as its button's label.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Toggle {
    Hitboxes,
    Paths,
    Loop,
    Sound,
}

impl PreviewCommand {
    /// Of this frame's press, unless the player has bound that key to flying.
    pub fn pressed(shell: &Shell) -> Option<Self> {
        let Press::Key(key) = shell.controls.press_or_repeat()? else { return None };
        let command =
            match Key::new(key).and_then(|key| shell.settings.keys.action(key, shell.controls.has_special)) {
                Some(Action::Pause) if key != KeyCode::Escape => Self::Transport(Command::PlayOrPause),
                Some(Action::Retry) => Self::Transport(Command::Seek(0)),
                Some(_) if key != KeyCode::Space => return None,
                _ => Self::of_key(key)?,
            };
        let repeats = matches!(command, Self::Transport(command) if command.repeats());
        (repeats || shell.controls.press().is_some()).then_some(command)
    }

    fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::Key1 => Self::Difficulty(Difficulty::Easy),
            KeyCode::Key2 => Self::Difficulty(Difficulty::Normal),
            KeyCode::Key3 => Self::Difficulty(Difficulty::Hard),
            KeyCode::Key4 => Self::Difficulty(Difficulty::Lunatic),
            KeyCode::I => Self::LoopIn,
            KeyCode::O => Self::LoopOut,
            KeyCode::U => Self::Toggle(Toggle::Loop),
            KeyCode::C => Self::ClearMoves,
            KeyCode::H => Self::Toggle(Toggle::Hitboxes),
            KeyCode::T => Self::Toggle(Toggle::Paths),
            KeyCode::M => Self::Toggle(Toggle::Sound),
            _ => Self::Transport(Command::of_key(key)?),
        })
    }
}
