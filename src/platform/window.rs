//! The process's one window.

use std::cell::Cell;
use std::io::Cursor;
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, Icon, Platform, WebGLVersion};

use super::host::print_error;

/// What an X server knows the window by.
pub(super) const WINDOW_CLASS: &str = "seaglow";

#[derive(Clone, Debug)]
pub struct Config {
    pub title: String,
    pub width: i32,
    pub height: i32,
    /// Only a hint: drivers may ignore it.
    /// Whether it has Seaglow's icon, or none.
    pub has_icon: bool,
    pub vsync: bool,
    pub fullscreen: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: "Seaglow".into(),
            width: 1280,
            height: 720,
            has_icon: true,
            vsync: true,
            fullscreen: false,
        }
    }
}

/// Opens the window and runs `main` in it. Gives `None` if the window was closed before `main` ended, and in
/// a browser, where `main` goes on after this returns.
///
/// Where no window can be had, this says so in one line and ends the process with status 1.
pub fn run<T: 'static>(config: Config, main: impl Future<Output = T> + 'static) -> Option<T> {
    // miniquad reports a missing display or driver only by panicking.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| {
        give_up(panic.payload_as_str().and_then(|cause| cause.lines().next()).unwrap_or("no cause given"))
    }));
    let result = Rc::new(Cell::new(None));
    let slot = Rc::clone(&result);
    macroquad::Window::from_config(conf(config), async move {
        std::panic::set_hook(usual_hook);
        // SAFETY: the context exists, and the borrow ends before any other call into macroquad.
        if !unsafe { macroquad::window::get_internal_gl() }.quad_context.info().features.instancing {
            give_up("the driver cannot draw instances");
        }
        // An input method would take the letters that fire and bomb. miniquad does this only on Windows.
        #[cfg(windows)]
        macroquad::miniquad::window::set_ime_enabled(false);
        slot.set(Some(main.await));
    });
    result.take()
}

fn give_up(cause: &str) -> ! {
    print_error(format_args!(
        "error: cannot open a window: this command needs a display with OpenGL 3 ({cause})"
    ));
    std::process::exit(1)
}

fn conf(config: Config) -> Conf {
    Conf {
        window_title: config.title,
        window_width: config.width,
        window_height: config.height,
        high_dpi: true,
        fullscreen: config.fullscreen,
        icon: config.has_icon.then(icon),
        platform: Platform {
            swap_interval: Some(config.vsync.into()),
            linux_wm_class: WINDOW_CLASS,
            webgl_version: WebGLVersion::WebGL2,
            ..Platform::default()
        },
        ..Conf::default()
    }
}

fn icon() -> Icon {
    let mut big = [0; 64 * 64 * 4];
    let decoder = png::Decoder::new(Cursor::new(include_bytes!("../../assets/icon.png")));
    decoder.read_info().and_then(|mut reader| reader.next_frame(&mut big)).expect("the icon is 64×64 RGBA");
    let medium = halved(&big);
    Icon { small: halved(&medium), medium, big }
}

/// A square RGBA image at half its size.
fn halved<const BYTES: usize>(image: &[u8]) -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    std::array::from_fn(|byte| {
        let (x, y) = (byte / 4 % side * 2, byte / 4 / side * 2);
        let sample = |(dx, dy)| u32::from(image[((y + dy) * side * 2 + x + dx) * 4 + byte % 4]);
        ([(0, 0), (1, 0), (0, 1), (1, 1)].map(sample).iter().sum::<u32>() / 4) as u8
    })
}
