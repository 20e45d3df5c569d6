//! Hears the window's keys a second time, through a connection that shows their places.

use std::error::Error;

use macroquad::input::KeyCode::{self, *};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, InputFocus, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::platform::window::WINDOW_CLASS;

/// The rows of a US keyboard: the X key code of the first key, and the keys with the signs that they type.
const ROWS: [(u8, &[KeyCode], &str); 3] = [
    (24, &[Q, W, E, R, T, Y, U, I, O, P], "qwertyuiop"),
    (38, &[A, S, D, F, G, H, J, K, L], "asdfghjkl"),
    (52, &[Z, X, C, V, B, N, M, Comma, Period], "zxcvbnm,."),
];

/// A key counts as the one in its place on a US keyboard, if the layout has no key that types that one's sign.
pub struct PlacedKeys {
    /// With the root window. Without it there are only the codes that miniquad gives.
    server: Option<(RustConnection, Window)>,
    heard: Option<Window>,
}

impl PlacedKeys {
    pub fn open() -> Self {
        let with_root = |(server, screen): (RustConnection, usize)| {
            let root = server.setup().roots[screen].root;
            (server, root)
        };
        Self { server: x11rb::connect(None).ok().map(with_root), heard: None }
    }

    /// Each press and release since the last call. `has_keyboard` says that the game's window has just had the focus.
    pub fn poll(&mut self, has_keyboard: bool) -> Vec<(KeyCode, bool)> {
        self.try_to_poll(has_keyboard).unwrap_or_default()
    }

    fn try_to_poll(&mut self, has_keyboard: bool) -> Result<Vec<(KeyCode, bool)>, Box<dyn Error>> {
        let Some((server, root)) = &self.server else { return Ok(Vec::new()) };
        // Each with its place, whether it went down, and its time.
        let mut strokes = Vec::new();
        // miniquad does not tell its window's id.
        if has_keyboard
            && let Some(window) = focused_game(server, *root)?.filter(|&window| Some(window) != self.heard)
        {
            let select = |window, events| {
                server.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))
            };
            self.heard.replace(window).map(|old| select(old, EventMask::NO_EVENT)).transpose()?;
            select(window, EventMask::KEY_PRESS | EventMask::KEY_RELEASE)?;
            let held = server.query_keymap()?.reply()?.keys;
            strokes.extend(
                (0..=u8::MAX)
                    .filter(|&place| held[usize::from(place / 8)] >> (place % 8) & 1 == 1)
                    .map(|place| (place, true, 0)),
            );
        }
        while let Some(event) = server.poll_for_event()? {
            match event {
                Event::KeyPress(key) => {
                    // A held key repeats as a release and a press at one time.
                    strokes.pop_if(|last| *last == (key.detail, false, key.time));
                    strokes.push((key.detail, true, key.time));
                }
                Event::KeyRelease(key) => strokes.push((key.detail, false, key.time)),
                _ => {}
            }
        }
        if strokes.is_empty() {
            return Ok(Vec::new());
        }
        let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
        let layout = server.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let typed = || layout.keysyms.iter().step_by(usize::from(layout.keysyms_per_keycode).max(1));
        let stand_in =
            |place| us_key(place).filter(|&(_, sign)| !typed().any(|&keysym| keysym == u32::from(sign)));
        Ok(strokes
            .into_iter()
            .filter_map(|(place, is_down, _)| Some((stand_in(place)?.0, is_down)))
            .collect())
    }
}

/// The window that keys go to, unless that is another program's by now.
fn focused_game(server: &RustConnection, root: Window) -> Result<Option<Window>, Box<dyn Error>> {
    let window = match server.get_input_focus()?.reply()?.focus {
        focus if focus == u32::from(InputFocus::POINTER_ROOT) => server.query_pointer(root)?.reply()?.child,
        focus => focus,
    };
    let class = server.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 64)?.reply();
    let is_ours = |names: &[u8]| names.split(|&byte| byte == 0).any(|name| name == WINDOW_CLASS.as_bytes());
    Ok(class.is_ok_and(|class| is_ours(&class.value)).then_some(window))
}

fn us_key(place: u8) -> Option<(KeyCode, u8)> {
    ROWS.iter().find_map(|&(first, codes, signs)| {
        let column = usize::from(place.checked_sub(first)?);
        Some((*codes.get(column)?, signs.as_bytes()[column]))
    })
}
