//! The game that a player sees: its screens, its runs, and the profile in which they leave scores and progress.

pub mod date;
pub mod profile;
pub mod run;
pub mod screens;
