use std::ops::{Index, IndexMut};

/// Numbered slots whose values are used again, buffers and all, so that a steady flow allocates nothing.
///
/// The `slab` crate drops a value as it frees its slot, and with it those buffers. Then every bullet that splits
/// allocates, and `cargo bench --bench kinds splitting` takes about a sixth longer.
#[derive(Clone, Debug, Default)]
pub struct ObjectPool<T> {
    slots: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> ObjectPool<T> {
    /// Slots in use.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Free slots included.
    pub fn slots(&self) -> &[T] {
        &self.slots
    }

    /// The slot still holds what its last user left.
    pub fn claim(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.slots.push(T::default());
            self.slots.len() as u32 - 1
        })
    }

    pub fn release(&mut self, index: u32) {
        self.free.push(index);
    }

    /// Gives back the memory of a huge burst, which every snapshot would otherwise copy.
    pub fn shrink_if_idle(&mut self) {
        const WORTH_KEEPING: usize = 8_192;
        if self.len() == 0 && self.slots.len() > WORTH_KEEPING {
            *self = Self::default();
        }
    }
}

impl<T> Index<u32> for ObjectPool<T> {
    type Output = T;
    fn index(&self, index: u32) -> &T {
        &self.slots[index as usize]
    }
}

impl<T> IndexMut<u32> for ObjectPool<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.slots[index as usize]
    }
}
