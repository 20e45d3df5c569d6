//! A plan being played, from stage to stage, and what it leaves in the saved data. It knows no window.

use super::ghost::Ghost;
use super::history::History;
use super::recording::Recording;
use super::tries::{Tries, Venue};
use super::{RunPlan, RunSummary, StageSummary};
use crate::game::profile::{Board, Challenge, Medal, Profile, Progress, Score};
use crate::level::Error;
use crate::math::Tick;
use crate::platform::time;
use crate::sim::{EventKind, Game, Input, PhaseEnd, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Lost,
    Cleared,
    /// The one phase or wave that was being practised. A wave is won by lasting.
    Phase {
        how: PhaseEnd,
        is_clean: bool,
    },
}

impl End {
    fn of_status(status: Status) -> Option<Self> {
        match status {
            Status::Playing => None,
            Status::GameOver => Some(Self::Lost),
            Status::Cleared => Some(Self::Cleared),
        }
    }

    /// The ticks that the game goes on for, so that the blast is seen and the last items arrive.
    fn outro_ticks(self) -> Tick {
        if self == Self::Cleared { 150 } else { 70 }
    }
}

pub struct Run {
    pub plan: RunPlan,
    pub game: Game,
    pub recording: Recording,
    pub ghost: Option<Ghost>,
    /// One for each stage so far, so never none.
    summaries: Vec<StageSummary>,
    /// With the tick in which it came.
    end: Option<(End, Tick)>,
    /// The lowest game speed so far, in percent.
    pub slowest: u32,
    tries: Tries,
    /// Only in practice.
    history: Option<History>,
    /// The score that stands on the board for a run that goes on, in case it never ends.
    interim_score: Option<Score>,
    /// Those that it has entered: one for each loss, and one for a win.
    scores: Vec<Score>,
    /// Of the present end, once its score has been entered.
    outcome: Option<RunSummary>,
    is_finished: bool,
}

impl Run {
    /// `speed_percent` is the game speed that it starts at.
    pub fn new(plan: RunPlan, profile: &Profile, speed_percent: u32) -> Self {
        let game = plan.game(0, None).expect("a plan has a first stage");
        let mut run = Self {
            recording: Recording::begin(&plan, &game, profile, plan.speed(speed_percent)),
            ghost: Ghost::of_best(&plan, &game.level().rules().ship, profile),
            summaries: Vec::new(),
            end: None,
            slowest: 100,
            tries: Tries::default(),
            history: None,
            interim_score: None,
            scores: Vec::new(),
            outcome: None,
            is_finished: false,
            plan,
            game,
        };
        run.begin_stage();
        run.history = run.plan.is_practice().then(|| History::new(&run.game, run.summary()));
        for input in run.plan.approach().to_vec() {
            run.advance(input).expect("it has been played before");
        }
        run.notice_past_end();
        run
    }

    fn begin_stage(&mut self) {
        self.summaries.push(StageSummary::new(&self.game));
        self.end = None;
        self.tries.begin_stage(Venue { plan: &self.plan, stage: self.stage(), game: &self.game });
    }

    /// A game that is taken over or rewound may have ended already.
    fn notice_past_end(&mut self) {
        self.end = End::of_status(self.game.status()).map(|end| (end, 0));
    }

