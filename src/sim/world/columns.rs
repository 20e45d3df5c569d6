//! Whole columns of an archetype as slices, for the systems that work on a block of rows at a time.

use hecs::{Archetype, ArchetypeColumn, Component};

use super::Prototype;
use super::blocks::Split;

/// One entity's values in a set of columns. [`columns!`] implements it.
pub trait Row: Copy {
    type Columns<'a>: Columns<Row = Self>;

    fn add_to(self, prototype: &mut Prototype);

    /// Lends the first `rows` rows to `work`. A column that the archetype lacks is empty.
    fn with_columns<T>(
        archetype: Option<&Archetype>,
        rows: usize,
        work: impl FnOnce(Self::Columns<'_>) -> T,
    ) -> T;

    /// Borrows the first `rows` rows for reading, and returns what reads one of them by its number.
    fn reader(archetype: Option<&Archetype>, rows: usize) -> impl Fn(usize) -> Self;
}

/// A mutable slice of each column, all for the same rows.
pub trait Columns: Split {
    type Row;

    fn get(&self, row: usize) -> Self::Row;

    fn set(&mut self, row: usize, values: &Self::Row);

    fn swap(&mut self, a: usize, b: usize);
}

/// Declares a set of columns once, as a struct of one row's values and a struct of slices with the same fields.
/// Spawning, borrowing, splitting among threads, compacting and snapshots all follow from the declaration.
macro_rules! columns {
    (
        $(#[$meta:meta])*
        pub struct $row:ident / $columns:ident { $($(#[$field_meta:meta])* pub $field:ident: $component:ty,)+ }
    ) => {
        $(#[$meta])*
        pub struct $row {
            $($(#[$field_meta])* pub $field: $component,)+
        }

        pub struct $columns<'a> {
            $(pub $field: &'a mut [$component],)+
        }

        const _: () = {
            use hecs::Archetype;
            use $crate::sim::world::Prototype;
            use $crate::sim::world::blocks::Split;
            use $crate::sim::world::columns::{Column, Columns, Row};

            impl Row for $row {
                type Columns<'a> = $columns<'a>;

                fn add_to(self, prototype: &mut Prototype) {
                    $(prototype.add(self.$field);)+
                }

                fn with_columns<T>(
                    archetype: Option<&Archetype>,
                    rows: usize,
                    work: impl FnOnce($columns<'_>) -> T,
                ) -> T {
                    $(let mut $field = archetype.and_then(Archetype::get::<&mut $component>);)+
                    work($columns { $($field: $field.as_deref_mut().map_or(&mut [], |all| &mut all[..rows]),)+ })
                }

                fn reader(archetype: Option<&Archetype>, rows: usize) -> impl Fn(usize) -> Self {
                    $(let $field = Column::<$component>::new(archetype, rows);)+
                    move |row| Self { $($field: $field[row],)+ }
                }
            }

            impl Columns for $columns<'_> {
                type Row = $row;

                fn get(&self, row: usize) -> $row {
                    $row { $($field: self.$field[row].clone(),)+ }
                }

                #[inline(always)]
                fn set(&mut self, row: usize, values: &$row) {
                    $(self.$field[row] = values.$field;)+
                }

                fn swap(&mut self, a: usize, b: usize) {
                    $(self.$field.swap(a, b);)+
                }
            }

            impl Split for $columns<'_> {
                #[inline(always)]
                fn rows(&self) -> usize {
                    [$(self.$field.len()),+][0]
                }

                #[inline(always)]
                fn split_off(&mut self, rows: usize) -> Self {
                    Self { $($field: Split::split_off(&mut self.$field, rows),)+ }
                }
            }
        };
    };
}

pub(crate) use columns;

/// The first rows of one column, borrowed for reading. It is empty if the archetype lacks the component.
pub struct Column<'w, T: Component> {
    guard: Option<ArchetypeColumn<'w, T>>,
    rows: usize,
}

impl<'w, T: Component> Column<'w, T> {
    pub fn new(archetype: Option<&'w Archetype>, rows: usize) -> Self {
        Self { guard: archetype.and_then(Archetype::get::<&T>), rows }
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
