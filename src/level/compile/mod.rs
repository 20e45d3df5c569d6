//! A [`LevelFile`] to a [`Program`], with every problem reported.
//!
//! What a name means inside an emitter or a unit depends on the `with` table that starts it. So each is compiled
//! once for every different set of names that it is handed, as a generic function would be.

mod calls;
mod compiler;
mod currents;
mod cut_short;
mod effects;
mod emitter;
mod idle_keys;
mod keys;
mod level_vars;
mod looks;
mod media;
mod names;
mod picture;
mod queue;
mod review;
mod routine;
mod spawn;
mod sprites;
mod staging;
mod state;
mod step;
mod trigger;
mod unit;
mod unstarted;
mod water;

use self::compiler::{Compiler, Starter};
use super::format::{LevelFile, Name};
use super::loader::Loader;
use super::program::Program;
use super::{Problem, Rules, Span, limits};
use crate::math::Point;

pub fn compile(loader: &mut Loader, file: &LevelFile, rules: &Rules, default_name: &str) -> Program {
    let mut compiler = Compiler::new(loader, file, rules);
    compiler.program.half_field = compiler.loader.ok(half_field(file)).unwrap_or_default();
    let start = Span::default();
    compiler.program.name =
        compiler.shown(file.name.as_ref().unwrap_or(&Name { value: default_name.into(), span: start }));
    compiler.add_setting();
    compiler.add_level_vars();
    compiler.add_state();
    compiler.add_water();
    compiler.add_currents();
    compiler.add_sprites();
    compiler.add_triggers();
    for spawn in file.spawn.iter().flatten() {
        compiler.add_spawn(spawn);
        // So that an edit to a later spawn renumbers nothing that this one starts.
        compiler.drain_queue(Starter::Level);
    }
    compiler.add_sections();
    compiler.check_unstarted();
    if !compiler.loader.has_errors() {
        compiler.review_water();
        if file.spawn.is_none() {
            let problem = Problem::warning(start, "this level has no `[[spawn]]`, so nothing happens in it");
            compiler.loader.report(problem.with_help("start an emitter, a unit or a boss with one"));
        }
        compiler.add_looks();
        compiler.warn_of_idle_keys();
        compiler.warn_of_unused_sprites();
        compiler.warn_of_unused_state();
        compiler.warn_of_unfelt_currents();
        cut_short::warn(compiler.loader, &compiler.program);
    }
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
