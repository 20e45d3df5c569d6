//! The keys and the mouse, as the scenes use them. They are read once in each frame, before anything is drawn.

use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down, is_mouse_button_pressed, mouse_position};
use macroquad::math::{Vec2, Vec3, vec2, vec3};
use macroquad::time::get_frame_time;

use crate::render::Camera;
use crate::render::ui::Hint;
use crate::sim::Input;

#[derive(Default)]
pub struct SceneInput {
    /// Right, upwards and ahead, each from -1 to 1.
    pub direction: Vec3,
    pub is_focused: bool,
    pub is_firing: bool,
    /// Whether a mouse's button or a finger is down.
    pub is_pressed: bool,
    /// This and the next are in logical pixels from the top left. The pointer is nowhere until it moves.
    pub pointer: Option<Vec2>,
    pub click: Option<Vec2>,
    /// Since the last frame, for what moves even while the scene is paused.
    pub seconds: f32,
    resting_place: Option<Vec2>,
}

impl SceneInput {
    pub const SHIP_HINTS: &[Hint<'static>] =
        &[(&["Left", "Up", "Down", "Right"], "move"), (&["Shift"], "focus")];

    /// The keys move the ship as it is seen through `camera`.
    pub fn ship_input(&self, camera: &Camera) -> Input {
        let way = camera.turn_back(vec2(self.direction.x, -self.direction.z));
        let [right, down] = way.to_array().map(|axis| axis as i8 * Input::FULL);
        Input::new(right, down, if self.is_focused { Input::FOCUS } else { 0 })
    }

    pub fn update(&mut self, is_key_down: impl Fn(KeyCode) -> bool) {
        use KeyCode::*;
        let is_held = |keys: &[KeyCode]| keys.iter().any(|&key| is_key_down(key));
        let axis = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        self.direction = vec3(axis(&[A, Left], &[D, Right]), axis(&[Q], &[E]), axis(&[S, Down], &[W, Up]));
        self.is_focused = is_held(&[LeftShift, RightShift]);
        self.is_firing = is_held(&[Z]);
        self.is_pressed = is_mouse_button_down(MouseButton::Left);
        let place = Vec2::from(mouse_position());
        let has_moved = self.pointer.is_some() || *self.resting_place.get_or_insert(place) != place;
        self.pointer = has_moved.then_some(place);
        self.click = is_mouse_button_pressed(MouseButton::Left).then_some(place);
        self.seconds = get_frame_time();
    }
}
