//! What is to be played.

use std::path::PathBuf;
use std::rc::Rc;

use super::PracticeTarget;
use crate::campaign::{Campaign, Stage};
use crate::game::profile::{Board, RunKind};
use crate::level::{Error, Level, ShipKind};
use crate::platform::time;
use crate::sim::{Difficulty, Game, Setup, Stock};

#[derive(Clone)]
pub enum Mode {
    /// Every stage of a game.
    Dive(Rc<Campaign>, Vec<Level>),
    Level(Level),
    Practice(PracticeTarget),
    /// From the middle of a replay. It is neither scored nor recorded.
    TakeOver(Box<Game>),
}

#[derive(Clone)]
pub struct RunPlan {
    mode: Mode,
    pub difficulty: Difficulty,
    /// Without it, each try has a seed of its own.
    pub seed: Option<u64>,
    /// A file to record to, besides the one in the replays folder.
    pub record_to: Option<PathBuf>,
    /// For a level's scores, in place of its file's name.
    board_name: Option<String>,
}

impl RunPlan {
    pub fn dive(campaign: &Rc<Campaign>, ship: &ShipKind, difficulty: Difficulty) -> Result<Self, Error> {
        Ok(Self::new(Mode::Dive(Rc::clone(campaign), campaign.load_stages(ship).result?), difficulty))
    }

    pub fn level(level: Level, difficulty: Difficulty) -> Self {
        Self::new(Mode::Level(level), difficulty)
    }

    pub fn on_board(self, board_name: Option<String>) -> Self {
        Self { board_name, ..self }
    }

    pub fn practice(target: PracticeTarget, difficulty: Difficulty) -> Self {
        Self::new(Mode::Practice(target), difficulty)
    }

    pub fn take_over(game: Game) -> Self {
        let difficulty = game.setup().difficulty;
        Self::new(Mode::TakeOver(Box::new(game)), difficulty)
    }

    pub fn new(mode: Mode, difficulty: Difficulty) -> Self {
        Self { mode, difficulty, seed: None, record_to: None, board_name: None }
    }

    /// Stage number `index` at its start, if there is one.
    pub fn game(&self, index: usize, carried: Option<Stock>) -> Option<Game> {
        let seed = self.seed.unwrap_or_else(|| (time::since_1970() * 1e3) as u64);
        let setup = Setup { difficulty: self.difficulty, seed, carried, ..Setup::default() };
        match &self.mode {
            Mode::Dive(_, stages) => Some(Game::with_setup(stages.get(index)?, setup)),
            _ if index > 0 => None,
            Mode::Level(level) => Some(Game::with_setup(level, setup)),
            Mode::Practice(target) => Some(Game::with_setup(
                &target.level,
                Setup { carried: Some(target.stock()), section: target.phase, ..setup },
            )),
            Mode::TakeOver(game) => Some(Game::clone(game)),
        }
    }

    /// Where its score goes. Practice has no board.
    pub fn board(&self) -> Option<Board> {
        match &self.mode {
            Mode::Dive(..) => Some(Board::new(None, self.difficulty)),
            Mode::Level(level) => {
                let name = self.board_name.as_deref().unwrap_or(level.files().0);
                Some(Board::new(Some(name.into()), self.difficulty))
            }
            Mode::Practice(_) | Mode::TakeOver(_) => None,
        }
    }

    /// The game whose stage its stage number `index` is, if any, and which of them.
    fn place_in_game(&self, index: usize) -> Option<(&Campaign, usize)> {
        match &self.mode {
            Mode::Dive(campaign, _) => Some((campaign, index)),
            Mode::Practice(target) => Some((&target.campaign, target.stage)),
            Mode::Level(_) | Mode::TakeOver(_) => None,
        }
    }

    pub fn stage(&self, index: usize) -> Option<&Stage> {
        self.place_in_game(index).map(|(campaign, stage)| &campaign.stages[stage])
    }

    /// None if it is not recorded.
    pub fn recording_kind(&self) -> Option<RunKind> {
        match self.mode {
            Mode::Dive(..) => Some(RunKind::Dive),
            Mode::Level(_) => Some(RunKind::Level),
            Mode::Practice(_) => Some(RunKind::Practice),
            Mode::TakeOver(_) => None,
        }
    }

    pub fn stages(&self) -> usize {
        if let Mode::Dive(_, stages) = &self.mode { stages.len() } else { 1 }
    }

    /// What stands over the name of its stage number `index` on the title card.
    pub fn caption(&self, index: usize) -> String {
        let Some((campaign, stage)) = self.place_in_game(index) else { return String::new() };
        let caption = campaign.stages[stage].caption.as_ref().map(|caption| format!("  ·  {caption}"));
        format!("Stage {}{}", stage + 1, caption.unwrap_or_default())
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.mode, Mode::Practice(_) | Mode::TakeOver(_))
    }

    /// Whether it ends with its first boss phase.
    pub fn is_one_phase(&self) -> bool {
        matches!(self.mode, Mode::Practice(PracticeTarget { phase: Some(_), .. }))
    }
}
