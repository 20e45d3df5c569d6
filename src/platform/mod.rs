//! What differs between systems, each behind one small interface.

pub mod gamepad;
pub mod host;
#[cfg(target_arch = "wasm32")]
pub mod page;
pub mod speaker;
pub mod storage;
pub mod threads;
pub mod time;
pub mod window;
