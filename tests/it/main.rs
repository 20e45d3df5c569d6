//! Tests from outside, through the public library and the binary. They are one program, which links once.

mod architecture;
mod levels;
mod pilot;
mod render;
mod replay;
mod stress;
mod window;
