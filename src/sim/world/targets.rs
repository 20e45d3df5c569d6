//! Circles that a great many things may strike in one tick: the units, the ship's shots, or craters.

use std::sync::atomic::AtomicU64;

use hecs::Entity;

use super::box_grid::{Bounds, BoxGrid, Searches};
use crate::math::{Fixed, Point, sweep_touches};

#[derive(Debug)]
pub struct Target {
    pub entity: Entity,
    pub serial: u64,
    /// The target was here before this tick's move, and is here after it.
    pub path: [Point; 2],
    pub radius: Fixed,
    /// For a shot, this indexes the ship's guns.
    pub gun: usize,
    /// This is the target's first move, so whatever it overlaps has only now met it.
    pub is_new: bool,
    /// This is what had struck it by the last [`Targets::read_tallies`], or 0 if nothing had.
    pub tally: u64,
    index: usize,
}

impl Target {
    pub fn new(entity: Entity, serial: u64, path: [Point; 2], radius: Fixed) -> Self {
        Self { entity, serial, path, radius, gun: 0, is_new: false, tally: 0, index: 0 }
    }

    pub fn of_gun(self, gun: usize, is_new: bool) -> Self {
        Self { gun, is_new, ..self }
    }

    /// Returns where something that takes `path` is before and after, as seen from the target.
    #[inline(always)]
    pub fn seen(&self, path: [Point; 2]) -> [Point; 2] {
        [path[0] - self.path[0], path[1] - self.path[1]]
    }
}

#[derive(Default)]
pub struct Targets {
    pub all: Vec<Target>,
    pub grid: BoxGrid,
    /// These lie apart from the targets, so that a write to one takes nothing that another core reads out of its cache.
    tallies: Vec<AtomicU64>,
}

impl Targets {
    pub fn refill(&mut self, targets: impl Iterator<Item = Target>, searches: Searches) {
        self.all.clear();
        self.all.extend(targets.enumerate().map(|(index, target)| Target { index, ..target }));
        self.tallies.clear();
        self.tallies.resize_with(self.all.len(), AtomicU64::default);
        self.grid.refill(self.all.iter().map(|target| Bounds::around(&target.path, target.radius)), searches);
    }

    /// Any thread may gather here what strikes a target, by an operation whose order does not matter.
    #[inline(always)]
    pub fn tally_of(&self, target: &Target) -> &AtomicU64 {
        &self.tallies[target.index]
    }

    /// Hands each target its tally, and begins again from 0.
    pub fn read_tallies(&mut self) {
        self.all
            .iter_mut()
            .for_each(|target| target.tally = std::mem::take(self.tallies[target.index].get_mut()));
    }

    /// Visits those that a bullet has touched on its `path`, each with that path as seen from it.
    #[inline(always)]
    pub fn for_each_touched<'t>(
        &'t self,
        path: [Point; 2],
        hitbox: Fixed,
        mut visit: impl FnMut(&'t Target, [Point; 2]),
    ) {
        self.grid.for_each_on_path(
            path,
            hitbox,
            #[inline(always)]
            |index| {
                let target = &self.all[index];
                let [start, end] = target.seen(path);
                if sweep_touches(start, end, target.radius + hitbox) {
                    visit(target, [start, end]);
                }
            },
        );
    }

    /// Visits at least those that something within `bounds` can have touched.
    #[inline(always)]
    pub fn for_each_near<'t>(&'t self, bounds: Bounds, mut visit: impl FnMut(&'t Target)) {
        self.grid.for_each_overlap(bounds, None, |index| visit(&self.all[index]));
    }
}
