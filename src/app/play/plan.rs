//! What is to be played.

use std::path::PathBuf;

use crate::app::saves::{Board, Challenge};
use crate::level::program::Boss;
use crate::level::{Error, Folder, Level, Rules, section_name};
use crate::platform::time;
use crate::sim::{Difficulty, Game, Setup, Stock};

/// The built-in levels of the dive, in order.
pub const STAGES: [&str; 3] = ["twilight", "midnight", "abyss"];
const DEPTHS: [&str; 3] = ["200 metres", "1,000 metres", "4,000 metres"];

#[derive(Clone)]
pub enum Mode {
    Dive(Vec<Level>),
    Level(Level),
    Practice(Drill),
    /// From the middle of a replay. It is neither scored nor recorded.
    TakeOver(Box<Game>),
}

#[derive(Clone)]
pub struct Plan {
    pub(super) mode: Mode,
    pub(super) difficulty: Difficulty,
    /// Without it, each try has a seed of its own.
    pub seed: Option<u64>,
    /// A file to record to, besides the one in the replays folder.
    pub record_to: Option<PathBuf>,
    /// For a level's scores, in place of its file's name.
    board_name: Option<String>,
}

impl Plan {
    pub fn dive(difficulty: Difficulty) -> Result<Self, Error> {
        let stages = STAGES.into_iter().map(stage).collect::<Result<_, _>>()?;
        Ok(Self::new(Mode::Dive(stages), difficulty))
    }

    pub fn level(level: Level, difficulty: Difficulty) -> Self {
        Self::new(Mode::Level(level), difficulty)
    }

    pub fn on_board(self, board_name: Option<String>) -> Self {
        Self { board_name, ..self }
    }

    pub fn practice(drill: Drill, difficulty: Difficulty) -> Self {
        Self::new(Mode::Practice(drill), difficulty)
    }

    pub fn take_over(game: Game) -> Self {
        let difficulty = game.setup().difficulty;
        Self::new(Mode::TakeOver(Box::new(game)), difficulty)
    }

    pub(super) fn new(mode: Mode, difficulty: Difficulty) -> Self {
        Self { mode, difficulty, seed: None, record_to: None, board_name: None }
    }

    /// Stage number `index` at its start, if there is one.
    pub(super) fn game(&self, index: usize, carried: Option<Stock>) -> Option<Game> {
        let seed = self.seed.unwrap_or_else(|| (time::since_1970() * 1e3) as u64);
        let setup = Setup { difficulty: self.difficulty, seed, carried, ..Setup::default() };
        match &self.mode {
            Mode::Dive(stages) => Some(Game::with_setup(stages.get(index)?, setup)),
            _ if index > 0 => None,
            Mode::Level(level) => Some(Game::with_setup(level, setup)),
            Mode::Practice(drill) => Some(Game::with_setup(
                &drill.level,
                Setup { carried: Some(drill.stock()), section: drill.phase, ..setup },
            )),
            Mode::TakeOver(game) => Some(Game::clone(game)),
        }
    }

    /// Where its score goes. Practice has no board.
    pub(super) fn board(&self) -> Option<Board> {
        match &self.mode {
            Mode::Dive(_) => Some(Board::new(None, self.difficulty)),
            Mode::Level(level) => {
                let name = self.board_name.as_deref().unwrap_or(level.files().0);
                Some(Board::new(Some(name.into()), self.difficulty))
            }
            Mode::Practice(_) | Mode::TakeOver(_) => None,
        }
    }

    /// Which of [`STAGES`] its stage number `index` is, if any.
    pub(super) fn depth(&self, index: usize) -> Option<usize> {
        match &self.mode {
            Mode::Dive(_) => Some(index),
            Mode::Practice(drill) => Some(drill.depth),
            Mode::Level(_) | Mode::TakeOver(_) => None,
        }
    }

    /// The word in the name of its recording, if it is recorded.
    pub(super) fn recording_kind(&self) -> Option<&'static str> {
        match self.mode {
            Mode::Dive(_) => Some("dive"),
            Mode::Level(_) => Some("level"),
            Mode::Practice(_) => Some("practice"),
            Mode::TakeOver(_) => None,
        }
    }

    pub(super) fn stages(&self) -> usize {
        if let Mode::Dive(stages) = &self.mode { stages.len() } else { 1 }
    }

    /// What stands over the name of its stage number `index` on the title card.
    pub(super) fn caption(&self, index: usize) -> String {
        self.depth(index).map_or(String::new(), |depth| format!("Stage {}  ·  {}", depth + 1, DEPTHS[depth]))
    }

    pub(super) fn is_practice(&self) -> bool {
        matches!(self.mode, Mode::Practice(_) | Mode::TakeOver(_))
    }

    /// Whether it ends with its first boss phase.
    pub(super) fn is_one_phase(&self) -> bool {
        matches!(self.mode, Mode::Practice(Drill { phase: Some(_), .. }))
    }
}

/// Never a file that happens to have the same name.
fn stage(name: &str) -> Result<Level, Error> {
    Level::from_folder(Folder::BuiltIn, &format!("{name}.toml"), Rules::default()).0
}

/// A stage of the dive, or one of its boss phases.
#[derive(Clone)]
pub struct Drill {
    /// An index into [`STAGES`].
    pub(super) depth: usize,
    pub level: Level,
    /// An index into the level's sections.
    pub phase: Option<usize>,
}

impl Drill {
    pub fn all() -> Result<Vec<Self>, Error> {
        Ok((0..STAGES.len()).map(Self::of_stage).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The whole stage, then each of its phases.
    pub fn of_stage(depth: usize) -> Result<Vec<Self>, Error> {
        let level = stage(STAGES[depth])?;
        let sections = &level.program().sections;
        let phases = (0..sections.len()).filter(|&index| sections[index].phase.is_some()).map(Some);
        Ok([None]
            .into_iter()
            .chain(phases)
            .map(|phase| Self { depth, level: level.clone(), phase })
            .collect())
    }

    pub fn name(&self) -> &str {
        section_name(&self.level, self.phase)
    }

    pub fn boss(&self) -> Option<&Boss> {
        let program = self.level.program();
        Some(&program.bosses[program.spawns[program.sections[self.phase?].spawn].call.target])
    }

    pub fn challenge(&self, difficulty: Difficulty) -> Challenge {
        Challenge::new(STAGES[self.depth], self.phase.map(|_| self.name()), difficulty)
    }

    /// With full power, except where the dive begins.
    fn stock(&self) -> Stock {
        let rules = self.level.rules();
        let power = if self.depth == 0 && self.phase.is_none() { 0 } else { rules.shots.max_power };
        Stock { power, ..Stock::new(rules) }
    }
}
