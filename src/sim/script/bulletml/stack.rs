//! Where a BulletML thread is in its actions, and the parameters of each.

use std::ops::{Deref, DerefMut, Range};

use crate::level::bulletml::{Command, Pattern, Reach};
use crate::sim::world::thread::{DeepStack, StackFrame, Thread};

/// Parameters are a range of [`Stack::values`]. `$n` is at index n, so a range that is not empty starts with the 0 of `$0`.
pub type Parameters = Range<usize>;

/// A list in a row, which has room for all that it can come to hold, or else on the heap.
pub struct List<'a, T> {
    room: Room<'a, T>,
    len: usize,
}

enum Room<'a, T> {
    Row(&'a mut [T]),
    Heap(&'a mut Vec<T>),
}

impl<T> List<'_, T> {
    #[inline(always)]
    pub fn push(&mut self, value: T) {
        match &mut self.room {
            Room::Row(room) => room[self.len] = value,
            Room::Heap(room) => {
                room.truncate(self.len);
                room.push(value);
            }
        }
        self.len += 1;
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match &self.room {
            Room::Row(room) => &room[..self.len],
            Room::Heap(room) => &room[..self.len],
        }
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.room {
            Room::Row(room) => &mut room[..self.len],
            Room::Heap(room) => &mut room[..self.len],
        }
    }
}

/// A frame is dropped as its last command is fetched, so an action that ends by calling itself takes no room.
pub struct Stack<'a> {
    frames: List<'a, StackFrame>,
    pub values: List<'a, f64>,
    /// The parameters of the bullet itself come first, and end here.
    own: usize,
    /// The frame whose command was fetched last was in this round.
    pub round: u32,
}

impl<'a> Stack<'a> {
    /// Counts the words of a row that a stack may need, or gives `None` if those would be too many.
    pub fn words(reach: Reach, own_parameters: usize) -> Option<usize> {
        const MOST_WORDS: usize = 24;
        let words =
            Self::most_values(reach, own_parameters) + (reach.frames * size_of::<StackFrame>()).div_ceil(8);
        (reach.frames < Reach::DEEP && words <= MOST_WORDS).then_some(words)
    }

    /// Each frame may have parameters, and above those may lie a `<fire>`'s and its bullet's.
    #[inline(always)]
    fn most_values(reach: Reach, own_parameters: usize) -> usize {
        own_parameters + (reach.frames + 2) * reach.parameters
    }

    #[inline(always)]
    pub fn in_row(thread: &Thread, reach: Reach, locals: &'a mut [u64]) -> Self {
        let (values, rest) = locals.split_at_mut(Self::most_values(reach, thread.own_values.into()));
        let frames =
            &mut bytemuck::cast_slice_mut::<_, u32>(rest)[..reach.frames * size_of::<StackFrame>() / 4];
        Self::new(
            thread,
            Room::Row(bytemuck::cast_slice_mut(frames)),
            Room::Row(bytemuck::cast_slice_mut(values)),
        )
    }

    #[inline(always)]
    pub fn deep(thread: &Thread, stack: &'a mut DeepStack) -> Self {
        Self::new(thread, Room::Heap(&mut stack.frames), Room::Heap(&mut stack.values))
    }

    #[inline(always)]
    fn new(thread: &Thread, frames: Room<'a, StackFrame>, values: Room<'a, f64>) -> Self {
        Self {
            frames: List { room: frames, len: thread.frames.into() },
            values: List { room: values, len: thread.values.into() },
            own: thread.own_values.into(),
            round: 0,
        }
    }

    /// Notes the stack's size in its thread. The limit on that size keeps it within 16 bits.
    #[inline(always)]
    pub fn save(&self, thread: &mut Thread) {
        thread.frames = self.frames.len as u16;
        thread.values = self.values.len as u16;
    }

    #[inline(always)]
    pub fn own_parameters(&self) -> Parameters {
        0..self.own
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.frames.len == 0
    }

    pub fn frames(&self) -> &[StackFrame] {
        &self.frames
    }

    /// Returns the index of the action whose command comes next.
    pub fn action(&self) -> Option<usize> {
        self.frames.last().map(|frame| frame.action as usize)
    }

    /// Counts frames and parameters together.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.frames.len + self.values.len
    }

    /// Runs the action once, however few `rounds` are asked for.
    #[inline(always)]
    pub fn push(&mut self, pattern: &Pattern, action: usize, rounds: u32, parameters: Parameters) {
        if !pattern.actions[action].commands.is_empty() {
            self.frames.push(StackFrame {
                action: action as u32,
                next_command: 0,
                rounds_left: rounds.saturating_sub(1),
                round: self.round,
                parameters: [parameters.start as u16, parameters.end as u16],
            });
        }
    }

    /// Moves the values from `start` on down over those that no frame needs any longer.
    pub fn keep_from(&mut self, start: usize) -> Parameters {
        let needed = self.frames.last().map_or(self.own, |frame| frame.parameters[1].into());
        self.values.copy_within(start.., needed);
        self.values.len -= start - needed;
        needed..self.values.len
    }

    #[inline(always)]
    pub fn fetch<'p>(&mut self, pattern: &'p Pattern) -> Option<(&'p Command, Parameters)> {
        let frame = self.frames.last_mut()?;
        let commands = &pattern.actions[frame.action as usize].commands;
        let fetched =
            (&commands[frame.next_command as usize], frame.parameters[0].into()..frame.parameters[1].into());
        self.round = frame.round;
        frame.next_command += 1;
        if frame.next_command as usize == commands.len() {
            if frame.rounds_left == 0 {
                self.frames.len -= 1;
            } else {
                frame.next_command = 0;
                frame.rounds_left -= 1;
                frame.round += 1;
            }
        }
        Some(fetched)
    }
}
