//! The limits of each sort of player.

/// Times are ticks and lengths are field units.
#[derive(Debug)]
pub struct Skill {
    pub name: &'static str,
    /// From seeing a thing to the first key that answers it.
    pub(super) reaction: usize,
    pub(super) glance_every: usize,
    /// How far past the reaction time threats are followed.
    pub(super) foresight: f32,
    /// The most threats that are heeded at once.
    pub(super) attention: usize,
    /// Lengths of move that are weighed for each key.
    pub(super) options: usize,
    /// The greatest error in a threat's place, along each axis.
    pub(super) blur: f32,
    /// The same for its velocity, as a share of its speed.
    pub(super) misjudgement: f32,
    /// The chance in each tick that the fingers catch up with what is intended.
    pub(super) promptness: f32,
    /// The room that it tries to keep.
    pub(super) clearance: f32,
}

impl Skill {
    pub const ALL: [Self; 3] = [
        Self {
            name: "novice",
            reaction: 21,
            glance_every: 9,
            foresight: 55.0,
            attention: 80,
            options: 3,
            blur: 4.0,
            misjudgement: 0.09,
            promptness: 0.5,
            clearance: 18.0,
        },
        Self {
            name: "regular",
            reaction: 16,
            glance_every: 6,
            foresight: 70.0,
            attention: 140,
            options: 5,
            blur: 2.5,
            misjudgement: 0.05,
            promptness: 0.7,
            clearance: 14.0,
        },
        Self {
            name: "expert",
            reaction: 12,
            glance_every: 4,
            foresight: 85.0,
            attention: 220,
            options: 7,
            blur: 1.2,
            misjudgement: 0.025,
            promptness: 0.88,
            clearance: 11.0,
        },
    ];
}
