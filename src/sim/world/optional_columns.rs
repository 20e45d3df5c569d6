//! Columns of which an archetype may have any selection.

/// Which of some optional columns are there, as a bit for each in the order of their declaration.
pub type Layout = u32;

/// Declares a set of optional columns once, as three structs with the same fields: one row's values as options,
/// a slice of each column, and a queue of rows. The slice or queue of a column that is not there is empty.
macro_rules! optional_columns {
    (
        $(#[$meta:meta])*
        pub struct $row:ident / $columns:ident / $queue:ident { $(pub $field:ident: $component:ty,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        pub struct $row {
            $(pub $field: Option<$component>,)+
        }

        #[derive(Default)]
        pub struct $columns<'a> {
            $(pub $field: &'a mut [$component],)+
        }

        #[derive(Clone, Debug, Default)]
        pub struct $queue {
            $(pub $field: Vec<$component>,)+
        }

        const _: () = {
            use hecs::Archetype;
            use $crate::sim::world::Prototype;
            use $crate::sim::world::blocks::Split;
            use $crate::sim::world::optional_columns::Layout;

            #[allow(non_camel_case_types, reason = "a macro cannot change the case of a field's name")]
            enum Bit {
                $($field,)+
            }

            #[inline(always)]
            fn has(layout: Layout, bit: Bit) -> bool {
                layout >> bit as u32 & 1 == 1
            }

            impl $row {
                #[inline(always)]
                pub fn layout(&self) -> Layout {
                    $(Layout::from(self.$field.is_some()) << Bit::$field as u32)|+
                }

                /// The default of each component in the layout.
                pub fn with_layout(layout: Layout) -> Self {
                    Self { $($field: has(layout, Bit::$field).then(Default::default),)+ }
                }

                pub fn layout_of(archetype: &Archetype) -> Layout {
                    $(Layout::from(archetype.has::<$component>()) << Bit::$field as u32)|+
                }

                /// The bytes of one row.
                pub fn size(layout: Layout) -> usize {
                    [$(usize::from(has(layout, Bit::$field)) * size_of::<$component>()),+].iter().sum()
                }

                pub fn add_to(self, prototype: &mut Prototype) {
                    $(self.$field.into_iter().for_each(|value| prototype.add(value));)+
                }

                /// Lends the first `rows` rows to `work`. The layout is the archetype's, and saves searching it.
                pub fn with_columns(
                    archetype: &Archetype,
                    layout: Layout,
                    rows: usize,
                    work: &mut dyn FnMut($columns<'_>),
                ) {
                    $(let mut $field = has(layout, Bit::$field).then(|| archetype.get::<&mut $component>()).flatten();)+
                    work($columns { $($field: $field.as_deref_mut().map_or(&mut [], |all| &mut all[..rows]),)+ })
                }
            }

            impl $columns<'_> {
                pub fn get(&self, row: usize) -> $row {
                    $row { $($field: self.$field.get(row).cloned(),)+ }
                }

                /// The queue must have the same layout.
                #[inline(always)]
                pub fn set(&mut self, row: usize, queue: &$queue, index: usize) {
                    $(if let Some(value) = self.$field.get_mut(row) {
                        value.clone_from(&queue.$field[index]);
                    })+
                }

                pub fn swap(&mut self, a: usize, b: usize) {
                    $(if !self.$field.is_empty() {
                        self.$field.swap(a, b);
                    })+
                }

                #[inline(always)]
                pub fn split_off(&mut self, rows: usize) -> Self {
                    Self { $($field: Split::split_off(&mut self.$field, rows),)+ }
                }
            }

            impl $queue {
                #[inline(always)]
                pub fn push(&mut self, row: &$row) {
                    $(if let Some(value) = &row.$field {
                        self.$field.push(value.clone());
                    })+
                }

                pub fn append(&mut self, other: &Self) {
                    $(self.$field.extend_from_slice(&other.$field);)+
                }

                pub fn clear(&mut self) {
                    $(self.$field.clear();)+
                }
            }
        };
    };
}

pub(super) use optional_columns;
