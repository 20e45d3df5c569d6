//! Bullets without Seaglow's game.

use super::scene::Scene;
use super::units::{length, point};
use crate::level::program::{Entry, Program};
use crate::level::{Error, Level, slot};
use crate::math::normalized;
use crate::sim::{Difficulty, Event, EventKind, Field, Setup};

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
pub struct BulletField(Field);

impl Clone for BulletField {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Copies into the room that this field already has, which is many times quicker than `clone`.
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

/// One emitter that was started in a [`BulletField`]. It also holds in clones of that. Once the emitter has ended, calls
/// with it do nothing. After a rollback the same ones are given out again, so roll back those that you hold too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmitterId(u64);

impl BulletField {
    /// An empty one. `seed` is that of all chance in it.
    pub fn new(level: &Level, difficulty: Difficulty, seed: u64) -> Self {
        Self(Field::new(level, Setup { difficulty, seed, ..Setup::default() }))
    }

    /// Starts the emitter of that name, facing down. It first fires in the next step.
    ///
    /// A level that is one BulletML file has one emitter, named as the file is.
    pub fn start(&mut self, emitter: &str, position: [f32; 2]) -> Result<EmitterId, Error> {
        self.start_with(emitter, position, &[])
    }

    /// As [`Self::start`], and hands it names of your own.
    ///
    /// List them in the emitter's `params`, as in `params = { ways = 3 }`; any of those may be left out. Otherwise the
    /// level must somewhere start it with just these names, so that its expressions have been checked with them.
    pub fn start_with(
        &mut self,
        emitter: &str,
        position: [f32; 2],
        with: &[(&str, f64)],
    ) -> Result<EmitterId, Error> {
        let Program { entries, unstartable, .. } = self.0.level().program();
        let mut named = entries.iter().filter(|entry| entry.name == emitter).peekable();
        let Some(&first) = named.peek() else {
            if let Some((_, problem)) = unstartable.iter().find(|(name, _)| name == emitter) {
                return Err(self.0.level().explain(problem));
            }
            let message =
                format!("`{}` has no emitter `{emitter}` that can be started", self.0.level().name());
            return Err(Error::unknown(message, emitter, entries.iter().map(|entry| &*entry.name)));
        };
        let value_of =
            |wanted: &String| with.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value);
        let values_for = |entry: &Entry| {
            let params = &self.0.level().program().emitters[entry.emitter].params;
            let is_param = |slot| params.iter().any(|param| param.slot == slot);
            // A name of `params` that is left out gets its own value in place of one that is not a number.
            let values = entry
                .with
                .iter()
                .zip(slot::RECEIVED..)
                .map(|(name, slot)| value_of(name).or(is_param(slot).then_some(f64::NAN)));
            let knows_all = with.iter().all(|(name, _)| entry.with.iter().any(|known| known == name));
            values.collect::<Option<Vec<_>>>().filter(|_| knows_all)
        };
        let (index, values) =
            named.find_map(|entry| Some((entry.emitter, values_for(entry)?))).ok_or_else(|| {
                Error::plain(format!(
                    "the emitter `{emitter}` takes these names: [{}]",
                    first.with.join(", ")
                ))
            })?;
        let seed = self.0.setup().seed;
        let tick = self.0.tick() + 1;
        Ok(EmitterId(self.0.hosted_mut().start(index, &values, point(position), seed, tick)))
    }

    /// Moves an emitter, and with it the bullets that follow it.
    pub fn move_to(&mut self, emitter: EmitterId, position: [f32; 2]) {
        if let Some(hosted) = self.0.hosted_mut().get_mut(emitter.0) {
            hosted.position = point(position);
        }
    }

    /// Sets what an emitter's expressions read as `heading`, in degrees clockwise from up.
    pub fn turn_to(&mut self, emitter: EmitterId, heading: f32) {
        if let Some(hosted) = self.0.hosted_mut().get_mut(emitter.0).filter(|_| heading.is_finite()) {
            hosted.heading = normalized(heading.into());
        }
    }

    /// Ends an emitter and its carriers. Its other bullets fly on.
    ///
    /// One with lasers, carriers or followers is kept until this is called, even after its last volley.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.0.stop_hosted(emitter.0);
    }

    /// Whether an emitter has volleys still to come.
    pub fn is_firing(&self, emitter: EmitterId) -> bool {
        self.0.hosted().is_firing(emitter.0)
    }

    /// Says where the level's `aim`, `homing`, `player_x` and `player_y` point. At first it is `[0, 240]`.
    pub fn set_target(&mut self, position: [f32; 2]) {
        self.0.set_target(point(position));
    }

    /// Runs one tick, which is a sixtieth of a second. It fails as [`Game::step`](crate::Game::step) does.
    pub fn step(&mut self) -> Result<(), Error> {
        self.0.step()
    }

    /// What is on the field, and what touches a circle.
    pub fn scene(&self) -> Scene<'_> {
        Scene { view: self.0.view() }
    }

    /// Removes each bullet and laser that touches a circle, warnings included, and returns how many there were.
    pub fn clear_circle(&mut self, center: [f32; 2], radius: f32) -> usize {
        let before = self.bullet_count();
        self.0.clear_circle(point(center), length(radius));
        before - self.bullet_count()
    }

    /// Removes every bullet and laser, and each unit that was fired. Emitters and their carriers go on.
    pub fn clear_all(&mut self) {
        self.0.clear_all();
    }

    /// The [volleys](EventKind::Volley) of the last tick, for their sounds.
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

    /// As [`Game::hash`](crate::Game::hash): two machines that compare it learn whether they have drifted apart.
    pub fn hash(&self) -> u64 {
        self.0.view().hash()
    }
}
