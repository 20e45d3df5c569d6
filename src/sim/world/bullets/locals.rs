//! A few words in each row for a bullet's steps, actions or beam to keep. Their number depends on what is kept.

use hecs::Archetype;

use crate::level::{limits, slot};
use crate::sim::world::Prototype;

type Locals<const WORDS: usize> = [u64; WORDS];

const IS_THERE: &str = "the pool has locals of this size";

/// A size of locals. Each size is a component of its own, and this is what it takes to use one without its type.
struct Size {
    words: usize,
    is_in: fn(&Archetype) -> bool,
    add_to: fn(&mut Prototype),
    read: fn(&Archetype, usize, &mut Reader),
    lend: fn(&Archetype, usize, &mut Borrower),
}

/// A borrower is given the locals of some rows, one row after another.
type Borrower<'f> = dyn FnMut(&mut [u64]) + 'f;

/// A reader is given the locals of one row.
type Reader<'f> = dyn FnMut(&[u64]) + 'f;

impl Size {
    const NONE: Self = Self {
        words: 0,
        is_in: |_| false,
        add_to: |_| {},
        read: |_, _, work| work(&[]),
        lend: |_, _, work| work(&mut []),
    };

    const fn of<const WORDS: usize>() -> Self {
        Self {
            words: WORDS,
            is_in: Archetype::has::<Locals<WORDS>>,
            add_to: |prototype| prototype.add([0u64; WORDS]),
            read: |archetype, row, work| work(&archetype.get::<&Locals<WORDS>>().expect(IS_THERE)[row]),
            lend: |archetype, rows, work| {
                let mut column = archetype.get::<&mut Locals<WORDS>>().expect(IS_THERE);
                work(column[..rows].as_flattened_mut());
            },
        }
    }
}

/// Two words for every step, and one for every name that an emitter can have and every point of the longest trail.
const MOST_WORDS: usize =
    2 * limits::LIST_ENTRIES + slot::EMPTY_SCOPE.len() + limits::TRAIL_TICKS as usize + 1;

const SIZES: [Size; 13] = [
    Size::NONE,
    Size::of::<1>(),
    Size::of::<2>(),
    Size::of::<4>(),
    Size::of::<5>(),
    Size::of::<6>(),
    Size::of::<9>(),
    Size::of::<12>(),
    Size::of::<24>(),
    Size::of::<48>(),
    Size::of::<128>(),
    Size::of::<352>(),
    Size::of::<MOST_WORDS>(),
];

/// One of the sizes that a row's locals can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalsSize {
    words: u16,
    index: u8,
}

impl LocalsSize {
    #[inline(always)]
    fn first_where(is_wanted: impl Fn(&Size) -> bool) -> Self {
        let index = SIZES.iter().position(is_wanted).unwrap_or(0);
        Self { words: SIZES[index].words as u16, index: index as u8 }
    }

    #[inline(always)]
    pub fn holding(words: usize) -> Self {
        debug_assert!(words <= MOST_WORDS);
        Self::first_where(|size| size.words >= words)
    }

    /// Returns the size that has exactly so many words.
    pub fn exactly(words: usize) -> Option<Self> {
        Some(Self::first_where(|size| size.words == words)).filter(|size| size.words() == words)
    }

    pub fn of(archetype: &Archetype) -> Self {
        Self::first_where(|size| (size.is_in)(archetype))
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        self.words.into()
    }

    pub fn add_to(self, prototype: &mut Prototype) {
        (SIZES[usize::from(self.index)].add_to)(prototype);
    }

    pub fn read(self, archetype: &Archetype, row: usize, work: &mut Reader) {
        (SIZES[usize::from(self.index)].read)(archetype, row, work);
    }

    pub fn lend(self, archetype: &Archetype, rows: usize, work: &mut Borrower) {
        (SIZES[usize::from(self.index)].lend)(archetype, rows, work);
    }
}
