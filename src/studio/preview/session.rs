//! The run that is previewed, and how it is made again when its level or its settings change. Nothing here draws.

use super::source::Source;
use crate::level::program::{Kind, Program, Section};
use crate::level::{Error, Level, Rules};
use crate::math::{Point, TICKS_PER_SECOND, Tick};
use crate::platform::host::print_error;
use crate::platform::time;
use crate::replay::{InputTrack, MarkKind, Seeker};
use crate::sim::{Game, Setup};
use crate::studio::transport::{SEEK_SECONDS, Transport, within};

/// What the timeline shows past a level's last spawn, and what it grows by when playing comes to its end.
const TAIL: Tick = 30 * TICKS_PER_SECOND;
const LONGEST: Tick = 3600 * TICKS_PER_SECOND;

pub struct Session {
    pub transport: Transport,
    pub source: Box<dyn Source>,
    /// The last that loaded. The transport shows an older one while this is on its way, or if it fails on the way.
    level: Level,
    pub setup: Setup,
    start: Option<StartSection>,
    /// The run that is being brought to the play head, to take the transport's place.
    next: Option<Seeker>,
    /// How long the run is taken to be, unless it is found to end sooner.
    horizon: Tick,
    /// Whether the shown run has been found to end.
    knows_end: bool,
    load_error: Option<Error>,
    /// What stopped the last new run before it reached the play head.
    run_error: Option<Error>,
    /// What the shown run stops at, once that has been printed.
    reported_failure: Option<Error>,
    /// When the reload that is under way began.
    reloading_since: Option<f64>,
    /// When the last one ended, and the seconds that it took.
    pub last_reload: Option<(f64, f64)>,
}

/// The section that the run starts from, in terms that outlast an edit.
struct StartSection {
    name: String,
    /// Sections of the same name before it.
    same_named: usize,
}

impl Session {
    /// `section` is the name of a wave or phase to start from.
    pub fn new(source: Box<dyn Source>, setup: Setup, section: Option<String>) -> Self {
        let level = Level::empty(Rules::default());
        let setup = Setup { is_ghost: true, ..setup };
        let blank = Seeker::of_level(&level, TAIL);
        Self {
            transport: Transport::new(blank.into()),
            source,
            level,
            setup,
            start: section.map(|name| StartSection { name, same_named: 0 }),
            knows_end: false,
            reported_failure: None,
            next: None,
            horizon: 0,
            load_error: None,
            run_error: None,
            reloading_since: None,
            last_reload: None,
        }
    }

    /// Call it in every frame. Returns whether the transport has been given a new run.
    pub fn refresh(&mut self, now: f64) -> bool {
        let began = time::now();
        match self.source.poll(now) {
            Some(Ok(level)) => {
                (self.level, self.load_error, self.reloading_since) = (level, None, Some(began));
                if self.source.is_another() { self.start_afresh() } else { self.rerun() }
            }
            Some(Err(error)) => self.load_error = Some(reported(error)),
            None => {}
        }
        let is_new = self.bring_on_next();
        self.fit_length(is_new);
        let failure = self.transport.stages.seeker().overview().failure.as_ref().map(|(_, error)| error);
        if is_new || failure != self.reported_failure.as_ref() {
            self.reported_failure = failure.cloned().map(reported);
        }
        is_new
    }

    /// How far a new run has come towards the play head, from 0 to 1. The old one stands still until it is there.
    pub fn progress(&self) -> Option<f32> {
        self.next.as_ref().map(|next| next.game().tick() as f32 / self.transport.tick.max(1) as f32)
    }

    /// Whether the picture is of an older level than the one that was saved.
    pub fn is_stale(&self) -> bool {
        self.load_error.is_some() || self.run_error.is_some()
    }

    /// Makes the file that the author has asked for, if any. A stale picture is refused, as it is of another text.
    pub fn export(&mut self) {
        let is_stale = self.is_stale();
        self.source.export(&mut |export| match is_stale {
            true => Err(Error::plain("Nothing was saved, since this level has an error. Mend that first.")),
            false => export.make(&mut self.transport),
        });
    }

    pub fn error(&self) -> Option<&Error> {
        let ahead = self.transport.stages.seeker().overview().failure.as_ref().map(|(_, error)| error);
        self.load_error.as_ref().or(self.run_error.as_ref()).or(ahead)
    }

