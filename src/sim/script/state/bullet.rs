//! The script of a bullet that an `[emitter]` fired: its steps, the emitters that ride on it, and its forces.

use std::collections::VecDeque;

use super::{Beam, RunningEmitter};
use crate::math::{NEVER, Point, Tick};
use crate::sim::script::anchors::{AnchorId, Anchors};
use crate::sim::script::style::BulletStyle;
use crate::sim::world::random::RandomStream;

#[derive(Clone, Debug, Default)]
pub struct BulletScript {
    /// An index into the program's rings.
    pub rings: usize,
    pub random: RandomStream,
    /// The values that the rings' `captures` had when it was fired.
    pub captured: Vec<f64>,
    /// The steps still to run, the next one last.
    pub pending: Vec<PendingStep>,
    pub children: Vec<ChildEmitter>,
    /// The tick of its first move, if it has to wait for that as a warning.
    pub warns_until: Option<Tick>,
    pub style: BulletStyle,
    pub pick: f64,
    pub forces: Forces,
    /// The emitter that a carrier, or a laser that follows it, ends with.
    pub ends_with: Option<AnchorId>,
    pub beam: Option<Beam>,
    /// The buffer of the last beam in this slot.
    pub spare_points: VecDeque<Point>,
    /// What it counts for against the limit on steered bullets, beyond one.
    pub weight: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct PendingStep {
    pub tick: Tick,
    /// An index into the steps.
    pub step: u32,
    pub over: Tick,
}

/// An emitter that rides on a bullet.
#[derive(Clone, Debug)]
pub struct ChildEmitter {
    /// The index of the step that started it.
    pub step: u32,
    pub emitter: RunningEmitter,
}

/// What acts on a bullet in every tick.
#[derive(Clone, Debug, Default)]
pub struct Forces {
    pub gravity: f64,
    pub gravity_angle: f64,
    pub homing: f64,
    /// Bounces or wraps.
    pub rebounds_left: u32,
    pub following: Option<Following>,
}

/// Holds a follower to its emitter.
#[derive(Clone, Debug)]
pub struct Following {
    pub anchor: AnchorId,
    /// Where the emitter was when the bullet last followed it. That is one move behind, so that no bullet has
    /// to wait for another's script.
    pub center: Point,
    /// Degrees a tick.
    pub orbit: f64,
}

impl BulletScript {
    pub fn child_emitters(&self) -> impl Iterator<Item = &RunningEmitter> {
        self.children.iter().map(|child| &child.emitter)
    }

    /// The next tick after `tick` in which it has to run, or `None` if the bullet no longer needs it.
    pub fn next_wake(&self, tick: Tick) -> Option<Tick> {
        let Forces { gravity, homing, rebounds_left, following, gravity_angle: _ } = &self.forces;
        let is_pushed = *gravity != 0.0 || *homing != 0.0 || *rebounds_left > 0 || following.is_some();
        if is_pushed || self.child_emitters().any(RunningEmitter::is_anchored) {
            return Some(tick + 1);
        }
        let due =
            self.child_emitters().map(RunningEmitter::due).chain(self.pending.last().map(|next| next.tick));
        due.min().or((self.ends_with.is_some() || self.beam.is_some()).then_some(NEVER))
    }

    /// Empties its buffers for its next user.
    pub fn clear(&mut self, anchors: &mut Anchors) {
        self.children.drain(..).for_each(|mut child| child.emitter.stop(anchors));
        self.captured.clear();
        self.pending.clear();
        if let Some(beam) = self.beam.take() {
            self.spare_points = beam.points;
            self.spare_points.clear();
        }
    }
}
