//! Where a BulletML thread is in its actions, and the parameters of each.

use std::ops::Range;

use crate::level::bulletml::{Command, Pattern};
use crate::sim::script::budget::ENTRIES_PER_WEIGHT;

/// A range of [`Stack::values`]. `$n` is at index n, so a range that is not empty starts with the 0 of `$0`.
pub type Parameters = Range<u32>;

#[derive(Clone, Debug)]
struct Frame {
    action: u32,
    next: u32,
    /// After the present one.
    rounds_left: u32,
    /// Of the innermost `<repeat>` round it, from 0. It is not packed.
    round: u32,
    parameters: Parameters,
}

/// A frame is dropped as its last command is fetched, so an action that ends by calling itself takes no room.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    frames: Vec<Frame>,
    pub values: Vec<f64>,
    /// The end of the parameters of the bullet itself, which come first.
    own: u32,
    /// That of the frame whose command was fetched last.
    pub round: u32,
}

impl Stack {
    pub const WORDS_PER_FRAME: usize = 2;

    /// Writes a small stack to `words`, its values first, and returns the numbers of frames and values.
    #[inline(always)]
    pub fn pack(&self, words: &mut [u64]) -> [u8; 2] {
        let (values, frames) = words.split_at_mut(self.values.len());
        values.iter_mut().zip(&self.values).for_each(|(word, value)| *word = value.to_bits());
        for (words, frame) in frames.as_chunks_mut::<{ Self::WORDS_PER_FRAME }>().0[..self.frames.len()]
            .iter_mut()
            .zip(&self.frames)
        {
            let parameters = frame.parameters.start << 16 | frame.parameters.end;
            *words = bytemuck::cast([frame.action, frame.next, frame.rounds_left, parameters]);
        }
        [self.frames.len() as u8, self.values.len() as u8]
    }

    #[inline(always)]
    pub fn unpack(&mut self, words: &[u64], [frames, values, own]: [u8; 3]) {
        let (values, rest) = words.split_at(values.into());
        self.own = own.into();
        self.values.clear();
        values.iter().for_each(|&word| self.values.push(f64::from_bits(word)));
        self.frames.clear();
        for &words in &rest.as_chunks::<{ Self::WORDS_PER_FRAME }>().0[..frames.into()] {
            let [action, next, rounds_left, parameters]: [u32; 4] = bytemuck::cast(words);
            self.frames.push(Frame {
                action,
                next,
                rounds_left,
                round: 0,
                parameters: parameters >> 16..parameters & 0xffff,
            });
        }
    }

    /// Starts again with no action, and with these parameters for the bullet.
    pub fn reset(&mut self, own: &[f64]) {
        self.frames.clear();
        self.values.clear();
        self.frames.shrink_to(ENTRIES_PER_WEIGHT);
        self.values.shrink_to(ENTRIES_PER_WEIGHT);
        self.values.extend_from_slice(own);
        self.own = own.len() as u32;
    }

    pub fn own_parameters(&self) -> Parameters {
        0..self.own
    }

    pub fn get(&self, parameters: &Parameters) -> &[f64] {
        &self.values[parameters.start as usize..parameters.end as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The index of the action whose command comes next.
    pub fn action(&self) -> Option<usize> {
        self.frames.last().map(|frame| frame.action as usize)
    }

    /// Frames and parameters together.
    pub fn size(&self) -> usize {
        self.frames.len() + self.values.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.frames[..]) + size_of_val(&self.values[..])
    }

    /// Runs the action once, however few `rounds` are asked for.
    pub fn push(&mut self, pattern: &Pattern, action: usize, rounds: u32, parameters: Parameters) {
        if !pattern.actions[action].commands.is_empty() {
            self.frames.push(Frame {
                action: action as u32,
                next: 0,
                rounds_left: rounds.saturating_sub(1),
                round: self.round,
                parameters,
            });
        }
    }

    /// Moves the values from `start` on down over those that no frame needs any longer.
    pub fn keep_from(&mut self, start: usize) -> Parameters {
        let needed = self.frames.last().map_or(self.own, |frame| frame.parameters.end);
        self.values.drain(needed as usize..start);
        needed..self.values.len() as u32
    }

    #[inline]
    pub fn fetch<'p>(&mut self, pattern: &'p Pattern) -> Option<(&'p Command, Parameters)> {
        let frame = self.frames.last_mut()?;
        let commands = &pattern.actions[frame.action as usize].commands;
        let fetched = (&commands[frame.next as usize], frame.parameters.clone());
        (frame.next, self.round) = (frame.next + 1, frame.round);
        if frame.next as usize == commands.len() {
            match frame.rounds_left.checked_sub(1) {
                Some(rounds_left) => {
                    (frame.next, frame.rounds_left, frame.round) = (0, rounds_left, frame.round + 1)
                }
                None => drop(self.frames.pop()),
            }
        }
        Some(fetched)
    }
}
