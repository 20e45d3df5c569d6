//! Marks the units that another one shields.

use crate::level::program::Program;
use crate::sim::world::{Query, Unit};

/// `shielded` is a buffer.
pub fn mark(mut units: Query<&mut Unit>, program: &Program, shielded: &mut Vec<u64>) {
    if !program.units.iter().any(|kind| kind.shields) {
        return;
    }
    shielded.clear();
    shielded.extend(units.iter().filter_map(|unit| unit.shields));
    shielded.sort_unstable();
    for unit in &mut units {
        unit.is_shielded = shielded.binary_search(&unit.serial).is_ok();
    }
}
