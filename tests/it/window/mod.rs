//! Tests that open the real window. They need `Xvfb`, `xdotool` and `xprop`: `cargo test window -- --ignored --skip wine`.

mod contrast;
mod culling;
mod drawing;
#[cfg(target_os = "linux")]
mod drops;
mod games;
mod harness;
mod menus;
mod play;
mod preview;
mod scenes;
mod stress;
mod viewer;
#[cfg(target_os = "linux")]
mod wine;
