//! The window's loop, the controls, the settings, menus and the stack of screens. It knows no one screen.
//!
//! A frame has two phases. In the first a screen gets the [`Shell`], with its controls and sound, and changes its
//! state. In the second it gets a [`Frame`], which has neither, and draws.

pub mod clock;
pub mod controls;
mod frame;
mod hotspots;
mod list;
pub mod menu;
mod notices;
pub mod page;
pub mod save_file;
pub mod saved;
mod screen;
mod scroll;
mod services;
mod settings;
mod skin;
mod stack;
mod toml_update;
mod window_loop;
mod window_size;

pub use frame::Frame;
pub use hotspots::Hotspots;
pub use list::{Entry, List};
pub use page::Page;
pub use screen::{Approach, Program, Request, Screen, Transition};
pub use scroll::Scroll;
pub use services::Shell;
pub use settings::{Percent, Settings};
pub use skin::{Background, Skin};
pub use window_loop::{Pace, run};
