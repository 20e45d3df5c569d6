//! Runs BulletML on the same bullets as native patterns, by the rules of libbulletml.

mod bullet;
mod commands;
mod fire;
mod fork;
mod in_rows;
mod machine;
mod root;

pub use bullet::advance_bullet;
pub use in_rows::advance_rows;
pub use root::{advance_root, start_root};
