//! The engine of Seaglow, a bullet-hell game. It carries millions of bullets, and needs no window.
//!
//! Turn off the default features, which add Seaglow's own game and tools. Levels are TOML or BulletML text, as the
//! manual in the repository's `docs` folder describes. Time goes in ticks, 60 to a second. A run is the same on every
//! machine, given its level, its start and its inputs.
//!
//! | To | Use |
//! |---|---|
//! | Put bullets in a game that has its own player and enemies | [`BulletField`] |
//! | Play by Seaglow's rules, as a bot or another front end does | [`Game`], with [`Start`], [`ShipKind`] and [`Rules`] |
//! | See where everything is | [`Scene`](scene::Scene) |
//! | Draw it with your own renderer | [`Instances`] and [`Atlas`] |
//! | Record a run, or check one | [`Recorder`] and [`Replay`] |
//! | Find a way through a level | [`solve`] |
//!
//! The crate's `examples` folder has an arena for two players in plain macroquad, and a bot with no window.
//!
//! # Bullets in your own game
//!
//! Load a [`Level`], start its emitters where your enemies are, and ask what touches your player.
//!
//! ```
//! use seaglow::{BulletField, Difficulty, Level};
//!
//! let level = Level::parse("foes.toml", "emitter.ring = { count = 24, every = 20, angle = 'aim' }")?;
//! let mut field = BulletField::new(&level, Difficulty::Normal, 0);
//! let (enemy, player) = (field.start("ring", [0.0, -100.0])?, [0.0, 100.0]);
//!
//! // Once in each tick of your game:
//! field.move_to(enemy, [1.0, -100.0]);
//! field.set_target(player);
//! field.step()?;
//! assert!(!field.scene().is_touching(player, 3.0));
//! for bullet in field.scene().bullets() {
//!     println!("a {} at {:?}", bullet.look.sprite(), bullet.position);
//! }
//! # Ok::<(), seaglow::Error>(())
//! ```
//!
//! [`BulletField::edit`] stops or reflects bullets at your walls, and [`BulletField::edit_touching`] hits any number of your
//! enemies at once. `docs/library.md` goes through a whole game, with two players, saves and rollback.
//!
//! # A whole run
//!
//! A [`Game`] adds the ship, creatures, bosses, items and score. Step it with one [`Input`] a tick.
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
//!
//! Large crowds are shared among the threads of rayon's pool. Everything here keeps working in every later release.
#![cfg_attr(doc, warn(missing_docs))]
#![cfg_attr(
    any(target_arch = "wasm32", not(feature = "app")),
    allow(
        dead_code,
        unused_imports,
        reason = "parts of the engine are used only by the commands or the window"
    )
)]

/// The program in the manual runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;

mod api;
// Left out of the documentation, and so also of its check for items that have none.
#[cfg(not(doc))]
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
#[cfg(feature = "app")]
mod campaign;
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
#[cfg(feature = "app")]
mod words;

pub use api::{
    Atlas, BulletField, EmitterId, Fate, Instances, Look, Quad, Recorder, Rules, ShipKind, Solution, Start,
    scene, solve,
};
pub use level::format::Sound;
pub use level::{Error, Level, Mark};
pub use replay::{Replay, Verdict};
pub use sim::{Difficulty, Event, EventKind, Game, Input, Item, PhaseEnd, Snapshot, Status, Stock};
