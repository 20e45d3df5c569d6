//! A second connection to the X server, which hears what miniquad's passes over.

mod drops;
mod keys;

use std::error::Error;
use std::path::PathBuf;

use macroquad::input::KeyCode;
use macroquad::math::{Vec2, vec2};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, InputFocus, Screen, ScreenSaver, Window};
use x11rb::rust_connection::RustConnection;

use self::drops::DropTarget;
use self::keys::Keystrokes;
use crate::platform::window::WINDOW_CLASS;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Without a connection there is only what miniquad gives.
pub struct NativeWindow(Option<Client>);

struct Client {
    server: RustConnection,
    screen: Screen,
    /// The game's, once it has been found.
    window: Option<Window>,
    drop_target: DropTarget,
}

impl NativeWindow {
    pub fn open() -> Self {
        Self(Client::connect().ok())
    }

    /// Each press and release since the last call, of the keys that miniquad has no code for. `has_keyboard` says that
    /// the game's window has just had the focus. Call it in every frame.
    pub fn poll_keys(&mut self, has_keyboard: bool) -> Vec<(KeyCode, bool)> {
        self.0.as_mut().and_then(|client| client.poll(has_keyboard).ok()).unwrap_or_default()
    }

    /// The files and folders that have been dropped on the window since the last call.
    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        self.0.as_mut().map(|client| std::mem::take(&mut client.drop_target.dropped)).unwrap_or_default()
    }

    /// Puts off the screen saver, as a key would.
    pub fn keep_awake(&self) {
        if let Some(Client { server, .. }) = &self.0 {
            server.force_screen_saver(ScreenSaver::RESET).and_then(|_| server.flush()).ok();
        }
    }

    /// In physical pixels. It is `None` on a system that looks after the window's size itself.
    pub fn desktop_size(&self) -> Option<Vec2> {
        let Screen { width_in_pixels, height_in_pixels, .. } = self.0.as_ref()?.screen;
        Some(vec2(width_in_pixels.into(), height_in_pixels.into()))
    }
}

impl Client {
    fn connect() -> Fallible<Self> {
        let (server, screen) = x11rb::connect(None)?;
        let screen = server.setup().roots[screen].clone();
        Ok(Self { drop_target: DropTarget::new(&server, screen.root)?, server, screen, window: None })
    }

    fn poll(&mut self, has_keyboard: bool) -> Fallible<Vec<(KeyCode, bool)>> {
        let mut keystrokes = Keystrokes::default();
        // miniquad does not tell its window's id.
        if has_keyboard
            && let Some(window) = self.focused_game()?.filter(|&window| Some(window) != self.window)
        {
            keystrokes.listen(&self.server, self.window.replace(window), window)?;
            self.drop_target.stand_in_for(&self.server, window)?;
        }
        while let Some(event) = self.server.poll_for_event()? {
            keystrokes.follow(&event);
            self.drop_target.follow(&self.server, &event)?;
        }
        keystrokes.by_place(&self.server)
    }

    /// The window that keys go to, unless that is another program's by now.
    fn focused_game(&self) -> Fallible<Option<Window>> {
        let server = &self.server;
        let window = match server.get_input_focus()?.reply()?.focus {
            focus if focus == u32::from(InputFocus::POINTER_ROOT) => {
                server.query_pointer(self.screen.root)?.reply()?.child
            }
            focus => focus,
        };
        let class = server.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 64)?.reply();
        let is_ours =
            |names: &[u8]| names.split(|&byte| byte == 0).any(|name| name == WINDOW_CLASS.as_bytes());
        Ok(class.is_ok_and(|class| is_ours(&class.value)).then_some(window))
    }
}
