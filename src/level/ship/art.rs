//! The sprites of a ship, its shots and its hero.

use super::format::ShipFile;
use crate::level::catalogue::{self, Color, Facing, Portrait, Role, SpriteId, SpriteInfo};
use crate::level::format::Name;
use crate::level::loader::Loader;
use crate::level::looks::{FLASH, Look, Looks, Tint};
use crate::level::media::is_file;
use crate::level::sheet::{Cutter, Sheet};
use crate::level::{Problem, limits};

#[derive(Debug)]
pub struct ShipArt {
    /// The ship's own. In every level they have the first numbers after the built-in sprites.
    pub sheets: Vec<(SpriteInfo, Sheet)>,
    pub hull: SpriteId,
    pub portrait: Option<Portrait>,
    /// One for each gun.
    pub guns: Vec<GunArt>,
}

#[derive(Clone, Copy, Debug)]
pub struct GunArt {
    pub shot: SpriteId,
    pub drone: Option<SpriteId>,
}

impl ShipArt {
    /// The tint that all its sprites are drawn in.
    pub const TINT: Tint = Color::White as Tint;

    pub fn load(loader: &mut Loader, file: &ShipFile) -> Self {
        let portrait = file.portrait.as_ref().filter(|name| name.value != "none");
        let default_portrait = file.portrait.is_none().then(|| Portrait::built_in("diver"));
        let guns = file.guns.iter().map(|gun| GunArt {
            shot: find(loader, file, gun.shot.as_ref()).unwrap_or(SpriteId::named("shot")),
            drone: find(loader, file, gun.drone.as_ref()),
        });
        Self {
            guns: guns.collect(),
            hull: find(loader, file, file.look.as_ref()).unwrap_or(SpriteId::named("ship")),
            portrait: portrait.and_then(|name| loader.ok(find_portrait(file, name))).or(default_portrait),
            sheets: load_sheets(loader, file),
        }
    }

    /// There is room for them in a level that has no others yet.
    pub fn add_looks(&self, looks: &mut Looks) {
        let of_guns = self.guns.iter().flat_map(|gun| [Some(gun.shot), gun.drone]).flatten();
        for (sprite, tint) in
            of_guns.chain([self.hull]).map(|sprite| (sprite, Self::TINT)).chain([(self.hull, FLASH)])
        {
            looks.add(sprite, tint);
        }
    }
}

fn load_sheets(loader: &mut Loader, file: &ShipFile) -> Vec<(SpriteInfo, Sheet)> {
    let mut sheets = Vec::new();
    let mut cutter = Cutter::default();
    let of_guns = || file.guns.iter().flat_map(|gun| [&gun.shot, &gun.drone]);
    for (index, (name, table)) in file.sprite.iter().enumerate() {
        if index == limits::SHIP_SHEETS {
            let message = format!("a ship is limited to {} sprites of its own", limits::SHIP_SHEETS);
            loader.report(Problem::new(table.span, message));
            break;
        }
        if !of_guns().chain([&file.look, &file.portrait]).flatten().any(|used| used.value == *name) {
            let problem = Problem::warning(table.span, format!("nothing uses the sprite `{name}`"));
            loader.report(
                problem.with_help("name it as the `look` or `portrait`, or as a gun's `shot` or `drone`"),
            );
        }
        if let Some(hitbox) = &table.hitbox {
            let problem = Problem::warning(hitbox.span, "a sprite's `hitbox` does nothing in a ship's file");
            loader.report(
                problem.with_help("the ship has a `hitbox` at the top of the file, and a gun has a `radius`"),
            );
        }
        let loaded = cutter.load(loader, name, table, Facing::Heading);
        if let Some((info, mut variants)) = loader.ok(loaded) {
            sheets.push((SpriteInfo { role: Role::Ship, hitbox: 0.0, ..info }, variants.swap_remove(0)));
        }
    }
    sheets
}

fn find_own(file: &ShipFile, name: &str) -> Option<SpriteId> {
    let index = file.sprite.keys().position(|own| own == name)?;
    Some(SpriteId(Look::BUILT_IN_SPRITES.saturating_add(index as u16)))
}

/// The ship's own sprite shadows a built-in one, so that a new built-in breaks no ship.
fn find(loader: &mut Loader, file: &ShipFile, name: Option<&Name>) -> Option<SpriteId> {
    let name = name?;
    let built_in = catalogue::built_in().iter().filter(|sprite| sprite.role == Role::Ship);
    let built_in = built_in.map(|sprite| sprite.name.as_str());
    let is_built_in = built_in.clone().any(|known| known == name.value);
    let found = find_own(file, name).or_else(|| is_built_in.then(|| SpriteId::named(name)));
    let known = built_in.chain(file.sprite.keys().map(String::as_str));
    let unknown = || match Problem::unknown(name.span, "sprite", name, known) {
        problem if is_file(name) => {
            problem.with_help("give the file a `[sprite.NAME]` table, and write that name here")
        }
        problem => problem,
    };
    loader.ok(found.ok_or_else(unknown))
}

fn find_portrait(file: &ShipFile, name: &Name) -> Result<Portrait, Problem> {
    let built_in = || Portrait::NAMES.contains(&name.as_str()).then(|| Portrait::built_in(name));
    find_own(file, name).map(Portrait::Own).or_else(built_in).ok_or_else(|| {
        let known = Portrait::NAMES.into_iter().chain(["none"]).chain(file.sprite.keys().map(String::as_str));
        Problem::unknown(name.span, "portrait", name, known)
    })
}
