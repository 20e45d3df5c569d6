//! Finds every pair of a sprite and a colour that a compiled level can show.

use super::compiler::Compiler;
use crate::level::catalogue::SpriteId;
use crate::level::looks::{FLASH, Look, Looks, Tint};
use crate::level::program::{Emitter, Program};
use crate::level::{Problem, Span};

impl Compiler<'_> {
    pub fn add_looks(&mut self) {
        let mut looks = std::mem::take(&mut self.program.looks);
        self.rules.ship.art.add_looks(&mut looks);
        if let Err(span) = add_all(&mut looks, &self.program) {
            let message = format!(
                "a level is limited to {} pairs of a sprite and a colour in which either is its own",
                Look::SPARE
            );
            self.loader.report(Problem::new(span, message));
        }
        self.program.looks = looks;
    }
}

/// Fails with the place of the definition for which there is no room.
fn add_all(looks: &mut Looks, program: &Program) -> Result<(), Span> {
    for emitter in &program.emitters {
        add_emitter(looks, program, emitter).then_some(()).ok_or(program.origin(emitter.origin).span)?;
    }
    for body in program.units.iter().map(|unit| &unit.body) {
        add_pairs(looks, &[body.sprite], &[Tint::default(), FLASH]).then_some(()).ok_or(body.span)?;
    }
    for boss in &program.bosses {
        let sprites = [boss.body.sprite, SpriteId::named("halo"), SpriteId::named("sigil")];
        add_pairs(looks, &sprites, &[boss.color, FLASH]).then_some(()).ok_or(boss.body.span)?;
    }
    Ok(())
}

fn add_emitter(looks: &mut Looks, program: &Program, emitter: &Emitter) -> bool {
    let mut sprites = emitter.sprites.clone();
    let mut tints = emitter.colors.clone();
    let Some(volley) = program.volley_of(emitter) else { return add_picked(looks, &sprites, &tints) };
    for step in &volley.steps {
        sprites.extend(&step.sprites);
        tints.extend(&step.colors);
    }
    let has_room = if volley.needs.sets_look {
        add_pairs(looks, &sprites, &tints)
    } else {
        add_picked(looks, &sprites, &tints)
    };
    let of_laser =
        ["streak", "beam", "halo"].into_iter().filter(|_| volley.fires_lasers()).map(SpriteId::named);
    let of_unit = volley.unit.iter().map(|call| program.units[call.target].body.sprite);
    has_room && add_pairs(looks, &Vec::from_iter(of_laser.chain(of_unit)), &tints)
}

/// Adds the pairs that one `pick` can take from both lists.
fn add_picked(looks: &mut Looks, sprites: &[SpriteId], tints: &[Tint]) -> bool {
    let mut pairs = sprites.iter().cycle().zip(tints.iter().cycle()).take(sprites.len() * tints.len());
    pairs.all(|(&sprite, &tint)| looks.add(sprite, tint))
}

fn add_pairs(looks: &mut Looks, sprites: &[SpriteId], tints: &[Tint]) -> bool {
    let mut sprites = sprites.to_vec();
    let mut tints = tints.to_vec();
    sprites.sort_unstable_by_key(|sprite| sprite.0);
    tints.sort_unstable();
    sprites.dedup();
    tints.dedup();
    sprites.iter().all(|&sprite| tints.iter().all(|&tint| looks.add(sprite, tint)))
}
