//! Starting, moving and stopping the emitters of a field.

use super::BulletField;
use super::units::{point, require_finite};
use crate::level::program::{Entry, Program};
use crate::level::{Error, slot};
use crate::math::normalized;

/// One emitter that was started in a [`BulletField`].
///
/// An id also holds in clones and saves of that field. In any other field, even a peer's that has had the same calls, and once
/// the emitter has ended, calls with it do nothing. So ids travel with a field, and belong in no checksum. After a rollback
/// the same ids are given out again, so roll back those that you hold too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EmitterId(u64);

impl EmitterId {
    /// The id as a number, to save beside [the field](BulletField::to_bytes).
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Self::to_bits`]. Any other number gives an id with which calls do nothing.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl BulletField {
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
        with.iter().try_for_each(|&(name, value)| require_finite(name, value))?;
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

    /// Changes one of the names that an emitter can be [started with](Self::start_with), from its next volley on. Carriers that
    /// it has fired keep the old value; they can read the level's [state](Self::set_state).
    ///
    /// ```
    /// # use seaglow::{BulletField, Difficulty, Level};
    /// let level = Level::parse("guns.toml", "emitter.fan = { params = { ways = 1 }, count = 'ways', every = 1 }")?;
    /// let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    /// let fan = field.start("fan", [0.0, 0.0])?;
    /// field.step()?;
    /// field.set_param(fan, "ways", 5.0)?;
    /// field.step()?;
    /// assert_eq!(field.bullet_count(), 1 + 5);
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    pub fn set_param(&mut self, emitter: EmitterId, name: &str, value: f64) -> Result<(), Error> {
        require_finite(name, value)?;
        let Some(hosted) = self.0.hosted().get(emitter.0) else { return Ok(()) };
        let entry =
            self.0.level().program().entries.iter().find(|entry| entry.emitter == hosted.running.emitter);
        let names = entry.map_or(&[][..], |entry| &entry.with);
        let index = names.iter().position(|known| known == name).ok_or_else(|| {
            Error::unknown(format!("this emitter takes no `{name}`"), name, names.iter().map(String::as_str))
        })?;
        self.0
            .hosted_mut()
            .get_mut(emitter.0)
            .into_iter()
            .for_each(|hosted| hosted.set_argument(index, value));
        Ok(())
    }

    /// Gives an emitter a number of your own, such as its owner's or its damage. At first that is 0.
    ///
    /// What it fires from now on has the same [tag](crate::scene::Bullet::tag), and so has all that those fire in turn. A
    /// tag can have [its own target](Self::set_target_for).
    pub fn set_tag(&mut self, emitter: EmitterId, tag: u32) {
        if let Some(hosted) = self.0.hosted_mut().get_mut(emitter.0) {
            hosted.tag = tag;
        }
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
    /// One that has fired its last volley need not be stopped. It can be moved for as long as anything follows it.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.0.stop_hosted(emitter.0);
    }

    /// Whether an emitter has volleys still to come.
    pub fn is_firing(&self, emitter: EmitterId) -> bool {
        self.0.hosted().get(emitter.0).is_some_and(|hosted| !hosted.running.is_done())
    }
}
