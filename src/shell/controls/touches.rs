//! Fingers on a screen: taps and swipes in menus, and dragging the ship. Places are in the interface's units.

use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::TouchPhase;

use super::{ShipIntent, TouchButton};
use crate::level::ShipKind;

/// A finger that strays further than this is no longer tapping.
const TAP_RADIUS: f32 = 12.0;
/// The ship is no faster than with keys. It forgets what it could not fly in so many ticks.
const MOST_TICKS_BEHIND: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap,
    /// So far up.
    Swipe(f32),
    /// It has set out sideways from here.
    Slide(Vec2),
    Button(TouchButton),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// Where it came down.
    Tapping(Vec2),
    /// The height at which it was last.
    Swiping(f32),
    Sliding,
    /// A finger keeps this role until it is lifted, and so chooses nothing when the game ends.
    Flying {
        last: Vec2,
        /// How far it has moved since the steering finger last did.
        strayed: Vec2,
    },
}

#[derive(Default)]
pub struct Touches {
    /// By their ids, oldest first. Those that came down on a button are left out.
    down: Vec<(u64, Role)>,
    /// The one finger that the ship follows, so that another can rest on the screen to focus.
    steering: Option<u64>,
    /// How far the ship has yet to follow.
    dragged: Vec2,
    has_landed: bool,
    /// This finger is on the Special button, which alone can be held.
    on_special: Option<u64>,
}

impl Touches {
    /// Fingers fly the ship wherever there is a button to bomb with.
    pub fn follow(
        &mut self,
        (phase, id, at): (TouchPhase, u64, Vec2),
        buttons: &[(TouchButton, Rect)],
    ) -> Option<Gesture> {
        if phase == TouchPhase::Started {
            if let Some(&(button, _)) = buttons.iter().find(|(_, place)| place.contains(at)) {
                self.on_special = (button == TouchButton::Special).then_some(id).or(self.on_special);
                return Some(Gesture::Button(button));
            }
            let flies = buttons.iter().any(|&(button, _)| button == TouchButton::Bomb);
            self.down.push((
                id,
                if flies { Role::Flying { last: at, strayed: Vec2::ZERO } } else { Role::Tapping(at) },
            ));
            self.steering = self.steering.or(flies.then_some(id));
            self.has_landed |= flies;
            return None;
        }
        self.on_special.take_if(|finger| *finger == id && phase != TouchPhase::Moved);
        let index = self.down.iter().position(|&(known, _)| known == id)?;
        if phase == TouchPhase::Moved {
            return self.follow_move(index, at);
        }
        self.steering.take_if(|steering| *steering == id);
        let is_tap = matches!(self.down.remove(index), (_, Role::Tapping(_))) && phase == TouchPhase::Ended;
        is_tap.then_some(Gesture::Tap)
    }

    fn follow_move(&mut self, index: usize, at: Vec2) -> Option<Gesture> {
        let (id, role) = &mut self.down[index];
        match *role {
            Role::Tapping(start) if start.distance(at) <= TAP_RADIUS => {}
            Role::Tapping(start) if (at.x - start.x).abs() > (at.y - start.y).abs() => {
                *role = Role::Sliding;
                return Some(Gesture::Slide(start));
            }
            Role::Tapping(Vec2 { y: height, .. }) | Role::Swiping(height) => {
                *role = Role::Swiping(at.y);
                return Some(Gesture::Swipe(height - at.y));
            }
            Role::Flying { last, strayed } => {
                let strayed = strayed + at - last;
                *role = Role::Flying { last: at, strayed };
                if self.steering == Some(*id) || strayed.length() > TAP_RADIUS {
                    self.steering = Some(*id);
                    self.dragged += strayed;
                    for (_, role) in &mut self.down {
                        if let Role::Flying { strayed, .. } = role {
                            *strayed = Vec2::ZERO;
                        }
                    }
                }
            }
            Role::Sliding => {}
        }
        None
    }

    /// Adds one tick's worth to what the keys ask. One finger fires, and a second focuses.
    /// `scale` is the interface's units to one of the field's.
    pub fn steer(&mut self, keys: ShipIntent, rules: &ShipKind, scale: f32, auto_fire: bool) -> ShipIntent {
        let flying = self.down.iter().filter(|(_, role)| matches!(role, Role::Flying { .. })).count();
        let focus = keys.focus || flying > 1;
        let stride = scale * if focus { rules.focused_speed } else { rules.speed } as f32;
        let ticks_away = (self.dragged / stride.max(f32::EPSILON)).clamp_length_max(MOST_TICKS_BEHIND);
        let direction = ticks_away.clamp_length_max(1.0);
        self.dragged = (ticks_away - direction) * stride;
        ShipIntent {
            direction: if keys.direction == Vec2::ZERO { direction } else { keys.direction },
            // With auto-fire, Fire would hold the fire.
            fire: keys.fire || flying > 0 && !auto_fire,
            fire_began: keys.fire_began | std::mem::take(&mut self.has_landed),
            focus,
            ..keys
        }
    }