    fn advance(&mut self, input: Input) -> Result<(), Error> {
        let stage = self.stage();
        self.game.step(input)?;
        self.recording.record(input, &self.game);
        self.summaries[stage].count(&self.game);
        self.history.iter_mut().for_each(|history| history.note(input, &self.game, &self.summaries[stage]));
        Ok(())
    }

    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        self.advance(input)?;
        self.ghost.iter_mut().for_each(Ghost::step);
        let venue = Venue { plan: &self.plan, stage: self.stage(), game: &self.game };
        self.tries.note(venue, &self.summaries[venue.stage], self.end.is_some());
        let of_section = |how| Some(End::Phase { how, is_clean: self.tries.medal >= Some(Medal::Silver) });
        let end = self.game.events().iter().find_map(|event| match event.kind {
            EventKind::PhaseEnded { how, .. } if self.plan.is_one_section() => of_section(how),
            _ if self.plan.is_one_section() && self.game.has_section_ended() => of_section(PhaseEnd::Won),
            EventKind::LevelCleared => Some(End::Cleared),
            EventKind::GameOver => Some(End::Lost),
            _ => None,
        });
        self.end = self.end.or(end.map(|end| (end, self.game.tick())));
        Ok(())
    }

    /// What the last phase to end has earned.
    pub fn medal(&self) -> Option<Medal> {
        self.tries.medal
    }

    /// From 0.
    pub fn stage(&self) -> usize {
        self.summaries.len() - 1
    }

    pub fn summary(&self) -> &StageSummary {
        &self.summaries[self.stage()]
    }

    /// The phase that is being practised, or else the boss's present one, if a record is kept of it.
    pub fn phase(&self) -> Option<Challenge> {
        let section = self.game.setup().section.or_else(|| self.game.view().boss()?.section)?;
        Venue { plan: &self.plan, stage: self.stage(), game: &self.game }.challenge(Some(section))
    }

    /// Where its score goes.
    pub fn board(&self) -> Option<Board> {
        Some(self.plan.board()?.of_ship(&self.game.level().rules().ship))
    }

    /// Whether it is within what it is about. A wave or phase that is practised has ticks before it and after it.
    pub fn is_under_way(&self) -> bool {
        !self.plan.is_one_section() || self.end.is_none() && self.game.section().is_some()
    }

    /// Why the game now waits for the player to choose, if it does.
    pub fn ending(&self) -> Option<End> {
        self.end.filter(|&(end, tick)| self.game.tick() >= tick + end.outro_ticks()).map(|(end, _)| end)
    }

    /// After a loss. The score starts again, so the one so far is entered first.
    pub fn use_continue(&mut self, profile: &mut Profile) -> Result<(), Error> {
        self.enter_score(profile);
        (self.end, self.outcome) = (None, None);
        self.tries.note_continue();
        self.recording.note(|metadata| metadata.continues += 1);
        self.step(Input::new(0, 0, Input::CONTINUE))
    }

    /// Whether a hit in practice is recent enough to be offered a rewind.
    pub fn was_just_hit(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.recent_hit(&self.game).is_some())
    }

    /// In practice, goes back five seconds. The recording forgets them too.
    pub fn rewind(&mut self) {
        let Some((game, summary)) = self.history.as_mut().map(|history| history.rewind(&self.game)) else {
            return;
        };
        self.game = game;
        self.summaries = vec![summary];
        self.recording.rewind(&self.game);
        self.tries.note_rewind();
        self.notice_past_end();
    }

    pub fn has_next_stage(&self) -> bool {
        self.stage() + 1 < self.plan.stages()
    }

    pub fn next_stage(&mut self) {
        if let Some(game) = self.plan.game(self.stage() + 1, Some(self.game.stock())) {
            self.recording.next_stage(&self.game, &game);
            self.game = game;
            self.begin_stage();
        }
    }

    /// The speed in percent at which the next ticks are played.
    pub fn note_speed(&mut self, speed: u32) {
        if speed < self.slowest {
            self.slowest = speed;
            self.recording.note(|metadata| metadata.speed_percent = speed);
        }
    }

    /// Those that it has entered so far.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// Saves the run as it stands while the game waits, since a page that is closed never finishes its run.
    pub fn save(&mut self, profile: &mut Profile) {
        self.recording.halt(&self.game);
        self.tries.save(profile);
        match self.end {
            Some((end, _)) if self.ending().is_some() && (end == End::Lost || !self.has_next_stage()) => {
                self.enter_score(profile)
            }
            _ => self.replace_interim_score(self.score(profile), profile),
        }
    }

    /// Saves all that there is to save, once. A run that is left before its end has no outcome, and its score stands as it is.
    pub fn finish(&mut self, profile: &mut Profile) -> Option<RunSummary> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        self.recording.finish(&self.game);
        self.tries.save(profile);
        self.enter_score(profile);
        self.outcome.take().filter(|_| self.end.is_some())
    }

    /// As [`Self::finish`], for a player who has chosen to leave. Before the run's end, that gives up its score.
    pub fn abandon(&mut self, profile: &mut Profile) {
        if self.end.is_some() {
            self.finish(profile);
        } else {
            self.is_finished = true;
            self.recording.finish(&self.game);
            self.tries.save(profile);
            self.replace_interim_score(None, profile);
        }
    }

    /// Returns the score as it stands, if the run has a board.
    fn score(&self, profile: &Profile) -> Option<Score> {
        // A retry of a score attack does not stop for a name.
        let name = match self.plan.score_attack() {
            Some(_) => profile.scores.latest_name(profile.unsigned()),
            None => profile.unsigned(),
        };
        Some(Score {
            board: self.board()?,
            name: name.into(),
            points: self.game.score(),
            stage: self.summary().stage.clone(),
            cleared: matches!(self.end, Some((End::Cleared, _))) && !self.has_next_stage(),
            continues: self.game.stock().continues,
            speed: self.slowest,
            time: time::since_1970() as u64,
            replay: self.recording.name.clone(),
        })
    }

    fn replace_interim_score(&mut self, score: Option<Score>, profile: &mut Profile) {
        let score = score.filter(|score| score.points > 0);
        let earlier = std::mem::replace(&mut self.interim_score, score.clone());
        if earlier.is_some() || score.is_some() {
            profile.scores.change(|scores| {
                earlier.inspect(|earlier| scores.withdraw(earlier));
                score.and_then(|score| scores.enter_for_now(score))
            });
        }
    }

    /// Once for each end.
    fn enter_score(&mut self, profile: &mut Profile) {
        let (Some(score), None) = (self.score(profile), &self.outcome) else { return };
        if score.is_whole_clear() {
            profile.progress.change(Progress::note_clear);
        }
        let place = profile.scores.change(|scores| {
            self.interim_score.take().inspect(|interim| scores.withdraw(interim));
            scores.enter(score.clone())
        });
        self.scores.push(score.clone());
        self.outcome = Some(RunSummary {
            score,
            place,
            all_scores: self.scores.clone(),
            summaries: self.summaries.clone(),
        });
    }
}
