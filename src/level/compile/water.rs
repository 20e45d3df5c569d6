//! `[water]`.

use super::compiler::{Compiler, Tally};
use super::keys::constant;
use super::names::Names;
use crate::level::expr::Formula;
use crate::level::format::{Key, Number, Pair};
use crate::level::program::WaterKeys;
use crate::level::{Problem, limits, slot};

impl Compiler<'_> {
    pub fn add_water(&mut self) {
        let Some(table) = &self.file.water else { return };
        let names = Names::in_play(&self.level_names);
        self.tally = Tally::default();
        self.program.water = Some(WaterKeys {
            flow: self.water_velocity("flow", &table.flow, &names).unwrap_or([0.0; 2].map(constant)),
            fade: self.or(Key::new("fade").within(1.0), &table.fade, &names, 0.02),
            span: table.span,
            terms: self.tally.terms,
        });
    }

    /// Runs once every emitter has been compiled.
    pub fn review_water(&mut self) {
        let floats = self.program.volleys.iter().any(|volley| volley.may_float());
        if let Some(water) = self.program.water.as_ref().filter(|_| !floats) {
            let problem = Problem::warning(water.span, "no bullet floats in this water");
            self.loader.report(problem.with_help("give an emitter `floats = 1`"));
        }
    }

    pub fn water_velocity(
        &mut self,
        key: &str,
        pair: &Option<Pair<Number>>,
        names: &Names,
    ) -> Option<[Formula; 2]> {
        let key = Key::new(key).within(limits::WATER_SPEED);
        pair.as_ref().map(|pair| pair.0.each_ref().map(|part| self.formula(key, part, names)))
    }

    /// Adds `density` to the names of a step, if it has a meaning and the level has no such name of its own.
    pub fn with_density(&self, names: &Names) -> Names {
        let is_taken = self.level_names.iter().any(|(name, _)| name == slot::BUILT_IN[slot::DENSITY]);
        names.and_built_in(if self.file.water.is_some() && !is_taken { &[slot::DENSITY] } else { &[] })
    }
}
