//! What makes every screen one game's own.

use std::sync::Arc;

use crate::audio::Soundtrack;
use crate::level::Zone;
use crate::level::image::Image;
use crate::render::ui::Typeface;

#[derive(Clone)]
pub struct Skin {
    /// Of the window.
    pub title: String,
    pub typeface: Typeface,
    /// These are for the menus.
    pub background: Background,
    pub music: Soundtrack,
    pub ending_music: Soundtrack,
}

#[derive(Clone, Debug)]
pub enum Background {
    Sea(Zone),
    Picture(Arc<Image>),
}
