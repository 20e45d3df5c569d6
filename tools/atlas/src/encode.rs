//! Writes a PNG as small as is practical, since the browser's download holds every picture.

use anyhow::Result;
use libdeflater::{CompressionLvl, Compressor};

/// `info` gives the size and the kind of colour, and `pixels` go row by row.
pub fn png(info: png::Info, pixels: &[u8]) -> Result<Vec<u8>> {
    // Rounded colours repeat exactly, and a filter's prediction would only hide that from the compressor.
    const NO_FILTER: u8 = 0;
    let rows = pixels.chunks(pixels.len() / info.height as usize);
    let filtered = Vec::from_iter(rows.flat_map(|row| [&NO_FILTER].into_iter().chain(row)).copied());
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut compressed = vec![0; compressor.zlib_compress_bound(filtered.len())];
    let length = compressor.zlib_compress(&filtered, &mut compressed)?;

    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info)?.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &compressed[..length])?;
    writer.finish()?;
    Ok(bytes)
}