    /// Runs the level again with the same inputs, to the same tick.
    pub fn rerun(&mut self) {
        self.rerun_with(self.track().clone());
    }

    /// Starts the run from one of the shown level's sections, or from the level's start.
    pub fn start_from(&mut self, section: Option<usize>) {
        let sections = &self.transport.game().level().program().sections;
        self.start = section.and_then(|index| {
            let name = sections.get(index)?.name.clone();
            Some(StartSection { same_named: named(&sections[..index], &name).count(), name })
        });
        (self.transport.tick, self.transport.looped, self.horizon) = (0, None, 0);
        self.stand_at(self.track().placements.get(&0).copied());
    }

    fn start_afresh(&mut self) {
        (self.start, self.transport.tick, self.transport.looped, self.transport.is_playing) =
            (None, 0, None, true);
        self.stand_at(None);
    }

    /// Forgets all flying. The ship stands in one place for the whole run.
    pub fn stand_at(&mut self, position: Option<Point>) {
        self.rerun_with(InputTrack {
            placements: position.map(|at| (0, at)).into_iter().collect(),
            ..InputTrack::default()
        });
    }

    fn track(&self) -> &InputTrack {
        self.next.as_ref().unwrap_or(self.transport.stages.seeker()).track()
    }

    fn rerun_with(&mut self, track: InputTrack) {
        let program = self.level.program();
        let section =
            self.start.as_ref().and_then(|start| named(&program.sections, &start.name).nth(start.same_named));
        self.horizon = likely_length(program).max(self.transport.tick);
        let start = Game::with_setup(&self.level, Setup { section, ..self.setup.clone() });
        let next = self.next.insert(Seeker::new(start, track, self.horizon, Seeker::BUDGET_BYTES));
        next.inherit(self.transport.stages.seeker());
    }

    fn bring_on_next(&mut self) -> bool {
        let tick = self.transport.tick;
        let arrives = |next: &mut Seeker| {
            next.set_length(self.horizon.max(tick));
            next.seek(tick, within(SEEK_SECONDS))
        };
        let Some(next) = self.next.take_if(arrives) else { return false };
        let began = self.reloading_since.take();
        self.run_error = next.overview().failure.clone().map(|(_, error)| reported(error));
        if self.run_error.is_none() {
            self.transport.stages = next.into();
            self.last_reload = began.map(|began| (time::now(), time::now() - began)).or(self.last_reload);
        }
        self.run_error.is_none()
    }

    /// The run ends a second after the level does. One that has no end grows as it is played.
    fn fit_length(&mut self, is_new: bool) {
        let Transport { stages, tick, looped, is_playing, is_held, .. } = &mut self.transport;
        if *is_playing && !*is_held && looped.is_none() && *tick + TAIL / 10 > self.horizon {
            self.horizon = LONGEST.min(*tick + TAIL);
        }
        let cleared = stages.marks().find(|(mark, _)| mark.kind == MarkKind::Cleared);
        let length = cleared.map_or(self.horizon, |(mark, _)| mark.tick + TICKS_PER_SECOND);
        // A seek may have set out for a place past the end before that was known. An edit leaves the play head alone.
        if !std::mem::replace(&mut self.knows_end, cleared.is_some()) && self.knows_end && !is_new {
            *tick = length.min(*tick);
        }
        stages.seeker_mut().set_length(length.max(*tick));
    }
}

/// It goes to standard error too, where an editor can follow it and none of it is cut.
fn reported(error: Error) -> Error {
    print_error(format_args!("{error}\n"));
    error
}

fn named<'a>(sections: &'a [Section], name: &'a str) -> impl Iterator<Item = usize> + 'a {
    (0..sections.len()).filter(move |&index| sections[index].name == name)
}

/// Enough for every spawn to start and every boss phase to run out, as far as that can be told without playing.
fn likely_length(program: &Program) -> Tick {
    let last_spawn = program.spawns.iter().filter_map(|spawn| spawn.at.constant()).fold(0.0, f64::max);
    let bosses = program.spawns.iter().filter(|spawn| spawn.kind == Kind::Boss);
    let phases = bosses.flat_map(|spawn| &program.bosses[spawn.call.target].phases);
    let tail = f64::from(TAIL);
    let fights: f64 = phases.map(|phase| phase.timeout.constant().unwrap_or(2.0 * tail) + tail / 3.0).sum();
    ((last_spawn + fights + tail) as Tick).clamp(TAIL, LONGEST)
}
