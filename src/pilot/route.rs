//! A way through a forecast: first every cell from which the ship can last, then a calm path among those.

use std::borrow::Borrow;

use glam::Vec2;

use super::bearing::Bearing;
use super::bitmap::{Bitmap, Cell, is_within};
use super::forecast::{Forecast, ForecastTick};
use super::goal::{Goal, Target};
use crate::sim::Game;

/// Ticks over which a manoeuvre is judged. It holds one move for one of the `HOLDS`, and then rests.
const JUDGED: usize = 16;
const HOLDS: [usize; 6] = [1, 2, 4, 7, 11, JUDGED];
/// Ticks after which the choice is made again.
const REPLAN_EVERY: usize = 4;
/// Cells from a threat at which a usual ship still grazes it.
const GRAZE_CELLS: i32 = 5;
/// Ticks ahead for which the ship tries to stay where it can hit a boss.
const LANE_SIGHT: usize = 80;

// What a manoeuvre costs for each tick; the first two, for each unit that it is off the goal.
const OFF_SIDEWAYS: f32 = 0.12;
const OFF_IN_HEIGHT: f32 = 0.05;
const OUT_OF_LANE: f32 = 4.0;
const CRAMPED: f32 = 6.0;
const UNEASY: f32 = 5.0;
const OUT_OF_GRAZE: f32 = 14.0;
const LOST: f32 = 40.0;
// And once.
const CHANGE_OF_MOVE: f32 = 9.0;
const FATAL: f32 = 1e5;

pub struct Route {
    /// Where to be after each of the coming ticks.
    pub places: Vec<Vec2>,
    /// The ticks that the forecast lets the ship last, if that is not all of them.
    pub survival: Option<usize>,
}

/// `aggression` is how much the goal counts against keeping clear; 1 is usual.
pub fn find(forecast: &Forecast, game: &Game, goal: Goal, aggression: f32, ticks: usize) -> Route {
    let (lattice, ship) = (&forecast.lattice, game.view().ship());
    let (frames, steps): (Vec<_>, _) = (forecast.frames.iter().collect(), lattice.resolution.steps);
    let mut cell = lattice.cell(ship.position.into());
    let mut viable = lasting(frames.iter().map(|frame| &frame.free), steps);
    let mut survival = None;
    if !viable[0].grown(steps).has(cell) {
        let ticks = longest_survival(forecast, cell);
        viable = lasting(frames[..ticks].iter().map(|frame| &frame.free), steps);
        survival = Some(ticks);
    }
    let span = || -steps..=steps;
    let moves = span().flat_map(|x| span().map(move |y| [x, y])).filter(|&step| is_within(step, steps));
    let bearing = Bearing::of(game.level().rules());
    let goals: Vec<_> = (0..frames.len()).map(|tick| goal_at(&frames, goal, bearing, tick)).collect();
    let in_lane = goal.target.and_then(|target| target.lane).map_or_else(Vec::new, |half_width| {
        let lanes = frames
            .iter()
            .zip(&goals)
            .map(|(frame, goal)| lattice.lane(bearing, goal.x, half_width).and(&frame.free));
        lasting(lanes.take(LANE_SIGHT), steps)
    });
    let near_threats =
        |frame: &&ForecastTick| frame.free.clone().taken_from(&lattice.open).grown(GRAZE_CELLS);
    let costs = CostMap {
        grazing: frames
            .iter()
            .take(if goal.seeks_grazes { ticks + JUDGED } else { 0 })
            .map(near_threats)
            .collect(),
        forecast,
        easy: lasting(frames.iter().map(|frame| &frame.roomy), steps / 2),
        bearing,
        goals,
        in_lane,
        moves: moves.collect(),
        frames,
        viable,
        aggression,
    };

    let before = lattice.cell((ship.position - ship.velocity).into());
    let mut step = [cell[0] - before[0], cell[1] - before[1]];
    let (ticks, mut places) = (ticks.min(costs.frames.len()), Vec::new());
    while places.len() < ticks {
        let hold;
        (step, hold) = costs.best_manoeuvre(places.len(), cell, step);
        for _ in 0..hold.min(REPLAN_EVERY) {
            cell = [cell[0] + step[0], cell[1] + step[1]];
            places.push(lattice.place(cell));
        }
    }
    Route { places, survival }
}

/// For each tick, the cells from which the ship can keep to `allowed` until the last one.
fn lasting(allowed: impl DoubleEndedIterator<Item = impl Borrow<Bitmap>>, steps: i32) -> Vec<Bitmap> {
    let mut all: Vec<Bitmap> = Vec::new();
    for allowed in allowed.rev() {
        let allowed = allowed.borrow();
        all.push(all.last().map_or_else(|| allowed.clone(), |later| later.grown(steps).and(allowed)));
    }
    all.reverse();
    all
}

