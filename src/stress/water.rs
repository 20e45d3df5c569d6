//! The `water` scene, which tells `levels/water.toml` its count and where the pointer is.

use macroquad::math::Vec2;

use super::crowd::Director;
use super::flat_view::FlatView;
use super::input::SceneInput;
use crate::render::ui::Hint;
use crate::sim::Game;

#[derive(Default)]
pub struct Water {
    /// This is in field units.
    pointer: Option<Vec2>,
    is_pressed: bool,
    is_firing: bool,
}

impl Director for Water {
    const LEVEL: &str = "water.toml";
    const HINTS: &[Hint<'static>] = &[
        (&["control-mouse"], "stress-stir"),
        (&["control-left-button", "Z"], "stress-pour"),
        SceneInput::SHIP_HINTS[0],
    ];
    const FILL_TICKS: u32 = 150;
    const RESTARTS: bool = true;
    const COUNTS_CONTACTS: bool = false;

    fn listen(&mut self, input: &SceneInput) {
        self.pointer = input.pointer.map(|pointer| FlatView::turning_camera().to_field(pointer));
        self.is_pressed = input.is_pressed;
        self.is_firing = input.is_firing;
    }

    fn direct(&mut self, game: &mut Game, count: usize) {
        let Vec2 { x, y } = self.pointer.unwrap_or_default();
        let values = [
            ("wanted", count as f64),
            ("live", game.bullet_count() as f64),
            ("pointer_x", x.into()),
            ("pointer_y", y.into()),
            ("pointer_pours", self.is_pressed.into()),
            ("ship_pours", self.is_firing.into()),
        ];
        values.into_iter().for_each(|(name, value)| game.set_state(name, value));
    }
}
