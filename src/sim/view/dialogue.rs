//! What is being said, by a boss or before a spawn.

use super::View;
use crate::level::program::{Boss, Kind, Line};
use crate::math::Tick;
use crate::sim::world::{BossFight, BossState, Bosses, Unit};

#[derive(Clone, Copy, Debug)]
pub struct DialogueView<'a> {
    /// These are the lines so far. The last began in the tick `since`, and is being shown.
    pub said: &'a [Line],
    pub since: Tick,
    /// This boss has the lines that are not the hero's, unless they name another speaker.
    pub boss: Option<&'a Boss>,
}

impl<'a> DialogueView<'a> {
    pub fn line(&self) -> &'a Line {
        &self.said[self.said.len() - 1]
    }
}

impl<'a> View<'a> {
    /// If several speak at once, this is the dialogue of the oldest boss.
    pub fn dialogue(self) -> Option<DialogueView<'a>> {
        let program = self.level.program();
        let mut bosses: Bosses<&Unit> = self.world.query();
        let of_bosses = bosses.iter().filter_map(|unit| {
            let BossFight { state: BossState::Talking(speech, line), phase, since, .. } = unit.fight? else {
                return None;
            };
            let boss = unit.boss(program);
            Some((
                unit.serial,
                DialogueView { said: &speech.lines(boss, phase)[..=line], since, boss: Some(boss) },
            ))
        });
        of_bosses.min_by_key(|&(serial, _)| serial).map(|(_, dialogue)| dialogue).or_else(|| {
            let talk = self.timeline.talk?;
            let spawn = &program.spawns[talk.spawn];
            let boss = (spawn.kind == Kind::Boss).then(|| &program.bosses[spawn.call.target]);
            Some(DialogueView { said: &spawn.staging.dialogue[..=talk.line], since: talk.since, boss })
        })
    }

    pub fn is_talking(self) -> bool {
        self.dialogue().is_some()
    }

    /// Portraits and words cover the field, and the ship can neither fire nor bomb. So nothing can hit it from the first
    /// line until a while after the last, which leaves the player time to look round.
    pub fn is_ship_shielded(self) -> bool {
        let mut bosses: Bosses<&Unit> = self.world.query();
        let is_truce = |fight: BossFight| {
            fight.is_truce && matches!(fight.state, BossState::Talking(..) | BossState::Preparing)
        };
        self.level.rules().corrections.dialogue_is_safe
            && (self.timeline.talk.is_some()
                || self.tick < self.timeline.truce_ends
                || bosses.iter().filter_map(|unit| unit.fight).any(is_truce))
    }
}
