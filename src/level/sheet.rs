//! A level's own sprites, from PNG files.

use std::io::Cursor;

use super::catalogue::{Role, SpriteInfo};
use super::format::{At, SheetTable};
use super::loader::Loader;
use super::{Problem, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub width: u32,
    pub height: u32,
    /// Divides `width`.
    pub frames: u32,
    /// Premultiplied RGBA, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// `spare_pixels` is what the level's other sheets have left of its allowance.
pub fn load(
    loader: &mut Loader,
    name: &str,
    table: &SheetTable,
    spare_pixels: u32,
) -> Result<(SpriteInfo, Sheet), Problem> {
    let (_, bytes) = loader.read(&table.file, limits::IMAGE_FILE_BYTES)?;
    let mut sheet = decode(&bytes, spare_pixels).map_err(|cause| {
        Problem::new(table.file.span, format!("cannot use `{}`: {cause}", table.file.value))
    })?;
    if let Some(frames) = &table.frames {
        sheet.frames = within(frames, "frames", 1.0, limits::FRAMES.into())?.round() as u32;
        if sheet.width % sheet.frames != 0 {
            let message =
                format!("a sheet {} pixels wide does not divide into {} frames", sheet.width, sheet.frames);
            return Err(Problem::new(frames.span, message));
        }
    }
    if table.glow == Some(true) {
        sheet.pixels.iter_mut().for_each(|pixel| pixel[3] = 0);
    }
    let frame = [f64::from(sheet.width / sheet.frames), f64::from(sheet.height)];
    let width = table.width.as_ref().map_or(Ok(frame[0]), |width| within(width, "width", 1.0, 1000.0))?;
    let size = frame.map(|pixels| pixels * width / frame[0]);
    let hitbox =
        table.hitbox.as_ref().map(|hitbox| within(hitbox, "hitbox", 0.0, limits::HITBOX)).transpose()?;
    let info = SpriteInfo {
        name: name.to_owned(),
        role: Role::Sheet,
        size: size.map(|side| side as f32),
        hitbox: hitbox.unwrap_or(size[0].min(size[1]) / 4.0),
        facing: table.facing.unwrap_or_default(),
        tinted: table.tinted.unwrap_or_default(),
        density: (frame[0] / width) as f32,
    };
    Ok((info, sheet))
}

fn within(number: &At<f64>, key: &str, least: f64, most: f64) -> Result<f64, Problem> {
    if (least..=most).contains(&number.value) {
        Ok(number.value)
    } else {
        Err(Problem::new(number.span, format!("`{key}` must be from {least} to {most}")))
    }
}

fn decode(bytes: &[u8], spare_pixels: u32) -> Result<Sheet, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info()?.size();
    if width.max(height) > limits::SHEET_SIDE {
        return Err(
            format!("it is {width}×{height} pixels, and the limit is {} a side", limits::SHEET_SIDE).into()
        );
    }
    if width * height > spare_pixels {
        return Err(format!("a level's sheets are limited to {} pixels in all", limits::SHEET_PIXELS).into());
    }
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; (width * height) as usize * channels];
    reader.next_frame(&mut samples)?;
    let premultiplied = |pixel: &[u8]| {
        let alpha = pixel[channels - 1];
        // Grey has one sample before its alpha, which stands for all three.
        let channel =
            |index: usize| (u32::from(pixel[index.min(channels - 2)]) * u32::from(alpha) / 255) as u8;
        [channel(0), channel(1), channel(2), alpha]
    };
    Ok(Sheet {
        width,
        height,
        frames: 1,
        pixels: samples.chunks_exact(channels).map(premultiplied).collect(),
    })
}
