//! Which names an expression may use, and what each stands for.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::level::expr::Expr;
use crate::level::{Problem, Span, slot};

/// What each of the level's `[vars]` and each live name stands for. An earlier one hides a later one.
pub type LevelNames = Rc<[(String, Expr)]>;

#[derive(Clone)]
pub struct Names {
    /// A bit for each built-in name that has a value here.
    built_in: u128,
    /// The author's, with their slots. A later one shadows an earlier one.
    own: Vec<(String, usize)>,
    level: LevelNames,
    /// The author's names that get their values only after this key.
    pending: Vec<String>,
    /// The name that the expression gives its value to, if it is one of the author's.
    defined: Option<String>,
    /// A bit for each slot that a name has stood for, here or in a copy.
    read: Rc<Cell<u128>>,
}

impl Names {
    pub fn new(level: &LevelNames, built_in: u128, received: &[String]) -> Self {
        let own = received.iter().cloned().zip(slot::RECEIVED..).collect();
        Self { built_in, own, level: level.clone(), pending: Vec::new(), defined: None, read: Rc::default() }
    }

    /// Returns the names that the whole level knows in play.
    pub fn in_play(level: &LevelNames) -> Self {
        Self::new(level, slot::set(&[slot::TIME, slot::PLAYER_X, slot::PLAYER_Y]), &[])
    }

    /// Yields the level's names that have a value here. The live ones have none before `time` has.
    fn level_names(&self) -> impl Iterator<Item = &(String, Expr)> {
        let is_in_play = self.built_in >> slot::TIME & 1 == 1;
        self.level.iter().filter(move |(_, expr)| is_in_play || !matches!(expr, Expr::Live(_)))
    }

    pub fn has_read(&self, slot: usize) -> bool {
        self.read.get() >> slot & 1 == 1
    }

    /// Whether `name` means something in this definition, if only at another moment.
    pub fn knows_of(&self, name: &str) -> bool {
        slot::is_reserved(name)
            || self.level.iter().any(|(known, _)| known == name)
            || self.pending.iter().chain(&self.defined).any(|known| known == name)
    }

    pub fn and_built_in(&self, slots: &[usize]) -> Self {
        Self { built_in: self.built_in | slot::set(slots), ..self.clone() }
    }

    pub fn and_own(&self, names: impl IntoIterator<Item = (String, usize)>) -> Self {
        Self { own: self.own.iter().cloned().chain(names).collect(), ..self.clone() }
    }

    pub fn without_own(&self, names: &[(String, usize)]) -> Self {
        Self { own: self.own.iter().filter(|own| !names.contains(own)).cloned().collect(), ..self.clone() }
    }

    pub fn and_pending(&self, names: impl IntoIterator<Item = String>) -> Self {
        Self { pending: self.pending.iter().cloned().chain(names).collect(), ..self.clone() }
    }

    /// The author's names that no other hides, in alphabetical order, with their slots.
    pub fn into_own(self) -> Vec<(String, usize)> {
        BTreeMap::from_iter(self.own).into_iter().collect()
    }

    pub fn defining(self, name: &str) -> Self {
        Self { defined: Some(name.into()), ..self }
    }

    pub fn resolve(&self, name: &str, span: Span) -> Result<Expr, Problem> {
        let own = self.own.iter().rev().find(|(own, _)| own == name).map(|&(_, slot)| slot);
        let built_in = slot::BUILT_IN.iter().position(|&built_in| built_in == name);
        if let Some(slot) = own.or(built_in.filter(|slot| self.built_in >> slot & 1 == 1)) {
            self.read.set(self.read.get() | 1 << slot);
            Ok(Expr::Slot(slot as u8))
        } else if let Some((_, expr)) = self.level_names().find(|(own, _)| own == name && name != "rank") {
            Ok(expr.clone())
        } else if name == "rank" {
            Ok(Expr::Rank)
        } else if self.defined.as_deref() == Some(name) {
            let problem = Problem::new(span, format!("`{name}` cannot use its own value"));
            Err(problem
                .with_help("a name keeps no running total; count with `n`, `i` or `t`, as in \"n * 7\""))
        } else if self.knows_of(name) {
            let problem = Problem::new(span, format!("`{name}` has no value when this key is evaluated"));
            Err(problem
                .with_help(format!("the names here are: {}", self.all().collect::<Vec<_>>().join(", "))))
        } else {
            let problem = Problem::unknown(span, "name", name, self.all());
            Err(match name {
                "density" => {
                    problem.with_help("`density` is known only in a step, in a level that has `[water]`")
                }
                "pi" | "PI" | "tau" => problem.with_help("angles are in degrees, so half a turn is 180"),
                _ => problem,
            })
        }
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        let built_in =
            slot::BUILT_IN.into_iter().enumerate().filter(|(slot, _)| self.built_in >> slot & 1 == 1);
        let own = self.own.iter().map(|(name, _)| name.as_str());
        own.chain(self.level_names().map(|(name, _)| name.as_str()))
            .chain(built_in.map(|(_, name)| name))
            .chain(["rank"])
    }
}
