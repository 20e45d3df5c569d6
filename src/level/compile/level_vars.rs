//! `[vars]` at the top of a file.

use super::compiler::Compiler;
use super::names::Names;
use crate::level::expr::Expr;
use crate::level::program::Definition;
use crate::level::{Problem, limits, slot};

impl Compiler<'_> {
    pub fn add_level_vars(&mut self) {
        let table = &self.file.vars;
        let slots = self.assign_slots(table, slot::RECEIVED, limits::LEVEL_NAMES);
        let definitions = self.definitions(table, &slots, &Names::new(&self.level_names, 0, &[]));
        let meaning = |slot: usize| {
            let constant =
                |definition: &Definition| definition.value.constant().filter(|_| definition.slot == slot);
            definitions.iter().find_map(constant).map_or(Expr::LevelVar(slot as u8), Expr::Constant)
        };
        self.level_names = slots.into_iter().map(|(name, slot)| (name, meaning(slot))).collect();
        self.program.vars = definitions;
        for (name, value) in table.iter().flat_map(|table| table.iter()) {
            if name == "rank" || slot::is_reserved(name) {
                let message = format!("the built-in `{name}` hides this name wherever it is known");
                self.loader.report(Problem::warning(value.span, message).with_help("choose another name"));
            }
        }
    }
}
