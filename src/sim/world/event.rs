//! What a tick tells the picture and the sound.

use super::Sprite;
use crate::level::format::Sound;
use crate::level::media::VolleySound;
use crate::math::Point;

/// Something that happened in the last tick. Events only report: no outcome depends on them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    /// Where, in field units.
    pub position: [f32; 2],
    /// The look of the bullet or unit concerned, if there is one.
    pub(crate) sprite: Sprite,
    /// For a volley with a sound of the level's own: an index into the program's clips.
    pub(crate) clip: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// An emitter fired. Each sound is reported once a tick.
    Volley(Sound),
    /// The ship fired.
    Shot,
    UnitHit,
    UnitDestroyed {
        score: u64,
    },
    /// The position is that of one of the bullets.
    Grazed {
        bullets: u32,
    },
    /// A bomb can still save the ship.
    ShipHit,
    ShipLost,
    Bomb,
    /// Of a great many in one tick, only a sample is reported.
    BulletCleared,
    Collected(Item),
    /// The ship gained a drone.
    PowerUp,
    ExtraLife,
    WaveBegan,
    BossArrived,
    /// A line of dialogue began.
    Line,
    /// The boss is moving into place for its next phase.
    PhaseAnnounced,
    PhaseBegan,
    /// `bonus` is 0 unless it was won with no hit and no bomb.
    PhaseEnded {
        how: PhaseEnd,
        bonus: u64,
    },
    /// Its last phase was won.
    BossDefeated,
    LevelCleared,
    GameOver,
    Continued,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PhaseEnd {
    Won,
    TimedOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    Power,
    Pearl,
    Life,
    Bomb,
}

impl Item {
    /// In the order of the counts in a unit's `drops`.
    pub(crate) const ALL: [Self; 4] = [Self::Power, Self::Pearl, Self::Life, Self::Bomb];

    /// In lower case. It is also that of its sprite.
    pub fn name(self) -> &'static str {
        ["power", "pearl", "life", "bomb"][self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Events {
    pub all: Vec<Event>,
    /// A bit for each sound among them.
    sounds: u64,
}

impl Events {
    pub fn clear(&mut self) {
        self.all.clear();
        self.sounds = 0;
    }

    pub fn add(&mut self, kind: EventKind, position: Point) {
        self.add_with_sprite(kind, position, Sprite::HIDDEN);
    }

    pub fn add_with_sprite(&mut self, kind: EventKind, position: Point, sprite: Sprite) {
        self.all.push(Event { kind, position: position.units().map(|units| units as f32), sprite, clip: 0 });
    }

    pub fn add_volley(&mut self, sound: VolleySound, position: Point) {
        let (sound, clip) = match sound {
            VolleySound::BuiltIn(sound) => (sound, 0),
            VolleySound::Own(clip) => (Sound::Own, clip),
        };
        let bit = 1 << (sound as u8 + clip);
        if self.sounds & bit == 0 && sound != Sound::None {
            self.sounds |= bit;
            let position = position.units().map(|units| units as f32);
            self.all.push(Event { kind: EventKind::Volley(sound), position, sprite: Sprite::HIDDEN, clip });
        }
    }
}
