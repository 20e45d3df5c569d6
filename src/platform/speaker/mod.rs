//! Sends samples to the system's default output, for as long as there is one.
//!
//! A back end is a module with a `Speaker` that has `fn open(source: Source) -> Speaker`, which returns
//! at once and cannot fail. It plays until it is dropped.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
mod retry;
#[cfg(not(any(target_os = "linux", windows, target_os = "macos", target_arch = "wasm32")))]
mod silent;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::Speaker;
#[cfg(any(windows, target_os = "macos"))]
pub(crate) use desktop::Speaker;
#[cfg(target_os = "linux")]
pub(crate) use pulse::Speaker;
#[cfg(not(any(target_os = "linux", windows, target_os = "macos", target_arch = "wasm32")))]
pub(crate) use silent::Speaker;

/// Writes the next samples, left and right in turn, from -1 to 1. It must not wait for anything.
pub(crate) type Fill = Box<dyn FnMut(&mut [f32]) + Send>;

/// Makes the [`Fill`] for a device with this many frames a second, each time that one is opened.
pub(crate) type Source = Box<dyn FnMut(u32) -> Fill + Send>;
