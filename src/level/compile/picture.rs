//! An emitter's `picture`, which is read the first time that it is named.

use super::compiler::Compiler;
use crate::level::cache::Cache;
use crate::level::format::Name;
use crate::level::image::{Image, ImageFile};
use crate::level::program::Picture;
use crate::level::{Problem, limits};

impl Compiler<'_> {
    pub fn picture(&mut self, written: &Name) -> Option<Picture> {
        let path = self.loader.resolve(written);
        let path = self.loader.ok(path)?;
        if !self.pictures.contains_key(&path) {
            let picture = self.read_picture(written);
            self.pictures.insert(path.clone(), self.loader.ok(picture));
        }
        self.pictures[&path].clone()
    }

    fn read_picture(&mut self, written: &Name) -> Result<Picture, Problem> {
        static PICTURES: Cache<[[f32; 2]]> = Cache::new();
        let file = ImageFile::open(
            self.loader,
            written,
            "pictures",
            limits::PICTURE_PIXELS,
            &mut self.picture_pixels,
        )?;
        let picture = PICTURES.get_or_try(&file.bytes, || opaque_pixels(&file.decode()?, written))?;
        if picture.is_empty() {
            let message =
                format!("`{}` has no pixel that is at least half opaque, so it fires nothing", written.value);
            self.loader.report(Problem::warning(written.span, message));
        }
        Ok(picture)
    }
}

/// Returns their places, from the middle of the image.
fn opaque_pixels(image: &Image, written: &Name) -> Result<Picture, Problem> {
    let center = |index: u32, side: u32| index as f32 + 0.5 - side as f32 / 2.0;
    let opaque = (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[3] >= 128);
    let count = opaque.clone().count();
    if count > limits::PICTURE_BULLETS {
        let message = format!(
            "`{}` has {count} opaque pixels, past the limit of {} bullets in a picture",
            written.value,
            limits::PICTURE_BULLETS
        );
        return Err(Problem::new(written.span, message));
    }
    let Image { width, height, .. } = *image;
    Ok(opaque.map(|(index, _)| [center(index % width, width), center(index / width, height)]).collect())
}
