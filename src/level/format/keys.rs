//! Declares a numeric key once, for the file format, the schema and the compiler alike.

use super::Number;
use crate::level::expr::Formula;

/// A key that takes a number or an expression.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub name: &'a str,
    /// The largest magnitude that it may come to.
    pub limit: f64,
}

impl<'a> Key<'a> {
    pub const fn new(name: &'a str) -> Self {
        Self { name, limit: f64::MAX }
    }

    pub const fn within(self, limit: f64) -> Self {
        Self { limit, ..self }
    }
}

/// When an emitter evaluates a key, which decides the names that the key may use.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    /// With `loop`, `n` and `vars`.
    Volley,
    /// Also with `j`.
    Layer,
    /// Also with `count`.
    CountedLayer,
    /// Also with `i`, and the names of `each` that do not use `angle`.
    Bullet,
    /// Also with `angle`, and all of `each`.
    AimedBullet,
    /// Also with `speed`.
    MovingBullet,
    /// As for a volley, with the `count` of its last layer.
    AfterVolley,
}

impl Moment {
    pub fn is_for_each_bullet(self) -> bool {
        matches!(self, Self::Bullet | Self::AimedBullet | Self::MovingBullet)
    }
}

/// Turns what was written for a key into its formula.
pub type CompileKey<'f> = dyn FnMut(Key, Moment, &Number) -> Formula + 'f;

/// Declares the table of an emitter, with its numeric keys in groups.
///
/// A key is written `name in Moment`, then `limit` and the name of a constant in `limits` if it has one, and then
/// `default` and its value if it has one. It becomes a field of the table, which gives the parser and the schema,
/// and a field of its group's struct: a [`Formula`] if it has a default, and else an optional one.
macro_rules! emitter_table {
    (
        $(#[$table_meta:meta])*
        pub struct $table:ident { $($(#[$field_meta:meta])* pub $field:ident: $kind:ty,)* }
        $(
            $(#[$group_meta:meta])*
            keys $group:ident {
                $($(#[$doc:meta])* $key:ident in $moment:ident $(, limit $limit:ident)? $(, default $default:expr)?;)*
            }
        )*
    ) => {
        $(#[$table_meta])*
        pub struct $table {
            $($(#[$field_meta])* pub $field: $kind,)*
            $($($(#[$doc])* pub $key: Option<Number>,)*)*
        }

        $(
            $(#[$group_meta])*
            #[derive(Debug, PartialEq)]
            pub struct $group {
                $(pub $key: emitter_table!(@formula $($default)?),)*
            }

            impl KeyGroup<$table> for $group {
                fn compile(table: &$table, compile: &mut CompileKey) -> Self {
                    Self {
                        $($key: {
                            let key = Key::new(stringify!($key))$(.within(limits::$limit))?;
                            let written = table.$key.as_ref().map(|number| compile(key, Moment::$moment, number));
                            written$(.unwrap_or_else(|| Formula::implied($default.into())))?
                        },)*
                    }
                }

                fn is_any_written(table: &$table) -> bool {
                    $(table.$key.is_some())||*
                }

                fn keys(&self) -> impl Iterator<Item = (Moment, &Formula)> {
                    let all = [$((Moment::$moment, Option::<&Formula>::from(&self.$key)),)*];
                    all.into_iter().filter_map(|(moment, formula)| Some((moment, formula?)))
                }

                fn optional_keys(&self) -> impl Iterator<Item = &Formula> {
                    [$(emitter_table!(@optional self.$key $(, $default)?),)*].into_iter().flatten()
                }
            }
        )*
    };
    (@formula) => { Option<Formula> };
    (@formula $default:expr) => { Formula };
    (@optional $formula:expr) => { $formula.as_ref() };
    (@optional $formula:expr, $default:expr) => { None };
}

pub(super) use emitter_table;

/// Some numeric keys of a `Table`, compiled.
pub trait KeyGroup<Table> {
    fn compile(table: &Table, compile: &mut CompileKey) -> Self;

    fn is_any_written(table: &Table) -> bool;

    /// The formulas of the keys that were written or have a default.
    fn keys(&self) -> impl Iterator<Item = (Moment, &Formula)>;

    /// The formulas of the keys that have no default, where they were written.
    fn optional_keys(&self) -> impl Iterator<Item = &Formula>;
}
