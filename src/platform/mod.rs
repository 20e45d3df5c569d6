//! What differs between systems, each behind one small interface. The engine alone needs only files and threads.

pub mod storage;
pub mod threads;

#[cfg(feature = "app")]
pub mod fonts;
#[cfg(feature = "app")]
pub mod gamepad;
#[cfg(feature = "app")]
pub mod host;
#[cfg(feature = "app")]
pub mod native_window;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub mod page;
#[cfg(feature = "app")]
pub mod speaker;
#[cfg(feature = "app")]
pub mod time;
#[cfg(feature = "app")]
pub mod window;
