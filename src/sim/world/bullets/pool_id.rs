//! Which pool a bullet belongs in.

use std::cmp::Reverse;

use hecs::Archetype;

use super::locals::LocalsSize;
use super::{Bullet, Steering};
use crate::math::Point;
use crate::sim::world::Prototype;
use crate::sim::world::columns::Row;
use crate::sim::world::optional_columns::Layout;

/// Layers are drawn in this order, so that small bullets are seen above large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Carriers,
    Lasers,
    Large,
    Medium,
    Small,
}

/// The component that says which layer an entity is in.
#[derive(Clone, Copy)]
struct Marker<const LAYER: u8>;

/// A layer's marker, without its type.
struct AnyMarker {
    layer: Layer,
    is_in: fn(&Archetype) -> bool,
    add_to: fn(&mut Prototype),
}

const fn marker<const LAYER: u8>(layer: Layer) -> AnyMarker {
    AnyMarker {
        layer,
        is_in: Archetype::has::<Marker<LAYER>>,
        add_to: |prototype| prototype.add(Marker::<LAYER>),
    }
}

const MARKERS: [AnyMarker; 5] = [
    marker::<0>(Layer::Carriers),
    marker::<1>(Layer::Lasers),
    marker::<2>(Layer::Large),
    marker::<3>(Layer::Medium),
    marker::<4>(Layer::Small),
];

impl Layer {
    /// For a bullet that is `size` units across.
    #[inline(always)]
    pub fn for_size(size: f32) -> Self {
        match size {
            ..13.0 => Self::Small,
            ..28.0 => Self::Medium,
            _ => Self::Large,
        }
    }

    /// Whether its entities can hit the ship themselves. A laser's head does so only as part of its beam.
    pub fn is_harmful(self) -> bool {
        self > Self::Lasers
    }
}

/// A layer and a set of components, which together make an archetype. Pools are drawn in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PoolId {
    pub layer: Layer,
    /// Reversed, which puts straight bullets above the others of their size.
    layout: Reverse<Layout>,
    pub locals: LocalsSize,
}

impl PoolId {
    #[inline(always)]
    pub fn new(layer: Layer, steering: &Steering, locals: usize) -> Self {
        Self { layer, layout: Reverse(steering.layout()), locals: LocalsSize::holding(locals) }
    }

    #[inline(always)]
    pub fn straight(layer: Layer) -> Self {
        Self { layer, layout: Reverse(0), locals: LocalsSize::default() }
    }

    /// `None` for an archetype that holds no bullets.
    pub fn of(archetype: &Archetype) -> Option<Self> {
        let layer = MARKERS.iter().find(|marker| (marker.is_in)(archetype))?.layer;
        Some(Self {
            layer,
            layout: Reverse(Steering::layout_of(archetype)),
            locals: LocalsSize::of(archetype),
        })
    }

    pub fn layout(self) -> Layout {
        self.layout.0
    }

    #[inline(always)]
    pub fn is_steered(self) -> bool {
        self.layout.0 != 0
    }

    #[inline(always)]
    pub fn has_scripts(self) -> bool {
        self.layout.0 & Steering { script: Some(Default::default()), ..Steering::default() }.layout() != 0
    }

    /// The bytes of a row's components.
    pub fn row_size(self) -> usize {
        size_of::<Bullet>() + Steering::size(self.layout()) + self.locals.words() * size_of::<u64>()
    }

    pub fn vacant_row(self, half_field: Point) -> Prototype {
        let mut prototype = Prototype::default();
        (MARKERS[self.layer as usize].add_to)(&mut prototype);
        Bullet::vacant(half_field).add_to(&mut prototype);
        Steering::with_layout(self.layout()).add_to(&mut prototype);
        self.locals.add_to(&mut prototype);
        prototype
    }
}
