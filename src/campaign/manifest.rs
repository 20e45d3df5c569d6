//! The parts of a game that decide a run: its stages, ships and rules.

use super::format::{GameFile, StageTable};
use crate::level::format::{At, Name, NameOr};
use crate::level::loader::{Loader, Outcome, SourceFiles};
use crate::level::{
    Error, Folder, GAME_FILE, Level, Problem, Rules, SHIPS_FOLDER, ShipKind, document, limits, printable,
    resolve,
};
use crate::replay::MOST_STAGES;
use crate::words;

const MOST_SHIPS: usize = 8;
pub const MOST_TITLE_LETTERS: usize = 60;

pub struct Manifest {
    pub folder: Folder,
    pub file: GameFile,
    /// There is at least one of each.
    pub stages: Vec<Stage>,
    pub ships: Vec<ShipKind>,
    /// These two are played by themselves. Their numbers follow those of the others.
    pub extra: Option<Stage>,
    score_attack: Option<Stage>,
    rules: Rules,
    pub files: SourceFiles,
}

pub struct Stage {
    /// From the game's folder.
    pub path: String,
    pub caption: Option<String>,
}

impl Stage {
    /// The player's progress is kept under it.
    pub fn id(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(stem, _)| stem)
    }
}

/// The paths of the files that `game.toml` names.
struct Parts {
    stages: Vec<Stage>,
    extra: Option<Stage>,
    score_attack: Option<Stage>,
    ships: Vec<ShipSource>,
    rules: Option<String>,
}

enum ShipSource {
    File(String),
    BuiltIn(ShipKind),
}

impl Manifest {
    /// It reports the errors of the rules and of every ship together.
    pub fn load(folder: Folder) -> Outcome<Self> {
        let Outcome { result, mut wanted } =
            Loader::load("game", folder.clone(), GAME_FILE, |loader, bytes| {
                let file: GameFile = document::read_plain(loader, GAME_FILE, bytes)?;
                Some((find_parts(loader, &file), file))
            });
        let result = result.and_then(|((parts, file), files)| {
            let mut errors = Vec::new();
            let rules = parts
                .rules
                .and_then(|path| Rules::from_folder(folder.clone(), &path).keep(&mut wanted, &mut errors));
            let load_ship = |source: ShipSource| match source {
                ShipSource::File(path) => {
                    ShipKind::from_folder(folder.clone(), &path).keep(&mut wanted, &mut errors)
                }
                ShipSource::BuiltIn(ship) => Some(ship),
            };
            let ships = match file.ships {
                Some(_) => parts.ships.into_iter().filter_map(load_ship).collect(),
                None => vec![ShipKind::default()],
            };
            let manifest = Self {
                folder,
                file,
                stages: parts.stages,
                extra: parts.extra,
                score_attack: parts.score_attack,
                ships,
                rules: rules.unwrap_or_default(),
                files,
            };
            if errors.is_empty() { Ok(manifest) } else { Err(Error::joined(&errors)) }
        });
        Outcome { result, wanted }
    }

    pub fn title(&self) -> String {
        printable(self.file.title.trim())
    }

    pub fn daily_name(&self) -> String {
        words::own_or(self.file.title_screen.daily.as_deref(), "daily-run")
    }

    /// Returns what the menus call a run through every stage.
    pub fn start_name(&self) -> String {
        words::own_or(self.file.words.start.as_ref(), "start")
    }

    pub fn rules_with(&self, ship: &ShipKind) -> Rules {
        self.rules.clone().with_ship(ship.clone())
    }

    /// The extra one and the score attack too.
    pub fn all_stages(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().chain(&self.extra).chain(&self.score_attack)
    }

    pub fn stage(&self, index: usize) -> &Stage {
        self.all_stages().nth(index).expect("the game has that stage")
    }

    /// Loads those that are played by themselves.
    pub fn load_singles(&self, ship: &ShipKind) -> impl Iterator<Item = Outcome<Level>> {
        (self.stages.len()..self.all_stages().count()).map(|stage| self.load_stage(stage, ship))
    }

    pub fn load_stage(&self, stage: usize, ship: &ShipKind) -> Outcome<Level> {
        Level::from_folder(self.folder.clone(), &self.stage(stage).path, self.rules_with(ship))
    }

    /// Those of a whole run. It reports the errors of all of them together.
    pub fn load_stages(&self, ship: &ShipKind) -> Outcome<Vec<Level>> {
        let (mut wanted, mut errors) = Default::default();
        let load = |stage| self.load_stage(stage, ship).keep(&mut wanted, &mut errors);
        let levels = (0..self.stages.len()).filter_map(load).collect();
        errors.dedup();
        Outcome { result: if errors.is_empty() { Ok(levels) } else { Err(Error::joined(&errors)) }, wanted }
    }

