//! An hecs world that can be copied.
//!
//! hecs cannot clone a component whose type it does not know. Every way of spawning here requires `Clone` and
//! notes the type, so a snapshot cannot leave a component out.

use std::any::TypeId;

use hecs::{Archetype, Bundle, ColumnBatchBuilder, ColumnBatchType, CommandBuffer, Component, Entity};

/// The entities that have the components `Q`. In a system's signature it says which are read and which are written.
pub type Query<'w, Q> = hecs::QueryBorrow<'w, Q>;

/// For a query that matches exactly one entity, as those of the ship do.
pub fn single<'q, Q: hecs::Query>(query: &'q mut Query<Q>) -> Q::Item<'q> {
    query.iter().next().expect("the query matches one entity")
}

/// It reads as an [`hecs::World`]. No game logic keeps an [`Entity`] from one tick to the next, so a copy needs only
/// the same rows in the same order.
#[derive(Default)]
pub struct World {
    entities: hecs::World,
    types: ComponentTypes,
}

impl std::ops::Deref for World {
    type Target = hecs::World;

    fn deref(&self) -> &hecs::World {
        &self.entities
    }
}

impl World {
    /// Carries out the commands in the order in which they were given.
    pub fn apply(&mut self, commands: &mut Commands) {
        commands.types.0.drain(..).for_each(|component| self.types.insert(component));
        commands.buffer.run_on(&mut self.entities);
    }

    /// Spawns `count` equal entities a column at a time, which is many times quicker than one by one.
    pub fn spawn_many(&mut self, prototype: &Prototype, count: usize) {
        prototype.types.0.iter().for_each(|&component| self.types.insert(component));
        let batch = empty_batch(prototype.types.0.iter(), count);
        prototype.fillers.iter().for_each(|fill| fill(&batch));
        self.spawn_batch(batch);
    }

    /// Copies the first `rows_in_use` rows of each archetype.
    pub fn copy(&self, rows_in_use: impl Fn(&Archetype) -> usize) -> Self {
        let mut copy = Self { entities: hecs::World::new(), types: self.types.clone() };
        for (archetype, rows) in self.archetypes().map(|archetype| (archetype, rows_in_use(archetype))) {
            if rows > 0 {
                let types = || self.types.0.iter().filter(|component| archetype.has_dynamic(component.id));
                let batch = empty_batch(types(), rows);
                types().for_each(|component| (component.copy)(archetype, &batch));
                copy.spawn_batch(batch);
            }
        }
        copy
    }

    fn spawn_batch(&mut self, batch: ColumnBatchBuilder) {
        self.entities.spawn_column_batch(batch.build().expect("every column has been filled"));
    }
}

fn empty_batch<'t>(types: impl Iterator<Item = &'t ComponentType>, rows: usize) -> ColumnBatchBuilder {
    let mut batch = ColumnBatchType::new();
    types.for_each(|component| (component.declare)(&mut batch));
    batch.into_batch(rows as u32)
}

/// Takes values until the batch's column is full.
fn fill_column<T: Component>(batch: &ColumnBatchBuilder, mut values: impl Iterator<Item = T>) {
    let mut column = batch.writer().expect("the batch has this column");
    values.all(|value| column.push(value).is_ok());
}

/// Spawns and despawns that wait for [`World::apply`], since the world cannot change shape during a query.
#[derive(Default)]
pub struct Commands {
    buffer: CommandBuffer,
    types: ComponentTypes,
}

impl Commands {
    pub fn spawn<B: CloneBundle>(&mut self, bundle: B) {
        B::note_types(&mut self.types);
        self.buffer.spawn(bundle);
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.buffer.despawn(entity);
    }
}

/// The components of an entity, of which [`World::spawn_many`] makes copies.
#[derive(Default)]
pub struct Prototype {
    types: ComponentTypes,
    fillers: Vec<Box<Filler>>,
}

type Filler = dyn Fn(&ColumnBatchBuilder);

impl Prototype {
    pub fn add<T: Component + Clone>(&mut self, value: T) {
        self.types.insert(ComponentType::of::<T>());
        self.fillers.push(Box::new(move |batch| fill_column(batch, std::iter::repeat(value.clone()))));
    }
}

/// What it takes to copy a column without knowing its type.
#[derive(Clone, Copy)]
struct ComponentType {
    id: TypeId,
    declare: fn(&mut ColumnBatchType),
    copy: fn(&Archetype, &ColumnBatchBuilder),
}

impl ComponentType {
    fn of<T: Component + Clone>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            declare: |batch| _ = batch.add::<T>(),
            copy: |archetype, batch| {
                let column = archetype.get::<&T>().expect("the archetype has this column");
                fill_column(batch, column.iter().cloned());
            },
        }
    }
}

#[derive(Clone, Default)]
pub struct ComponentTypes(Vec<ComponentType>);

impl ComponentTypes {
    fn insert(&mut self, component: ComponentType) {
        if self.0.iter().all(|known| known.id != component.id) {
            self.0.push(component);
        }
    }
}

/// A tuple of components that can all be cloned.
pub trait CloneBundle: Bundle {
    fn note_types(types: &mut ComponentTypes);
}

macro_rules! impl_clone_bundle {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Component + Clone, $($rest: Component + Clone),*> CloneBundle for ($first, $($rest),*) {
            fn note_types(types: &mut ComponentTypes) {
                types.insert(ComponentType::of::<$first>());
                $(types.insert(ComponentType::of::<$rest>());)*
            }
        }
        impl_clone_bundle!($($rest)*);
    };
}

impl_clone_bundle!(A B C D E F);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_every_component_of_the_rows_in_use_in_their_order() {
        let (mut world, mut commands, mut prototype) =
            (World::default(), Commands::default(), Prototype::default());
        ["first", "second"].into_iter().for_each(|name| commands.spawn((name.to_owned(), 1u8)));
        world.apply(&mut commands);
        prototype.add(7u8);
        prototype.add('x');
        world.spawn_many(&prototype, 5);

        let copy = world.copy(|archetype| archetype.len().min(3) as usize);
        assert!(copy.query::<(&String, &u8)>().iter().map(|(name, _)| name).eq(["first", "second"]));
        assert!(copy.query::<(&u8, &char)>().iter().eq([(&7, &'x'); 3]));
    }
}
