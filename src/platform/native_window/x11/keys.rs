//! Keys by their place on the keyboard, for layouts that have no Latin letters.
//!
//! On Linux miniquad gives a key the code of the letter that it types, and so under a Russian or Greek layout gives
//! most keys none. On other systems its codes already go by place.

use std::error::Error;

use macroquad::input::KeyCode::{self, *};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, Keycode, Timestamp, Window,
};

/// The rows of a US keyboard: the X key code of the first key, and the keys with the signs that they type.
const ROWS: [(u8, &[KeyCode], &str); 3] = [
    (24, &[Q, W, E, R, T, Y, U, I, O, P], "qwertyuiop"),
    (38, &[A, S, D, F, G, H, J, K, L], "asdfghjkl"),
    (52, &[Z, X, C, V, B, N, M, Comma, Period], "zxcvbnm,."),
];

/// Those of one frame, each with its place, whether it went down, and its time.
#[derive(Default)]
pub struct Keystrokes(Vec<(Keycode, bool, Timestamp)>);

impl Keystrokes {
    /// Turns from the keys of one window to those of another, starting with the keys that are held already.
    pub fn listen(
        &mut self,
        server: &impl Connection,
        old: Option<Window>,
        new: Window,
    ) -> Result<(), Box<dyn Error>> {
        let select = |window, events| {
            server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))
        };
        old.map(|old| select(old, EventMask::NO_EVENT)).transpose()?;
        select(new, EventMask::KEY_PRESS | EventMask::KEY_RELEASE)?;
        let held = server.query_keymap()?.reply()?.keys;
        let is_held = |&place: &u8| held[usize::from(place / 8)] >> (place % 8) & 1 == 1;
        self.0.extend((0..=u8::MAX).filter(is_held).map(|place| (place, true, 0)));
        Ok(())
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::KeyPress(key) => {
                // A held key repeats as a release and a press at one time.
                self.0.pop_if(|last| *last == (key.detail, false, key.time));
                self.0.push((key.detail, true, key.time));
            }
            Event::KeyRelease(key) => self.0.push((key.detail, false, key.time)),
            _ => {}
        }
    }

    /// A key counts as the one in its place on a US keyboard, if the layout has no key that types that one's sign.
    pub fn by_place(self, server: &impl Connection) -> Result<Vec<(KeyCode, bool)>, Box<dyn Error>> {
        if self.0.is_empty() {
            return Ok(Vec::new());
        }
        let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
        let layout = server.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let typed = || layout.keysyms.iter().step_by(usize::from(layout.keysyms_per_keycode).max(1));
        let stand_in =
            |place| us_key(place).filter(|&(_, sign)| !typed().any(|&keysym| keysym == u32::from(sign)));
        Ok(self.0.into_iter().filter_map(|(place, is_down, _)| Some((stand_in(place)?.0, is_down))).collect())
    }
}

fn us_key(place: u8) -> Option<(KeyCode, u8)> {
    ROWS.iter().find_map(|&(first, codes, signs)| {
        let column = usize::from(place.checked_sub(first)?);
        Some((*codes.get(column)?, signs.as_bytes()[column]))
    })
}
