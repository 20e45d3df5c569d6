//! Draws a run off the screen, into the bytes of a PNG or a GIF.

mod animation;
mod colors;
mod mark;

use std::ops::Range;

use macroquad::math::{UVec2, uvec2};

use self::animation::Animation;
use self::colors::Histogram;
use self::mark::MARK;
pub use self::mark::{MARKED_BYTES, is_export};
use super::{Camera, FieldView, Options, Target};
use crate::level::{Error, Level};
use crate::math::Tick;
use crate::sim::Game;

/// Frames that a GIF's colours are chosen from.
const SAMPLES: Tick = 12;
/// Pixels between the pictures of a contact sheet.
const GUTTER: u32 = 4;

/// A run that goes on by itself.
pub trait ExportRun: Clone {
    fn game(&self) -> &Game;
    fn step(&mut self) -> Result<(), Error>;
}

pub struct Exporter {
    view: FieldView,
    target: Target,
    options: Options,
}

impl Exporter {
    /// `size` is in pixels, and has the shape of the level's field.
    pub fn new(level: &Level, size: UVec2, options: Options) -> Self {
        Self { view: FieldView::new(level), target: Target::new(size), options }
    }

    /// A PNG of each of `ticks`, which rise, in rows from the top left.
    pub fn stills(&mut self, mut run: impl ExportRun, ticks: &[Tick]) -> Result<Vec<u8>, Error> {
        let (size, count) = (self.target.size(), ticks.len() as u32);
        let columns = count.min((2 * count).isqrt().max(4));
        let whole = uvec2(columns, count.div_ceil(columns)) * (size + GUTTER) - GUTTER;
        let mut sheet = vec![[0; 3]; whole.element_product() as usize];
        for (index, &tick) in (0..).zip(ticks) {
            let corner = uvec2(index % columns, index / columns) * (size + GUTTER);
            for (y, row) in (corner.y..).zip(self.picture(&mut run, tick)?.chunks(size.x as usize)) {
                sheet[(y * whole.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(png(whole, &sheet))
    }

    /// A looping GIF with a frame for `every` so many ticks. `progress` is called after each.
    pub fn gif(
        &mut self,
        mut run: impl ExportRun,
        ticks: Range<Tick>,
        every: Tick,
        colors: u8,
        progress: impl Fn(),
    ) -> Result<Vec<u8>, Error> {
        self.wind(&mut run, ticks.start.saturating_sub(FieldView::MEMORY))?;
        let (mut rehearsal, mut histogram) = (run.clone(), Histogram::default());
        for tick in ticks.clone().rev().step_by((ticks.end - ticks.start).div_ceil(SAMPLES) as usize).rev() {
            histogram.add(&self.picture(&mut rehearsal, tick)?);
        }
        self.view.reset();
        let mut animation = Animation::new(self.target.size(), &histogram, colors);
        for tick in ticks.clone().step_by(every as usize) {
            animation.add(&self.picture(&mut run, tick)?, every.min(ticks.end - tick));
            progress();
        }
        Ok(animation.finish())
    }

    /// Goes on to `tick`, unwatched.
    fn wind(&mut self, run: &mut impl ExportRun, tick: Tick) -> Result<(), Error> {
        while run.game().tick() < tick {
            run.step()?;
            self.view.reset();
        }
        Ok(())
    }

    fn picture(&mut self, run: &mut impl ExportRun, tick: Tick) -> Result<Vec<[u8; 3]>, Error> {
        self.wind(run, tick.saturating_sub(FieldView::MEMORY))?;
        while run.game().tick() < tick {
            run.step()?;
            self.view.observe(run.game());
        }
        let camera = Camera::offscreen(self.view.field(), &self.target);
        self.view.draw(run.game(), &camera, 0.0, &self.options);
        Ok(self.target.read())
    }
}

/// `pixels` go row by row from the top.
pub fn png(size: UVec2, pixels: &[[u8; 3]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Software".into(), MARK.into()).expect("the text is plain");
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
    written.expect("the pixels fill the size");
    bytes
}
