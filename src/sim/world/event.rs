//! What a tick tells the picture and the sound.

use super::{Setup, Sprite, clone_by_fields};
use crate::level::format::Sound;
use crate::level::media::VolleySound;
use crate::math::Point;

/// Something that happened in the last tick. Events only report: no outcome depends on them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where, in field units.
    pub position: [f32; 2],
    /// The look of the bullet or unit concerned, if there is one.
    pub(crate) sprite: Sprite,
    /// For a volley with a sound of the level's own: an index into the program's clips.
    pub(crate) clip: u8,
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// An emitter fired. A game reports each sound once a tick.
    Volley(Sound),
    /// The ship fired.
    Shot,
    /// A shot, or a bullet that is the player's, hit a unit.
    UnitHit,
    /// A unit lost the last of its health.
    UnitDestroyed {
        /// The points that it paid.
        score: u64,
    },
    /// The position is that of one of the bullets.
    Grazed {
        /// How many passed close by for the first time.
        bullets: u32,
    },
    /// A bomb can still save the ship.
    ShipHit,
    /// No bomb came in time.
    ShipLost,
    /// The ship set off a bomb.
    Bomb,
    /// A bullet was cleared. Of a great many in one tick, only a sample is reported.
    BulletCleared,
    /// The ship took an item.
    Collected(Item),
    /// The ship's guns changed with its power.
    PowerUp,
    /// The score has earned a life.
    ExtraLife,
    /// A spawn that marks a wave has started.
    WaveBegan,
    /// A boss is on its way in.
    BossArrived,
    /// A line of dialogue began.
    Line,
    /// The boss is moving into place for its next phase.
    PhaseAnnounced,
    /// The boss has begun to fire.
    PhaseBegan,
    /// A phase was won, or ran out of time.
    PhaseEnded {
        /// Which of the two.
        how: PhaseEnd,
        /// The bonus is 0 unless the phase was won with no hit and no bomb.
        bonus: u64,
    },
    /// A boss's last phase was won.
    BossDefeated,
    /// The level has ended.
    LevelCleared,
    /// The last ship is lost.
    GameOver,
    /// The game goes on with new ships.
    Continued,
    /// The lantern has filled.
    FlareReady,
    /// A Flare began.
    Flare,
    /// A Flare took a bullet. Of a great many in one tick, only a sample is reported.
    BulletFlared,
    /// A Flare has run its course.
    FlareEnded {
        /// The Flare caught so many.
        bullets: u64,
        /// What they paid.
        points: u64,
    },
    /// A hit, a bomb or a phase that ran out of time took the multiplier back to 1.
    ChainBroken,
    /// The Special button was pressed, in a level that uses it.
    Special,
    /// Flare was pressed with too little Glow.
    FlareRefused,
    /// A Flare's catch has raised the multiplier.
    MultiplierRaised,
}

/// How a boss's phase ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PhaseEnd {
    /// The phase's health ran out, or it had none and was outlasted.
    Won,
    /// The phase still had health when its time ran out.
    TimedOut,
}

/// What a unit drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// One more power, or at full power a pearl's points.
    Power,
    /// Points.
    Pearl,
    /// One more ship.
    Life,
    /// One more bomb.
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

/// Past so many events in a tick, a further volley is reported only if its sound is new.
const MOST_VOLLEYS: usize = 4_096;

#[derive(Debug, Default)]
pub struct Events {
    pub all: Vec<Event>,
    /// A bit for each sound among them.
    sounds: u64,
    /// A sound is reported for each place that it comes from, and not only once.
    tells_places_apart: bool,
}

clone_by_fields!(Events { all, sounds, tells_places_apart });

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

    pub fn add_volley(&mut self, sound: VolleySound, position: Point, setup: &Setup) {
        let (sound, clip) = match sound {
            VolleySound::BuiltIn(sound) => (sound, 0),
            VolleySound::Own(clip) => (Sound::Own, clip),
        };
        if sound != Sound::None {
            let position = position.units().map(|units| units as f32);
            self.tells_places_apart = setup.is_hosted;
            self.add_if_new(Event { kind: EventKind::Volley(sound), position, sprite: Sprite::HIDDEN, clip });
        }
    }

    /// Takes the volleys of `later`, but for those that are here already.
    pub fn append_volleys(&mut self, later: &mut Self) {
        self.tells_places_apart |= later.tells_places_apart;
        later.all.iter().for_each(|&event| self.add_if_new(event));
        later.clear();
    }

    fn add_if_new(&mut self, event: Event) {
        let EventKind::Volley(sound) = event.kind else { return };
        let bit = 1 << (sound as u8 + event.clip);
        let is_new_place =
            self.tells_places_apart && self.all.len() < MOST_VOLLEYS && self.all.last() != Some(&event);
        if self.sounds & bit == 0 || is_new_place {
            self.sounds |= bit;
            self.all.push(event);
        }
    }
}
