//! A camera in three dimensions, with y up and the floor at a height of 0.

use macroquad::math::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

/// The tangent of half the angle from the bottom of the picture to its top.
const HALF_VIEW: f32 = 0.46;
/// How far ahead it looks at first, in heights: about 27 degrees down.
const FIRST_REACH: f32 = 2.0;
/// A place nearer than this would leave it no sense of which way is ahead, and one further is lost in the fog.
const REACHES: std::ops::RangeInclusive<f32> = 0.05..=40.0;
const LEAST_HEIGHT: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct FlyCamera {
    pub position: Vec3,
    /// The place on the floor in the middle of the picture.
    focus: Vec2,
    /// Where the focus is gliding to.
    goal: Vec2,
    /// Of the floor, near which it stays.
    half_side: f32,
    /// The picture's width over its height.
    pub aspect: f32,
}

fn on_floor(place: Vec2) -> Vec3 {
    vec3(place.x, 0.0, place.y)
}

impl FlyCamera {
    /// A quarter view from one corner of the floor to the opposite one. A small floor is seen whole.
    pub fn overlooking(half_side: f32, height: f32) -> Self {
        let height = (1.3 * half_side).min(height);
        let focus = Vec2::splat((half_side - 1.7 * height).max(0.25 * half_side));
        let position = on_floor(focus + Vec2::ONE.normalize() * FIRST_REACH * height) + Vec3::Y * height;
        Self { position, focus, goal: focus, half_side, aspect: 16.0 / 9.0 }
    }

    /// `way` is rightwards, upwards and ahead, each from -1 to 1. It rises and sinks along its line of sight.
    pub fn travel(&mut self, way: Vec3, seconds: f32) {
        let ahead = (self.focus - self.position.xz()).normalize_or(Vec2::NEG_Y);
        let stride = (ahead.perp() * way.x + ahead * way.z) * 1.6 * self.position.y * seconds;
        let limit = Vec2::splat(self.half_side).max(self.focus.abs());
        let stride = (self.focus + stride).clamp(-limit, limit) - self.focus;
        let height =
            (self.position.y * (1.2 * way.y * seconds).exp()).clamp(LEAST_HEIGHT, 3.0 * self.half_side);
        self.position = on_floor(self.focus).lerp(self.position, height / self.position.y) + on_floor(stride);
        self.goal += stride;
        self.focus = self.goal.lerp(self.focus + stride, (-8.0 * seconds).exp());
    }

    /// Starts to turn, where it stands, towards the floor at this spot of the picture.
    pub fn aim(&mut self, spot: Vec2) {
        let is_in_reach =
            |place: &Vec2| REACHES.contains(&(place.distance(self.position.xz()) / self.position.y));
        self.goal = self.place_at(spot, 0.0).filter(is_in_reach).unwrap_or(self.goal);
    }

    /// The way to the middle of the picture, of length 1, and the ways from there to its right and top edges.
    pub fn axes(&self) -> [Vec3; 3] {
        let ahead = (on_floor(self.focus) - self.position).normalize();
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        [ahead, right * HALF_VIEW * self.aspect, right.cross(ahead) * HALF_VIEW]
    }

    /// Where the ray through `spot` comes down to `height`, if it does. A spot is ±1 at the right and the top.
    pub fn place_at(&self, spot: Vec2, height: f32) -> Option<Vec2> {
        let [ahead, right, up] = self.axes();
        let ray = ahead + right * spot.x + up * spot.y;
        (ray.y < 0.0).then(|| (self.position + ray * (height - self.position.y) / ray.y).xz())
    }

    /// To clip space, where w is the distance ahead. Its z is 0, and left for the shader to work out.
    pub fn projection(&self) -> Mat4 {
        let [ahead, right, up] = self.axes();
        let row = |axis: Vec3| axis.extend(-axis.dot(self.position));
        let [across, upward] = [right, up].map(|edge| row(edge / edge.length_squared()));
        Mat4::from_cols(across, upward, row(Vec3::ZERO), row(ahead)).transpose()
    }

    /// Tells whether a place on the floor is in the picture.
    pub fn sight(&self) -> impl Fn(Vec2) -> bool {
        let projection = self.projection();
        move |place| {
            let clip = projection * on_floor(place).extend(1.0);
            vec2(clip.x, clip.y).abs().max_element() <= clip.w
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spot_of(eye: &FlyCamera, place: Vec2) -> Vec2 {
        eye.projection().project_point3(on_floor(place)).xy()
    }

    #[test]
    fn a_click_turns_the_camera_to_the_place_under_it() {
        for place in [vec2(150.0, 190.0), vec2(190.0, 120.0), vec2(-100.0, 0.0)] {
            let mut eye = FlyCamera::overlooking(240.0, 27.0);
            let (position, spot) = (eye.position, spot_of(&eye, place));
            assert!(eye.sight()(place) && spot.length() > 0.2);
            assert!(eye.place_at(spot, 0.0).unwrap().distance(place) < 0.01);
            eye.aim(spot);
            (0..120).for_each(|_| eye.travel(Vec3::ZERO, 1.0 / 60.0));
            assert!(spot_of(&eye, place).length() < 0.001 && eye.position.distance(position) < 0.01);
        }
    }

    #[test]
    fn a_click_on_open_water_changes_nothing() {
        let mut eye = FlyCamera::overlooking(240.0, 27.0);
        eye.aim(vec2(0.0, 2.0));
        assert_eq!((eye.place_at(vec2(0.0, 2.0), 0.0), eye.goal), (None, eye.focus));
    }

    #[test]
    fn the_keys_move_it_as_the_picture_suggests() {
        let start = FlyCamera::overlooking(240.0, 27.0);
        let moved = |way| {
            let mut eye = start;
            eye.travel(way, 0.1);
            (spot_of(&eye, start.focus), eye.position.y)
        };
        assert!(moved(Vec3::X).0.x < -0.05 && moved(Vec3::Z).0.y < -0.05);
        assert!(moved(Vec3::Y).0.length() < 0.001 && moved(Vec3::Y).1 > start.position.y);
    }

    #[test]
    fn it_stays_above_the_floor_and_near_it() {
        for way in [Vec3::ONE, Vec3::NEG_ONE] {
            let mut eye = FlyCamera::overlooking(4.0, 27.0);
            (0..1000).for_each(|_| eye.travel(way, 0.1));
            assert!((2.49..12.01).contains(&eye.position.y) && eye.focus.abs().max_element() < 4.01);
        }
    }
}
