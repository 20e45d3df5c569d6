//! The browser's fonts, through a canvas. `web/site/fonts.js` is the other end.

use super::Raster;
use crate::platform::page;

fn ask(service: &str, text: &str, size: u16) -> Vec<u8> {
    page::send(service, text, &size.to_le_bytes()).expect("the page and the game are built together")
}

/// The width is in ems.
pub fn width(text: &str) -> Option<f32> {
    const SIZE: u16 = 100;
    serde_json::from_slice(&ask("textWidth", text, SIZE)).ok().map(|pixels: f32| pixels / f32::from(SIZE))
}

pub fn rasterize(text: &str, size: u16) -> Raster {
    let reply = ask("rasterizeText", text, size);
    let ([left, top, width], pixels) =
        reply.as_chunks::<4>().0.split_first_chunk().expect("the reply has a header");
    let [left, top, width] = [left, top, width].map(|&bytes| i32::from_le_bytes(bytes));
    Raster { offset: [left, top], width: width as usize, pixels: pixels.to_vec() }
}
