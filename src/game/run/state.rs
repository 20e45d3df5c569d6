//! A plan being played, from stage to stage, and what it leaves in the saved data. It knows no window.

use super::history::History;
use super::recording::Recording;
use super::{RunPlan, RunSummary, StageSummary};
use crate::game::profile::{Challenge, Medal, Profile, Progress, Score};
use crate::level::Error;
use crate::math::Tick;
use crate::platform::time;
use crate::sim::{EventKind, Game, Input, PhaseEnd, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Lost,
    Cleared,
    /// The one phase that was being practised.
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
    /// One for each stage so far, so never none.
    summaries: Vec<StageSummary>,
    /// With the tick in which it came.
    end: Option<(End, Tick)>,
    /// The lowest game speed so far, in percent.
    pub slowest: u32,
    /// Hits and bombs, and Flares, before the present phase.
    mistakes: u32,
    flares: u32,
    /// What the last try that ended has earned.
    pub medal: Option<Medal>,
    /// Only in practice.
    history: Option<History>,
    has_rewound: bool,
    open_tries: Vec<Challenge>,
    /// With what each has earned. They wait for a pause in the action, since saving can take a frame or two.
    ended_tries: Vec<(Challenge, Option<Medal>)>,
    /// A phase that was announced after the last ship was lost. It is tried only if the run goes on.
    postponed_try: Option<Challenge>,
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
            summaries: Vec::new(),
            end: None,
            slowest: 100,
            mistakes: 0,
            flares: 0,
            medal: None,
            history: None,
            has_rewound: false,
            open_tries: Vec::new(),
            ended_tries: Vec::new(),
            postponed_try: None,
            scores: Vec::new(),
            outcome: None,
            is_finished: false,
            plan,
            game,
        };
        run.begin_stage();
        run.history = run.plan.is_practice().then(|| History::new(&run.game, run.summary()));
        run
    }

    fn begin_stage(&mut self) {
        self.summaries.push(StageSummary::new(&self.game));
        // A game that is taken over may have ended already.
        self.end = End::of_status(self.game.status()).map(|end| (end, 0));
        if !self.plan.is_one_phase() {
            self.open_tries.extend(self.challenge(None));
        }
    }

    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        let stage = self.stage();
        self.game.step(input)?;
        self.recording.record(input, &self.game);
        self.summaries[stage].count(&self.game);
        self.history.iter_mut().for_each(|history| history.note(input, &self.game, &self.summaries[stage]));
        for index in 0..self.game.events().len() {
            self.note(self.game.events()[index].kind);
        }
        Ok(())
    }

    fn note(&mut self, event: EventKind) {
        let (mistakes, tick) = (self.summary().mistakes(), self.game.tick());
        match event {
            EventKind::PhaseAnnounced if self.end.is_none() => self.open_tries.extend(self.phase()),
            EventKind::PhaseAnnounced => self.postponed_try = self.phase(),
            EventKind::PhaseBegan => (self.mistakes, self.flares) = (mistakes, self.summary().flares),
            EventKind::PhaseEnded { how, .. } => {
                let is_clean = how == PhaseEnd::Won && mistakes == self.mistakes && !self.has_rewound;
                let has_flared =
                    self.summary().flares > self.flares || !self.game.level().rules().glow.is_on();
                let medal = match (is_clean, has_flared) {
                    (true, true) => Medal::Gold,
                    (true, false) => Medal::Silver,
                    (false, _) => Medal::Bronze,
                };
                self.end_tries((how == PhaseEnd::Won).then_some(medal), |challenge| {
                    challenge.phase.is_some()
                });
                if self.plan.is_one_phase() {
                    self.end.get_or_insert((End::Phase { how, is_clean }, tick));
                }
            }
            EventKind::LevelCleared => {
                self.end_tries((mistakes == 0 && !self.has_rewound).then_some(Medal::Silver), |_| true);
                self.end.get_or_insert((End::Cleared, tick));
            }
            EventKind::GameOver => drop(self.end.get_or_insert((End::Lost, tick))),
            _ => {}
        }
    }

    fn end_tries(&mut self, medal: Option<Medal>, is_over: fn(&mut Challenge) -> bool) {
        for challenge in self.open_tries.extract_if(.., is_over) {
            self.ended_tries.push((challenge, medal));
            self.medal = medal;
        }
    }

    /// From 0.
    pub fn stage(&self) -> usize {
        self.summaries.len() - 1
    }

    pub fn summary(&self) -> &StageSummary {
        &self.summaries[self.stage()]
    }

    fn challenge(&self, phase: Option<&str>) -> Option<Challenge> {
        Some(Challenge::new(self.plan.stage(self.stage())?.id(), phase, self.plan.difficulty))
    }

    /// The boss's present phase, if a record is kept of it.
    pub fn phase(&self) -> Option<Challenge> {
        self.game.view().boss().and_then(|fight| self.challenge(Some(&fight.boss.phases[fight.phase].name)))
    }

    /// Why the game now waits for the player to choose, if it does.
    pub fn ending(&self) -> Option<End> {
        self.end.filter(|&(end, tick)| self.game.tick() >= tick + end.outro_ticks()).map(|(end, _)| end)
    }

    /// After a loss. The score starts again, so the one so far is entered first.
    pub fn use_continue(&mut self, profile: &mut Profile) -> Result<(), Error> {
        self.enter_score(profile);
        (self.end, self.outcome) = (None, None);
        self.open_tries.extend(self.postponed_try.take());
        self.recording.note(|metadata| metadata.continues += 1);
        self.step(Input::new(0, 0, Input::CONTINUE))
    }

    /// Whether a hit in practice is recent enough to be offered a rewind.
    pub fn was_just_hit(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.recent_hit(&self.game).is_some())
    }

    /// In practice, goes back five seconds. A replay cannot, so the recording ends here, and so does the try.
    pub fn rewind(&mut self) {
        let Some((game, summary)) = self.history.as_mut().map(|history| history.rewind(&self.game)) else {
            return;
        };
        self.recording.finish(&self.game);
        self.end_tries(None, |_| true);
        self.medal = None;
        (self.game, self.summaries, self.postponed_try, self.has_rewound) = (game, vec![summary], None, true);
        self.end = End::of_status(self.game.status()).map(|end| (end, 0));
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
        // A continue cannot make a try clean, so it is counted now and not again.
        if matches!(self.end, Some((End::Lost, _))) {
            self.end_tries(None, |_| true);
        }
        let is_new = |tried| !profile.progress.has_reached(tried);
        if !self.ended_tries.is_empty() || self.open_tries.iter().any(is_new) {
            profile.progress.change(|progress| {
                self.ended_tries.drain(..).for_each(|(tried, medal)| progress.add_try(tried, medal));
                self.open_tries.iter().for_each(|tried| progress.reach(tried.clone()));
            });
        }
        if self.ending().is_some_and(|end| end == End::Lost || !self.has_next_stage()) {
            self.enter_score(profile);
        }
    }

    /// Saves all that there is to save, once. A run that is left before its end has no outcome.
    pub fn finish(&mut self, profile: &mut Profile) -> Option<RunSummary> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        self.recording.finish(&self.game);
        self.end_tries(None, |_| true);
        self.save(profile);
        self.end?;
        self.enter_score(profile);
        self.outcome.take()
    }

    /// Once for each end.
    fn enter_score(&mut self, profile: &mut Profile) {
        let (Some(board), None) = (self.plan.board(), &self.outcome) else { return };
        let score = Score {
            board,
            name: profile.unsigned().into(),
            points: self.game.score(),
            stage: self.summary().stage.clone(),
            cleared: matches!(self.end, Some((End::Cleared, _))) && !self.has_next_stage(),
            continues: self.game.stock().continues,
            speed: self.slowest,
            time: time::since_1970() as u64,
            replay: self.recording.name.clone(),
        };
        if score.is_whole_clear() {
            profile.progress.change(Progress::note_clear);
        }
        let place = profile.scores.change(|scores| scores.enter(score.clone()));
        self.scores.push(score.clone());
        self.outcome = Some(RunSummary {
            score,
            place,
            all_scores: self.scores.clone(),
            summaries: self.summaries.clone(),
        });
    }
}
