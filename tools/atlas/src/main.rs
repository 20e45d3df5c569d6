//! Builds `atlas.png`, `atlas.json` and `icon.png` in `assets/` from the SVG sources beside them.
//! With `--check` it writes nothing, and fails if one of the three is out of date.

mod image;
mod pack;
mod rounding;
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
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    for (name, bytes) in build(&assets)? {
        let path = assets.join(name);
        if check {
            ensure!(
                fs::read(path).is_ok_and(|committed| committed == bytes),
                "assets/{name} is stale: run `cargo run --manifest-path tools/atlas/Cargo.toml --example atlas`"
            );
        } else {
            fs::write(path, &bytes).with_context(|| format!("cannot write assets/{name}"))?;
            println!("assets/{name}: {} bytes", bytes.len());
        }
    }
    Ok(())
}

/// The name and contents of each file that is derived from the sources.
fn build(assets: &Path) -> Result<[(&'static str, Vec<u8>); 3]> {
    let sprites = sprite::read_list(&assets.join("sprites.toml")).context("assets/sprites.toml")?;
    let mut frames = Vec::new();
    for sprite in &sprites {
        let drawn = sprite.draw_frames(assets);
        frames.extend(drawn.with_context(|| format!("assets/{}", sprite.source()))?);
    }
    let (atlas, places) = pack::pack(&frames)?;
    let icon = draw_icon(&assets.join("icon.svg")).context("assets/icon.svg")?;
    Ok([
        ("atlas.png", atlas.to_png()?),
        ("atlas.json", index(&sprites, &places).into_bytes()),
        ("icon.png", icon.to_png()?),
    ])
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
