//! A ship's file to a checked [`ShipKind`]. `docs/ships.md` gives the format.

mod art;
mod format;
mod gun;
mod wake;

use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use art::ShipArt;
pub use gun::{Barrel, Gun};
pub use wake::Wake;

use self::format::ShipFile;
use super::error::printable;
use super::files::SHIPS_FOLDER;
use super::loader::{Loader, Outcome, SourceFiles};
use super::{Folder, Problem, document, limits};

/// The rules allow no more power than this.
const MOST_POWER: u32 = 1_000;

/// A ship that can be flown. It is cheap to clone, and reads as its [`Loaded`].
#[derive(Clone, Debug)]
pub struct ShipKind(Arc<Loaded>);

/// A loaded ship reads as the keys of its file.
#[derive(Debug)]
pub struct Loaded {
    keys: ShipFile,
    pub art: ShipArt,
    /// Each power at which the guns change, in order.
    pub power_steps: Vec<u32>,
    pub files: SourceFiles,
}

impl Deref for ShipKind {
    type Target = Loaded;

    fn deref(&self) -> &Loaded {
        &self.0
    }
}

impl Deref for Loaded {
    type Target = ShipFile;

    fn deref(&self) -> &ShipFile {
        &self.keys
    }
}

impl PartialEq for ShipKind {
    fn eq(&self, other: &Self) -> bool {
        self.files.bundle == other.files.bundle
    }
}

/// Seaglow's first ship.
impl Default for ShipKind {
    fn default() -> Self {
        static FIRST: LazyLock<ShipKind> =
            LazyLock::new(|| ShipKind::built_in("lantern").expect("the embedded ship is valid"));
        FIRST.clone()
    }
}

impl ShipKind {
    pub fn from_folder(folder: Folder, path: &str) -> Outcome<Self> {
        let loaded = Loader::load("ship", folder, path, |loader, bytes| {
            let keys: ShipFile = document::read_plain(loader, path, bytes)?;
            let power_steps = loader.ok(power_steps(&keys))?;
            Some((ShipArt::load(loader, &keys), keys, power_steps))
        });
        loaded
            .map(|((art, keys, power_steps), files)| Self(Arc::new(Loaded { keys, art, power_steps, files })))
    }

    /// One of Seaglow's own, by a name such as `lantern`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::from_folder(Folder::BuiltIn, &format!("{SHIPS_FOLDER}{name}.toml")).result.ok()
    }

    /// The folder that a ship's file on a disk may read, and its path in that: the one that holds `ships`, if it lies there.
    pub fn locate(file: &Path) -> (Folder, String) {
        let folder = file.parent().unwrap_or(file);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        match folder.parent().filter(|_| folder.ends_with(SHIPS_FOLDER)) {
            Some(game) => (Folder::Disk(game.into()), format!("{SHIPS_FOLDER}{name}")),
            None => (Folder::Disk(folder.into()), name.into()),
        }
    }

    /// Returns the name of its file without the extension, by which a command chooses it.
    pub fn id(&self) -> &str {
        Path::new(&self.files.main_file).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub fn name(&self) -> String {
        printable(self.name.as_ref().map_or(self.id(), |name| name))
    }

    /// Who speaks for it in dialogue.
    pub fn hero(&self) -> String {
        self.hero.as_ref().map_or_else(|| self.name(), |hero| printable(hero))
    }

    /// The direction of its strongest gun, in degrees, along which the pilot aims.
    pub(super) fn firing_angle(&self) -> f64 {
        let strongest = self.guns.iter().rev().max_by(|a, b| a.strength().total_cmp(&b.strength()));
        strongest.map_or(0.0, |gun| gun.focused_angle())
    }

    /// Returns the speed of its first gun, by which the pilot leads a target.
    pub fn shot_speed(&self) -> f64 {
        self.guns.first().map_or(Gun::default().speed, |gun| gun.speed)
    }
}

/// This also holds the guns to their limits, since it visits every power.
fn power_steps(file: &ShipFile) -> Result<Vec<u32>, Problem> {
    if let Some(extra) = file.guns.get(limits::GUNS) {
        return Err(Problem::new(extra.span, format!("a ship is limited to {} guns", limits::GUNS)));
    }
    let counts = |power, is_focused| file.guns.iter().map(move |gun| gun.barrel_count(power, is_focused));
    let states = || (0..=MOST_POWER).flat_map(|power| [(power, false), (power, true)]);
    for gun in &file.guns {
        if states().all(|(power, is_focused)| gun.barrel_count(power, is_focused) == 0) {
            let problem = Problem::new(gun.span, "this gun has no barrel at any power");
            return Err(problem.with_help("it needs a `count`, and a `below_power` above its `from_power`"));
        }
    }
    if let Some((power, _)) =
        states().find(|&(power, focus)| counts(power, focus).sum::<u32>() > limits::BARRELS)
    {
        let message =
            format!("at power {power} the guns have more than the limit of {} barrels", limits::BARRELS);
        return Err(Problem::new(file.guns[0].span, message));
    }
    let changes_at = |power: u32, is_focused| counts(power, is_focused).ne(counts(power - 1, is_focused));
    Ok((1..=MOST_POWER).filter(|&power| changes_at(power, false) || changes_at(power, true)).collect())
}
