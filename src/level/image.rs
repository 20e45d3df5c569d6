//! A PNG file that a level names.

use std::io::Cursor;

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
    /// It is one of the level's `kind`, which may have `most_pixels` together and have `used_pixels` so far.
    pub fn load(
        loader: &mut Loader,
        file: &Name,
        kind: &str,
        most_pixels: u32,
        used_pixels: &mut u32,
    ) -> Result<Self, Problem> {
        let (_, bytes) = loader.read(file, limits::IMAGE_FILE_BYTES)?;
        let unusable = |cause: &dyn std::fmt::Display| {
            Problem::new(file.span, format!("cannot use `{}`: {cause}", file.value))
        };
        let mut decoder = png::Decoder::new(Cursor::new(&bytes[..]));
        let header =
            decoder.read_header_info().map_err(|cause| unusable(&cause).with_help("save it as a PNG file"));
        let (width, height) = header?.size();
        if u64::from(width) * u64::from(height) > (most_pixels - *used_pixels).into() {
            return Err(unusable(&format_args!(
                "it is {width}×{height} pixels, and a {}'s {kind} are limited to {most_pixels} pixels in all",
                loader.subject
            )));
        }
        *used_pixels += width * height;
        let pixels = decode(decoder, (width * height) as usize).map_err(|cause| unusable(&cause))?;
        Ok(Self { width, height, pixels })
    }

    /// For one that becomes a texture by itself.
    pub fn load_background(loader: &mut Loader, file: &Name, used_pixels: &mut u32) -> Result<Self, Problem> {
        let image = Self::load(loader, file, "backgrounds", limits::BACKGROUND_PIXELS, used_pixels)?;
        let (Self { width, height, .. }, most) = (&image, limits::BACKGROUND_SIDE);
        if *width.max(height) > most {
            let message =
                format!("`{}` is {width}×{height} pixels, and the limit is {most} a side", file.value);
            return Err(Problem::new(file.span, message));
        }
        Ok(image)
    }
}

fn decode(
    mut decoder: png::Decoder<Cursor<&[u8]>>,
    pixels: usize,
) -> Result<Vec<[u8; 4]>, png::DecodingError> {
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