    pub fn holds_special(&self) -> bool {
        self.on_special.is_some()
    }

    pub fn drop_latched(&mut self) {
        (self.dragged, self.has_landed) = (Vec2::ZERO, false);
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};
    use macroquad::math::vec2;

    use super::*;
    use crate::level::Rules;

    const IN_PLAY: &[(TouchButton, Rect)] = &[(TouchButton::Bomb, Rect { x: 0.0, y: 0.0, w: 9.0, h: 9.0 })];

    fn stroke(touches: &mut Touches, heights: &[f32], buttons: &[(TouchButton, Rect)]) -> Vec<Gesture> {
        let moves = heights.iter().map(|&y| (Moved, y));
        let events = [(Started, heights[0])].into_iter().chain(moves).chain([(Ended, 0.0)]);
        events.filter_map(|(phase, y)| touches.follow((phase, 7, vec2(5.0, y)), buttons)).collect()
    }

    #[test]
    fn a_stroke_is_a_tap_a_swipe_a_slide_or_a_button() {
        let touches = &mut Touches::default();
        assert_eq!(stroke(touches, &[300.0, 310.0], &[]), [Gesture::Tap]);
        assert_eq!(stroke(touches, &[300.0, 295.0, 270.0, 280.0], &[]), [30.0, -10.0].map(Gesture::Swipe));
        let sideways = [(Started, 5.0), (Moved, 30.0), (Moved, 60.0), (Ended, 60.0)];
        let gestures =
            sideways.into_iter().filter_map(|(phase, x)| touches.follow((phase, 7, vec2(x, 9.0)), &[]));
        assert!(gestures.eq([Gesture::Slide(vec2(5.0, 9.0))]));
        assert_eq!(stroke(touches, &[5.0, 300.0], IN_PLAY), [Gesture::Button(TouchButton::Bomb)]);
    }

    #[test]
    fn the_ship_goes_as_far_as_the_finger_at_its_own_speed() {
        let (mut touches, rules) = (Touches::default(), Rules::default().ship);
        assert_eq!(stroke(&mut touches, &[300.0, 200.0], IN_PLAY), []);
        let mut tick = || touches.steer(ShipIntent::default(), &rules, 2.0, false).direction.y;
        let shares: Vec<_> = (0..60).map(|_| tick()).collect();
        assert!(shares.iter().all(|share| share.abs() < 1.001));
        assert!((shares.iter().sum::<f32>() * rules.speed as f32 + 50.0).abs() < 0.01);
    }

    #[test]
    fn a_thumb_that_comes_down_again_steers_while_another_finger_focuses() {
        let mut touches = Touches::default();
        let mut dragged_by = |events: &[(TouchPhase, u64, f32)]| {
            events
                .iter()
                .for_each(|&(phase, id, x)| _ = touches.follow((phase, id, vec2(x, 300.0)), IN_PLAY));
            std::mem::take(&mut touches.dragged).x
        };
        assert_eq!(
            dragged_by(&[(Started, 1, 50.0), (Started, 2, 200.0), (Moved, 1, 55.0), (Moved, 2, 203.0)]),
            5.0
        );
        assert_eq!(
            dragged_by(&[(Ended, 1, 55.0), (Moved, 2, 201.0), (Started, 3, 80.0), (Moved, 3, 84.0)]),
            4.0
        );
        // A finger that is left alone takes over once it truly moves.
        assert_eq!(dragged_by(&[(Ended, 3, 84.0), (Moved, 2, 221.0), (Moved, 2, 222.0)]), 21.0);
    }

    #[test]
    fn one_finger_fires_and_a_second_focuses() {
        let (mut touches, rules) = (Touches::default(), Rules::default().ship);
        let held = [1, 2].map(|id| {
            touches.follow((Started, id, vec2(300.0, 300.0)), IN_PLAY);
            let ShipIntent { fire, focus, .. } = touches.steer(ShipIntent::default(), &rules, 1.0, false);
            (fire, focus)
        });
        assert_eq!(held, [(true, false), (true, true)]);
    }
}
