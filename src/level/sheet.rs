//! A level's own sprites, from its pictures.

use std::sync::Arc;

use super::cache::Cache;
use super::catalogue::{Role, SpriteInfo};
use super::format::{At, SheetTable};
use super::image::{Image, ImageFile};
use super::loader::Loader;
use super::{Problem, limits};

/// More frames than these do not fit in the usual loop of 32 ticks, and so each gets the usual time.
const PHASES: u32 = 8;
const USUAL_FRAME_TICKS: u8 = 4;

/// The frames of one sprite. There is at least one, and all have one size.
pub type Sheet = Arc<[Image]>;

/// Returns the first `frames` cells of a grid, row by row.
fn cut(picture: &Image, [columns, rows, frames]: [u32; 3], is_glow: bool) -> Sheet {
    let width = picture.width / columns;
    let height = picture.height / rows;
    let cell = |frame: u32| {
        let lines = picture.rows().skip((frame / columns * height) as usize).take(height as usize);
        let pixels = lines.flat_map(|line| &line[(frame % columns * width) as usize..][..width as usize]);
        let lit = |&[red, green, blue, alpha]: &[u8; 4]| [red, green, blue, if is_glow { 0 } else { alpha }];
        Image { width, height, pixels: pixels.map(lit).collect() }
    };
    (0..frames).map(cell).collect()
}

/// `used_pixels` counts those of all the level's sheets.
pub fn load(
    loader: &mut Loader,
    name: &str,
    table: &SheetTable,
    used_pixels: &mut u32,
) -> Result<(SpriteInfo, Sheet), Problem> {
    static SHEETS: Cache<[Image]> = Cache::new();
    let file = ImageFile::open(loader, &table.file, "sheets", limits::SHEET_PIXELS, used_pixels)?;
    let grid @ [columns, rows, frames] = layout(loader, table, &file)?;
    let width = file.width / columns;
    let height = file.height / rows;
    if width.max(height) > limits::FRAME_SIDE {
        let message = format!(
            "a frame of `{}` is {width}×{height} pixels, and the limit is {} a side",
            table.file.value,
            limits::FRAME_SIDE
        );
        return Err(Problem::new(table.file.span, message));
    }
    let is_glow = table.glow == Some(true);
    let sheet =
        SHEETS.get_or_try((&file.bytes, grid, is_glow), || Ok(cut(&file.decode()?, grid, is_glow)))?;
    if sheet.iter().flat_map(|frame| &frame.pixels).all(|&pixel| pixel == [0; 4])
        && table.hitbox.as_ref().is_none_or(|hitbox| hitbox.value > 0.0)
    {
        let message = format!("`{}` is wholly transparent, so this sprite hurts unseen", table.file.value);
        loader.report(Problem::warning(table.file.span, message));
    }
    let frame = [width, height].map(f64::from);
    let width = table.width.as_ref().map_or(Ok(frame[0]), |width| within(width, "width", 1.0, 1000.0))?;
    let size = frame.map(|pixels| pixels * width / frame[0]);
    let hitbox =
        table.hitbox.as_ref().map(|hitbox| within(hitbox, "hitbox", 0.0, limits::HITBOX)).transpose()?;
    let frame_ticks =
        table.frame_ticks.as_ref().map(|ticks| within(ticks, "frame_ticks", 1.0, limits::FRAME_TICKS));
    let frame_ticks = frame_ticks.transpose()?.map(|ticks| ticks.round() as u8);
    if let (Some(ticks), 1) = (&table.frame_ticks, frames) {
        loader.report(Problem::warning(ticks.span, "`frame_ticks` does nothing with only one frame"));
    }
    let info = SpriteInfo {
        name: name.to_owned(),
        role: Role::Sheet,
        size: size.map(|side| side as f32),
        hitbox: hitbox.unwrap_or(size[0].min(size[1]) / 4.0).min(limits::HITBOX),
        facing: table.facing.unwrap_or_default(),
        tinted: table.tinted.unwrap_or_default(),
        density: (frame[0] / width) as f32,
        frame_ticks: frame_ticks.or((frames > PHASES).then_some(USUAL_FRAME_TICKS)),
    };
    Ok((info, sheet))
}

/// The columns, the rows and the frames of a whole picture.
fn layout(loader: &mut Loader, table: &SheetTable, picture: &ImageFile) -> Result<[u32; 3], Problem> {
    let frames = table.frames.as_ref();
    let ImageFile { width, height, .. } = picture;
    let Some(grid) = &table.grid else {
        let frames = frames.map_or(Ok(1), |frames| frames_in_one_row(loader, frames, picture))?;
        return Ok([frames, 1, frames]);
    };
    let [columns, rows] = grid.0.map(|value| count(&At { value, span: grid.span }, "grid"));
    let columns = columns?;
    let rows = rows?;
    let frames = frames.map_or(Ok(columns * rows), |frames| count(frames, "frames"))?;
    let mistake = if width % columns != 0 || height % rows != 0 {
        format!("a sheet of {width}×{height} pixels does not divide into {columns} columns and {rows} rows")
    } else if frames > columns * rows {
        format!("this grid has no room for {frames} frames")
    } else if frames > limits::FRAMES {
        format!("a sprite is limited to {} frames; say with `frames` how many to take", limits::FRAMES)
    } else {
        return Ok([columns, rows, frames]);
    };
    Err(Problem::new(grid.span, mistake))
}

fn frames_in_one_row(loader: &mut Loader, written: &At<f64>, picture: &ImageFile) -> Result<u32, Problem> {
    let frames = count(written, "frames")?;
    let &ImageFile { width, height, .. } = picture;
    let makes_squares = |&rows: &u32| frames % rows == 0 && width * rows == height * (frames / rows);
    let grid = (2..=frames).find(makes_squares).map(|rows| [frames / rows, rows]);
    let help = grid.map(|grid| {
        format!("for square frames add `grid = {grid:?}`, and for one row `grid = [{frames}, 1]`").into()
    });
    if width % frames != 0 {
        let message = format!("a sheet {width} pixels wide does not divide into {frames} frames");
        return Err(Problem { help, ..Problem::new(written.span, message) });
    }
    if help.is_some() {
        let message = format!(
            "this sheet looks like a grid, but is cut into frames of {}×{height} pixels",
            width / frames
        );
        loader.report(Problem { help, ..Problem::warning(written.span, message) });
    }
    Ok(frames)
}

fn count(number: &At<f64>, key: &str) -> Result<u32, Problem> {
    within(number, key, 1.0, limits::FRAMES.into()).map(|count| count.round() as u32)
}

fn within(number: &At<f64>, key: &str, least: f64, most: f64) -> Result<f64, Problem> {
    if (least..=most).contains(&number.value) {
        Ok(number.value)
    } else {
        Err(Problem::new(number.span, format!("`{key}` must be from {least} to {most}")))
    }
}

#[cfg(test)]
mod tests {
    use super::{Image, cut};

    #[test]
    fn a_grid_is_read_row_by_row() {
        let picture = Image { width: 4, height: 4, pixels: (0..16).map(|index| [index; 4]).collect() };
        let sheet = cut(&picture, [2, 2, 3], false);
        let frames = sheet.iter().map(|frame| Vec::from_iter(frame.pixels.iter().map(|pixel| pixel[0])));
        assert!(frames.eq([[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13]]));
    }
}
