//! A game as a player sees it: the field, and all that is shown over it and beside it. The game and the replay
//! viewer share it.

mod banners;
mod boss_bar;
mod cut_in;
mod dialogue;
mod figures;
mod gains;
mod layout;
pub mod meters;
mod playfield;
mod portraits;
mod sidebars;

pub use layout::Layout;
pub use playfield::Playfield;
pub use sidebars::Margins;
