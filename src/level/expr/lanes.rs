//! Bullets are evaluated in batches, in which each has a *lane*: its place in every array of values.

use std::num::NonZero;

/// A full batch has this many bullets.
pub const LANES: usize = 16;

/// Unlike `array::from_fn`, this is always inlined, and so is compiled for its caller's instruction set.
#[inline(always)]
pub fn each_lane<T: Copy + Default, const N: usize>(mut value_of: impl FnMut(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = value_of(lane);
    }
    values
}

/// This is `array::map`, inlined in the same way.
#[inline(always)]
pub fn map_lanes<T: Copy, U: Copy + Default, const N: usize>(
    values: &[T; N],
    change: impl Fn(T) -> U,
) -> [U; N] {
    each_lane(|lane| change(values[lane]))
}

/// A set of a batch's lanes, which it yields in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaneSet(u32);

impl LaneSet {
    pub const NONE: Self = Self(0);
    /// This is the whole of a batch of one.
    pub const ONE: Self = Self(1);

    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Keeps the lanes whose value is wanted.
    #[inline(always)]
    pub fn matching<T: Copy, const N: usize>(self, values: &[T; N], is_wanted: impl Fn(T) -> bool) -> Self {
        let mut bits = 0;
        for (lane, &value) in values.iter().enumerate() {
            bits |= u32::from(is_wanted(value)) << lane;
        }
        Self(self.0 & bits)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Counts those of its lanes that come before `lane`.
    #[inline(always)]
    pub fn rank(self, lane: usize) -> usize {
        Self(self.0 & Self::first(lane).0).len()
    }

    /// Adds its lanes' values to a list.
    #[inline(always)]
    pub fn append<T: Copy, const N: usize>(self, values: &[T; N], list: &mut Vec<T>) {
        if self == Self::first(N) {
            list.extend_from_slice(values);
        } else {
            list.extend(self.map(|lane| values[lane]));
        }
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        // The remainder changes nothing, but shows the compiler that the lane is within a batch.
        Some(lowest as usize % LANES)
    }
}
