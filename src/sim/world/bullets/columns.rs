//! The columns that a bullet may have. Each is declared here and nowhere else.

use hecs::Archetype;

use crate::sim::world::blocks::Split;
use crate::sim::world::components::{Collider, Damage, Expiry, Position, Shootable, Velocity};
use crate::sim::world::random::Generator;
use crate::sim::world::saving::{Loaded, Reader, Writer};
use crate::sim::world::scripts::*;
use crate::sim::world::steering::*;
use crate::sim::world::thread::{DeepStack, Gun, Thread};
use crate::sim::world::{Beam, Column, Prototype, RowMask, Sprite};

/// A layout is a [`ColumnSet`] as a bit for each column, in the order of their declaration.
pub type Layout = u64;

/// Declares the columns as three structs with the same fields. Spawning, borrowing, splitting among threads,
/// compacting and snapshots all follow from the declaration. A row that holds no bullet starts with the defaults.
macro_rules! bullet_columns {
    ($($field:ident: $component:ty,)+) => {
        /// Says which columns a pool has.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct ColumnSet {
            $(pub $field: bool,)+
        }

        /// Holds the same rows of each column. The slice of a column that the pool lacks is empty.
        pub struct Columns<'a> {
            $(pub $field: &'a mut [$component],)+
        }

        /// Holds the components of bullets that have no rows yet.
        #[derive(Clone, Debug, Default)]
        pub struct ColumnLists {
            $(pub $field: Vec<$component>,)+
        }

        #[allow(non_camel_case_types, reason = "a macro cannot change the case of a field's name")]
        enum Bit {
            $($field,)+
        }

        impl ColumnSet {
            #[inline(always)]
            pub fn layout(self) -> Layout {
                $(Layout::from(self.$field) << Bit::$field as u32)|+
            }

            #[inline(always)]
            pub fn from_layout(layout: Layout) -> Self {
                Self { $($field: layout >> Bit::$field as u32 & 1 == 1,)+ }
            }

            pub fn of(archetype: &Archetype) -> Self {
                Self { $($field: archetype.has::<$component>(),)+ }
            }

            pub fn row_bytes(self) -> usize {
                [$(usize::from(self.$field) * size_of::<$component>()),+].iter().sum()
            }

            pub fn add_to(self, prototype: &mut Prototype) {
                $(if self.$field {
                    prototype.add(<$component>::default());
                })+
            }

            /// Writes the first `rows` rows of an archetype, a column at a time.
            pub fn save(archetype: &Archetype, rows: usize, out: &mut Writer) {
                $(Column::<$component>::new(Some(archetype), rows).iter().for_each(|value| out.put(value));)+
            }

            /// Lends the first `rows` rows of an archetype that has these columns to `work`.
            pub fn lend(self, archetype: &Archetype, rows: usize, work: &mut dyn FnMut(Columns<'_>)) {
                $(let mut $field = self.$field.then(|| archetype.get::<&mut $component>()).flatten();)+
                work(Columns { $($field: $field.as_deref_mut().map_or(&mut [], |all| &mut all[..rows]),)+ })
            }
        }

        impl Columns<'_> {
            /// Fills `rows` from lists with the same columns, starting at their entry `first`.
            pub fn place(&mut self, rows: RowMask, lists: &ColumnLists, first: usize) {
                $(if !self.$field.is_empty() {
                    place(self.$field, rows, &lists.$field[first..]);
                })+
            }

            pub fn reset(&mut self, row: usize) {
                $(set_if_there(self.$field, row, Default::default());)+
            }

            pub fn swap(&mut self, a: usize, b: usize) {
                $(if !self.$field.is_empty() {
                    self.$field.swap(a, b);
                })+
            }

            /// Reads what [`ColumnSet::save`] has written of as many rows.
            pub fn load(&mut self, input: &mut Reader) -> Loaded {
                $(for value in self.$field.iter_mut() {
                    *value = input.take()?;
                })+
                Ok(())
            }

            pub fn split_off(&mut self, rows: usize) -> Self {
                Self { $($field: Split::split_off(&mut self.$field, rows),)+ }
            }
        }

        impl ColumnLists {
            /// Moves a row's components here, and leaves the defaults.
            pub fn take_row(&mut self, columns: &mut Columns, row: usize) {
                $(self.$field.extend(columns.$field.get_mut(row).map(std::mem::take));)+
            }

            /// Gives each of `columns` its default for the bullets that it has no value for.
            #[inline(always)]
            pub fn pad(&mut self, columns: ColumnSet) {
                let bullets = self.position.len();
                $(if columns.$field && self.$field.len() < bullets {
                    self.$field.resize_with(bullets, Default::default);
                })+
            }

            pub fn append(&mut self, later: &mut Self) {
                $(self.$field.append(&mut later.$field);)+
            }

            pub fn clear(&mut self) {
                $(self.$field.clear();)+
            }
        }
    };
}

