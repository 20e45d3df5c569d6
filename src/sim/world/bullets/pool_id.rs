//! Which pool a bullet belongs in.

use std::cmp::Reverse;

use hecs::Archetype;

use super::columns::{ColumnSet, Layout};
use super::locals::LocalsSize;
use super::markers;
use crate::level::catalogue::SpriteInfo;
use crate::sim::world::saving::{Loaded, Reader, Writer, require};
use crate::sim::world::{Prototype, ZIndex};

/// Within one [`ZIndex`], layers are drawn in this order, so that small bullets are seen above large ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    #[default]
    Carriers,
    Lasers,
    Large,
    Medium,
    Small,
}

impl Layer {
    const ALL: [Self; 5] = [Self::Carriers, Self::Lasers, Self::Large, Self::Medium, Self::Small];

    /// The layer goes by the shorter side of the picture.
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
    pub z_index: ZIndex,
    pub layer: Layer,
    /// Reversed, which puts straight bullets above the others of their size.
    layout: Reverse<Layout>,
    pub locals: LocalsSize,
    page: u8,
}

impl PoolId {
    /// `locals` counts the words that each row needs.
    #[inline(always)]
    pub fn new(z_index: ZIndex, layer: Layer, columns: ColumnSet, locals: usize) -> Self {
        Self {
            z_index,
            layer,
            layout: Reverse(columns.layout()),
            locals: LocalsSize::holding(locals),
            page: 0,
        }
    }

    /// Returns `None` for an archetype that holds no bullets.
    pub fn of(archetype: &Archetype) -> Option<Self> {
        let number = markers::number_of(archetype).checked_sub(1)?;
        let plane = number / Layer::ALL.len();
        Some(Self {
            z_index: ZIndex::from_lowest(plane % ZIndex::COUNT),
            layer: Layer::ALL[number % Layer::ALL.len()],
            layout: Reverse(ColumnSet::of(archetype).layout()),
            locals: LocalsSize::of(archetype),
            page: (plane / ZIndex::COUNT) as u8,
        })
    }

    pub(super) fn save(self, out: &mut Writer) {
        out.put(&(self.z_index, self.layer as u8, self.layout.0, self.locals.words(), self.page));
    }

    pub(super) fn load(input: &mut Reader) -> Loaded<Self> {
        let (z_index, layer, layout, words, page): (ZIndex, u8, Layout, usize, u8) = input.take()?;
        let columns = ColumnSet::from_layout(layout);
        let straight = ColumnSet::straight().layout();
        require(
            z_index.is_in_range() && columns.layout() == layout && layout & straight == straight,
            "a pool",
        )?;
        Ok(Self {
            z_index,
            layer: *Layer::ALL.get(usize::from(layer)).ok_or("a pool")?,
            layout: Reverse(layout),
            locals: LocalsSize::exactly(words).ok_or("a pool")?,
            page,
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

    #[inline(always)]
    pub fn has(self) -> ColumnSet {
        ColumnSet::from_layout(self.layout.0)
    }

    /// Whether its bullets have more columns than straight ones.
    #[inline(always)]
    pub fn is_steered(self) -> bool {
        self.layout.0 != ColumnSet::straight().layout()
    }

    /// Whether anything but a bounce can change its bullets' velocities.
    #[inline(always)]
    pub fn changes_speed(self) -> bool {
        self.has().fine_velocity || self.has().heading || self.has().polar || self.has().floats
    }

    pub fn row_bytes(self) -> usize {
        self.has().row_bytes() + self.locals.words() * size_of::<u64>()
    }

    pub fn vacant_row(self) -> Prototype {
        let mut prototype = Prototype::default();
        let plane = usize::from(self.page) * ZIndex::COUNT + self.z_index.above_lowest();
        let number = 1 + plane * Layer::ALL.len() + self.layer as usize;
        markers::add_number(&mut prototype, number);
        self.has().add_to(&mut prototype);
        self.locals.add_to(&mut prototype);
        prototype
    }
}
