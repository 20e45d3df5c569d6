//! The sprites of a level: the built-in ones, then those of the ship, and then its own.

use super::compiler::Compiler;
use super::review;
use crate::level::catalogue::{Role, SpriteId};
use crate::level::format::Name;
use crate::level::looks::Look;
use crate::level::{Problem, catalogue, limits, sheet};

impl Compiler<'_> {
    pub fn add_sprites(&mut self) {
        self.program.sprites = catalogue::built_in().to_vec();
        for sprite in &mut self.program.sprites {
            sprite.hitbox = self.rules.hitboxes.get(&sprite.name).copied().unwrap_or(sprite.hitbox);
        }
        let of_ship = &self.rules.ship.art.sheets;
        if self.file.sprite.is_some() || !of_ship.is_empty() {
            // No name finds these, so a level's own sprites have the same numbers when more are built in.
            let unused = catalogue::SpriteInfo { role: Role::Effect, ..self.program.sprites[0].clone() };
            self.program.sprites.resize(Look::BUILT_IN_SPRITES.into(), unused);
        }
        for (info, sheet) in of_ship {
            self.program.sprites.push(info.clone());
            self.program.sheets.push(sheet.clone());
        }
        let mut used_pixels = 0;
        for (index, (name, table)) in self.file.sprite.iter().flatten().enumerate() {
            if index == limits::SHEETS {
                let message = format!("a level is limited to {} sprites of its own", limits::SHEETS);
                return self.loader.report(Problem::new(table.span, message));
            }
            let loaded = sheet::load(self.loader, name, table, &mut used_pixels);
            let Some((info, sheet)) = self.loader.ok(loaded) else {
                // A stand-in keeps every use of the name from being reported as well.
                let stand_in = self.program.sprites[1].clone();
                let role = Role::Sheet;
                self.program.sprites.push(catalogue::SpriteInfo { name: name.clone(), role, ..stand_in });
                continue;
            };
            if let Some(hitbox) = &table.hitbox {
                review::warn_if_hidden(self.loader, hitbox.span, "sprite", hitbox.value, info.half_length());
            }
            self.program.sprites.push(info);
            self.program.sheets.push(sheet);
        }
    }

    /// A level's own sprite shadows a built-in one, so that a new built-in breaks no level.
    pub fn sprite(&mut self, name: &Name, role: Role) -> SpriteId {
        let sprites = &self.program.sprites;
        let fitting = || {
            sprites.iter().enumerate().filter(|(_, sprite)| sprite.role == role || sprite.role == Role::Sheet)
        };
        let found = fitting().rfind(|(_, sprite)| sprite.name == name.value).map(|(index, _)| index as u16);
        let kind = if role == Role::Bullet { "bullet" } else { "sprite" };
        let unknown =
            || Problem::unknown(name.span, kind, name, fitting().map(|(_, sprite)| sprite.name.as_str()));
        self.used_sprites.extend(found);
        self.loader.ok(found.ok_or_else(unknown)).map_or(SpriteId::named("ball"), SpriteId)
    }

    /// For a key that was left out. `name` is that of a built-in sprite.
    pub fn default_sprite(&mut self, name: &str, role: Role) -> SpriteId {
        match self.rules.corrections.own_sprites_replace_defaults {
            true => self.sprite(&Name { value: name.into(), ..Name::default() }, role),
            false => SpriteId::named(name),
        }
    }

    /// The definitions of an included file may be there for other levels.
    pub fn warn_of_unused_sprites(&mut self) {
        let first = Look::BUILT_IN_SPRITES + self.rules.ship.art.sheets.len() as u16;
        for (id, (name, table)) in (first..).zip(self.file.sprite.iter().flatten()) {
            let is_game_art = |sprite: &catalogue::SpriteInfo| {
                sprite.name == *name && !matches!(sprite.role, Role::Bullet | Role::Unit)
            };
            let is_game_art = catalogue::built_in().iter().any(is_game_art);
            let is_included = self.loader.sources.containing(table.span).offset > 0;
            if !self.used_sprites.contains(&id) && (is_game_art || !is_included) {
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
