//! What is to be played.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::PracticeTarget;
use crate::campaign::{Campaign, Remix, ScoreAttack, Stage};
use crate::game::profile::{Board, PracticeSetup};
use crate::level::{Error, Level, ShipKind};
use crate::platform::time;
use crate::replay::RunKind;
use crate::shell::Approach;
use crate::sim::{Difficulty, Game, Input, Setup, Stock};
use crate::words::{self, say};

#[derive(Clone)]
pub enum Mode {
    /// Every stage of a game.
    Dive(Rc<Campaign>, Vec<Level>),
    /// A game's extra stage, which starts with full power.
    Extra(Rc<Campaign>, Level),
    ScoreAttack(Rc<Campaign>, Level),
    /// The daily run or the boss rush.
    Remix(Rc<Remix>),
    Level(Level),
    Practice(PracticeTarget, PracticeSetup),
    /// From the middle of a replay. It is neither scored nor recorded.
    TakeOver(Box<Approach>),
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
    /// Every try at one wave or phase is a copy of the first, since its lead-in can take a second to play.
    section_start: Rc<OnceCell<Game>>,
}

impl RunPlan {
    pub fn dive(campaign: &Rc<Campaign>, ship: &ShipKind, difficulty: Difficulty) -> Result<Self, Error> {
        Ok(Self::new(Mode::Dive(Rc::clone(campaign), campaign.load_stages(ship).result?), difficulty))
    }

    pub fn remix(remix: Remix, difficulty: Difficulty) -> Self {
        Self::new(Mode::Remix(Rc::new(remix)), difficulty)
    }

    pub fn level(level: Level, difficulty: Difficulty) -> Self {
        Self::new(Mode::Level(level), difficulty)
    }

    pub fn on_board(self, board_name: Option<String>) -> Self {
        Self { board_name, ..self }
    }

    pub fn practice(target: PracticeTarget, setup: PracticeSetup, difficulty: Difficulty) -> Self {
        Self::new(Mode::Practice(target, setup), difficulty)
    }

    pub fn take_over(approach: Box<Approach>) -> Self {
        let difficulty = approach.earlier.setup().difficulty;
        Self::new(Mode::TakeOver(approach), difficulty)
    }

    /// The inputs that lead from its first game to where the player takes over.
    pub fn approach(&self) -> &[Input] {
        if let Mode::TakeOver(approach) = &self.mode { &approach.inputs } else { &[] }
    }

    /// The day of a daily run.
    pub fn day(&self) -> Option<&str> {
        if let Mode::Remix(remix) = &self.mode { remix.day.as_deref() } else { None }
    }

    pub fn new(mode: Mode, difficulty: Difficulty) -> Self {
        Self { mode, difficulty, seed: None, record_to: None, board_name: None, section_start: Rc::default() }
    }

    /// Stage number `index` at its start, if there is one.
    pub fn game(&self, index: usize, carried: Option<Stock>) -> Option<Game> {
        let seed = self.seed.unwrap_or_else(|| (time::since_1970() * 1e3) as u64);
        let setup = Setup { difficulty: self.difficulty, seed, carried, ..Setup::default() };
        match &self.mode {
            Mode::Dive(_, stages) => Some(Game::with_setup(stages.get(index)?, setup)),
            Mode::Remix(remix) => Some(Game::with_setup(&remix.legs.get(index)?.level, remix.start(setup))),
            _ if index > 0 => None,
            Mode::Level(level) | Mode::ScoreAttack(_, level) => Some(Game::with_setup(level, setup)),
            Mode::Extra(_, level) => Some(Game::with_setup(
                level,
                Setup { carried: Some(Stock::with_full_power(level.rules())), ..setup },
            )),
            Mode::Practice(target, practice) => {
                let setup = Setup { carried: Some(target.stock(practice)), section: target.section, ..setup };
                let start = || Game::with_setup(&target.level, setup);
                Some(if self.is_one_section() {
                    self.section_start.get_or_init(start).clone()
                } else {
                    start()
                })
            }
            Mode::TakeOver(approach) => Some(approach.earlier.clone()),
        }
    }

