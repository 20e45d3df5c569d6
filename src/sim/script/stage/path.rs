//! The leg of a path that a unit is on.

use serde::{Deserialize, Serialize};

use crate::level::expr::Formula;
use crate::level::limits;
use crate::level::program::{Leg, Travel};
use crate::math::{Ease, NEVER, Point, Tick, normalized};
use crate::sim::script::env::{Env, Fallible};

const DEFAULT_SPEED: f64 = 2.0;

/// All of it is in the frame of the path as it was written, before any mirroring.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathLeg {
    movement: Movement,
    /// The leg began in this tick, and lasts for `over`.
    began: Tick,
    over: Tick,
    ease: Ease,
    /// The leg goes to a place with an `over` of 0.
    is_jump: bool,
    /// This holds the heading and the move of a swim's last tick, which saves a sine while it goes straight on.
    last_stroke: Option<(f64, Point)>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum Movement {
    #[default]
    Still,
    /// A quadratic Bézier curve through these three.
    Glide([[f64; 2]; 3]),
    /// The unit stays until the leg's last tick, and then jumps here.
    Warp(Point),
    Swim {
        angle: f64,
        speed: f64,
        turn: f64,
    },
}

impl PathLeg {
    pub fn glide(from: Point, to: Point, began: Tick, over: Tick) -> Self {
        Self {
            movement: Movement::straight(from.units(), to.units()),
            began,
            over: over.max(1),
            ease: Ease::InOut,
            ..Self::default()
        }
    }

    /// What a unit does that an emitter has fired, unless a path takes over at once.
    pub fn swim(angle: f64, speed: f64, began: Tick) -> Self {
        Self { movement: Movement::Swim { angle, speed, turn: 0.0 }, began, ..Self::default() }
    }

    /// Evaluates the leg that comes after this one.
    pub fn then(&self, leg: &Leg, env: &mut Env, from: Point, began: Tick) -> Fallible<Self> {
        let movement = match &leg.travel {
            Travel::Wait => Movement::Still,
            Travel::Warp(to) => Movement::Warp(env.point(to)?),
            Travel::Glide { to, via, is_relative } => {
                let base = if *is_relative { from.units() } else { [0.0; 2] };
                let mut place = |keys: &[Formula; 2]| -> Fallible<[f64; 2]> {
                    let mut part = |axis: usize| {
                        let units = base[axis] + env.eval(&keys[axis])?;
                        if units.abs() > limits::POSITION {
                            Err(keys[axis].refuse(units, limits::POSITION))
                        } else {
                            Ok(units)
                        }
                    };
                    Ok([part(0)?, part(1)?])
                };
                let to = place(to)?;
                match via {
                    Some(via) => Movement::Glide([from.units(), place(via)?, to]),
                    None => Movement::straight(from.units(), to),
                }
            }
            Travel::Swim { angle, speed, turn } => Movement::Swim {
                angle: normalized(env.eval(angle)?),
                speed: env.optional(speed)?.or(self.swimming_speed()).unwrap_or(DEFAULT_SPEED),
                turn: env.eval(turn)?,
            },
        };
        let over = env.optional_whole(&leg.over)?;
        Ok(Self {
            movement,
            began,
            over: over.map_or(NEVER, |over| over.max(1)),
            ease: leg.ease,
            is_jump: over == Some(0) && matches!(movement, Movement::Glide(_)),
            last_stroke: None,
        })
    }

    pub fn swimming_speed(&self) -> Option<f64> {
        if let Movement::Swim { speed, .. } = self.movement { Some(speed) } else { None }
    }

    /// Whether its move in `tick` touches nothing on the way.
    pub fn jumps(&self, tick: Tick) -> bool {
        self.is_jump || matches!(self.movement, Movement::Warp(_)) && self.is_over(tick + 1)
    }

    /// Where a warp leads, until the tick in which it arrives.
    pub fn warps_to(&self, tick: Tick) -> Option<Point> {
        if let Movement::Warp(to) = self.movement { (!self.is_over(tick + 1)).then_some(to) } else { None }
    }

    /// Turns a swim, clockwise.
    pub fn turn(&mut self, degrees: f64) {
        if let Movement::Swim { angle, .. } = &mut self.movement {
            *angle = normalized(*angle + degrees);
        }
    }

    pub fn began(&self) -> Tick {
        self.began
    }

    pub fn is_over(&self, tick: Tick) -> bool {
        tick - self.began >= self.over
    }

    /// Once it is over, a glide stays at its end and a swim goes straight on.
    pub fn velocity(&mut self, position: Point, tick: Tick) -> Point {
        let done = || self.ease.progress((f64::from(tick - self.began + 1) / f64::from(self.over)).min(1.0));
        match self.movement {
            Movement::Warp(to) if self.is_over(tick + 1) => to - position,
            Movement::Still | Movement::Warp(_) => Point::ZERO,
            Movement::Glide([from, via, to]) => {
                let done = done();
                let left = 1.0 - done;
                let part = |axis: usize| {
                    left * left * from[axis] + 2.0 * left * done * via[axis] + done * done * to[axis]
                };
                Point::new(part(0), part(1)) - position
            }
            Movement::Swim { angle, speed, turn } => {
                let heading = if turn == 0.0 { angle } else { angle + turn * done() };
                self.last_stroke.take_if(|&mut (last, _)| last != heading);
                self.last_stroke.get_or_insert_with(|| (heading, Point::polar(heading, speed))).1
            }
        }
    }
}

impl Movement {
    fn straight(from: [f64; 2], to: [f64; 2]) -> Self {
        Self::Glide([from, [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0), to])
    }
}
