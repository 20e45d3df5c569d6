//! The state of running BulletML. A *thread* runs the actions of one fired bullet, or one of a pattern's `top` actions.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::BulletStyle;
use super::random::{Generator, Seed};
use crate::math::{Point, Ramp, Tick};

/// How far a thread has come. Its stack is in its bullet's locals, or else in a [`DeepStack`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Thread {
    /// The commands have reached this tick, which lags behind after each change to the next action.
    pub clock: Tick,
    /// This indexes the bullets of the pattern, or its `top` actions.
    pub definition: u32,
    /// So many of the definition's actions have begun.
    pub begun: u32,
    /// This indexes the program's emitters.
    pub emitter: u16,
    /// The stack holds so many frames and parameters. The first parameters are the bullet's own.
    pub frames: u16,
    pub values: u16,
    pub own_values: u16,
}

/// An action that a thread has begun and not finished.
#[derive(Clone, Copy, Debug, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct StackFrame {
    pub action: u32,
    pub next_command: u32,
    /// So many rounds come after the present one.
    pub rounds_left: u32,
    /// The innermost `<repeat>` round the action is in this round, from 0.
    pub round: u32,
    /// The action's parameters start and end here among the stack's.
    pub parameters: [u16; 2],
}

/// A stack that may grow too deep for a row's locals.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeepStack {
    pub frames: Vec<StackFrame>,
    pub values: Vec<f64>,
}

/// What only a thread that fires needs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gun {
    pub style: BulletStyle,
    /// With the count of bullets so far, the seed gives each bullet its random stream.
    pub seed: Seed,
    pub fired: u64,
    /// A `sequence` amount is added to the last one that was worked out.
    pub last_direction: Option<f64>,
    pub last_speed: Option<f64>,
}

/// Holds a value for each quantity that BulletML can change: direction, speed, and `accel` across and down.
pub type Motion<T> = [T; 4];

/// The body that a pattern's `top` actions share. It is no bullet, and moves relative to its host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Root {
    pub offset: Point,
    pub motion: Motion<f64>,
    pub tops: Vec<Top>,
}

/// The thread of a `top` action, with the components that a bullet would keep in its row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Top {
    pub thread: Thread,
    pub stack: DeepStack,
    pub generator: Generator,
    pub gun: Gun,
    /// Where several threads change one quantity, the last one's value stands.
    pub ramps: Motion<Ramp>,
}
