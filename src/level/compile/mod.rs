//! A [`LevelFile`] to a [`Program`], with every problem reported.
//!
//! What a name means inside an emitter or a unit depends on the `with` table that starts it. So each is compiled
//! once for every different set of names that it is handed, as a generic function would be.

mod emitter;
mod keys;
mod names;
mod review;
mod spawn;
mod unit;
mod unstarted;

use std::collections::{HashMap, HashSet, VecDeque};

use self::keys::Tally;
use self::names::Names;
use super::error::printable;
use super::format::{At, EmitterTable, LevelFile, Name, NameTable};
use super::loader::Loader;
use super::program::{Call, Kind, Origin, OriginId, Program};
use super::{Problem, Rules, Span, bulletml, catalogue, limits, sheet, slot};
use crate::math::Point;

/// A definition, and the names that it is handed.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    kind: Kind,
    name: String,
    received: Vec<String>,
}

struct Compiler<'a> {
    loader: &'a mut Loader,
    file: &'a LevelFile,
    /// Misshapen keys were taken out of `file`, so a key that is missing has most likely been reported.
    has_lost_keys: bool,
    program: Program,
    /// The index that each instance has, or will have once its turn in `queue` comes.
    indices: HashMap<Instance, usize>,
    /// Each with the words that named it.
    queue: VecDeque<(Instance, Name)>,
    started: HashSet<(Kind, String)>,
    /// How many instances of each kind there are.
    counts: HashMap<Kind, usize>,
    /// Indices into the program's patterns, by path.
    patterns: HashMap<String, Option<usize>>,
    tally: Tally,
    total_terms: u64,
}

pub fn compile(loader: &mut Loader, file: &LevelFile, default_name: &str, rules: &Rules) -> Program {
    let has_lost_keys = loader.has_errors();
    let background = file.background.unwrap_or_default();
    let program = Program {
        name: printable(file.name.as_deref().unwrap_or(default_name)),
        half_field: loader.ok(half_field(file)).unwrap_or_default(),
        background,
        music: file.music.unwrap_or(background),
        ..Program::default()
    };
    let (indices, queue, started, counts, patterns, tally, total_terms) = Default::default();
    let mut compiler = Compiler {
        loader,
        file,
        has_lost_keys,
        program,
        indices,
        queue,
        started,
        counts,
        patterns,
        tally,
        total_terms,
    };
    compiler.add_sprites(rules);
    for spawn in file.spawn.iter().flatten() {
        compiler.add_spawn(spawn);
        // So that an edit to a later spawn renumbers nothing that this one starts.
        compiler.drain_queue(false);
    }
    compiler.add_sections();
    compiler.check_unstarted();
    compiler.program
}

fn half_field(file: &LevelFile) -> Result<Point, Problem> {
    match &file.field {
        None => Ok(Point::new(240.0, 320.0)),
        Some(field) if field.0.iter().all(|side| limits::FIELD_SIDE.contains(side)) => {
            Ok(Point::from(field.0.map(|side| side / 2.0)))
        }
        Some(field) => {
            let (least, most) = limits::FIELD_SIDE.into_inner();
            Err(Problem::new(field.span, format!("each side of the `field` must be from {least} to {most}")))
        }
    }
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::Emitter => "emitter",
            Self::Unit => "unit",
            Self::Boss => "boss",
        }
    }
}

impl<'a> Compiler<'a> {
    fn is_overgrown(&self) -> bool {
        self.total_terms > limits::TOTAL_TERMS && self.loader.has_errors() || self.loader.has_given_up()
    }

    fn add_sprites(&mut self, rules: &Rules) {
        self.program.sprites = catalogue::built_in().to_vec();
        for sprite in &mut self.program.sprites {
            sprite.hitbox = rules.hitboxes.get(&sprite.name).copied().unwrap_or(sprite.hitbox);
        }
        let mut spare_pixels = limits::SHEET_PIXELS;
        for (index, (name, table)) in self.file.sprite.iter().flatten().enumerate() {
            if index == limits::SHEETS {
                let message = format!("a level is limited to {} sprites of its own", limits::SHEETS);
                return self.loader.report(Problem::new(table.span, message));
            }
            let loaded = sheet::load(self.loader, name, table, spare_pixels);
            let Some((info, sheet)) = self.loader.ok(loaded) else {
                // A stand-in keeps every use of the name from being reported as well.
                let stand_in = self.program.sprites[1].clone();
                let role = catalogue::Role::Sheet;
                self.program.sprites.push(catalogue::SpriteInfo { name: name.clone(), role, ..stand_in });
                continue;
            };
            spare_pixels -= sheet.width * sheet.height;
            self.program.sprites.push(info);
            self.program.sheets.push(sheet);
        }
    }

