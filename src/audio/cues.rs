//! Which sound goes with each thing that happens in a game.

use super::{Audio, Effect};
use crate::level::format::Sound;
use crate::math::TICKS_PER_SECOND;
use crate::sim::{Event, EventKind, Game, Item, PhaseEnd};

/// The pan at the field's edge. Hard left and right are tiring in headphones.
const WIDEST_PAN: f32 = 0.6;

impl Audio {
    /// Plays what the last tick of `game` reported.
    pub(crate) fn follow(&self, game: &Game) {
        let half_width = game.level().program().half_field.x.units() as f32;
        for event in game.events() {
            if event.kind == EventKind::Volley(Sound::Own) {
                self.play_clip(
                    &game.level().program().clips[usize::from(event.clip)],
                    pan(event, half_width),
                );
            } else if let Some(effect) = effect(event.kind) {
                self.play(effect, pan(event, half_width));
            }
        }
        if game
            .view()
            .boss()
            .is_some_and(|fight| fight.is_running_out() && fight.ticks_left % TICKS_PER_SECOND == 0)
        {
            self.play(Effect::TimerTick, 0.0);
        }
    }
}

fn pan(event: &Event, half_width: f32) -> f32 {
    (event.position[0] / half_width).clamp(-1.0, 1.0) * WIDEST_PAN
}

fn effect(kind: EventKind) -> Option<Effect> {
    Some(match kind {
        EventKind::Volley(sound) => return volley(sound),
        EventKind::Shot => Effect::Shot,
        EventKind::UnitHit => Effect::EnemyHit,
        EventKind::UnitDestroyed { .. } => Effect::EnemyDown,
        EventKind::Grazed { .. } => Effect::Graze,
        EventKind::ShipHit => Effect::ShipHit,
        EventKind::ShipLost => Effect::ShipDown,
        EventKind::Bomb => Effect::Bomb,
        EventKind::Collected(Item::Power | Item::Pearl) => Effect::Item,
        EventKind::Collected(Item::Bomb) | EventKind::PowerUp | EventKind::Continued => Effect::PowerUp,
        EventKind::Collected(Item::Life) | EventKind::ExtraLife => Effect::ExtraLife,
        EventKind::FlareReady => Effect::FlareReady,
        EventKind::Flare => Effect::Flare,
        EventKind::FlareRefused => Effect::MenuBack,
        EventKind::MultiplierRaised => Effect::Chime,
        EventKind::BulletFlared => Effect::Item,
        EventKind::FlareEnded { .. } => Effect::FlareEnd,
        EventKind::ChainBroken => Effect::ChainBroken,
        EventKind::BossArrived => Effect::Thrum,
        EventKind::Line => Effect::Talk,
        EventKind::PhaseAnnounced => Effect::PhaseStart,
        EventKind::PhaseEnded { bonus: 1.., .. } => Effect::Bonus,
        EventKind::PhaseEnded { how: PhaseEnd::Won, .. } => Effect::PhaseClear,
        EventKind::PhaseEnded { how: PhaseEnd::TimedOut, .. } => Effect::Whoosh,
        EventKind::BossDefeated => Effect::BossDown,
        EventKind::LevelCleared => Effect::StageClear,
        EventKind::GameOver => Effect::GameOver,
        EventKind::BulletCleared | EventKind::WaveBegan | EventKind::PhaseBegan | EventKind::Special => {
            return None;
        }
    })
}

fn volley(sound: Sound) -> Option<Effect> {
    Some(match sound {
        Sound::None | Sound::Own => return None,
        Sound::Pop => Effect::Pop,
        Sound::Pluck => Effect::Pluck,
        Sound::Chime => Effect::Chime,
        Sound::Bell => Effect::Bell,
        Sound::Whoosh => Effect::Whoosh,
        Sound::Thrum => Effect::Thrum,
        Sound::Zap => Effect::Zap,
    })
}
