//! Builds `atlas.png`, `atlas.json` and `icon.png` in `assets/`, and the scenes in `levels/ending/`, from their
//! SVG sources. With `--check` it writes nothing, and fails if one of them is out of date.

mod dither;
mod encode;
mod image;
mod pack;
mod palette;
mod rounding;
mod scene;
mod sprite;

use std::{env, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};

use image::Image;
use pack::Rectangle;
use sprite::Sprite;

const ICON_PIXELS: u32 = 64;

fn main() -> Result<()> {
    let check = match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => false,
        [flag] if flag == "--check" => true,
        _ => bail!("usage: atlas [--check]"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (name, bytes) in build(&root.join("assets"))? {
        let path = root.join(&name);
        if check {
            ensure!(
                fs::read(path).is_ok_and(|committed| committed == bytes),
                "{name} is stale: run `cargo run --manifest-path tools/atlas/Cargo.toml --example atlas`"
            );
        } else {
            fs::write(path, &bytes).with_context(|| format!("cannot write {name}"))?;
            println!("{name}: {} bytes", bytes.len());
        }
    }
    Ok(())
}

/// The path from the repository's root, and the contents, of each file that is derived from the sources.
fn build(assets: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let sprites = sprite::read_list(&assets.join("sprites.toml")).context("assets/sprites.toml")?;
    let mut frames = Vec::new();
    for sprite in &sprites {
        let drawn = sprite.draw_frames(assets);
        frames.extend(drawn.with_context(|| format!("assets/{}", sprite.source()))?);
    }
    let (atlas, places) = pack::pack(&frames)?;
    let icon = draw_icon(&assets.join("icon.svg")).context("assets/icon.svg")?;
    let mut files = vec![
        ("assets/atlas.png".into(), atlas.to_png()?),
        ("assets/atlas.json".into(), index(&sprites, &places).into_bytes()),
        ("assets/icon.png".into(), icon.to_png()?),
    ];
    for name in scene::NAMES {
        let source = format!("ending/{name}.svg");
        let png = scene::draw(&assets.join(&source)).with_context(|| format!("assets/{source}"))?;
        files.push((format!("levels/ending/{name}.png"), png));
    }
    Ok(files)
}

fn draw_icon(source: &Path) -> Result<Image> {
    let svg = image::read_svg(source)?;
    let scale = ICON_PIXELS as f32 / svg.size().width();
    Ok(Image::render(&svg, scale, 0, ICON_PIXELS, ICON_PIXELS)?.with_straight_alpha())
}

/// JSON with one sprite a line, so that a diff shows which sprites moved.
fn index(sprites: &[Sprite], places: &[Rectangle]) -> String {
    let mut places = places.iter();
    let lines: Vec<String> = sprites
        .iter()
        .map(|sprite| {
            let frames: Vec<_> = places.by_ref().take(sprite.frames as usize).collect();
            format!("  {:?}: {frames:?}", sprite.name)
        })
        .collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}
