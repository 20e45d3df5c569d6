//! Gamepads, all merged into one.

#[cfg(target_arch = "wasm32")]
mod browser;
mod button;
#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
mod community;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), allow(dead_code))]
mod hub;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
mod mapping;
#[cfg(not(target_arch = "wasm32"))]
mod watched;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::Gamepads;
pub(crate) use button::{PadButton, PadButtons};
pub(crate) use hub::PadState;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use watched::Gamepads;
