//! What miniquad's window leaves undone on each system.
//!
//! A back end is a module with a `NativeWindow`, which is made once the window is open and cannot fail.

#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "other.rs")]
mod system;

pub use system::NativeWindow;
