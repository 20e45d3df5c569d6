//! Flying by the mouse alone. While its left button is held, the ship makes for the pointer and fires.

use macroquad::math::Vec2;

use super::ShipIntent;
use crate::level::ShipKind;

/// The ship is focused while it could reach the pointer in so many ticks that way.
const FOCUSED_TICKS: f32 = 3.0;

/// Adds the mouse's share to what the keys ask. `away` goes from the ship to the pointer, in the field's units.
pub fn follow_pointer(keys: ShipIntent, away: Vec2, ship: &ShipKind, auto_fire: bool) -> ShipIntent {
    let focus = keys.focus || away.length() <= FOCUSED_TICKS * ship.focused_speed as f32;
    let speed = if focus { ship.focused_speed } else { ship.speed } as f32;
    ShipIntent {
        direction: if keys.direction == Vec2::ZERO {
            (away / speed.max(f32::EPSILON)).clamp_length_max(1.0)
        } else {
            keys.direction
        },
        // With auto-fire, Fire would hold the fire.
        fire: keys.fire || !auto_fire,
        focus,
        ..keys
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;
    use crate::sim::Input;

    #[test]
    fn the_ship_comes_to_rest_at_the_pointer_and_is_then_focused() {
        let (ship, mut away, mut stances) = (ShipKind::default(), vec2(90.0, -40.0), Vec::new());
        for _ in 0..40 {
            let intent = follow_pointer(ShipIntent::default(), away, &ship, false);
            away -= Vec2::from(Input::from(intent).velocity(&ship));
            stances.push((intent.fire, intent.focus));
        }
        stances.dedup();
        assert!(away.length() < 0.1 && stances == [(true, false), (true, true)], "{away}, {stances:?}");
    }
}
