//! The engine of Seaglow, a bullet-hell game: load a [`Level`], and step a [`Game`] with one [`Input`] a tick.
//!
//! None of it needs a window. A run is the same on every machine, given its level, difficulty, seed and inputs.
//!
//! ```
//! use seaglow::{Difficulty, EventKind, Game, Input, Level, Status};
//!
//! let text = r#"
//!     spawn = [{ emitter = "ring", y = -100 }]
//!     emitter.ring = { count = 12, angle = "aim", speed = 4 }
//! "#;
//! let mut game = Game::new(&Level::parse("ring.toml", text)?, Difficulty::Normal, 0);
//! game.step(Input::default())?;
//! assert_eq!(game.bullet_count(), 12);
//! let start = game.snapshot();
//!
//! // The first bullet is aimed, so standing still is a hit.
//! while !game.events().iter().any(|event| event.kind == EventKind::ShipHit) {
//!     game.step(Input::default())?;
//! }
//!
//! // Go back, and edge away to the right instead.
//! game.restore(&start);
//! while game.status() == Status::Playing {
//!     game.step(Input::new(Input::FULL / 4, 0, Input::FOCUS))?;
//!     assert!(game.events().iter().all(|event| event.kind != EventKind::ShipHit));
//! }
//! assert_eq!(game.status(), Status::Cleared);
//! # Ok::<(), seaglow::Error>(())
//! ```
#![cfg_attr(
    any(target_arch = "wasm32", not(feature = "app")),
    allow(
        dead_code,
        unused_imports,
        reason = "parts of the engine are used only by the commands or the window"
    )
)]

#[doc(hidden)]
pub mod internals;
mod level;
mod math;
mod pilot;
mod platform;
mod replay;
mod sim;

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod audio;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod cli;
#[cfg(feature = "app")]
mod game;
#[cfg(feature = "app")]
mod hud;
#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod shell;
#[cfg(feature = "app")]
mod stress;
#[cfg(feature = "app")]
mod studio;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
mod web;

pub use level::format::Sound;
pub use level::{Error, Level};
pub use replay::{Replay, Verdict};
pub use sim::{Difficulty, Event, EventKind, Game, Input, Item, PhaseEnd, Snapshot, Status};
