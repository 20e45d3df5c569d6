//! The sprites that a level or a ship cuts from its own pictures.

mod cut;
mod layout;
mod plain;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use self::cut::Cut;
pub use self::cut::Sheet;
use self::layout::within;
use super::cache::Cache;
use super::catalogue::{Facing, Role, SpriteInfo};
use super::format::{At, Name, SheetTable};
use super::image::{Image, ImageFile};
use super::loader::Loader;
use super::{Problem, limits};

/// More frames than these do not fit in the usual loop of 32 ticks, and so each gets the usual time.
const PHASES: u32 = 8;
const USUAL_FRAME_TICKS: u8 = 4;

static SHEETS: Cache<[Image]> = Cache::new();

/// A cutter counts and decodes each file once, however many sprites it holds.
#[derive(Default)]
pub struct Cutter<'a> {
    /// The keys are paths.
    sources: HashMap<String, Source<'a>>,
    file_pixels: u32,
    frame_pixels: u32,
}

struct Source<'a> {
    file: ImageFile<'a>,
    digest: u64,
    /// This is decoded only when a sheet is not in the cache.
    picture: Option<Image>,
}

impl<'a> Cutter<'a> {
    /// Returns a sheet for each variant, of which there is at least one. `usual` stands in for a missing `facing`.
    pub fn load(
        &mut self,
        loader: &mut Loader,
        name: &str,
        table: &'a At<SheetTable>,
        usual: Facing,
    ) -> Result<(SpriteInfo, Vec<Sheet>), Problem> {
        let facing = table.facing.unwrap_or(usual);
        let Some(path) = &table.file else { return plain::load(name, table, facing) };
        let source = match self.sources.entry(loader.resolve(path)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let file =
                    ImageFile::open(loader, path, "sheets", limits::SHEET_PIXELS, &mut self.file_pixels)?;
                new.insert(Source { digest: SHEETS.digest(&file.bytes), file, picture: None })
            }
        };
        let cut = layout::read(loader, table, path, [source.file.width, source.file.height], facing)?;
        if cut.pixels() > limits::SHEET_PIXELS - self.frame_pixels {
            let message = format!(
                "the frames of a {}'s sprites are limited to {} pixels in all",
                loader.subject,
                limits::SHEET_PIXELS
            );
            return Err(Problem::new(path.span, message));
        }
        self.frame_pixels += cut.pixels();
        let sheets: Vec<_> =
            (0..cut.variants).map(|variant| source.sheet(cut, variant)).collect::<Result<_, _>>()?;
        warn_if_unseen(loader, table, path, &sheets);
        Ok((describe(loader, name, table, cut, facing)?, sheets))
    }
}

impl Source<'_> {
    fn sheet(&mut self, cut: Cut, variant: u32) -> Result<Sheet, Problem> {
        SHEETS.get_or_try((self.digest, cut, variant), || {
            let picture = self.picture.take().map_or_else(|| self.file.decode(), Ok)?;
            Ok(cut.sheet(self.picture.insert(picture), variant))
        })
    }
}

fn warn_if_unseen(loader: &mut Loader, table: &SheetTable, path: &Name, sheets: &[Sheet]) {
    let is_blank = |sheet: &Sheet| sheet.iter().flat_map(|frame| &frame.pixels).all(|&pixel| pixel == [0; 4]);
    let hurts = table.hitbox.as_ref().is_none_or(|hitbox| hitbox.value > 0.0);
    let Some(variant) = sheets.iter().position(is_blank).filter(|_| hurts) else { return };
    let (span, blank) = match (&table.variants, &table.rect) {
        (Some(variants), _) => (variants.span, format!("variant {variant}, counted from 0,")),
        (None, Some(rect)) => (rect.span, "this part".into()),
        (None, None) => (path.span, format!("`{}`", path.value)),
    };
    loader.report(Problem::warning(
        span,
        format!("{blank} is wholly transparent, so this sprite hurts unseen"),
    ));
}

fn describe(
    loader: &mut Loader,
    name: &str,
    table: &SheetTable,
    cut: Cut,
    facing: Facing,
) -> Result<SpriteInfo, Problem> {
    let cell = cut.cell.map(f64::from);
    let width = table.width.as_ref().map_or(Ok(cell[0]), |width| within(width, "width", 1.0, 1000.0))?;
    let size = cut.turned(cell.map(|pixels| pixels * width / cell[0]));
    let hitbox =
        table.hitbox.as_ref().map(|hitbox| within(hitbox, "hitbox", 0.0, limits::HITBOX)).transpose()?;
    let frame_ticks =
        table.frame_ticks.as_ref().map(|ticks| within(ticks, "frame_ticks", 1.0, limits::FRAME_TICKS));
    let frame_ticks = frame_ticks.transpose()?.map(|ticks| ticks.round() as u8);
    if let (Some(ticks), 1) = (&table.frame_ticks, cut.frames) {
        loader.report(Problem::warning(ticks.span, "`frame_ticks` does nothing with only one frame"));
    }
    Ok(SpriteInfo {
        name: name.to_owned(),
        role: Role::Sheet,
        size: size.map(|side| side as f32),
        hitbox: hitbox.unwrap_or(size[0].min(size[1]) / 4.0).min(limits::HITBOX),
        facing,
        tinted: table.tinted.unwrap_or_default(),
        density: (cell[0] / width) as f32,
        frame_ticks: frame_ticks.or((cut.frames > PHASES).then_some(USUAL_FRAME_TICKS)),
        bends: false,
    })
}
