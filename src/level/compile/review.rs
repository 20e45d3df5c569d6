//! Keys of an emitter that are each valid but do not go together.

use crate::level::catalogue::SpriteId;
use crate::level::expr::Formula;
use crate::level::format::{At, EmitterTable, KeyGroup, StyleKeys, VolleyKeys};
use crate::level::loader::Loader;
use crate::level::program::{Emitter, Rings};
use crate::level::{Problem, slot};

pub fn emitter(loader: &mut Loader, table: &At<EmitterTable>, emitter: &Emitter, rings: &Rings) {
    let later_sprites = rings.steps.iter().flat_map(|step| &step.sprites);
    let is_invisible = emitter.sprites.iter().chain(later_sprites).any(|&sprite| sprite == SpriteId::NONE);
    let (straight, curved) = (table.laser.is_some(), table.trail.is_some());
    let clashes = [
        (is_invisible && !rings.carrier, "only a `carrier` may have `bullet = \"none\"`"),
        (straight && curved, "a laser is either straight (`laser`) or curved (`trail`)"),
        ((straight || curved) && rings.carrier, "a `carrier` cannot be a laser"),
        (table.bounces.is_some() && table.wraps.is_some(), "a bullet either `bounces` or `wraps`"),
        (
            table.bulletml.is_some() && (VolleyKeys::is_any_written(table) || !rings.fly_straight()),
            "beside `bulletml`, an emitter takes only `delay`, `repeat`, `repeats`, its look and its sound",
        ),
    ];
    for (_, message) in clashes.into_iter().filter(|&(is_present, _)| is_present) {
        loader.report(Problem::new(table.span, message));
    }
    warn_of_cut_steps(loader, rings);
    warn_of_frozen_keys(loader, emitter);
}

fn warn_of_frozen_keys(loader: &mut Loader, emitter: &Emitter) {
    const CHANGING: u128 = slot::set(&[slot::LOOP, slot::N, slot::J, slot::I, slot::ANGLE, slot::SPEED]);
    let StyleKeys { margin, scale, hitbox } = &emitter.style;
    for key in [margin, scale].into_iter().chain(hitbox).filter(|key| key.reads & CHANGING != 0) {
        let problem = Problem::warning(key.span, "this key is evaluated once, for the first bullet");
        loader.report(problem.with_help("for bullets of several sizes, list several sprites in `bullet`"));
    }
}

fn warn_of_cut_steps(loader: &mut Loader, rings: &Rings) {
    let Some(life) = rings.keys.life.as_ref().and_then(Formula::constant) else { return };
    for step in rings.steps.iter().filter(|step| !step.is_timed) {
        if step.at.constant().is_some_and(|at| at.round() >= life.round().max(1.0)) {
            let message = format!("this step never runs: `life` retires the bullet after {life} moves");
            loader.report(Problem::warning(step.at.span, message));
        }
    }
}
