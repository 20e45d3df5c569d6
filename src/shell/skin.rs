//! What makes every screen one game's own.

use std::rc::Rc;
use std::sync::Arc;

use macroquad::color::Color;

use crate::audio::{OwnEffects, Soundtrack};
use crate::level::Zone;
use crate::level::image::Image;
use crate::render::theme::{self, Theme};
use crate::render::ui::Typeface;
use crate::words::{self, Translation};

#[derive(Clone)]
pub struct Skin {
    /// Of the window.
    pub title: String,
    /// Whether it is Seaglow's own, and so may wear Seaglow's icon.
    pub is_built_in: bool,
    /// A page describes itself with this.
    pub subtitle: String,
    pub typeface: Typeface,
    pub theme: Rc<Theme>,
    pub translations: Vec<Translation>,
    pub sounds: OwnEffects,
    /// These are for the menus.
    pub background: Background,
    pub music: Soundtrack,
    pub ending_music: Soundtrack,
}

impl Skin {
    /// Returns what `web/site/dress.js` needs. Call it once the theme and the language have been set.
    pub(super) fn for_page(&self) -> serde_json::Value {
        let css = |color: fn() -> Color| format!("#{:08x}", u32::from_be_bytes(color().into()));
        let colors: [(_, fn() -> Color); 9] = [
            ("text", theme::text),
            ("muted", theme::dim),
            ("faint", theme::faint),
            ("accent", theme::accent),
            ("gold", theme::reward),
            ("alert", theme::warning),
            ("deep", theme::deep),
            ("panel", || Color { a: 1.0, ..theme::panel() }),
            ("edge", theme::edge),
        ];
        serde_json::json!({
            "title": words::translated(&self.title),
            "description": words::translated(&self.subtitle),
            "language": words::language(),
            "colors": colors.map(|(name, color)| (name, css(color))),
            "words": words::messages(),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Background {
    Sea(Zone),
    Picture(Arc<Image>),
}
