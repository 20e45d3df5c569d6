//! Which pool a bullet belongs in.

use std::cmp::Reverse;

use hecs::Archetype;

use super::locals::LocalsSize;
use super::{Bullet, Steering, markers};
use crate::level::catalogue::SpriteInfo;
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

impl Layer {
    const ALL: [Self; 5] = [Self::Carriers, Self::Lasers, Self::Large, Self::Medium, Self::Small];

    /// It goes by the shorter side of the picture.
    #[inline(always)]
    pub fn for_sprite(sprite: &SpriteInfo, scale: f32) -> Self {
        match sprite.size[0].min(sprite.size[1]) * scale {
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

/// hecs holds a table twice while it moves it to grow it. So steered bullets, whose rows are wide, are kept in pages of
/// this many rows.
const ROWS_PER_PAGE: usize = 32_768;

/// A layer, a set of components and a page, which together make an archetype. Pools are drawn in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PoolId {
    pub layer: Layer,
    /// Reversed, which puts straight bullets above the others of their size.
    layout: Reverse<Layout>,
    pub locals: LocalsSize,
    page: u8,
}

impl PoolId {
    #[inline(always)]
    pub fn new(layer: Layer, steering: &Steering, locals: usize) -> Self {
        Self { layer, layout: Reverse(steering.layout()), locals: LocalsSize::holding(locals), page: 0 }
    }

    #[inline(always)]
    pub fn straight(layer: Layer) -> Self {
        Self { layer, layout: Reverse(0), locals: LocalsSize::default(), page: 0 }
    }

    /// `None` for an archetype that holds no bullets.
    pub fn of(archetype: &Archetype) -> Option<Self> {
        let number = markers::number_of(archetype).checked_sub(1)?;
        Some(Self {
            layer: Layer::ALL[number % Layer::ALL.len()],
            layout: Reverse(Steering::layout_of(archetype)),
            locals: LocalsSize::of(archetype),
            page: (number / Layer::ALL.len()) as u8,
        })
    }

    /// Every pool that a bullet of this one could also be in, in order.
    pub fn pages(self) -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(move |page| Self { page, ..self })
    }

    pub fn first_page(self) -> Self {
        Self { page: 0, ..self }
    }

    /// `None` if there is no limit.
    pub fn most_rows(self) -> Option<usize> {
        (self.is_steered() && self.page < u8::MAX).then_some(ROWS_PER_PAGE)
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

    pub fn reacts(self) -> bool {
        Steering::with_layout(self.layout()).waiting.is_some()
    }

    pub fn flows(self) -> bool {
        Steering::with_layout(self.layout()).currents.is_some()
    }

    /// The bytes of a row's components.
    pub fn row_size(self) -> usize {
        size_of::<Bullet>() + Steering::size(self.layout()) + self.locals.words() * size_of::<u64>()
    }

    pub fn vacant_row(self, half_field: Point) -> Prototype {
        let mut prototype = Prototype::default();
        markers::add_number(
            &mut prototype,
            1 + usize::from(self.page) * Layer::ALL.len() + self.layer as usize,
        );
        Bullet::vacant(half_field).add_to(&mut prototype);
        Steering::with_layout(self.layout()).add_to(&mut prototype);
        self.locals.add_to(&mut prototype);
        prototype
    }
}
