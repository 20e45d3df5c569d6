//! What every part of the compiler shares: the program so far, and the queue of definitions to compile.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::names::LevelNames;
use crate::level::format::{At, LevelFile, Name};
use crate::level::image::Image;
use crate::level::loader::Loader;
use crate::level::media::Recording;
use crate::level::program::{CurrentSet, Kind, Picture, Program};
use crate::level::{Problem, Rules, Span, limits};

/// A definition, and the names that it is handed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance {
    pub kind: Kind,
    pub name: String,
    pub received: Vec<String>,
}

pub struct Compiler<'a> {
    pub loader: &'a mut Loader,
    pub file: &'a LevelFile,
    pub rules: &'a Rules,
    /// Misshapen keys were taken out of `file`, so a key that is missing has most likely been reported.
    pub has_lost_keys: bool,
    pub program: Program,
    /// The index that each instance has, or will have once its turn in `queue` comes.
    pub indices: HashMap<Instance, usize>,
    /// Each with the words that named it.
    pub queue: VecDeque<(Instance, Name)>,
    pub started: HashSet<(Kind, String)>,
    /// How many instances of each kind there are.
    pub counts: HashMap<Kind, usize>,
    /// Indices into the program's patterns, by path.
    pub patterns: HashMap<String, Option<usize>>,
    /// This counts for the definition that is being compiled.
    pub tally: Tally,
    pub total_terms: u64,
    /// What starts the definition that is being compiled.
    pub starter: Starter,
    /// The problem with the first name that was taken on trust, in the definitions that are being compiled.
    pub guess: Option<Problem>,
    /// The names that `with` tables hand to each instance, which no other name of the same table reads.
    pub handed: Vec<(Instance, Name)>,
    /// For each instance, the names that it is handed and does not read, each with the reason.
    pub unread: HashMap<Instance, HashMap<String, String>>,
    /// Why each key does nothing, or `None` once it is seen to do something in any emitter that has it.
    pub idle_keys: BTreeMap<Span, Option<String>>,
    pub used_sprites: HashSet<String>,
    pub level_names: LevelNames,
    /// A bit for each live name that anything reads or changes.
    pub used_live_names: u128,
    /// Some bullet lists each of these.
    pub felt_currents: CurrentSet,
    /// By path, and the pixels that they have together.
    pub pictures: HashMap<String, Option<Picture>>,
    pub picture_pixels: u32,
    pub backgrounds: HashMap<String, Arc<Image>>,
    pub background_pixels: u32,
    /// By path. `None` for one that cannot be had.
    pub songs: HashMap<String, Option<Arc<Recording>>>,
    pub sounds: HashMap<String, Option<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Starter {
    /// A spawn starts it, however indirectly.
    Level,
    /// The definition's spawn may have been commented out, so a name that means nothing may be one that `with` would hand it.
    Nothing,
    /// A base or an included file may be completed by a level that is not at hand, with any names and keys.
    AnotherLevel,
}

/// What the keys compiled since some moment read and cost.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub reads: u128,
    pub terms: u64,
}

impl<'a> Compiler<'a> {
    pub fn new(loader: &'a mut Loader, file: &'a LevelFile, rules: &'a Rules) -> Self {
        Self {
            has_lost_keys: loader.has_errors(),
            loader,
            file,
            rules,
            program: Program::default(),
            indices: HashMap::new(),
            queue: VecDeque::new(),
            started: HashSet::new(),
            counts: HashMap::new(),
            patterns: HashMap::new(),
            tally: Tally::default(),
            total_terms: 0,
            starter: Starter::Level,
            guess: None,
            handed: Vec::new(),
            unread: HashMap::new(),
            idle_keys: BTreeMap::new(),
            used_sprites: HashSet::new(),
            level_names: LevelNames::default(),
            used_live_names: 0,
            felt_currents: 0,
            pictures: HashMap::new(),
            picture_pixels: 0,
            backgrounds: HashMap::new(),
            background_pixels: 0,
            songs: HashMap::new(),
            sounds: HashMap::new(),
        }
    }

    /// Whether the level is so large or so wrong that the rest of it is passed over.
    pub fn has_given_up(&self) -> bool {
        self.total_terms > limits::TOTAL_TERMS && self.loader.has_errors() || self.loader.has_given_up()
    }

    pub fn defined(&self, kind: Kind) -> Vec<(&'a str, Span)> {
        fn listed<T>(tables: &Option<BTreeMap<String, At<T>>>) -> Vec<(&str, Span)> {
            tables.iter().flatten().map(|(name, table)| (name.as_str(), table.span)).collect()
        }
        match kind {
            Kind::Emitter => listed(&self.file.emitter),
            Kind::Unit => listed(&self.file.unit),
            Kind::Boss => listed(&self.file.boss),
            Kind::Scene => Vec::new(),
        }
    }

    pub fn is_defined(&self, kind: Kind, name: &str) -> bool {
        match kind {
            Kind::Emitter => self.file.emitter.as_ref().is_some_and(|all| all.contains_key(name)),
            Kind::Unit => self.file.unit.as_ref().is_some_and(|all| all.contains_key(name)),
            Kind::Boss => self.file.boss.as_ref().is_some_and(|all| all.contains_key(name)),
            Kind::Scene => false,
        }
    }

    /// The index of an instance, which is queued to be compiled if it is new.
    pub fn request(&mut self, instance: Instance, written: &Name) -> usize {
        if let Some(&index) = self.indices.get(&instance) {
            return index;
        }
        if self.indices.len() == limits::DEFINITIONS {
            let message = format!("a level is limited to {} emitters and units", limits::DEFINITIONS);
            self.loader.report(Problem::new(written.span, message));
            return 0;
        }
        let count = self.counts.entry(instance.kind).or_default();
        self.indices.insert(instance.clone(), *count);
        self.started.insert((instance.kind, instance.name.clone()));
        self.queue.push_back((instance, written.clone()));
        *count += 1;
        *count - 1
    }
}
