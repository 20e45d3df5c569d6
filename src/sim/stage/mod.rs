//! Runs what a level says of units, bosses, and when each comes.

mod boss;
mod routine;
mod timeline;
mod unit;
mod walk;

use hecs::World;

pub use boss::Act;
pub use unit::{Fate, Unit};

use self::timeline::Timeline;
use super::components::{Position, Velocity};
use super::script::Context;
use super::{Fallible, Input, Record, Setup};

#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub timeline: Timeline,
    /// An index into the level's sections: the last wave or phase to begin.
    pub section: Option<usize>,
    /// Every bullet turns into score at the end of this tick.
    pub wants_clear_field: bool,
}

impl Stage {
    /// Starts what is due, gives each unit its velocity for this tick, and runs the emitters of units and spawns.
    pub fn direct(
        &mut self,
        context: &mut Context,
        world: &mut World,
        setup: &Setup,
        record: &Record,
        input: Input,
    ) -> Fallible {
        self.timeline.prepare(context, setup)?;
        self.set_time(context, world);
        self.advance_timeline(context, world, setup)?;
        for (unit, position) in world.query_mut::<(&mut Unit, &Position)>() {
            self.direct_boss(context, unit, position.0, record, input)?;
        }
        self.set_time(context, world);
        for (unit, position, velocity) in world.query_mut::<(&mut Unit, &Position, &mut Velocity)>() {
            velocity.0 = unit.advance(context, position.0)?;
        }
        self.timeline.run_fixtures(context, setup)
    }

    /// `time` counts from the latest boss phase that is being fought, or else from the start of the level.
    fn set_time(&self, context: &mut Context, world: &mut World) {
        let fights = world.query_mut::<&Unit>().into_iter().filter_map(|unit| unit.fight.as_ref());
        let phase_began =
            fights.filter(|fight| fight.act == Act::Fighting).map(|fight| i64::from(fight.since)).max();
        context.time_zero = phase_began.unwrap_or(1 - i64::from(self.timeline.skipped));
    }
}
