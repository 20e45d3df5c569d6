//! A checked BulletML file, as the simulation runs it.

use crate::level::expr::{Contrasts, Formula};
use crate::level::needs::Needs;
use crate::level::origin::{Origin, OriginId};

#[derive(Debug, Default, PartialEq)]
pub struct Pattern {
    /// The `<bulletml>` tag.
    pub root: Origin,
    pub is_horizontal: bool,
    /// For each of the root's threads, the one action that it runs.
    pub tops: Vec<Call>,
    pub actions: Vec<Action>,
    pub fires: Vec<Fire>,
    pub bullets: Vec<Bullet>,
    pub contrasts: Contrasts,
}

/// An `<action>`, or the body of a `<repeat>`.
#[derive(Debug, Default, PartialEq)]
pub struct Action {
    /// This is the action's tag, with the nearest label.
    pub place: Origin,
    pub commands: Vec<Command>,
    pub reach: Reach,
}

impl Action {
    pub fn ends_with_a_call(&self) -> bool {
        matches!(self.commands.last(), Some(Command::Repeat { .. } | Command::Action(_)))
    }
}

/// An action, a fire or a bullet: written in place, or referred to.
#[derive(Debug, Default, PartialEq)]
pub struct Call {
    /// An index into the pattern's list of its kind.
    pub target: usize,
    /// `None` where it is written in place, and so keeps the parameters around it.
    pub parameters: Option<Vec<Formula>>,
}

#[derive(Debug, PartialEq)]
pub enum Command {
    Wait(Formula),
    Repeat { times: Formula, body: usize },
    Action(Call),
    Fire(Call),
    ChangeDirection { to: Amount, term: Formula },
    ChangeSpeed { to: Amount, term: Formula },
    Accel { horizontal: Option<Amount>, vertical: Option<Amount>, term: Formula },
    Vanish,
}

/// A direction, a speed or an acceleration.
#[derive(Debug, PartialEq)]
pub struct Amount {
    pub basis: Basis,
    pub value: Formula,
}

/// What an amount is added to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

#[derive(Debug, Default, PartialEq)]
pub struct Launch {
    pub direction: Option<Amount>,
    pub speed: Option<Amount>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Fire {
    pub origin: OriginId,
    pub launch: Launch,
    pub bullet: Call,
}

#[derive(Debug, Default, PartialEq)]
pub struct Bullet {
    pub launch: Launch,
    /// Run one after another: first those written in place, then those referred to.
    pub actions: Vec<Call>,
    pub reach: Reach,
}

/// Upper bounds on what some actions do, with all that they call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    pub needs: Needs,
    /// Actions that are unfinished at once, up to [`Reach::DEEP`].
    pub frames: usize,
    /// Parameters in one call, with the unused `$0`.
    pub parameters: usize,
}

impl Reach {
    /// This many frames or more, perhaps without end.
    pub const DEEP: usize = 12;
}
