//! The game as a program: the window's loop, the controls, the screens and what is saved.

pub mod clock;
pub mod controls;
mod saves;
