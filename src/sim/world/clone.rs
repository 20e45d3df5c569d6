//! Cloning into the room that a value already has, which a rollback needs in order to allocate nothing.

/// Implements `Clone` for a struct field by field. A derived `clone_from` would drop the old value, and its buffers with it.
macro_rules! clone_by_fields {
    ($name:ident { $($field:ident),+ $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
}

pub(crate) use clone_by_fields;