    fn defined(&self, kind: Kind) -> Vec<(&'a str, Span)> {
        fn listed<T>(tables: &Option<std::collections::BTreeMap<String, At<T>>>) -> Vec<(&str, Span)> {
            tables.iter().flatten().map(|(name, table)| (name.as_str(), table.span)).collect()
        }
        match kind {
            Kind::Emitter => listed(&self.file.emitter),
            Kind::Unit => listed(&self.file.unit),
            Kind::Boss => listed(&self.file.boss),
        }
    }

    fn is_defined(&self, kind: Kind, name: &str) -> bool {
        match kind {
            Kind::Emitter => self.file.emitter.as_ref().is_some_and(|all| all.contains_key(name)),
            Kind::Unit => self.file.unit.as_ref().is_some_and(|all| all.contains_key(name)),
            Kind::Boss => self.file.boss.as_ref().is_some_and(|all| all.contains_key(name)),
        }
    }

    /// Compiles the starting of `name`, whose `with` table may use `names`.
    fn call(&mut self, kind: Kind, name: &Name, with: &Option<NameTable>, names: &Names) -> Call {
        let slots = self.assign_slots(with, slot::HANDED, limits::WITH_NAMES);
        let with = self.definitions(with, &slots, names);
        let target = if self.is_defined(kind, name) {
            Ok(name.value.clone())
        } else if kind == Kind::Emitter && bulletml::is_bulletml(name) {
            self.loader.resolve(name)
        } else if self.is_overgrown() {
            return Call::default();
        } else {
            Err(Problem::unknown(
                name.span,
                kind.word(),
                name,
                self.defined(kind).into_iter().map(|(name, _)| name),
            ))
        };
        let Some(target) = self.loader.ok(target) else { return Call::default() };
        let received = slots.into_iter().map(|(name, _)| name).collect();
        Call { target: self.request(Instance { kind, name: target, received }, name), with }
    }

    /// The index of an instance, which is queued to be compiled if it is new.
    fn request(&mut self, instance: Instance, written: &Name) -> usize {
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

    fn drain_queue(&mut self, accepts_any_name: bool) {
        while let Some((Instance { kind, name, received }, written)) = self.queue.pop_front()
            && !self.is_overgrown()
        {
            self.tally = Tally::default();
            let names = Names::new(slot::PRESENT | slot::set(&[slot::T]), &received, accepts_any_name);
            let file = self.file;
            match kind {
                Kind::Unit => {
                    self.add_unit(&name, &file.unit.as_ref().expect("it was requested")[&name], &names)
                }
                Kind::Boss => {
                    self.add_boss(&name, &file.boss.as_ref().expect("it was requested")[&name], &names)
                }
                Kind::Emitter => match file.emitter.as_ref().and_then(|all| all.get(&name)) {
                    Some(table) => self.add_emitter(&name, table, &names),
                    None => {
                        let span = written.span;
                        let table = At {
                            value: EmitterTable { bulletml: Some(written), ..Default::default() },
                            span,
                        };
                        self.add_emitter(&name, &table, &names);
                    }
                },
            }
        }
    }

    fn add_origin(&mut self, name: &str, span: Span) -> OriginId {
        Origin::add(&mut self.program.origins, name, span).unwrap_or_else(|problem| {
            self.loader.report(problem);
            0
        })
    }

    /// The index of a BulletML file's pattern, which is read the first time that it is named.
    fn pattern(&mut self, written: &Name) -> Option<usize> {
        let read = self.loader.read(written, limits::FILE_BYTES);
        let (path, bytes) = self.loader.ok(read)?;
        *self.patterns.entry(path).or_insert_with_key(|path| {
            self.program.patterns.push(bulletml::read(self.loader, path, &bytes, &mut self.program.origins)?);
            Some(self.program.patterns.len() - 1)
        })
    }
}

impl Origin {
    /// The name is cut short, since one long label may name thousands of places.
    pub(super) fn new(name: &str, span: Span) -> Self {
        Self { name: printable(&String::from_iter(name.chars().take(limits::SHOWN_CHARS))), span }
    }

    pub(super) fn add(all: &mut Vec<Self>, name: &str, span: Span) -> Result<OriginId, Problem> {
        let too_many =
            |_| Problem::new(span, format!("a level may fire from at most {} places", OriginId::MAX));
        let id = OriginId::try_from(all.len()).map_err(too_many)?;
        all.push(Self::new(name, span));
        Ok(id)
    }
}