// Saved fields depend on this order, so a new column goes last.
bullet_columns! {
    // Every bullet has these, and a straight one has no more.
    position: Position,
    velocity: Velocity,
    expiry: Expiry,
    sprite: Sprite,
    collider: Collider,
    // The integrator reads these.
    fine_velocity: FineVelocity,
    heading: Heading,
    deflection: Deflection,
    speed: Speed,
    heading_tween: HeadingTween,
    speed_tween: SpeedTween,
    gravity: Gravity,
    homing: Homing,
    currents: Currents,
    drag: Drag,
    following: Following,
    acceleration: Acceleration,
    polar: Polar,
    // Each of these has a small system.
    odometer: Odometer,
    warning: Warning,
    rebounds: Rebounds,
    scaling: Scaling,
    scales_until: ScalesUntil,
    beam: Beam,
    // Scripts keep their state in these.
    wakes: Wakes,
    generator: Generator,
    weight: Weight,
    steps: Steps,
    waiting: Waiting,
    watchful: Watchful,
    lineage: Lineage,
    riders: Riders,
    tether: Tether,
    ending: Ending,
    thread: Thread,
    deep_stack: DeepStack,
    gun: Gun,
    label: Label,
    // These let a bullet meet units and shots.
    damage: Damage,
    shootable: Shootable,
    // The water moves a bullet that has these.
    floats: Floats,
    carried: Carried,
}

impl ColumnSet {
    #[inline(always)]
    pub fn straight() -> Self {
        Self { position: true, velocity: true, expiry: true, sprite: true, collider: true, ..Self::default() }
    }

    /// Returns the same columns with [`Polar`] in place of those that it stands in for.
    pub fn polar(self) -> Self {
        Self {
            polar: true,
            fine_velocity: false,
            heading: false,
            deflection: false,
            speed: false,
            heading_tween: false,
            speed_tween: false,
            gravity: false,
            homing: false,
            ..self
        }
    }
}

/// The components that every bullet has. The default is a vacant row, which the bulk systems can move like any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bullet {
    pub position: Position,
    pub velocity: Velocity,
    pub expiry: Expiry,
    pub sprite: Sprite,
    pub collider: Collider,
}

#[inline(always)]
fn place<T: Clone>(column: &mut [T], rows: RowMask, values: &[T]) {
    /// Fewer rows than this are copied sooner one by one than by a call.
    const SHORTEST_RUN: usize = 8;
    match rows.as_range() {
        Some(run) if run.len() >= SHORTEST_RUN => column[run].clone_from_slice(&values[..rows.len()]),
        _ => rows.zip(values).for_each(|(row, value)| column[row].clone_from(value)),
    }
}

#[inline(always)]
pub fn set_if_there<T>(column: &mut [T], row: usize, value: T) {
    if let Some(slot) = column.get_mut(row) {
        *slot = value;
    }
}
