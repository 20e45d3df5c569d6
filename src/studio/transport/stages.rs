//! The stages of a run, end to end, with their ticks counted through all of them.

use crate::level::Level;
use crate::math::Tick;
use crate::replay::{Mark, Replay, Seeker};

pub struct Stages {
    /// At least one.
    seekers: Vec<Seeker>,
    stage: usize,
}

impl From<Seeker> for Stages {
    fn from(seeker: Seeker) -> Self {
        Self { seekers: vec![seeker], stage: 0 }
    }
}

impl From<&Replay> for Stages {
    fn from(replay: &Replay) -> Self {
        // Three stages get a whole budget each: few are crowded enough to use it.
        let budget = Seeker::BUDGET_BYTES / replay.stages().len().div_ceil(3);
        Self {
            seekers: replay.stages().iter().map(|stage| Seeker::of_stage(stage, budget)).collect(),
            stage: 0,
        }
    }
}

impl Stages {
    /// The index of the one that is shown.
    pub fn stage(&self) -> usize {
        self.stage
    }

    pub fn seeker(&self) -> &Seeker {
        &self.seekers[self.stage]
    }

    pub fn seeker_mut(&mut self) -> &mut Seeker {
        &mut self.seekers[self.stage]
    }

    /// Each with the ticks before it.
    pub fn each(&self) -> impl Iterator<Item = (Tick, &Seeker)> {
        self.seekers
            .iter()
            .scan(0, |before, seeker| Some((std::mem::replace(before, *before + seeker.end()), seeker)))
    }

    pub fn tick(&self) -> Tick {
        self.seekers[..self.stage].iter().map(Seeker::end).sum::<Tick>() + self.seeker().game().tick()
    }

    pub fn end(&self) -> Tick {
        self.seekers.iter().map(Seeker::end).sum()
    }

    /// Goes towards `tick`.
    pub fn seek(&mut self, tick: Tick, has_time: impl FnMut() -> bool) {
        let (stage, tick) = self.locate(tick);
        self.stage = stage;
        self.seeker_mut().seek(tick, has_time);
    }

    /// Scans the present stage first, and then the others.
    pub fn scan(&mut self, mut has_time: impl FnMut() -> bool) {
        let (earlier, later) = self.seekers.split_at_mut(self.stage);
        for seeker in later.iter_mut().chain(earlier) {
            if !seeker.scan(&mut has_time) {
                return;
            }
        }
    }

    /// Those found so far, in order, each with the level that it is in.
    pub fn marks(&self) -> impl Iterator<Item = (Mark, &Level)> {
        self.each().flat_map(|(before, seeker)| {
            let marks = seeker.overview().marks.iter().take_while(|mark| mark.tick <= seeker.end());
            marks.map(move |&mark| (Mark { tick: before + mark.tick, ..mark }, seeker.game().level()))
        })
    }

    /// Live after `tick`, if the scan has come that far.
    pub fn bullets(&self, tick: Tick) -> Option<u32> {
        let (stage, tick) = self.locate(tick);
        tick.checked_sub(1)
            .map_or(Some(0), |index| self.seekers[stage].overview().bullets.get(index as usize).copied())
    }

    /// The stage that `tick` is in, and the tick's number there.
    fn locate(&self, tick: Tick) -> (usize, Tick) {
        let begun = self.each().enumerate().take_while(|(_, (before, _))| *before < tick).last();
        begun.map_or((0, 0), |(stage, (before, _))| (stage, tick - before))
    }
}
