//! Tests from outside, through the public library and the binary. They are one program, which links once.

mod render;
mod architecture;
mod stress;
mod window;
