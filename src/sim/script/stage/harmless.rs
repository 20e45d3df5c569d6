//! Evaluates each emitter's `harmless`, once a tick.

use crate::math::Point;
use crate::sim::script::context::Scripts;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::world::random::{RandomStream, Seed};

/// Returns whether any has changed.
pub fn evaluate(Scripts { globals, budget, .. }: &mut Scripts) -> Fallible<bool> {
    let mut has_changed = false;
    for index in 0..globals.program().harmless_rules.len() {
        let program = globals.program();
        let rule = &program.harmless_rules[index];
        let origin = rule.origin;
        budget.spend(rule.condition.terms.into(), program.origin(origin))?;
        let seed =
            Seed(globals.setup.seed).child(Seed::HARMLESS).child(origin.into()).child(globals.tick.into());
        let random = &mut RandomStream::new(seed);
        let holds = Env::new(globals, random, Host::new(Point::ZERO, 0.0), 0).eval(&rule.condition)? != 0.0;
        if holds != globals.is_harmless(origin) {
            let origins = program.origins.len();
            globals.harmless_origins.resize(origins, false);
            globals.harmless_origins[usize::from(origin)] = holds;
            has_changed = true;
        }
    }
    Ok(has_changed)
}
