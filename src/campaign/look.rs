//! A game's own colours, sprites and sounds, in place of the built-in ones.

use macroquad::color::Color;
use strum::VariantArray;

use super::format::{GameFile, ThemeTable};
use crate::audio::{Effect, OwnEffects};
use crate::level::catalogue::{self, Role, SpriteId, SpriteInfo};
use crate::level::format::{At, Name, NameOr, SheetTable};
use crate::level::loader::Loader;
use crate::level::media::Recording;
use crate::level::sheet::{Cutter, Sheet};
use crate::level::{Problem, limits, looks};
use crate::render::theme::{Colors, Theme};

const NONE: &str = "none";

/// It takes the sprites' tables out of `file`.
pub fn theme(loader: &mut Loader, file: &mut GameFile) -> Theme {
    let ThemeTable { text, dim, accent, reward, warning, panel } = &file.theme;
    let [text, dim, accent, reward, warning, panel] = [text, dim, accent, reward, warning, panel]
        .map(|name| loader.ok(looks::parse_rgb(name.as_ref()?)).map(Color::from_hex));

    let tables = std::mem::take(&mut file.sprite).into_iter().filter_map(|(name, At { value, span })| {
        let known = replaceable().map(|sprite| sprite.name.as_str());
        let replaced = replaceable().find(|sprite| sprite.name == name);
        let replaced =
            loader.ok(replaced.ok_or_else(|| Problem::unknown(span, "item or effect", &name, known)))?;
        let table = match value {
            NameOr::Long(value) => Ok(Some(At { value, span })),
            NameOr::Name(word) if word == NONE => Ok(None),
            NameOr::Name(word) => Err(Problem::new(span, "a sprite is a table of keys, or \"none\"")
                .with_help(format!("write `{name} = {{ file = {word:?} }}`"))),
        };
        Some((replaced, loader.ok(table)?))
    });
    let (tables, mut cutter) = (Vec::from_iter(tables), Cutter::default());
    let sprites = tables.iter().filter_map(|(replaced, table)| {
        let own = table.as_ref().map(|table| replacement(loader, &mut cutter, replaced, table));
        Some((SpriteId::named(&replaced.name), loader.ok(own.transpose())?))
    });
    Theme { sprites: sprites.collect(), colors: Colors { text, dim, accent, reward, warning, panel } }
}

/// Levels and ships have their own ways to replace the rest.
fn replaceable() -> impl Iterator<Item = &'static SpriteInfo> {
    let is_shared = |sprite: &&SpriteInfo| {
        matches!(sprite.role, Role::Item | Role::Effect) || ["core", "focus"].contains(&&*sprite.name)
    };
    catalogue::built_in().iter().filter(is_shared)
}

/// Without a `width`, it is as wide as the sprite that it replaces, since effects are scaled for that.
fn replacement<'a>(
    loader: &mut Loader,
    cutter: &mut Cutter<'a>,
    replaced: &SpriteInfo,
    table: &'a At<SheetTable>,
) -> Result<(SpriteInfo, Sheet), Problem> {
    let (own, mut variants) = cutter.load(loader, &replaced.name, table, replaced.facing)?;
    let scale = if table.width.is_none() { replaced.size[0] / own.size[0] } else { 1.0 };
    let size = own.size.map(|side| side * scale);
    Ok((
        SpriteInfo { role: replaced.role, size, density: own.density / scale, ..own },
        variants.swap_remove(0),
    ))
}

pub fn sounds(loader: &mut Loader, file: &GameFile) -> OwnEffects {
    let own = |(name, file): (&String, &Name)| {
        let names = Effect::VARIANTS.iter().map(<&str>::from);
        let effect = Effect::VARIANTS.iter().find(|&effect| <&str>::from(effect) == name);
        let effect = *loader.ok(effect.ok_or_else(|| Problem::unknown(file.span, "sound", name, names)))?;
        let clip =
            (file.value != NONE).then(|| Recording::load(loader, file, limits::CLIP_SECONDS)).flatten();
        Some((effect, clip.map(|recording| recording.to_clip())))
    };
    file.sound.iter().filter_map(own).collect()
}
