//! Which pool a bullet belongs in.

use std::any::TypeId;

use crate::sim::world::Prototype;

/// Pools are drawn in order: carriers, lasers, then bullets from large to small, each size steered and straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolId(u8);

/// The component that gives each pool an archetype of its own.
#[derive(Clone, Copy)]
struct Marker<const POOL: u8>;

/// A pool's marker, without its type.
pub struct AnyMarker {
    pub id: TypeId,
    pub add_to: fn(&mut Prototype),
}

impl PoolId {
    pub const COUNT: usize = 8;
    pub const CARRIERS: Self = Self(0);
    pub const LASERS: Self = Self(1);

    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// The pool for a bullet that is `size` units across.
    #[inline]
    pub fn for_size(size: f32, is_steered: bool) -> Self {
        let layer = u8::from(size < 28.0) + u8::from(size < 13.0);
        Self(2 + 2 * layer + u8::from(!is_steered))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_steered(self) -> bool {
        self.0 < 2 || self.0.is_multiple_of(2)
    }

    pub fn marker(self) -> AnyMarker {
        fn of<const POOL: u8>() -> AnyMarker {
            AnyMarker { id: TypeId::of::<Marker<POOL>>(), add_to: |prototype| prototype.add(Marker::<POOL>) }
        }
        let all: [_; Self::COUNT] = [of::<0>, of::<1>, of::<2>, of::<3>, of::<4>, of::<5>, of::<6>, of::<7>];
        all[self.index()]()
    }
}