    /// Where its score goes, among those of every ship. Practice has no board.
    pub fn board(&self) -> Option<Board> {
        match &self.mode {
            Mode::Dive(..) => Some(Board::new(None, self.difficulty)),
            Mode::Extra(..) => Some(Board::of_extra_stage(self.difficulty)),
            Mode::ScoreAttack(..) => Some(Board::of_score_attack(self.difficulty)),
            Mode::Remix(remix) => Some(Board {
                day: remix.day.clone(),
                is_boss_rush: remix.day.is_none(),
                ..Board::new(None, self.difficulty)
            }),
            Mode::Level(level) => {
                let name = self.board_name.as_deref().unwrap_or(level.files().0);
                Some(Board::new(Some(name.into()), self.difficulty))
            }
            Mode::Practice(..) | Mode::TakeOver(_) => None,
        }
    }

    /// The game whose stage its stage number `index` is, if any, and which of them.
    fn place_in_game(&self, index: usize) -> Option<(&Campaign, usize)> {
        match &self.mode {
            Mode::Dive(campaign, _) => Some((campaign, index)),
            Mode::Extra(campaign, _) => Some((campaign, campaign.stages.len())),
            Mode::Practice(target, _) => Some((&target.campaign, target.stage)),
            Mode::Remix(_) | Mode::Level(_) | Mode::ScoreAttack(..) | Mode::TakeOver(_) => None,
        }
    }

    pub fn stage(&self, index: usize) -> Option<&Stage> {
        self.place_in_game(index).map(|(campaign, stage)| campaign.stage(stage))
    }

    /// None if it is not recorded.
    pub fn recording_kind(&self) -> Option<RunKind> {
        match &self.mode {
            Mode::Remix(remix) => Some(remix.kind()),
            Mode::Dive(..) => Some(RunKind::Dive),
            Mode::Level(_) | Mode::Extra(..) | Mode::ScoreAttack(..) => Some(RunKind::Level),
            Mode::Practice(..) => Some(RunKind::Practice),
            Mode::TakeOver(_) => None,
        }
    }

    pub fn stages(&self) -> usize {
        match &self.mode {
            Mode::Dive(_, stages) => stages.len(),
            Mode::Remix(remix) => remix.legs.len(),
            _ => 1,
        }
    }

    /// What stands over the name of its stage number `index` on the title card.
    pub fn caption(&self, index: usize) -> String {
        if let Mode::Remix(remix) = &self.mode {
            let place = say!("share", part = index + 1, whole = remix.legs.len());
            return words::list([place].into_iter().chain(remix.legs[index].twist.map(|twist| say!(twist))));
        }
        let Some((campaign, stage)) = self.place_in_game(index) else { return String::new() };
        let name = if stage < campaign.stages.len() {
            say!("stage", number = stage + 1)
        } else {
            say!("extra-stage")
        };
        words::list([name].into_iter().chain(campaign.stage(stage).caption.as_deref().map(words::translated)))
    }

    /// How the player has set it up, if it is practice that they chose.
    pub fn practice_setup(&self) -> PracticeSetup {
        if let Mode::Practice(_, setup) = self.mode { setup } else { PracticeSetup::default() }
    }

    /// The percentage of full speed at which it is played, where Options says `usual`.
    pub fn speed(&self, usual: u32) -> u32 {
        self.practice_setup().speed.map_or(usual, |speed| speed.clamp(PracticeTarget::SLOWEST, 100))
    }

    pub fn score_attack(&self) -> Option<&ScoreAttack> {
        if let Mode::ScoreAttack(campaign, _) = &self.mode {
            campaign.file.score_attack.as_ref()
        } else {
            None
        }
    }

    /// Whether one press starts it again.
    pub fn retries_at_once(&self) -> bool {
        self.is_practice() || self.score_attack().is_some()
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.mode, Mode::Practice(..) | Mode::TakeOver(_))
    }

    /// Whether it ends with the wave or the boss phase that it starts from.
    pub fn is_one_section(&self) -> bool {
        matches!(self.mode, Mode::Practice(PracticeTarget { section: Some(_), .. }, _))
    }
}
