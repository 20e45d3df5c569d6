//! An emitter's `picture`, which is read the first time that it is named.

use super::compiler::Compiler;
use crate::level::format::Name;
use crate::level::image::Image;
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
        let image =
            Image::load(self.loader, written, "pictures", limits::PICTURE_PIXELS, &mut self.picture_pixels)?;
        let center = |index: u32, side: u32| index as f32 + 0.5 - side as f32 / 2.0;
        let opaque = (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[3] >= 128);
        let (file, count, most) = (&written.value, opaque.clone().count(), limits::PICTURE_BULLETS);
        if count > most {
            let message =
                format!("`{file}` has {count} opaque pixels, past the limit of {most} bullets in a picture");
            return Err(Problem::new(written.span, message));
        } else if count == 0 {
            let message = format!("`{file}` has no pixel that is at least half opaque, so it fires nothing");
            self.loader.report(Problem::warning(written.span, message));
        }
        let Image { width, height, .. } = image;
        Ok(opaque.map(|(index, _)| [center(index % width, width), center(index / width, height)]).collect())
    }
}
