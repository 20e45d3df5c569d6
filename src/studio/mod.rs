//! The tools that move both ways through a run: the preview of a level, and the replay viewer.

mod preview;
mod transport;
mod viewer;
mod widgets;

#[cfg(target_arch = "wasm32")]
pub use preview::Export;
pub use preview::{Files, Preview, Source};
pub use viewer::Viewer;
