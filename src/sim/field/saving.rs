//! A hosted field as bytes. `docs/library.md` gives the format and its limits, and it must open for ever.

use super::Field;
use crate::level::{Error, Level, limits};
use crate::sim::script::stage::{Timeline, UnitScript};
use crate::sim::script::{Globals, audit};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::saving::{Loaded, MOST_COUNT, MOST_LONG_COUNT, Reader, Writer, require};
use crate::sim::world::steering::Following;
use crate::sim::world::water::{Burst, Water};
use crate::sim::world::{AnchorTable, Difficulty, Setup, Sprite, Unit};

const MAGIC: &[u8; 8] = b"SEAFIELD";
const FORMAT: u32 = 1;
/// The header is the magic and four `u32`s: the format, the level's checksum, the body's length and the body's checksum.
const HEADER_BYTES: usize = MAGIC.len() + 16;
const MOST_BYTES: usize = 1 << 30;

type SavedUnit = (Unit, UnitScript, Position, Velocity, Sprite, Following);

impl Field {
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let mut out = Writer::new();
        out.put(&[0u8; HEADER_BYTES]);
        self.save(&mut out);
        let mut bytes = out.into_bytes();
        let (header, body) = bytes.split_at_mut(HEADER_BYTES);
        if body.len() > MOST_BYTES {
            return Err(Error::plain("the field would take more than the limit of 1 GiB to save"));
        }
        let words = [FORMAT, checksum_of(self.level()), body.len() as u32, crc32fast::hash(body)];
        header.copy_from_slice(&[MAGIC, words.map(u32::to_le_bytes).as_flattened()].concat());
        Ok(bytes)
    }

    pub fn from_bytes(level: &Level, bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::plain(format!("the saved field {cause}"));
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(Error::plain("these bytes are not a saved field"));
        }
        let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| refuse("is cut short"))?;
        let words = header[MAGIC.len()..].as_chunks().0;
        let [format, of_level, length, of_body] = [0, 1, 2, 3].map(|index| u32::from_le_bytes(words[index]));
        let faults = [
            (
                format > FORMAT,
                format!("is from a newer release: it has format {format}, and this one reads {FORMAT}"),
            ),
            (length as usize > MOST_BYTES, "is past the limit of 1 GiB".into()),
            (
                body.len() < length as usize,
                format!("is cut short: it has {} of its {length} bytes", body.len()),
            ),
            (format < FORMAT || body.len() > length as usize, "has been altered".into()),
            (
                of_level != checksum_of(level),
                format!("is of another level than `{}`, or of another version of it", level.name()),
            ),
        ];
        match faults.into_iter().find(|(is_there, _)| *is_there) {
            Some((_, cause)) => Err(refuse(&cause)),
            None if crc32fast::hash(body) != of_body => Err(refuse("has been altered")),
            None => Self::load(level, &mut Reader(body))
                .map_err(|part| refuse(&format!("is damaged: {part} in it is impossible"))),
        }
    }

    fn save(&self, out: &mut Writer) {
        let globals = &self.scripts.globals;
        let Globals { setup, tick, target, own_targets, harmless_origins, .. } = globals;
        out.put(&(setup.difficulty as u8, setup.seed));
        out.put(&(
            tick,
            target,
            own_targets,
            harmless_origins,
            globals.state(),
            self.scripts.outputs.queues.fired,
        ));
        if let Some(Water { velocities, bursts, .. }) = &globals.water {
            out.put(&(velocities, bursts));
        }
        self.scripts.anchors.lock().save(out);
        self.timeline.save(out);
        let mut units = self.world.query::<(&Unit, &UnitScript, &Position, &Velocity, &Sprite, &Following)>();
        out.put(&Vec::from_iter(&mut units));
        self.bullets.save(&self.world, out);
    }

    fn load(level: &Level, input: &mut Reader) -> Loaded<Self> {
        let (difficulty, seed): (u8, _) = input.take()?;
        let difficulty = *Difficulty::ALL.get(usize::from(difficulty)).ok_or("the difficulty")?;
        let mut field = Self::new(level, Setup { difficulty, seed, is_hosted: true, ..Setup::default() });
        let Self { world, bullets, scripts, timeline, requests, .. } = &mut field;
        scripts.outputs.queues.fired = load_globals(&mut scripts.globals, input)?;
        let globals = &scripts.globals;
        *scripts.anchors.lock() = AnchorTable::load(input)?;
        *timeline = Timeline::load(input, globals)?;
        for unit in input.take::<Vec<SavedUnit>>()? {
            unit.1.audit(&unit.0, globals)?;
            require(audit::is_known(unit.4, globals.program()), "a unit")?;
            requests.commands.spawn(unit);
        }
        world.apply(&mut requests.commands);
        bullets.load(world, input, |rows| audit::bullets(rows, globals))?;
        require(input.0.is_empty(), "the end")?;
        Ok(field)
    }
}

/// Returns the count of the bullets that have been fired.
fn load_globals(globals: &mut Globals, input: &mut Reader) -> Loaded<u64> {
    let state: Vec<f64>;
    let fired;
    (globals.tick, globals.target, globals.own_targets, globals.harmless_origins, state, fired) =
        input.take()?;
    require(globals.tick < MOST_COUNT && fired < MOST_LONG_COUNT, "the clock")?;
    require(globals.own_targets.is_sorted_by(|a, b| a.0 < b.0), "a target")?;
    let is_whole = state.len() == globals.program().state.len() && state.len() == globals.state_bounds.len();
    require(is_whole && state.iter().all(|value| value.is_finite()), "the state")?;
    state.into_iter().enumerate().for_each(|(index, value)| globals.set_state(index, value));
    if let Some(water) = &mut globals.water {
        (water.velocities, water.bursts) = input.take()?;
        water.is_still = false;
        let is_sound =
            |list: &Vec<f32>| list.len() == water.grid.nodes() && list.iter().all(|speed| speed.is_finite());
        let is_possible = |burst: &Burst| f64::from(burst.area.abs()) <= limits::POUR;
        require(water.velocities.iter().all(is_sound) && water.bursts.iter().all(is_possible), "the water")?;
    }
    Ok(fired)
}

/// Neither the level's own name nor the way in which lines end is any part of it.
fn checksum_of(level: &Level) -> u32 {
    let (own_name, files) = level.files();
    let of_files = |is_own: bool| {
        let mut hasher = crc32fast::Hasher::new();
        let files = files.iter().filter(|(name, _)| (*name == own_name) == is_own);
        files.flat_map(|(_, bytes)| bytes.split(|&byte| byte == b'\r')).for_each(|part| hasher.update(part));
        hasher.finalize()
    };
    of_files(true).wrapping_add(of_files(false))
}
