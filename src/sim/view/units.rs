//! Units and bosses.

use super::View;
use crate::level::media::Music;
use crate::level::program::{Body, Boss};
use crate::math::{Fixed, Point, Tick, sweep_touches};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{BossState, Bosses, Player, Sprite, Unit};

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
    /// Whether shots and bombs reach it.
    pub is_exposed: bool,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    /// The serial number of the unit that takes no damage while this one lives.
    pub shields: Option<u64>,
    pub is_shielded: bool,
    /// Its death pours so many square units of clear water.
    pub burst: f32,
    /// Where it is about to appear. Until then it is not on the field.
    pub warps_to: Option<Point>,
    pub last_hurt: Option<Tick>,
    pub boss: Option<BossView<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct BossView<'a> {
    pub boss: &'a Boss,
    pub position: Point,
    /// The index of the phase that is being fought, or comes next.
    pub phase: usize,
    /// The player counts it as this one, from 1.
    pub number: usize,
    /// The boss's own music plays, unless a phase has changed it.
    pub music: Option<&'a Music>,
    /// The index of that phase among the level's sections.
    pub section: Option<usize>,
    pub state: BossState,
    /// The first tick of the state.
    pub since: Tick,
    /// The rest are for [`BossState::Fighting`]. A phase that is won by lasting has no health.
    pub health_share: Option<f32>,
    pub ticks_left: Tick,
    /// What winning now would pay.
    pub bonus: u64,
}

impl BossView<'_> {
    /// Whether the phase is in its last ten seconds.
    pub fn is_running_out(&self) -> bool {
        self.state == BossState::Fighting
            && (1..=10 * crate::math::TICKS_PER_SECOND).contains(&self.ticks_left)
    }

    /// Counts the later phases that are sure to come. One with a condition may be a secret.
    pub fn phases_left(&self) -> usize {
        self.boss.phases[self.phase + 1..].iter().filter(|phase| phase.condition.is_none()).count()
    }
}

impl<'a> View<'a> {
    /// Whether the part of any unit that hurts touches a circle.
    pub fn is_rammed(self, center: Point, radius: Fixed) -> bool {
        self.world.query::<(&Unit, &Position, &Velocity)>().iter().any(|(unit, position, velocity)| {
            let reach = radius + unit.ramming_radius(&self.level.rules().player);
            unit.is_harmful() && sweep_touches(position.0 - velocity.0 - center, position.0 - center, reach)
        })
    }

    /// Whether the phase that is being fought has given all the Glow that it has.
    pub fn is_glow_spent(self) -> bool {
        let fight =
            self.boss().filter(|fight| fight.state == BossState::Fighting && fight.health_share.is_some());
        fight.is_some_and(|fight| (1..self.tick - fight.since).contains(&self.level.rules().glow.phase_ticks))
    }

    /// Oldest first.
    pub fn units(self) -> Vec<UnitView<'a>> {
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
            is_exposed: unit.is_exposed(position, program),
            health: unit.health,
            shields: unit.shields,
            burst: unit.burst,
            is_shielded: unit.is_shielded,
            warps_to: unit.warps_to,
            last_hurt: unit.last_hurt,
            boss: self.fight_of(unit, position),
        });
        let mut views: Vec<_> = views.collect();
        views.sort_unstable_by_key(|unit| unit.serial);
        views
    }

    /// Returns the oldest, if there are several.
    pub fn boss(self) -> Option<BossView<'a>> {
        let mut bosses: Bosses<(&Unit, &Position)> = self.world.query();
        let (unit, position) = bosses.iter().min_by_key(|(unit, _)| unit.serial)?;
        self.fight_of(unit, position.0)
    }

    fn fight_of(self, unit: &Unit, position: Point) -> Option<BossView<'a>> {
        let fight = unit.fight.as_ref()?;
        let Player { stock, stats, .. } = self.player?;
        let program = self.level.program();
        Some(BossView {
            boss: unit.boss(program),
            position,
            phase: fight.phase,
            number: fight.phase + 1 - fight.passed_over,
            music: unit.boss(program).music.as_ref().filter(|_| !fight.has_changed_music),
            section: unit.spawn.and_then(|spawn| program.section_of(spawn, Some(fight.phase))),
            state: fight.state,
            since: fight.since,
            health_share: unit.health_share().map(|share| share as f32),
            ticks_left: fight.timeout.saturating_sub(self.tick - fight.since + 1),
            bonus: stock.multiplied(fight.bonus(unit.reward, self.tick, stats)),
        })
    }
}