fn longest_survival(forecast: &Forecast, start: Cell) -> usize {
    let mut reached = forecast.lattice.empty();
    reached.add(start);
    let survived = forecast.frames.iter().take_while(|frame| {
        reached = reached.grown(forecast.lattice.resolution.steps).and(&frame.free);
        !reached.is_empty()
    });
    survived.count()
}

/// Returns the goal as the ship sees it. Shots are aimed at where the target will be when they arrive.
fn goal_at(frames: &[&ForecastTick], goal: Goal, bearing: Bearing, tick: usize) -> Vec2 {
    let x = goal.target.and_then(|Target { serial, flight, .. }| {
        let frame = frames[(tick + flight as usize).min(frames.len() - 1)];
        frame.units.iter().find(|unit| unit.0 == serial).map(|unit| bearing.to_ship(unit.1).x)
    });
    let place = bearing.to_ship(goal.place);
    Vec2::new(x.unwrap_or(place.x), place.y)
}

/// Each list but `moves` has an entry for each tick.
struct CostMap<'a> {
    forecast: &'a Forecast,
    frames: Vec<&'a ForecastTick>,
    /// It ends early if the ship is doomed.
    viable: Vec<Bitmap>,
    /// The cells from which the ship can last slowly and with room to spare.
    easy: Vec<Bitmap>,
    /// Those from which it can go on hitting a boss. It is empty if there is none, and may end early.
    in_lane: Vec<Bitmap>,
    /// Those in which it grazes. It is empty unless it seeks that, and may end early.
    grazing: Vec<Bitmap>,
    bearing: Bearing,
    goals: Vec<Vec2>,
    moves: Vec<Cell>,
    aggression: f32,
}

impl CostMap<'_> {
    /// A move, and for how many ticks to hold it. All of those are viable, if any move is.
    fn best_manoeuvre(&self, now: usize, start: Cell, last_step: Cell) -> (Cell, usize) {
        let end = self.frames.len().min(now + JUDGED);
        let mut best = (FATAL, [0, 0], 1);
        for &step in &self.moves {
            let mut cost = self.cost_of_change(last_step, step);
            let mut cell = start;
            for tick in now..end {
                cell = [cell[0] + step[0], cell[1] + step[1]];
                let Some(more) = self.cost(tick, cell).filter(|more| cost + more < best.0) else { break };
                cost += more;
                let hold = tick + 1 - now;
                if HOLDS.contains(&hold) || tick + 1 == end {
                    let stop = if tick + 1 < end { self.cost_of_change(step, [0, 0]) } else { 0.0 };
                    let total = cost + stop + self.cost_of_rest(tick + 1, end, cell);
                    if total <= best.0 {
                        best = (total, step, hold);
                    }
                }
            }
        }
        (best.1, best.2)
    }

    /// A stop that is planned costs as much as one that is made, or the ship would put it off and overshoot.
    fn cost_of_change(&self, from: Cell, to: Cell) -> f32 {
        let jolt = Vec2::new((to[0] - from[0]) as f32, (to[1] - from[1]) as f32).length();
        CHANGE_OF_MOVE * (jolt.min(1.0) + jolt / self.forecast.lattice.resolution.fineness)
    }

    fn cost_of_rest(&self, from: usize, end: usize, cell: Cell) -> f32 {
        let mut total = 0.0;
        for tick in from..end {
            let Some(cost) = self.cost(tick, cell) else {
                return total + (end - tick) as f32 * (LOST + self.cost_of_place(tick, cell));
            };
            total += cost;
        }
        total
    }

    /// `None` if the ship cannot last from there.
    #[inline(always)]
    fn cost(&self, tick: usize, cell: Cell) -> Option<f32> {
        if !self.viable.get(tick).unwrap_or(&self.forecast.lattice.open).has(cell) {
            return None;
        }
        let discomfort = if self.easy[tick].has(cell) {
            0.0
        } else if self.frames[tick].roomy.has(cell) {
            UNEASY
        } else {
            UNEASY + CRAMPED
        };
        let is_out_of_lane = self.in_lane.get(tick).is_some_and(|lane| !lane.has(cell));
        let waste = if is_out_of_lane { OUT_OF_LANE * self.aggression } else { 0.0 };
        let is_missing_grazes = self.grazing.get(tick).is_some_and(|grazing| !grazing.has(cell));
        let discomfort = discomfort + if is_missing_grazes { OUT_OF_GRAZE } else { 0.0 };
        Some(discomfort + waste + self.cost_of_place(tick, cell))
    }

    #[inline(always)]
    fn cost_of_place(&self, tick: usize, cell: Cell) -> f32 {
        let off = self.bearing.to_ship(self.forecast.lattice.place(cell)) - self.goals[tick];
        (off.x.abs() * OFF_SIDEWAYS + off.y.abs() * OFF_IN_HEIGHT) * self.aggression
    }
}
