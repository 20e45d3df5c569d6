//! Bullets without Seaglow's game.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::scene::Scene;
use super::units::{point, require_finite};
use crate::level::{Error, Level};
use crate::sim::{Difficulty, Event, EventKind, Field, HostedEmitters, Setup};

/// Each new field takes the next. They start at a random one, so that a field that is loaded is unlikely to share its own.
static MARKS: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());

/// A level's bullets, for a game that has its own player and enemies.
///
/// The host starts, moves and stops the level's emitters by name, and says where their target is. The level's spawns do
/// not run, and there is no ship, score or end. The same calls give the same bullets on every machine. A clone is a
/// snapshot, and `clone_from` restores it, which is all that rollback needs.
///
/// Places are in field units from the middle of the field, with y down. Bullets end soon after they leave the field, which
/// is 480×640 unless the level says otherwise, as with `field = [1280, 720]`. A coordinate that is not a number counts as 0.
///
/// ```
/// use seaglow::{BulletField, Difficulty, Level};
///
/// let level = Level::parse("foes.toml", "emitter.dart = { angle = 'aim', speed = 5, every = 30 }")?;
/// let mut field = BulletField::new(&level, Difficulty::Normal, 0);
/// let (gun, player) = (field.start("dart", [0.0, -100.0])?, [60.0, -20.0]);
/// field.set_target(player);
///
/// let before = field.clone();
/// while !field.scene().is_touching(player, 3.0) {
///     field.step()?;
/// }
/// assert_eq!(field.clear_circle(player, 3.0), 1);
///
/// // Roll back, and destroy the gun in time.
/// field.clone_from(&before);
/// field.stop(gun);
/// field.step()?;
/// assert_eq!(field.bullet_count(), 0);
/// # Ok::<(), seaglow::Error>(())
/// ```
#[derive(Debug)]
pub struct BulletField(pub(super) Field);

impl Clone for BulletField {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Copies into the room that this field already has, which is many times quicker than `clone`. Once it has the room, it
    /// allocates only for units and for running BulletML.
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl BulletField {
    /// An empty one. `seed` is that of all chance in it.
    pub fn new(level: &Level, difficulty: Difficulty, seed: u64) -> Self {
        let mut field = Field::new(level, Setup { difficulty, seed, is_hosted: true, ..Setup::default() });
        *field.hosted_mut() = HostedEmitters::marked(MARKS.fetch_add(1, Ordering::Relaxed));
        Self(field)
    }

    /// The whole field, to be saved or sent. It fails if the field can go no further, or would take more than 1 GiB.
    ///
    /// ```
    /// use seaglow::{BulletField, Difficulty, EmitterId, Level};
    ///
    /// let level = Level::parse("foes.toml", "emitter.spray = { every = 1, angle = 'rand(0, 360)' }")?;
    /// let mut field = BulletField::new(&level, Difficulty::Normal, 7);
    /// let gun = field.start("spray", [0.0, 0.0])?;
    /// field.step()?;
    /// let (bytes, gun) = (field.to_bytes()?, gun.to_bits());
    ///
    /// let mut loaded = BulletField::from_bytes(&level, &bytes)?;
    /// assert!(loaded.is_firing(EmitterId::from_bits(gun)));
    /// field.step()?;
    /// loaded.step()?;
    /// assert_eq!(loaded.hash(), field.hash());
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.0.to_bytes()
    }

    /// The field that gave [these bytes](Self::to_bytes), which goes on just as that would have.
    ///
    /// They may come from a stranger. It fails if they are cut, altered, from a newer release, or of any other level than
    /// this, to the last letter of its files.
    pub fn from_bytes(level: &Level, bytes: &[u8]) -> Result<Self, Error> {
        Field::from_bytes(level, bytes).map(Self)
    }

    /// Says where the level's `aim`, `homing`, `player_x` and `player_y` point. At first it is `[0, 240]`.
    pub fn set_target(&mut self, position: [f32; 2]) {
        self.0.set_target(point(position));
    }

    /// Gives the emitters and bullets that have a [tag](Self::set_tag) a target of their own, or with `None` takes it away.
    ///
    /// Currents, triggers, `harmless` and the steps that wait for a graze or a touch know only the [field's](Self::set_target).
    ///
    /// ```
    /// # use seaglow::{BulletField, Difficulty, Level};
    /// let level = Level::parse("foes.toml", "emitter.dart = { angle = 'aim', speed = 5 }")?;
    /// let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    /// for (tag, player) in [(1, [-90.0, 0.0]), (2, [90.0, 0.0])] {
    ///     let gun = field.start("dart", [0.0, 0.0])?;
    ///     field.set_tag(gun, tag);
    ///     field.set_target_for(tag, player);
    /// }
    /// field.step()?;
    /// assert!(field.scene().bullets().map(|bullet| (bullet.tag, bullet.velocity[0])).eq([(1, -5.0), (2, 5.0)]));
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    pub fn set_target_for(&mut self, tag: u32, position: impl Into<Option<[f32; 2]>>) {
        self.0.set_own_target(tag, position.into().map(point));
    }

    /// Changes a name of the level's `[state]`, which every emitter and step can read. The value is held within its bounds.
    pub fn set_state(&mut self, name: &str, value: f64) -> Result<(), Error> {
        require_finite(name, value)?;
        let names = || self.0.level().program().state.iter().map(|entry| &*entry.name);
        let unknown = || Error::unknown(format!("the level's state has no `{name}`"), name, names());
        let index = names().position(|known| known == name).ok_or_else(unknown)?;
        self.0.set_state(index, value)
    }

    /// Runs one tick, which is a sixtieth of a second.
    ///
    /// If the keys of an emitter that you started come to a bad value, such as a speed of 2,000, that emitter stops. The tick
    /// is finished, this returns the error, and the field can go on. A bad value in a bullet's steps, or a limit that the whole
    /// field has passed, ends the field: every later step gives the same error, until it is rolled back.
    pub fn step(&mut self) -> Result<(), Error> {
        self.0.step()
    }

    /// What is on the field, and what touches a circle.
    pub fn scene(&self) -> Scene<'_> {
        Scene { view: self.0.view() }
    }

    /// The [volleys](EventKind::Volley) of the last tick, each with its sound and its place. Past 4,096, only new sounds are added.
    pub fn volleys(&self) -> impl Iterator<Item = &Event> {
        self.0.events().iter().filter(|event| matches!(event.kind, EventKind::Volley(_)))
    }

    /// Each name of the level's `[state]` with its value, in alphabetical order.
    pub fn state(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.view().state().map(|entry| (entry.name, entry.value))
    }

    /// The number of steps so far.
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// Live bullets, lasers included.
    pub fn bullet_count(&self) -> usize {
        self.0.bullet_count()
    }

    /// As [`Game::hash`](crate::Game::hash), with your emitters, tags and targets. Two machines that compare it learn whether
    /// they have drifted apart.
    pub fn hash(&self) -> u64 {
        self.0.view().hash()
    }
}
