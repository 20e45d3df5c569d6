//! A PNG or JPEG file that a level names.

use std::error::Error;
use std::fmt::Display;
use std::io::Cursor;
use std::sync::Arc;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::cache::Cache;
use super::format::Name;
use super::loader::Loader;
use super::{Problem, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Premultiplied RGBA, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Loads a picture that becomes a texture by itself.
    pub fn load_background(
        loader: &mut Loader,
        name: &Name,
        used_pixels: &mut u32,
    ) -> Result<Arc<Self>, Problem> {
        static BACKGROUNDS: Cache<Image> = Cache::new();
        let file = ImageFile::open(loader, name, "backgrounds", limits::BACKGROUND_PIXELS, used_pixels)?;
        let ImageFile { width, height, .. } = file;
        if width.max(height) > limits::TEXTURE_SIDE {
            let most = limits::TEXTURE_SIDE;
            let message =
                format!("`{}` is {width}×{height} pixels, and the limit is {most} a side", name.value);
            return Err(Problem::new(name.span, message));
        }
        BACKGROUNDS.get_or_try(&file.bytes, || file.decode().map(Arc::new))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixels.chunks_exact(self.width as usize)
    }

    /// Each pixel of the result is the mean of a square of four. An odd side is rounded up.
    pub fn halved(&self) -> Self {
        let width = self.width.div_ceil(2);
        let height = self.height.div_ceil(2);
        let at = |x: u32, y: u32| {
            self.pixels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
        };
        let mean = |index: u32| {
            let x = index % width * 2;
            let y = index / width * 2;
            let square = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
            let sum = |channel: usize| square.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>();
            std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8)
        };
        Self { width, height, pixels: (0..width * height).map(mean).collect() }
    }
}

/// A picture whose size is known and allowed, and whose pixels have not been decoded.
pub struct ImageFile<'a> {
    name: &'a Name,
    pub bytes: Arc<[u8]>,
    pub width: u32,
    pub height: u32,
}

impl<'a> ImageFile<'a> {
    /// The picture is one of the level's `kind`, which may have `most_pixels` together and have `used_pixels` so far.
    pub fn open(
        loader: &mut Loader,
        name: &'a Name,
        kind: &str,
        most_pixels: u32,
        used_pixels: &mut u32,
    ) -> Result<Self, Problem> {
        let (_, bytes) = loader.read(name, limits::IMAGE_FILE_BYTES)?;
        let (width, height) =
            size_of(&bytes).map_err(|cause| unusable(name, cause).with_help("save it as a PNG file"))?;
        if u64::from(width) * u64::from(height) > (most_pixels - *used_pixels).into() {
            let owner = loader.subject;
            return Err(unusable(
                name,
                format!(
                    "it is {width}×{height} pixels, and a {owner}'s {kind} are limited to {most_pixels} pixels in all"
                ),
            ));
        }
        *used_pixels += width * height;
        Ok(Self { name, bytes, width, height })
    }

    pub fn decode(&self) -> Result<Image, Problem> {
        let Self { width, height, .. } = *self;
        let decode = if infer::image::is_jpeg(&self.bytes) { decode_jpeg } else { decode_png };
        let pixels =
            decode(&self.bytes, (width * height) as usize).map_err(|cause| unusable(self.name, cause))?;
        Ok(Image { width, height, pixels })
    }
}

/// The problem with a file that could be read, but not understood.
pub fn unusable(file: &Name, cause: impl Display) -> Problem {
    Problem::new(file.span, format!("cannot use `{}`: {cause}", file.value))
}

/// The contents decide the format, since a picture that was saved from the web often has the wrong ending.
fn size_of(bytes: &[u8]) -> Result<(u32, u32), Box<dyn Error>> {
    match infer::get(bytes).map(|format| format.extension()) {
        Some("png") | None => Ok(png::Decoder::new(Cursor::new(bytes)).read_header_info()?.size()),
        Some("jpg") => {
            let mut decoder = jpeg_decoder(bytes);
            decoder.decode_headers()?;
            let header = decoder.info().filter(|header| header.width > 0 && header.height > 0);
            Ok(header.map(|header| (header.width.into(), header.height.into())).ok_or("it has no pixels")?)
        }
        Some(other) => Err(format!("its format is {}, and must be PNG or JPEG", other.to_uppercase()).into()),
    }
}

fn jpeg_decoder(bytes: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(Cursor::new(bytes), options)
}

fn decode_jpeg(bytes: &[u8], pixels: usize) -> Result<Vec<[u8; 4]>, Box<dyn Error>> {
    let samples = jpeg_decoder(bytes).decode()?;
    if samples.len() != 3 * pixels {
        return Err("its colours are of a kind that cannot be read".into());
    }
    Ok(samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect())
}

fn decode_png(bytes: &[u8], pixels: usize) -> Result<Vec<[u8; 4]>, Box<dyn Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; pixels * channels];
    reader.next_frame(&mut samples)?;
    let premultiplied = |pixel: &[u8]| {
        let alpha = pixel[channels - 1];
        // Grey has one sample before its alpha, which stands for all three.
        let channel =
            |index: usize| (u32::from(pixel[index.min(channels - 2)]) * u32::from(alpha) / 255) as u8;
        [channel(0), channel(1), channel(2), alpha]
    };
    Ok(samples.chunks_exact(channels).map(premultiplied).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::level::Level;

    #[test]
    fn levels_that_use_one_picture_share_its_pixels() {
        let load = |photo: &[u8]| {
            let files = [("level.toml", &b"background = [{ file = 'a.jpg' }]"[..]), ("a.jpg", photo)];
            Level::from_files("level.toml", files).unwrap().program().backgrounds[0].layers[0].image.clone()
        };
        let colour = include_bytes!("../../tests/faults/media/photo.png");
        let grey = load(include_bytes!("../../tests/it/levels/media/grey.jpg"));
        assert!(Arc::ptr_eq(&load(colour), &load(colour)));
        assert_eq!(grey.pixels, [[128, 128, 128, 255]; 64]);
    }
}
