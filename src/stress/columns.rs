//! The columns of a scene's archetype as slices, for systems that work on a block of rows at a time.

use hecs::Archetype;

use crate::sim::world::Prototype;
use crate::sim::world::blocks::Split;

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
}

/// A mutable slice of each column, all for the same rows.
pub trait Columns: Split {
    type Row;

    fn set(&mut self, row: usize, values: &Self::Row);
}

/// Declares a set of columns once, as a struct of one row's values and a struct of slices with the same fields.
/// Spawning, borrowing and splitting among threads all follow from the declaration.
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
            use $crate::stress::columns::{Columns, Row};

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
            }

            impl Columns for $columns<'_> {
                type Row = $row;

                #[inline(always)]
                fn set(&mut self, row: usize, values: &$row) {
                    $(self.$field[row] = values.$field;)+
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

pub(super) use columns;
