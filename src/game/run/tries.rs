//! Counts a run's tries at stages, phases and waves, and the medals that they earn.

use super::{RunPlan, StageSummary};
use crate::game::profile::{Challenge, Medal, Profile};
use crate::sim::{BossState, BossView, Event, EventKind, Game, PhaseEnd};

/// A try counts when it begins, so that it is not lost with a run that never ends.
#[derive(Default)]
pub struct Tries {
    /// These two wait for a pause in the action, since saving can take a frame or two.
    begun: Vec<Challenge>,
    won: Vec<(Challenge, Medal)>,
    /// A phase that was announced after the run had ended is tried only if the run goes on.
    postponed: Vec<Challenge>,
    is_stage_rewound: bool,
    is_phase_rewound: bool,
    /// The wave that is under way, if it has a record, with the stage as it stood before it.
    wave: Option<(Challenge, StageSummary)>,
    /// What the last phase to end has earned.
    pub medal: Option<Medal>,
}

/// The stage that is being played.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub plan: &'a RunPlan,
    pub stage: usize,
    pub game: &'a Game,
}

impl Venue<'_> {
    /// `section` is that of a phase or a wave, or `None` for the whole stage. Only a game's own stages have records.
    pub fn challenge(self, section: Option<usize>) -> Option<Challenge> {
        let phase = section.map(|_| self.game.level().section_name(section));
        Some(Challenge::new(self.plan.stage(self.stage)?.id(), phase, self.plan.difficulty))
    }

    /// Returns the bosses whose state has changed in the last tick.
    fn changed_fights(&self) -> impl Iterator<Item = BossView<'_>> {
        let fights = self.game.view().units().into_iter().filter_map(|unit| unit.boss);
        fights.filter(|fight| fight.since == self.game.level_tick())
    }

    /// Returns the section of the phase that has just ended at `position`.
    fn ended_phase(self, position: [f32; 2]) -> Option<usize> {
        self.changed_fights()
            .filter(|fight| fight.position.units().map(|units| units as f32) == position)
            .find_map(|fight| match fight.state {
                BossState::Resting => Some(fight.section? - 1),
                BossState::Leaving { .. } => fight.section,
                _ => None,
            })
    }
}

impl Tries {
    pub fn begin_stage(&mut self, venue: Venue) {
        self.begun.extend(venue.challenge(None).filter(|_| !venue.plan.is_one_section()));
        self.wave = None;
    }

    /// Call it after each tick. `is_over` says whether the run had ended before that.
    pub fn note(&mut self, venue: Venue, summary: &StageSummary, is_over: bool) {
        let events = venue.game.events();
        if events.iter().any(|event| event.kind == EventKind::PhaseAnnounced) {
            let announced = venue.changed_fights().filter(|fight| fight.state == BossState::Preparing);
            let tries = announced.filter_map(|fight| venue.challenge(Some(fight.section?)));
            if is_over { &mut self.postponed } else { &mut self.begun }.extend(tries);
            self.is_phase_rewound = false;
        }
        events.iter().for_each(|event| self.note_win(event, venue, summary));
        let ends_wave = |event: &Event| {
            matches!(event.kind, EventKind::WaveBegan | EventKind::BossArrived | EventKind::LevelCleared)
        };
        if events.iter().any(ends_wave) && !is_over {
            self.next_wave(venue, summary);
        }
    }

    /// A wave is won by lasting until whatever comes next.
    fn next_wave(&mut self, venue: Venue, summary: &StageSummary) {
        if let Some((wave, before)) = self.wave.take() {
            let medal = self.medal_for(
                summary.mistakes() == before.mistakes(),
                summary.flares > before.flares,
                venue,
            );
            self.medal = Some(medal);
            self.won.push((wave, medal));
            if venue.plan.is_one_section() {
                return;
            }
        }
        let sections = &venue.game.level().program().sections;
        let has_begun = venue.game.events().iter().any(|event| event.kind == EventKind::WaveBegan);
        let section = venue
            .game
            .section()
            .filter(|&index| has_begun && sections[index].is_practised && sections[index].phase.is_none());
        if let Some(wave) = section.and_then(|section| venue.challenge(Some(section))) {
            self.begun.push(wave.clone());
            self.wave = Some((wave, summary.clone()));
            self.is_phase_rewound = false;
        }
    }

    fn medal_for(&self, is_clean: bool, has_flared: bool, venue: Venue) -> Medal {
        match (is_clean && !self.is_phase_rewound, has_flared || !venue.game.level().rules().glow.is_on()) {
            (true, true) => Medal::Gold,
            (true, false) => Medal::Silver,
            (false, _) => Medal::Bronze,
        }
    }

    fn note_win(&mut self, event: &Event, venue: Venue, summary: &StageSummary) {
        match event.kind {
            EventKind::PhaseEnded { how, .. } => {
                let medal = self.medal_for(summary.is_phase_clean(), summary.has_flared_in_phase(), venue);
                self.medal = (how == PhaseEnd::Won).then_some(medal);
                let phase =
                    venue.ended_phase(event.position).and_then(|section| venue.challenge(Some(section)));
                self.won.extend(phase.zip(self.medal));
            }
            EventKind::LevelCleared
                if summary.is_clean() && !self.is_stage_rewound && !venue.plan.is_one_section() =>
            {
                self.won.extend(venue.challenge(None).map(|stage| (stage, Medal::Silver)));
            }
            _ => {}
        }
    }

    pub fn note_continue(&mut self) {
        self.begun.append(&mut self.postponed);
    }

    pub fn note_rewind(&mut self) {
        self.postponed.clear();
        self.is_stage_rewound = true;
        self.is_phase_rewound = true;
        self.medal = None;
    }

    pub fn save(&mut self, profile: &mut Profile) {
        if !self.begun.is_empty() || !self.won.is_empty() {
            profile.progress.change(|progress| {
                self.begun.drain(..).for_each(|challenge| progress.add_try(challenge));
                self.won.drain(..).for_each(|(challenge, medal)| progress.add_win(challenge, medal));
            });
        }
    }
}
