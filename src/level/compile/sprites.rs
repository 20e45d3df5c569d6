//! The sprites of a level: the built-in ones, and then its own.

use super::compiler::Compiler;
use crate::level::{Problem, Rules, catalogue, limits, sheet};

impl Compiler<'_> {
    pub fn add_sprites(&mut self, rules: &Rules) {
        self.program.sprites = catalogue::built_in().to_vec();
        for sprite in &mut self.program.sprites {
            sprite.hitbox = rules.hitboxes.get(&sprite.name).copied().unwrap_or(sprite.hitbox);
        }
        let mut spare_pixels = limits::SHEET_PIXELS;
        for (index, (name, table)) in self.file.sprite.iter().flatten().enumerate() {
            if index == limits::SHEETS {
                let message = format!("a level is limited to {} sprites of its own", limits::SHEETS);
                return self.loader.report(Problem::new(table.span, message));
            }
            let loaded = sheet::load(self.loader, name, table, spare_pixels);
            let Some((info, sheet)) = self.loader.ok(loaded) else {
                // A stand-in keeps every use of the name from being reported as well.
                let stand_in = self.program.sprites[1].clone();
                let role = catalogue::Role::Sheet;
                self.program.sprites.push(catalogue::SpriteInfo { name: name.clone(), role, ..stand_in });
                continue;
            };
            spare_pixels -= sheet.width * sheet.height;
            self.program.sprites.push(info);
            self.program.sheets.push(sheet);
        }
    }
}
