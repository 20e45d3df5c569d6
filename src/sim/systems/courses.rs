//! The headings and speeds of one block in one tick, for the systems that read and change them.

use crate::math::{Progress, Tick, Tween};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::SteeringColumns;
use crate::sim::world::steering::within_speed_limit;

/// A value for each row of a block.
pub type Lanes = [f64; BLOCK];

/// One serves all blocks of a job, one after another.
pub struct Courses {
    pub tick: Tick,
    heading: Ramps,
    speed: Ramps,
}

/// The running ramps of one quantity. They are read from their tweens once, into lanes that vectorise.
struct Ramps {
    running: RowMask,
    from: Lanes,
    done: Lanes,
    whole: Lanes,
}

impl Courses {
    #[inline(always)]
    pub fn new(tick: Tick) -> Self {
        Self { tick, heading: Ramps::new(), speed: Ramps::new() }
    }

    /// Returns those of the `live` rows whose velocity a script has changed, or is still changing.
    #[inline(always)]
    pub fn begin_block(&mut self, steering: &SteeringColumns, live: RowMask) -> RowMask {
        let (tick, block, untils) = (self.tick, live.block(), &*steering.steers_until);
        let changing =
            RowMask::matching(block, untils, |until| until.heading.max(until.speed) >= tick).and(live);
        let among_changing = if changing.is_empty() { &[] } else { untils };
        let turning = RowMask::matching(block, among_changing, |until| until.heading > tick).and(live);
        let accelerating = RowMask::matching(block, among_changing, |until| until.speed > tick).and(live);
        self.heading.read(turning, steering.heading_tween, |tween| &tween.0, tick);
        self.speed.read(accelerating, steering.speed_tween, |tween| &tween.0, tick);
        changing
    }

    #[inline(always)]
    fn block(&self) -> Block {
        self.heading.running.block()
    }

    #[inline(always)]
    pub fn headings(&self, steering: &mut SteeringColumns) -> Lanes {
        self.heading.towards(bytemuck::cast_ref(self.block().of(steering.heading)), |heading| heading)
    }

    #[inline(always)]
    pub fn speeds(&self, steering: &mut SteeringColumns) -> Lanes {
        self.speed.towards(bytemuck::cast_ref(self.block().of(steering.speed)), within_speed_limit)
    }

    /// Turns the whole of each ramp, so that one that is running goes on.
    #[inline(always)]
    pub fn turn(&mut self, steering: &mut SteeringColumns, turns: &Lanes) {
        let headings = self.block().of(steering.heading);
        headings.iter_mut().zip(turns).for_each(|(heading, turn)| heading.0 += turn);
        self.heading.shift(turns, steering.heading_tween, |tween| &mut tween.0);
    }

    #[inline(always)]
    pub fn accelerate(&mut self, steering: &mut SteeringColumns, gains: &Lanes) {
        let speeds = self.block().of(steering.speed);
        speeds.iter_mut().zip(gains).for_each(|(speed, gain)| speed.0 += gain);
        self.speed.shift(gains, steering.speed_tween, |tween| &mut tween.0);
    }
}

impl Ramps {
    #[inline(always)]
    fn new() -> Self {
        Self {
            running: RowMask::new(Block::FIRST, 0),
            from: [0.0; BLOCK],
            done: [0.0; BLOCK],
            whole: [1.0; BLOCK],
        }
    }

    #[inline(always)]
    fn read<T>(&mut self, running: RowMask, column: &[T], tween_of: fn(&T) -> &Tween, tick: Tick) {
        self.running = running;
        for row in self.running {
            let (tween, lane) = (tween_of(&column[row]), row % BLOCK);
            let Progress { done, whole } = tween.progress(tick);
            (self.from[lane], self.done[lane], self.whole[lane]) = (tween.from, done, whole);
        }
    }

    #[inline(always)]
    fn towards(&self, ends: &Lanes, limit: impl Fn(f64) -> f64) -> Lanes {
        let mut values = [0.0; BLOCK];
        if self.running.is_empty() {
            values.iter_mut().zip(ends).for_each(|(value, &end)| *value = limit(end));
            return values;
        }
        for row in 0..BLOCK {
            let between =
                Progress { done: self.done[row], whole: self.whole[row] }.between(self.from[row], ends[row]);
            values[row] = limit(if self.running.has(row) { between } else { ends[row] });
        }
        values
    }

    #[inline(always)]
    fn shift<T>(&mut self, changes: &Lanes, column: &mut [T], tween_of: fn(&mut T) -> &mut Tween) {
        for row in self.running {
            self.from[row % BLOCK] += changes[row % BLOCK];
            tween_of(&mut column[row]).from = self.from[row % BLOCK];
        }
    }
}
