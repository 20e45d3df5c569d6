//! Saves pools row for row, vacant ones too, so that a loaded field puts its later bullets where the saved one would.

use super::{BlockSummary, Pool, PoolId, Pools, Rows};
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::saving::{Loaded, Reader, Writer, require};
use crate::sim::world::{RowMask, World};

/// The sets of rows that a summary holds between ticks. Its bounds follow from the rows.
fn masks_of(summary: &mut BlockSummary) -> [&mut u64; 7] {
    let BlockSummary { vacancies, held, redirected, rebounded, touched, shot, unmoved, .. } = summary;
    [vacancies, held, redirected, rebounded, touched, shot, unmoved]
}

impl Pools {
    pub fn save(&self, world: &World, out: &mut Writer) {
        out.put(&self.iter().count());
        for pool in self.iter() {
            pool.id.save(out);
            out.put(&pool.summaries().len());
            pool.summaries().iter().for_each(|summary| out.put(&masks_of(&mut summary.clone())));
            pool.save_rows(world, out);
        }
    }

    /// The pools must be empty. `audit` is given the rows of each, and judges those that are live or held.
    pub fn load(
        &mut self,
        world: &mut World,
        input: &mut Reader,
        audit: impl Fn(&mut Rows) -> Loaded,
    ) -> Loaded {
        let mut last = None;
        for _ in 0..input.take::<usize>()? {
            let id = PoolId::load(input)?;
            let rows = input.take::<usize>()?.saturating_mul(BLOCK);

            let is_there = rows.saturating_mul(id.row_bytes()) / MOST_BYTES_PER_BYTE <= input.0.len();
            require(
                last.replace(id) < Some(id)
                    && is_there
                    && (1..=id.most_rows().unwrap_or(rows)).contains(&rows),
                "a pool",
            )?;
            let pool = self.find_or_add(id);
            pool.use_blocks(world, rows / BLOCK);
            pool.with_rows(world, |mut rows| load_rows(&mut rows, input).and_then(|()| audit(&mut rows)))?;
            note_bounds(pool, world);
        }
        Ok(())
    }
}

/// A row takes at most so many times as much memory as it does bytes of a file, so a short file cannot ask for much.
const MOST_BYTES_PER_BYTE: usize = 16;

fn load_rows(rows: &mut Rows, input: &mut Reader) -> Loaded {
    let masks = rows.blocks().map(|_| input.take()).collect::<Loaded<Vec<[u64; 7]>>>()?;
    rows.bullets.load(input)?;
    rows.locals.iter_mut().try_for_each(|word| input.take().map(|value| *word = value))?;
    for (block, masks) in rows.blocks().zip(masks) {
        let [vacancies, held, ..] = masks;
        require(
            held & !vacancies == 0 && (held == 0 || rows.pool.has().riders || rows.pool.has().ending),
            "a pool",
        )?;
        RowMask::new(block, vacancies & !held).for_each(|row| rows.bullets.reset(row));
        RowMask::new(block, held).for_each(|row| rows.retire(row));
        let summary = &mut rows.summaries[block.index];
        summary.admit(RowMask::new(block, !vacancies), &rows.bullets.summarized(block.rows()));
        masks_of(summary).into_iter().zip(masks).for_each(|(mask, saved)| *mask = saved);
    }
    Ok(())
}

fn note_bounds(pool: &mut Pool, world: &World) {
    let (colliders, sprites): (Vec<_>, Vec<_>) =
        pool.bullets(world).map(|(_, bullet)| (bullet.collider, bullet.sprite)).unzip();
    pool.widen_bounds(&colliders, &sprites);
}
