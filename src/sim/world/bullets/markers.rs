//! Components without data. They keep the pools of different layers and pages in archetypes of their own.

use hecs::Archetype;

use crate::sim::world::Prototype;

#[derive(Clone, Copy)]
struct Bit<const PLACE: u8>;

/// A [`Bit`], without its type.
struct Marker {
    is_in: fn(&Archetype) -> bool,
    add_to: fn(&mut Prototype),
}

const fn marker<const PLACE: u8>() -> Marker {
    Marker { is_in: Archetype::has::<Bit<PLACE>>, add_to: |prototype| prototype.add(Bit::<PLACE>) }
}

const MARKERS: [Marker; 14] = [
    marker::<0>(),
    marker::<1>(),
    marker::<2>(),
    marker::<3>(),
    marker::<4>(),
    marker::<5>(),
    marker::<6>(),
    marker::<7>(),
    marker::<8>(),
    marker::<9>(),
    marker::<10>(),
    marker::<11>(),
    marker::<12>(),
    marker::<13>(),
];

/// Adds a marker for each bit that is set in `number`.
pub fn add_number(prototype: &mut Prototype, number: usize) {
    debug_assert!(number >> MARKERS.len() == 0);
    let set = MARKERS.iter().enumerate().filter(|(place, _)| number >> place & 1 == 1);
    set.for_each(|(_, marker)| (marker.add_to)(prototype));
}

/// The number is 0 for an archetype without markers.
pub fn number_of(archetype: &Archetype) -> usize {
    MARKERS.iter().enumerate().map(|(place, marker)| usize::from((marker.is_in)(archetype)) << place).sum()
}
