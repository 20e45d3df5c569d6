//! Draws the floor and its creatures, and steers the camera.

use std::marker::PhantomData;

use macroquad::math::{Rect, Vec2, vec2, vec3};
use macroquad::miniquad::{PassAction, UniformType};
use macroquad::window::{screen_height, screen_width};

use super::camera::FlyCamera;
use super::{Behavior, Picture, Seabed, corner};
use crate::render::gpu::{self, Program, Spec};
use crate::render::ui::Hint;
use crate::render::{Atlas, Camera, Drawn, NOISE, SpriteStyle, Sprites, Surface};
use crate::sim::Grid;
use crate::stress::scene::{SceneFrame, View};

const WATER: &str = include_str!("../shaders/water.glsl");
/// About where `billboard.vert` puts a creature that is afloat.
const SWIMMING_HEIGHT: f32 = 1.5;
/// The shaders lose precision beyond this.
const LOOP_TICKS: u32 = 3600 * 60;
/// A stall must not fling the camera away.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

pub struct SeabedView<H> {
    floor: Program,
    billboards: Sprites,
    eye: FlyCamera,
    behavior: PhantomData<H>,
}

impl<H: Behavior> SeabedView<H> {
    pub fn new() -> Self {
        let floor = Program::new(&Spec {
            fragment: &[NOISE, WATER, include_str!("../shaders/floor.frag")].concat(),
            uniforms: &[
                ("eye", UniformType::Float3, 1),
                ("axes", UniformType::Float3, 3),
                ("bounds", UniformType::Float3, 1),
            ],
            ..Spec::default()
        });
        let main = [WATER, include_str!("../shaders/billboard.vert")].concat();
        let billboards = Sprites::new(&main, Surface::Solid);
        Self { floor, billboards, eye: FlyCamera::overlooking(1.0, 1.0), behavior: PhantomData }
    }
}

/// The whole window, in units that are 1 from its middle to its top.
fn window() -> Camera {
    Camera::filling(2.0, Rect::new(0.0, 0.0, screen_width(), screen_height()))
}

impl<H: Behavior> View for SeabedView<H> {
    type Simulation = Seabed<H>;

    fn prepare(&mut self, seabed: &mut Seabed<H>, _: &mut Picture, frame: &SceneFrame) {
        let (window, eye) = (window(), &mut seabed.eye);
        let spot = |on_screen: Vec2| window.to_field(on_screen) / window.field() * vec2(2.0, -2.0);
        eye.aspect = window.field().x / window.field().y;
        if let Some(click) = frame.input.click {
            eye.aim(spot(click));
        }
        eye.travel(frame.input.direction, frame.input.seconds.clamp(0.0, LONGEST_FRAME_SECONDS));
        seabed.now.pointer = frame.input.pointer.and_then(|place| eye.place_at(spot(place), SWIMMING_HEIGHT));
        self.eye = *eye;
    }

    fn upload(&mut self, picture: &Picture, _: &SceneFrame) {
        self.billboards.upload(&picture.instances);
    }

    fn draw(&mut self, picture: &Picture, frame: &SceneFrame) -> Drawn {
        let (window, atlas, eye) = (window(), Atlas::built_in(), &self.eye);
        let ticks = (frame.ticks % LOOP_TICKS) as f32;
        let [ahead, right, up] = eye.axes();
        let bounds = vec3(picture.half_side as f32, ticks / 60.0, window.pixels_per_unit());
        // miniquad asks every system for a depth buffer, but nothing else here uses it or clears it.
        gpu::with_gl(|gl| {
            gl.begin_default_pass(PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
            gl.end_render_pass();
        });
        self.floor.draw(
            window.viewport(),
            &[],
            &[],
            &[eye.position, ahead, right, up, bounds].map(<[f32; 3]>::from),
            1,
        );

        let style = SpriteStyle { ticks, size: frame.options.size, ..SpriteStyle::default() };
        let step = Grid::spanning(corner(picture.half_side)).step();
        let own = [[step, H::IS_AFLOAT.into(), 0.0, 0.0], eye.position.extend(0.0).into()];
        let uniforms = self
            .billboards
            .program
            .uniforms(&atlas, &window, style)
            .with_projection(eye.projection())
            .with_own(own);
        self.billboards.draw(&atlas, window.viewport(), &uniforms)
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        const ALL: &[Hint] = &[
            (&["W", "A", "S", "D"], "move"),
            (&["Q", "E"], "stress-height"),
            (&["control-left-button"], "stress-aim"),
            (&["control-mouse"], "stress-scare"),
        ];
        if H::IS_AFLOAT { ALL } else { &ALL[..3] }
    }
}
