//! Draws a game, which it only reads. Everything here that touches the GPU needs the window to be open.

mod atlas;
mod backdrop;
mod camera;
mod culling;
mod detail;
mod draw_timer;
pub mod export;
mod field;
mod gizmos;
pub mod gpu;
mod instance_texture;
mod layers;
mod light;
mod look_table;
mod palette;
mod particles;
pub mod screen;
mod sprites;
mod target;
pub mod theme;
pub mod ui;

pub use atlas::Atlas;
pub use backdrop::{Backdrop, HELPERS as NOISE, Scenery};
pub use camera::Camera;
pub use culling::{Crowd, Culler, Sight};
pub use detail::{Detail, DetailControl};
pub use field::{Culling, FieldView, Options, SpriteCost};
pub use gizmos::{Gizmo, Gizmos};
pub use palette::Palette;
pub use particles::{Emission, Particles};
pub use sprites::{Drawn, SpriteProgram, SpriteStyle, Sprites, Surface};
pub use target::Target;
