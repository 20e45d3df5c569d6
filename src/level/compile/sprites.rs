//! The sprites of a level: the built-in ones, then those of the ship, and then its own.

use super::compiler::Compiler;
use super::review;
use crate::level::catalogue::{Facing, Role, SpriteId, SpriteInfo};
use crate::level::format::{Choice, Name};
use crate::level::looks::Look;
use crate::level::sheet::Cutter;
use crate::level::{Problem, catalogue, limits};

impl Compiler<'_> {
    pub fn add_sprites(&mut self) {
        self.program.sprites = catalogue::built_in().to_vec();
        for sprite in &mut self.program.sprites {
            sprite.hitbox = self.rules.hitboxes.get(&sprite.name).copied().unwrap_or(sprite.hitbox);
        }
        let of_ship = &self.rules.ship.art.sheets;
        if self.file.sprite.is_some() || !of_ship.is_empty() {
            // No name finds these, so a level's own sprites have the same numbers when more are built in.
            let unused = SpriteInfo { role: Role::Effect, ..self.program.sprites[0].clone() };
            self.program.sprites.resize(Look::BUILT_IN_SPRITES.into(), unused);
        }
        for (info, sheet) in of_ship {
            self.program.sprites.push(info.clone());
            self.program.sheets.push(sheet.clone());
        }
        self.add_own_sprites();
    }

    /// A sprite's variants have its name, and numbers in a row.
    fn add_own_sprites(&mut self) {
        let most = self.program.sprites.len() + limits::SHEETS;
        let mut cutter = Cutter::default();
        for (name, table) in self.file.sprite.iter().flatten() {
            let loaded = cutter.load(self.loader, name, table, Facing::default());
            if let Some((info, variants)) = self.loader.ok(loaded) {
                if let Some(hitbox) = &table.hitbox {
                    review::warn_if_hidden(
                        self.loader,
                        hitbox.span,
                        "sprite",
                        hitbox.value,
                        info.half_length(),
                    );
                }
                self.program.sprites.extend(std::iter::repeat_n(info, variants.len()));
                self.program.sheets.extend(variants);
            } else {
                // A stand-in keeps every use of the name from being reported as well.
                let stand_in = self.program.sprites[1].clone();
                self.program.sprites.push(SpriteInfo { name: name.clone(), role: Role::Sheet, ..stand_in });
            }
            if self.program.sprites.len() > most {
                let message = format!(
                    "a level is limited to {} sprites of its own, with their variants",
                    limits::SHEETS
                );
                return self.loader.report(Problem::new(table.span, message));
            }
        }
    }

    /// Returns a sprite's first variant.
    pub fn sprite(&mut self, name: &Name, role: Role) -> SpriteId {
        self.variants(name, role)[0]
    }

    /// Returns the sprites from which `pick` chooses. Each name stands for all its variants.
    pub fn bullet_sprites(&mut self, choice: &Option<Choice>) -> Vec<SpriteId> {
        let mut sprites =
            self.choices(choice, |compiler, name| compiler.variants(name, Role::Bullet)).concat();
        if let Some(choice) = choice.as_ref().filter(|_| sprites.len() > limits::LIST_ENTRIES) {
            let message = format!(
                "with their variants these are {} sprites, and the limit is {}",
                sprites.len(),
                limits::LIST_ENTRIES
            );
            self.loader.report(Problem::new(choice.span, message));
            sprites.truncate(1);
        }
        sprites
    }

    /// Returns at least one. A level's own sprite shadows a built-in one, so that a new built-in breaks no level.
    fn variants(&mut self, name: &Name, role: Role) -> Vec<SpriteId> {
        let sprites = &self.program.sprites;
        let named = |role: Role| {
            let found =
                (0..).zip(sprites).filter(|(_, sprite)| sprite.role == role && sprite.name == name.value);
            Some(Vec::from_iter(found.map(|(id, _)| SpriteId(id)))).filter(|ids| !ids.is_empty())
        };
        let unknown = || {
            let fitting = sprites.iter().filter(|sprite| [role, Role::Sheet].contains(&sprite.role));
            let mut known = Vec::from_iter(fitting.map(|sprite| sprite.name.as_str()));
            known.dedup();
            Problem::unknown(name.span, if role == Role::Bullet { "bullet" } else { "sprite" }, name, known)
        };
        let found = named(Role::Sheet).or_else(|| named(role)).ok_or_else(unknown);
        self.used_sprites.insert(name.value.clone());
        self.loader.ok(found).unwrap_or_else(|| vec![SpriteId::named("ball")])
    }

    /// Returns the variants for a key that was left out. `name` is that of a built-in sprite.
    pub fn default_sprites(&mut self, name: &str, role: Role) -> Vec<SpriteId> {
        match self.rules.corrections.own_sprites_replace_defaults {
            true => self.variants(&Name { value: name.into(), ..Name::default() }, role),
            false => vec![SpriteId::named(name)],
        }
    }

    /// The definitions of an included file may be there for other levels.
    pub fn warn_of_unused_sprites(&mut self) {
        for (name, table) in self.file.sprite.iter().flatten() {
            let is_game_art = |sprite: &SpriteInfo| {
                sprite.name == *name && !matches!(sprite.role, Role::Bullet | Role::Unit)
            };
            let is_game_art = catalogue::built_in().iter().any(is_game_art);
            let is_included = self.loader.sources.containing(table.span).offset > 0;
            if !self.used_sprites.contains(name) && (is_game_art || !is_included) {
                let help = match is_game_art {
                    true => {
                        "a level can replace the sprites of bullets, units and bosses, but not those of items or effects; a ship has a file of its own"
                    }
                    false => "name it as an emitter's `bullet`, or as the `sprite` of a unit or a boss",
                };
                self.loader.report(
                    Problem::warning(table.span, format!("nothing uses the sprite `{name}`")).with_help(help),
                );
            }
        }
    }
}
