//! Keys that are each valid but do not go together.

use crate::level::catalogue::SpriteId;
use crate::level::format::{At, EmitterTable, KeyGroup, StyleKeys, VolleyKeys};
use crate::level::loader::Loader;
use crate::level::program::{Body, Emitter, Program, Volley};
use crate::level::{Problem, Span, slot};

pub fn emitter(
    loader: &mut Loader,
    program: &Program,
    table: &At<EmitterTable>,
    emitter: &Emitter,
    volley: &Volley,
) {
    let later_sprites = volley.steps.iter().flat_map(|step| &step.sprites);
    let is_invisible = emitter.sprites.iter().chain(later_sprites).any(|&sprite| sprite == SpriteId::NONE);
    let straight = table.laser.is_some();
    let curved = table.trail.is_some();
    let is_for_the_player = table.damage.is_some() || table.crater.is_some();
    let clashes = [
        (is_invisible && !volley.carrier, "only a `carrier` may have `bullet = \"none\"`"),
        (straight && curved, "a laser is either straight (`laser`) or curved (`trail`)"),
        ((straight || curved) && volley.carrier, "a `carrier` cannot be a laser"),
        (
            (straight || curved) && table.crater.is_some(),
            "a laser cannot stop shots, and so takes no `crater`",
        ),
        (table.bounces.is_some() && table.wraps.is_some(), "a bullet either `bounces` or `wraps`"),
        (
            table.bulletml.is_some()
                && (VolleyKeys::is_any_written(table)
                    || table.picture.is_some()
                    || volley.is_steered()
                    || volley.needs.flows
                    || volley.effects.is_some()
                    || table.harmless.is_some()
                    || table.bombproof.is_some()
                    || volley.unit.is_some()),
            "beside `bulletml`, an emitter takes only `delay`, `repeat`, `repeats`, its look and its sound",
        ),
        (
            table.unit.is_some() && is_for_the_player,
            "`damage` and `crater` are for bullets, and a `unit` takes neither",
        ),
        (
            table.unit.is_some() && !is_for_the_player && does_more_than_a_unit_can(table, volley),
            "a `unit` that is fired can `follow` and `orbit`, but has a `path` in place of steps, forces, edges and warnings",
        ),
    ];
    for (_, message) in clashes.into_iter().filter(|&(is_present, _)| is_present) {
        loader.report(Problem::new(table.span, message));
    }
    if !(straight || curved || volley.carrier || volley.unit.is_some()) {
        warn_of_hidden_hitbox(loader, program, emitter, volley);
    }
    warn_of_frozen_keys(loader, emitter);
}

fn does_more_than_a_unit_can(table: &EmitterTable, volley: &Volley) -> bool {
    let behaviors = volley.behavior.as_ref().map_or(0, |behavior| behavior.keys.optional_keys().count());
    behaviors > usize::from(table.orbit.is_some())
        || volley.needs.flows
        || volley.carrier
        || !volley.steps.is_empty()
}

fn warn_of_frozen_keys(loader: &mut Loader, emitter: &Emitter) {
    const CHANGING: u128 = slot::set(&[slot::LOOP, slot::N, slot::J, slot::I, slot::ANGLE, slot::SPEED]);
    let StyleKeys { margin, scale, hitbox, layer } = &emitter.style;
    for key in [margin, scale, layer].into_iter().chain(hitbox).filter(|key| key.reads & CHANGING != 0) {
        let problem = Problem::warning(key.span, "this key is evaluated once, for the first bullet");
        loader.report(problem.with_help("for bullets of several sizes, list several sprites in `bullet`"));
    }
}

fn warn_of_hidden_hitbox(loader: &mut Loader, program: &Program, emitter: &Emitter, volley: &Volley) {
    let StyleKeys { scale, hitbox: Some(hitbox), .. } = &emitter.style else { return };
    let (Some(scale), Some(radius)) = (scale.constant(), hitbox.constant()) else { return };
    let sprites = emitter.sprites.iter().chain(volley.steps.iter().flat_map(|step| &step.sprites));
    let shown = sprites
        .map(|id| program.sprites[usize::from(id.0)].half_length() * scale.abs())
        .fold(f64::MAX, f64::min);
    warn_if_hidden(loader, hitbox.span, "bullet", radius, shown);
}

/// For a unit or a boss, of whose hitbox only a share hurts.
pub fn body(loader: &mut Loader, program: &Program, body: &Body, ramming_share: f64) {
    if let Some(hitbox) = &body.hitbox
        && let (Some(scale), Some(radius)) = (body.scale.constant(), hitbox.constant())
    {
        let shown = program.sprites[usize::from(body.sprite.0)].half_length() * scale.abs();
        warn_if_hidden(loader, hitbox.span, "creature", radius * ramming_share, shown);
    }
}

pub fn warn_if_hidden(loader: &mut Loader, hitbox: Span, owner: &str, radius: f64, shown: f64) {
    if radius > shown {
        let shown = shown as f32;
        let message =
            format!("this hitbox hurts outside the {owner}'s picture, which reaches only {shown} units");
        loader.report(
            Problem::warning(hitbox, message)
                .with_help("raise `scale`, which also scales the sprite's own hitbox"),
        );
    }
}
