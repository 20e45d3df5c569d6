//! One level and the ship to fly in it, as a user names them: alone, or as a stage of a game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::locate::{enclosing_game, locate_game};
use super::manifest::Manifest;
use crate::level::loader::Outcome;
use crate::level::{self, Error, Folder, GAME_FILE, Level, Rules, ShipKind};

/// It can be loaded again and again, as its files change.
#[derive(Clone)]
pub struct LevelSource {
    pub folder: Folder,
    kind: Kind,
    /// A name among the game's ships, or the path of a ship's file.
    ship: Option<String>,
}

#[derive(Clone)]
enum Kind {
    /// With the path of its main file. It is played under Seaglow's rules.
    Alone(String),
    /// With the name of a stage, if one was chosen.
    Game(Option<String>),
}

impl LevelSource {
    /// `path` is a level, a built-in name, a game, or a file that a game names.
    pub fn find(path: &Path, stage: Option<&str>, ship: Option<&str>) -> Result<Self, Error> {
        let (stage, ship) = (stage.map(String::from), ship.map(String::from));
        if let Some(folder) = locate_game(path)? {
            return Ok(Self { folder, kind: Kind::Game(stage), ship });
        }
        if let Some((folder, part)) = path.is_file().then(|| enclosing_game(path)).flatten() {
            let manifest = Manifest::load(folder.clone()).result.ok();
            let is_stage = manifest.as_ref().is_none_or(|manifest| manifest.find_stage(&part).is_ok());
            let is_ship = manifest.is_some_and(|manifest| manifest.find_ship(&part).is_ok());
            let kind = Kind::Game(stage.or(is_stage.then(|| part.clone())));
            return Ok(Self { folder, kind, ship: ship.or(is_ship.then_some(part)) });
        }
        let (folder, main_file) = level::locate(path)?;
        match stage {
            Some(_) => {
                Err(Error::plain(format!("`--stage` is for a game, and {} is one level", path.display())))
            }
            None => Ok(Self { folder, kind: Kind::Alone(main_file), ship }),
        }
    }

    /// The game's folder, if the level is a stage of one.
    pub fn game(&self) -> Option<&Folder> {
        matches!(self.kind, Kind::Game(_)).then_some(&self.folder)
    }

    /// Whether it is a game in which no stage was chosen. Loading it gives the first.
    pub fn is_whole_game(&self) -> bool {
        matches!(self.kind, Kind::Game(None))
    }

    /// The file that must be there for anything to load.
    pub fn main_file(&self) -> &str {
        if let Kind::Alone(path) = &self.kind { path } else { GAME_FILE }
    }

    /// For a whole game, this chooses the first stage that has a wave or phase of that name.
    pub fn with_stage_of(self, section: &str) -> Result<Self, Error> {
        if !self.is_whole_game() {
            return Ok(self);
        }
        let manifest = Manifest::load(self.folder.clone()).result?;
        let ship = self.ship_of(&manifest)?;
        let mut levels = manifest.load_stages(&ship).result?;
        for single in manifest.load_singles(&ship) {
            levels.push(single.result?);
        }
        let found = levels.iter().position(|level| level.find_section(section).is_ok());
        let stage = found.ok_or_else(|| {
            let names =
                levels.iter().flat_map(|level| &level.program().sections).map(|section| &*section.name);
            Error::unknown(format!("no stage has a wave or phase called `{section}`"), section, names)
        })?;
        Ok(Self { kind: Kind::Game(Some(levels[stage].files().0.into())), ..self })
    }

    /// Every stage of a whole game, or else the one level.
    pub fn load_all(&self) -> Result<Vec<Level>, Error> {
        if !self.is_whole_game() {
            return Ok(vec![self.load()?]);
        }
        let manifest = Manifest::load(self.folder.clone()).result?;
        manifest.load_stages(&self.ship_of(&manifest)?).result
    }

    pub fn load(&self) -> Result<Level, Error> {
        self.load_watching(&mut BTreeSet::new())
    }

    /// Adds to `files` each one on a disk that was asked for, whether or not the level loads.
    pub fn load_watching(&self, files: &mut BTreeSet<PathBuf>) -> Result<Level, Error> {
        let stage = match &self.kind {
            Kind::Alone(main_file) => {
                let rules = match self.ship {
                    Some(_) => Rules::default()
                        .with_ship(self.find_ship(&Manifest::load(Folder::BuiltIn).result?, files)?),
                    None => Rules::default(),
                };
                return watch(Level::from_folder(self.folder.clone(), main_file, rules), &self.folder, files);
            }
            Kind::Game(stage) => stage,
        };
        let manifest = watch(Manifest::load(self.folder.clone()), &self.folder, files)?;
        let stage = stage.as_ref().map_or(Ok(0), |stage| manifest.find_stage(stage))?;
        watch(manifest.load_stage(stage, &self.find_ship(&manifest, files)?), &self.folder, files)
    }

    /// The one that was chosen, or else the game's first.
    pub fn ship_of(&self, manifest: &Manifest) -> Result<ShipKind, Error> {
        self.find_ship(manifest, &mut BTreeSet::new())
    }

    fn find_ship(&self, manifest: &Manifest, files: &mut BTreeSet<PathBuf>) -> Result<ShipKind, Error> {
        let Some(name) = &self.ship else { return Ok(manifest.ships[0].clone()) };
        match manifest.find_ship(name) {
            Err(_) if Path::new(name).extension().is_some() => {
                let (folder, path) = ShipKind::locate(name.as_ref());
                watch(ShipKind::from_folder(folder.clone(), &path), &folder, files)
            }
            found => found.cloned(),
        }
    }
}

fn watch<T>(outcome: Outcome<T>, folder: &Folder, files: &mut BTreeSet<PathBuf>) -> Result<T, Error> {
    if let Folder::Disk(folder) = folder {
        files.extend(outcome.wanted.iter().map(|path| folder.join(path)));
    }
    outcome.result
}
