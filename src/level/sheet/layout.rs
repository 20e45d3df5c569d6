//! Works out from a sprite's keys where its frames lie in its picture.

use super::cut::Cut;
use crate::level::catalogue::Facing;
use crate::level::format::{At, Name, Nose, Rect, SheetTable};
use crate::level::loader::Loader;
use crate::level::{Problem, Span, limits};

/// `picture` is the file's width and height.
pub fn read(
    loader: &mut Loader,
    table: &SheetTable,
    file: &Name,
    picture: [u32; 2],
    facing: Facing,
) -> Result<Cut, Problem> {
    let whole = [0, 0, picture[0], picture[1]];
    let [left, top, width, height] = table.rect.as_ref().map_or(Ok(whole), |rect| part(rect, picture))?;
    let variants = count(&table.variants, "variants", limits::LIST_ENTRIES as u32)?;
    let frames = count(&table.frames, "frames", limits::FRAMES)?;
    let [columns, rows] = match &table.grid {
        Some(grid) => read_grid(grid.span, grid.0, [width, height])?,
        None => [one_row(loader, table, variants.unwrap_or(1) * frames.unwrap_or(1), [width, height])?, 1],
    };
    let frames = frames.unwrap_or(if variants.is_some() { 1 } else { columns * rows });
    let variants = variants.unwrap_or(1);
    if let Some(grid) = &table.grid {
        check_room(grid.span, columns * rows, variants, frames)?;
    }
    let cell @ [cell_width, cell_height] = [width / columns, height / rows];
    if cell_width.max(cell_height) > limits::FRAME_SIDE {
        let message = format!(
            "a frame of `{}` is {cell_width}×{cell_height} pixels, and the limit is {} a side",
            file.value,
            limits::FRAME_SIDE
        );
        return Err(Problem::new(file.span, message));
    }
    let nose = nose(loader, table, facing);
    Ok(Cut { corner: [left, top], cell, columns, variants, frames, nose, is_glow: table.glow == Some(true) })
}

fn part(rect: &At<Rect>, picture: [u32; 2]) -> Result<[u32; 4], Problem> {
    let [left, top, width, height] = rect.0;
    let right = left + width;
    let bottom = top + height;
    if rect.0.iter().any(|pixels| *pixels < 0.0 || pixels.fract() != 0.0) || width.min(height) < 1.0 {
        let message =
            "`rect` is [x, y, width, height] in whole pixels, with a width and a height of at least 1";
        return Err(Problem::new(rect.span, message));
    }
    if right > picture[0].into() || bottom > picture[1].into() {
        let [across, down] = picture;
        let message =
            format!("this part reaches to {right}, {bottom}, but the picture is {across}×{down} pixels");
        // Danmakufu's shot data gives two corners.
        let is_corners = left < width && top < height && width <= across.into() && height <= down.into();
        let help = is_corners.then(|| {
            let rect = [left, top, width - left, height - top].map(|pixels| pixels as u32);
            format!("if these are two corners, write `rect = {rect:?}`").into()
        });
        return Err(Problem { help, ..Problem::new(rect.span, message) });
    }
    Ok(rect.0.map(|pixels| pixels as u32))
}

fn read_grid(span: Span, written: [f64; 2], [width, height]: [u32; 2]) -> Result<[u32; 2], Problem> {
    let side = |value| within(&At { value, span }, "grid", 1.0, limits::LIST_ENTRIES as f64);
    let columns = side(written[0])?.round() as u32;
    let rows = side(written[1])?.round() as u32;
    if width % columns != 0 || height % rows != 0 {
        let message = format!(
            "a sheet of {width}×{height} pixels does not divide into {columns} columns and {rows} rows"
        );
        return Err(Problem::new(span, message));
    }
    Ok([columns, rows])
}

fn check_room(grid: Span, cells: u32, variants: u32, frames: u32) -> Result<(), Problem> {
    let mistake = if variants * frames > cells {
        format!("this grid has no room for {} frames", variants * frames)
    } else if frames > limits::FRAMES {
        format!("a sprite is limited to {} frames; say with `frames` how many to take", limits::FRAMES)
    } else {
        return Ok(());
    };
    Err(Problem::new(grid, mistake))
}

/// Returns `cells` if so many can lie side by side.
fn one_row(
    loader: &mut Loader,
    table: &SheetTable,
    cells: u32,
    [width, height]: [u32; 2],
) -> Result<u32, Problem> {
    let Some(written) = table.variants.as_ref().or(table.frames.as_ref()) else { return Ok(cells) };
    let makes_squares = |&rows: &u32| {
        cells.is_multiple_of(rows)
            && u64::from(width) * u64::from(rows) == u64::from(height) * u64::from(cells / rows)
    };
    let grid =
        (2..=cells.min(limits::LIST_ENTRIES as u32)).find(makes_squares).map(|rows| [cells / rows, rows]);
    let help = grid.map(|grid| {
        format!("for square frames add `grid = {grid:?}`, and for one row `grid = [{cells}, 1]`").into()
    });
    if width % cells != 0 {
        let message = format!("a sheet {width} pixels wide does not divide into {cells} frames");
        return Err(Problem { help, ..Problem::new(written.span, message) });
    }
    if help.is_some() {
        let message = format!(
            "this sheet looks like a grid, but is cut into frames of {}×{height} pixels",
            width / cells
        );
        loader.report(Problem { help, ..Problem::warning(written.span, message) });
    }
    Ok(cells)
}

fn nose(loader: &mut Loader, table: &SheetTable, facing: Facing) -> Nose {
    match &table.points {
        Some(points) if facing == Facing::Heading => return points.value,
        Some(points) => {
            loader.report(Problem::warning(
                points.span,
                "`points` does nothing without `facing = \"heading\"`",
            ));
        }
        None => {}
    }
    Nose::Up
}

fn count(number: &Option<At<f64>>, key: &str, most: u32) -> Result<Option<u32>, Problem> {
    number.as_ref().map(|number| Ok(within(number, key, 1.0, most.into())?.round() as u32)).transpose()
}

pub fn within(number: &At<f64>, key: &str, least: f64, most: f64) -> Result<f64, Problem> {
    if (least..=most).contains(&number.value) {
        Ok(number.value)
    } else {
        Err(Problem::new(number.span, format!("`{key}` must be from {least} to {most}")))
    }
}
