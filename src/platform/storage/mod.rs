//! The files that the game keeps for its player: on a disk, or behind the same paths in a browser.

#[cfg_attr(all(feature = "app", target_arch = "wasm32"), path = "browser.rs")]
#[cfg_attr(not(all(feature = "app", target_arch = "wasm32")), path = "disk.rs")]
mod store;

use std::path::PathBuf;

pub use store::*;

/// Neither need exist yet.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn both(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { settings: folder.clone(), data: folder }
    }
}
