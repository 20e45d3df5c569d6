//! Units and bosses, as the rest of the program sees them.

use crate::level::program::{Body, Boss, Line};
use crate::math::{Fixed, Point, Tick};
use crate::sim::components::{Position, Velocity};
use crate::sim::stage::{Act, Unit};
use crate::sim::{Game, Sprite};

#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    pub serial: u64,
    pub body: &'a Body,
    pub position: Point,
    pub velocity: Point,
    /// Turned to its heading.
    pub sprite: Sprite,
    /// The radius that stops shots. The rules' `ramming_share` of it hurts the ship.
    pub hitbox: Fixed,
    pub is_harmful: bool,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    pub last_hurt: Option<Tick>,
    pub boss: Option<BossView<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct BossView<'a> {
    pub boss: &'a Boss,
    pub position: Point,
    /// The index of the phase that is being fought, or comes next.
    pub phase: usize,
    pub act: Act,
    /// The first tick of the act.
    pub since: Tick,
    /// The rest are for [`Act::Fighting`]. A phase that is won by lasting has no health.
    pub health_share: Option<f32>,
    pub ticks_left: Tick,
    /// What winning now would pay.
    pub bonus: u64,
}

impl<'a> BossView<'a> {
    /// Whether the phase is in its last ten seconds.
    pub fn is_running_out(&self) -> bool {
        self.act == Act::Fighting && (1..=10 * crate::math::TICKS_PER_SECOND).contains(&self.ticks_left)
    }

    pub fn line(&self) -> Option<&'a Line> {
        if let Act::Talking(line) = self.act { self.boss.dialogue.get(line) } else { None }
    }
}

impl Game {
    pub(crate) fn is_talking(&self) -> bool {
        self.has_boss_in(|act| matches!(act, Act::Talking(_)))
    }

    pub(in crate::sim) fn is_boss_leaving(&self) -> bool {
        self.has_boss_in(|act| matches!(act, Act::Leaving { .. }))
    }

    fn has_boss_in(&self, is_wanted: impl Fn(Act) -> bool) -> bool {
        self.world
            .query::<&Unit>()
            .iter()
            .any(|unit| unit.fight.as_ref().is_some_and(|fight| is_wanted(fight.act)))
    }

    /// Oldest first.
    pub(crate) fn units(&self) -> Vec<UnitView<'_>> {
        let program = self.level.program();
        let mut query = self.world.query::<(&Unit, &Position, &Velocity, &Sprite)>();
        let views = query.iter().map(|(unit, &Position(position), &Velocity(velocity), sprite)| UnitView {
            serial: unit.serial,
            body: unit.body(program),
            position,
            velocity,
            sprite: sprite.with_direction(unit.heading),
            hitbox: unit.hitbox,
            is_harmful: unit.is_harmful(),
            health: unit.health,
            last_hurt: unit.last_hurt,
            boss: unit.fight.as_ref().map(|fight| BossView {
                boss: unit.boss(program),
                position,
                phase: fight.phase,
                act: fight.act,
                since: fight.since,
                health_share: unit
                    .health
                    .zip(fight.full_health)
                    .map(|(left, full)| left as f32 / full as f32),
                ticks_left: fight.timeout.saturating_sub(self.tick - fight.since + 1),
                bonus: fight.bonus(unit.reward, self.tick, &self.record),
            }),
        });
        let mut views: Vec<_> = views.collect();
        views.sort_unstable_by_key(|unit| unit.serial);
        views
    }

    /// The oldest, if there are several.
    pub(crate) fn boss(&self) -> Option<BossView<'_>> {
        self.units().into_iter().find_map(|unit| unit.boss)
    }
}
