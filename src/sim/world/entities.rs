//! An hecs world that can be copied.
//!
//! hecs cannot clone a component whose type it does not know. Every way of spawning here requires `Clone` and
//! notes the type, so a snapshot cannot leave a component out.

use std::any::TypeId;

use hecs::{
    Archetype, Bundle, ColumnBatchBuilder, ColumnBatchType, CommandBuffer, Component, Entity, EntityBuilder,
};

/// The entities that have the components `Q`. In a system's signature it says which are read and which are written.
pub type Query<'w, Q> = hecs::QueryBorrow<'w, Q>;

/// For a query that matches exactly one entity, as those of the ship do.
pub fn single<'q, Q: hecs::Query>(query: &'q mut Query<Q>) -> Q::Item<'q> {
    query.iter().next().expect("the query matches one entity")
}

/// A world reads as an [`hecs::World`]. No game logic keeps an [`Entity`] from one tick to the next, so a copy needs only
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

    /// Makes the first `rows` rows of the archetype `own` copies of those of `source`, and spawns those that it lacks.
    pub fn copy_rows(&mut self, own: Option<usize>, from: &Self, source: &Archetype, rows: usize) {
        let types = || from.types.0.iter().filter(|component| source.has_dynamic(component.id));
        let own = own.and_then(|index| self.entities.archetypes().nth(index));
        let present = own.map_or(0, |own| rows.min(own.len() as usize));
        if let Some(own) = own {
            types().for_each(|component| (component.overwrite)(source, own, present));
        }
        if present < rows {
            let batch = empty_batch(types(), rows - present);
            for &component in types() {
                self.types.insert(component);
                (component.copy)(source, present, &batch);
            }
            self.spawn_batch(batch);
        }
    }

    /// Replaces the entities that have no `T` with copies of those in `from`.
    pub fn copy_all_without<T: Component>(&mut self, from: &Self) {
        for entity in Vec::from_iter(self.entities.query_mut::<Entity>().without::<&T>()) {
            self.entities.despawn(entity).expect("it has just been found");
        }
        for source in from.archetypes().filter(|archetype| !archetype.has::<T>()) {
            self.copy_rows(None, from, source, source.len() as usize);
        }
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
    next_entity: EntityBuilder,
    types: ComponentTypes,
}

impl Commands {
    pub fn spawn<B: CloneBundle>(&mut self, bundle: B) {
        B::note_types(&mut self.types);
        self.buffer.spawn(self.next_entity.add_bundle(bundle).build());
    }

    /// Gives the entity that is spawned next a further component, if there is one.
    pub fn with<T: Component + Clone>(&mut self, component: Option<T>) -> &mut Self {
        if let Some(component) = component {
            self.types.insert(ComponentType::of::<T>());
            self.next_entity.add(component);
        }
        self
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
    /// This fills the batch's column from a given row of the archetype on.
    copy: fn(&Archetype, usize, &ColumnBatchBuilder),
    /// This copies so many rows of the first archetype over those of the second.
    overwrite: fn(&Archetype, &Archetype, usize),
}

impl ComponentType {
    fn of<T: Component + Clone>() -> Self {
        const IS_THERE: &str = "the archetype has this column";
        Self {
            id: TypeId::of::<T>(),
            declare: |batch| _ = batch.add::<T>(),
            copy: |source, first, batch| {
                fill_column(batch, source.get::<&T>().expect(IS_THERE)[first..].iter().cloned());
            },
            overwrite: |source, own, rows| {
                let source = source.get::<&T>().expect(IS_THERE);
                own.get::<&mut T>().expect(IS_THERE)[..rows].clone_from_slice(&source[..rows]);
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
        let mut world = World::default();
        let mut commands = Commands::default();
        let mut prototype = Prototype::default();
        ["first", "second"].into_iter().for_each(|name| commands.spawn((name.to_owned(), 1u8)));
        world.apply(&mut commands);
        prototype.add(7u8);
        prototype.add('x');
        world.spawn_many(&prototype, 5);

        let mut copy = World::default();
        commands.spawn(("stale".to_owned(), 1u8));
        copy.apply(&mut commands);
        copy.copy_all_without::<char>(&world);
        copy.copy_rows(
            None,
            &world,
            world.archetypes().find(|archetype| archetype.has::<char>()).unwrap(),
            3,
        );
        assert!(copy.query::<(&String, &u8)>().iter().map(|(name, _)| name).eq(["first", "second"]));
        assert!(copy.query::<(&u8, &char)>().iter().eq([(&7, &'x'); 3]));
    }
}
