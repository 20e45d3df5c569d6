//! Runs BulletML on the same bullets as native patterns, by the rules of libbulletml.

pub(super) mod audit;
mod bullets;
mod commands;
mod fire;
mod machine;
mod root;
mod stack;

pub use bullets::{any_is_running, run_due};
pub(super) use root::{advance_root, start_root};
