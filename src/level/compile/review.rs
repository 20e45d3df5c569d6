//! Keys of an emitter that are each valid but do not go together.

use crate::level::catalogue::SpriteId;
use crate::level::format::{At, EmitterTable, KeyGroup, StyleKeys, VolleyKeys};
use crate::level::loader::Loader;
use crate::level::program::{Emitter, Program, Rings};
use crate::level::{Problem, slot};

pub fn emitter(
    loader: &mut Loader,
    program: &Program,
    table: &At<EmitterTable>,
    emitter: &Emitter,
    rings: &Rings,
) {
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
    if !(straight || curved || rings.carrier) {
        warn_of_hidden_hitbox(loader, program, emitter, rings);
    }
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

fn warn_of_hidden_hitbox(loader: &mut Loader, program: &Program, emitter: &Emitter, rings: &Rings) {
    let StyleKeys { scale, hitbox: Some(hitbox), .. } = &emitter.style else { return };
    let (Some(scale), Some(radius)) = (scale.constant(), hitbox.constant()) else { return };
    let sprites = emitter.sprites.iter().chain(rings.steps.iter().flat_map(|step| &step.sprites));
    let sizes = sprites.map(|id| program.sprites[usize::from(id.0)].size);
    let shown = sizes
        .map(|[width, height]| f64::from(width.max(height)) * scale.abs() / 2.0)
        .fold(f64::MAX, f64::min);
    if radius > shown {
        let message =
            format!("this hitbox hurts outside the bullet's picture, which reaches only {shown} units");
        loader.report(
            Problem::warning(hitbox.span, message)
                .with_help("raise `scale`, which also scales the sprite's own hitbox"),
        );
    }
}
