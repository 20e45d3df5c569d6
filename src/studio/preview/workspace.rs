//! All that the author has loaded, chosen and switched on. Commands change it, and the panels show it.

use super::commands::{PreviewCommand, Toggle};
use super::input_recorder::InputRecorder;
use super::selection::Selection;
use super::session::Session;
use crate::math::{TICKS_PER_SECOND, Tick};

/// The length of a loop that has been given only one of its ends.
const USUAL_LOOP: Tick = 5 * TICKS_PER_SECOND;

pub struct Workspace {
    pub session: Session,
    pub selection: Option<Selection>,
    /// What the selected bullet was fired with.
    pub bullet_names: Vec<(String, f64)>,
    pub recorder: InputRecorder,
    /// All that have come up since the level was loaded.
    pub warnings: Vec<String>,
    shows_hitboxes: bool,
    shows_paths: bool,
    has_sound: bool,
}

impl Workspace {
    pub fn new(session: Session) -> Self {
        let (selection, recorder, warnings) = Default::default();
        Self {
            session,
            selection,
            bullet_names: Vec::new(),
            recorder,
            warnings,
            shows_hitboxes: false,
            shows_paths: false,
            has_sound: true,
        }
    }

    pub fn is_on(&self, toggle: Toggle) -> bool {
        match toggle {
            Toggle::Hitboxes => self.shows_hitboxes,
            Toggle::Paths => self.shows_paths,
            Toggle::Loop => self.session.transport.looped.is_some(),
            Toggle::Sound => self.has_sound,
        }
    }

    pub fn execute(&mut self, command: PreviewCommand) {
        let (tick, session) = (self.session.transport.tick, &mut self.session);
        let looped = &mut session.transport.looped;
        match command {
            PreviewCommand::Transport(command) => session.transport.execute(command),
            PreviewCommand::Difficulty(difficulty) => {
                session.setup.difficulty = difficulty;
                session.rerun();
            }
            PreviewCommand::StartFrom(section) => session.start_from(section),
            PreviewCommand::Toggle(Toggle::Loop) if looped.is_some() => *looped = None,
            PreviewCommand::LoopIn | PreviewCommand::Toggle(Toggle::Loop) => {
                let end = looped.take().map(|range| range.end).filter(|&end| end > tick);
                *looped = Some(tick..end.unwrap_or(tick + USUAL_LOOP));
            }
            PreviewCommand::LoopOut => {
                let start = looped.take().map(|range| range.start).filter(|&start| start < tick);
                *looped = Some(start.unwrap_or(tick.saturating_sub(USUAL_LOOP))..tick.max(1));
            }
            PreviewCommand::ClearMoves => session.stand_at(None),
            PreviewCommand::Toggle(Toggle::Hitboxes) => self.shows_hitboxes ^= true,
            PreviewCommand::Toggle(Toggle::Paths) => self.shows_paths ^= true,
            PreviewCommand::Toggle(Toggle::Sound) => self.has_sound ^= true,
            PreviewCommand::Select(selection) => self.selection = Some(selection),
        }
    }
}
