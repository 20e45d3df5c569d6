//! Where a stage's points came from, and what was missed.

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumCount, strum::VariantArray)]
pub enum Source {
    Flares,

    Bonuses,
    Creatures,
    Pearls,
    Grazes,

    Cleared,
    /// The `score` of a level's steps, volleys and triggers.
    Feats,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledger {
    /// By source, with the multiplier.
    pub points: [u64; <Source as strum::EnumCount>::COUNT],
    /// What phases that ran out of time took back.
    pub forfeited: u64,
    /// The full bonuses of the phases that paid none, without any multiplier.
    pub missed_bonuses: u64,
    pub escaped_units: u32,
    pub sunk_items: u32,
}

impl Ledger {
    pub fn earned(&self) -> u64 {
        self.points.into_iter().fold(0, u64::saturating_add)
    }
}