    /// By its number from 1, or by its file with or without the extension.
    pub fn find_stage(&self, name: &str) -> Result<usize, Error> {
        let is_named = |(index, stage): &(usize, &Stage)| {
            [&stage.path, stage.id(), &(index + 1).to_string()].contains(&name)
        };
        let found = self.all_stages().enumerate().find(is_named).map(|(index, _)| index);
        let message = format!("`{}` has no stage `{name}`", self.title());
        found.ok_or_else(|| Error::unknown(message, name, self.all_stages().map(Stage::id)))
    }

    /// By its name or its file's, in any case.
    pub fn find_ship(&self, name: &str) -> Result<&ShipKind, Error> {
        let wanted = name.to_lowercase();
        let is_named = |ship: &&ShipKind| {
            [ship.id(), &ship.name(), &ship.files.main_file]
                .iter()
                .any(|known| known.to_lowercase() == wanted)
        };
        let message = format!("`{}` has no ship `{name}`", self.title());
        self.ships
            .iter()
            .find(is_named)
            .ok_or_else(|| Error::unknown(message, name, self.ships.iter().map(ShipKind::id)))
    }

    /// The name of the folder for its scores, progress and replays. Only Seaglow's own dive has none.
    pub fn saves_name(&self) -> Option<String> {
        const MOST_LETTERS: usize = 32;
        let id = self.file.id.as_ref().unwrap_or(&self.file.title);
        let plain =
            |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
        let readable = String::from_iter(id.chars().map(plain).take(MOST_LETTERS));
        // The checksum keeps apart those that read alike, and no system reserves a name that ends in one.
        let name = format!("{readable}-{:08x}", crc32fast::hash(id.as_bytes()));
        (!matches!(self.folder, Folder::BuiltIn)).then(|| name.trim_start_matches('-').into())
    }
}

fn find_parts(loader: &mut Loader, file: &GameFile) -> Parts {
    if !(1..=MOST_TITLE_LETTERS).contains(&file.title.trim().chars().count()) {
        loader.report(Problem::new(
            file.title.span,
            format!("a `title` has from 1 to {MOST_TITLE_LETTERS} letters"),
        ));
    }
    let stages = within_limit(loader, &file.stages, "stages", MOST_STAGES).iter().filter_map(|stage| {
        let (file, caption) = match &stage.value {
            NameOr::Name(file) => (&At { value: file.clone(), span: stage.span }, None),
            NameOr::Long(StageTable { file, caption }) => (file, caption.as_ref()),
        };
        find_stage_file(loader, file, caption)
    });
    let stages = stages.collect();
    let extra =
        file.extra.as_ref().and_then(|extra| find_stage_file(loader, &extra.file, extra.caption.as_ref()));
    let score_attack =
        file.score_attack.as_ref().and_then(|attack| find_stage_file(loader, &attack.file, None));
    let ships = file.ships.as_ref().map_or(&[][..], |ships| within_limit(loader, ships, "ships", MOST_SHIPS));
    let ships = ships.iter().filter_map(|ship| {
        ShipKind::built_in(ship)
            .map(ShipSource::BuiltIn)
            .or_else(|| find_ship_file(loader, ship).map(ShipSource::File))
    });
    let ships = ships.collect();
    Parts {
        stages,
        extra,
        score_attack,
        ships,
        rules: file.rules.as_ref().and_then(|rules| find_file(loader, rules)),
    }
}

fn find_stage_file(loader: &mut Loader, file: &Name, caption: Option<&Name>) -> Option<Stage> {
    Some(Stage { path: find_file(loader, file)?, caption: caption.map(|caption| printable(caption)) })
}

fn within_limit<'a, T>(loader: &mut Loader, list: &'a At<Vec<T>>, kind: &str, most: usize) -> &'a [T] {
    if (1..=most).contains(&list.len()) {
        return list;
    }
    loader.report(Problem::new(list.span, format!("a game has from 1 to {most} {kind}")));
    &[]
}

/// It is read here, so that a missing one is reported where it is named.
fn find_file(loader: &mut Loader, name: &Name) -> Option<String> {
    let path = loader.read_apart(name).and_then(|_| loader.resolve(name));
    loader.ok(path)
}

/// It lies in the folder of ships, or else where its path from the game's folder says.
fn find_ship_file(loader: &mut Loader, name: &Name) -> Option<String> {
    let is_there = |path: &str| {
        resolve(GAME_FILE, path)
            .is_some_and(|path| loader.folder.read(&path, limits::FILE_BYTES, false).is_ok())
    };
    let among_ships = At { value: format!("{SHIPS_FOLDER}{}", name.value), span: name.span };
    let is_elsewhere = !is_there(&among_ships) && (is_there(name) || name.starts_with(SHIPS_FOLDER));
    find_file(loader, if is_elsewhere { name } else { &among_ships })
}
