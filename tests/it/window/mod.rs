//! Tests that open the real window. They need `Xvfb`, `xdotool` and `xprop`: `cargo test window -- --ignored`.

mod contrast;
mod drawing;
mod games;
mod harness;
mod menus;
mod play;
mod preview;
mod scenes;
mod stress;
mod viewer;
