//! What can be asked of the play head.

use macroquad::input::KeyCode;

use crate::math::Tick;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    PlayOrPause,
    /// By so many ticks, and pauses.
    Step(i32),
    /// By so many seconds.
    Skip(i32),
    Seek(Tick),
    PreviousSection,
    NextSection,
    /// After the last comes the first.
    NextHit,
    Slower,
    Faster,
}

impl Command {
    /// The keys that both tools share. None of them flies the ship, except Space.
    pub fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::Space | KeyCode::K => Self::PlayOrPause,
            KeyCode::Comma => Self::Step(-1),
            KeyCode::Period | KeyCode::Semicolon => Self::Step(1),
            KeyCode::J => Self::Skip(-5),
            KeyCode::L => Self::Skip(5),
            KeyCode::Home => Self::Seek(0),
            KeyCode::End => Self::Seek(Tick::MAX),
            KeyCode::PageUp => Self::PreviousSection,
            KeyCode::PageDown => Self::NextSection,
            KeyCode::N => Self::NextHit,
            KeyCode::Minus | KeyCode::KpSubtract => Self::Slower,
            KeyCode::Equal | KeyCode::KpAdd => Self::Faster,
            _ => return None,
        })
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Skip(_))
    }
}
