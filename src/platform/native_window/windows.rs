//! Sees the window's messages before miniquad does.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use macroquad::input::KeyCode;
use macroquad::math::{Vec2, ivec2};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::Power::{ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use windows_sys::Win32::UI::Accessibility::{SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetActiveWindow, VK_SHIFT};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, SM_CXFULLSCREEN, SM_CYFULLSCREEN, SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS,
    SystemParametersInfoW, WM_ACTIVATEAPP, WM_DROPFILES, WM_KEYUP,
};

/// Of the left and the right one.
const SHIFT_SCAN_CODES: [LPARAM; 2] = [0x2a, 0x36];

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
    /// The user's own, while the game has them changed.
    static STICKY_KEYS: Cell<Option<STICKYKEYS>> = const { Cell::new(None) };
}

pub struct NativeWindow;

impl NativeWindow {
    pub fn open() -> Self {
        // SAFETY: this thread has the window's GL context, `see_message` never goes away, and the list has one place.
        unsafe {
            SetWindowSubclass(WindowFromDC(wglGetCurrentDC()), Some(see_message), 0, 0);
            // A console that no other process shares was opened for a double click, and nobody reads it.
            if GetConsoleProcessList(&mut 0, 1) == 1 {
                FreeConsole();
            }
            suspend_sticky_keys_shortcut(!GetActiveWindow().is_null());
        }
        Self
    }

    pub fn poll_keys(&mut self, _has_keyboard: bool) -> Vec<(KeyCode, bool)> {
        Vec::new()
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        DROPPED.take()
    }

    pub fn keep_awake(&self) {
        // SAFETY: it takes no pointer.
        unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED) };
    }

    pub fn desktop_size(&self) -> Option<Vec2> {
        // SAFETY: it takes no pointer.
        let [width, height] =
            [SM_CXFULLSCREEN, SM_CYFULLSCREEN].map(|side| unsafe { GetSystemMetrics(side) });
        Some(ivec2(width, height).as_vec2())
    }
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        suspend_sticky_keys_shortcut(false);
    }
}

unsafe extern "system" fn see_message(
    window: HWND,
    message: u32,
    w: WPARAM,
    l: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // SAFETY: the message goes on to the window's own procedure, as it came or with another scan code.
    let pass_on = |l| unsafe { DefSubclassProc(window, message, w, l) };
    match message {
        // miniquad would never report it, and would panic at a folder.
        WM_DROPFILES => {
            // SAFETY: this message comes with a drop, which nothing else will use.
            let paths = unsafe { take_paths(w as HDROP) };
            DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
            0
        }
        // Where both Shift keys were held, Windows reports only the last to be let go.
        WM_KEYUP if w == WPARAM::from(VK_SHIFT) => {
            SHIFT_SCAN_CODES.map(|code| pass_on(l & !0xff_0000 | code << 16))[0]
        }
        WM_ACTIVATEAPP => {
            suspend_sticky_keys_shortcut(w != 0);
            pass_on(l)
        }
        _ => pass_on(l),
    }
}

/// # Safety
///
/// `drop` must be valid. It is freed.
unsafe fn take_paths(drop: HDROP) -> Vec<PathBuf> {
    // SAFETY: with no buffer the call gives a count or a length, and each buffer has room for that length and a zero.
    unsafe {
        let paths = (0..DragQueryFileW(drop, u32::MAX, null_mut(), 0)).map(|index| {
            let length = DragQueryFileW(drop, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, path.as_mut_ptr(), length + 1);
            OsString::from_wide(&path[..length as usize]).into()
        });
        let paths = paths.collect();
        DragFinish(drop);
        paths
    }
}

/// Five taps of Shift, which focusing makes, would open a dialog over the game. Whoever uses Sticky Keys keeps the
/// shortcut. The change is never written to the user's profile.
fn suspend_sticky_keys_shortcut(is_suspended: bool) {
    let exchange = |action, mut keys: STICKYKEYS| {
        // SAFETY: both actions take this structure and its size.
        unsafe { SystemParametersInfoW(action, keys.cbSize, (&raw mut keys).cast(), 0) };
        keys
    };
    if let Some(own) = STICKY_KEYS.take() {
        exchange(SPI_SETSTICKYKEYS, own);
    }
    let own = exchange(SPI_GETSTICKYKEYS, STICKYKEYS { cbSize: size_of::<STICKYKEYS>() as u32, dwFlags: 0 });
    if is_suspended && own.dwFlags & (SKF_STICKYKEYSON | SKF_HOTKEYACTIVE) == SKF_HOTKEYACTIVE {
        STICKY_KEYS.set(Some(own));
        exchange(SPI_SETSTICKYKEYS, STICKYKEYS { dwFlags: own.dwFlags & !SKF_HOTKEYACTIVE, ..own });
    }
}
