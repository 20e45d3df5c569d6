//! Sorts bullets into batches that run the same steps, wherever their rows lie.

use super::env::Fallible;
use crate::level::expr::{LANES, LaneSet, each_lane};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;

/// Some bullets of one volley.
pub struct Batch {
    /// This indexes the program's volleys.
    pub volley: usize,
    pub lanes: LaneSet,
    /// Each lane has a row. Those of the other lanes can be read, but mean nothing.
    pub rows: [usize; LANES],
}

impl Batch {
    /// Writes each lane's value to its row of a column.
    #[inline(always)]
    pub fn store<T: Copy>(&self, values: &[T; LANES], column: &mut [T]) {
        // The rows of a batch ascend, so these lie side by side.
        if self.lanes.len() == LANES && self.rows[LANES - 1] - self.rows[0] == LANES - 1 {
            column[self.rows[0]..][..LANES].copy_from_slice(values);
        } else {
            self.lanes.for_each(|lane| column[self.rows[lane]] = values[lane]);
        }
    }
}

#[derive(Default)]
pub struct Batcher {
    /// For each volley that has one, this has the index of its batch among `filling`.
    by_volley: Vec<Option<u16>>,
    filling: Vec<Filling>,
}

struct Filling {
    volley: u32,
    len: u32,
    /// A job has too few rows to need more bits.
    rows: [u16; LANES],
}

impl Filling {
    #[inline(always)]
    fn take(&mut self) -> Batch {
        let lanes = LaneSet::first(std::mem::take(&mut self.len) as usize);
        Batch { volley: self.volley as usize, lanes, rows: each_lane(|lane| self.rows[lane].into()) }
    }
}

impl Batcher {
    /// Gives `run` each row that `select` chooses, in some batch. A batch runs as soon as it is full, while its rows
    /// are in the cache.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        rows: &mut Rows,
        select: impl Fn(&Rows, Block) -> RowMask,
        mut run: impl FnMut(&mut Rows, &Batch) -> Fallible,
    ) -> Fallible {
        self.filling.drain(..).for_each(|batch| self.by_volley[batch.volley as usize] = None);
        for block in rows.blocks() {
            let selected = select(rows, block);
            let Some(first) = selected.into_iter().next() else { continue };
            if selected.len() > LANES {
                block.prefetch_ahead(rows.bullets.steps);
                block.prefetch_ahead(rows.bullets.wakes);
            }
            let volley = rows.bullets.steps[first].volley;
            let is_whole_crowd = selected.bits() == u64::MAX
                && rows.bullets.steps[first + BLOCK - 1].volley == volley
                && RowMask::matching(block, rows.bullets.steps, |steps| steps.volley != volley).is_empty();
            if is_whole_crowd {
                for first in block.rows().step_by(LANES) {
                    let lanes = LaneSet::first(LANES);
                    run(
                        rows,
                        &Batch { volley: volley as usize, lanes, rows: each_lane(|lane| first + lane) },
                    )?;
                }
                continue;
            }
            for row in selected {
                let batch = self.batch_of(rows.bullets.steps[row].volley);
                batch.rows[batch.len as usize % LANES] = row as u16;
                batch.len += 1;
                if batch.len as usize == LANES {
                    run(rows, &batch.take())?;
                }
            }
        }
        self.filling.iter_mut().filter(|batch| batch.len > 0).try_for_each(|batch| run(rows, &batch.take()))
    }

    #[inline(always)]
    fn batch_of(&mut self, volley: u32) -> &mut Filling {
        let index =
            self.by_volley.get(volley as usize).copied().flatten().unwrap_or_else(|| self.begin(volley));
        &mut self.filling[usize::from(index)]
    }

    fn begin(&mut self, volley: u32) -> u16 {
        self.by_volley.resize(self.by_volley.len().max(volley as usize + 1), None);
        self.filling.push(Filling { volley, len: 0, rows: [0; LANES] });
        *self.by_volley[volley as usize].insert(self.filling.len() as u16 - 1)
    }
}
