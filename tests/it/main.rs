//! Tests from outside, through the public library and the binary. They are one program, which links once.

mod architecture;
mod faults;
mod games;
mod levels;
mod library;
mod pilot;
mod render;
mod replay;
mod stress;
mod window;
