//! One column of an archetype, as a slice.

use hecs::{Archetype, ArchetypeColumn, Component};

/// The first rows of one column, borrowed for reading. It is empty if the archetype lacks the component.
pub struct Column<'w, T: Component> {
    guard: Option<ArchetypeColumn<'w, T>>,
    rows: usize,
}

impl<'w, T: Component> Column<'w, T> {
    pub fn new(archetype: Option<&'w Archetype>, rows: usize) -> Self {
        Self { guard: archetype.and_then(Archetype::get::<&T>), rows }
    }

    /// Returns the rows without a borrow of this column, so that both can be kept in one struct.
    ///
    /// # Safety
    ///
    /// The slice must not be used once the column has been dropped.
    #[inline(always)]
    pub unsafe fn detached(&self) -> &'w [T] {
        // SAFETY: the rows lie in the archetype, which lives for `'w` and does not move with the guard. While the guard
        // lives hecs lends them to no writer, and the caller has promised that it does.
        unsafe { std::slice::from_raw_parts(self.as_ptr(), self.len()) }
    }
}

impl<T: Component> Default for Column<'_, T> {
    fn default() -> Self {
        Self::new(None, 0)
    }
}

impl<T: Component> std::ops::Deref for Column<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.guard.as_ref().map_or(&[], |all| &all[..self.rows])
    }
}
