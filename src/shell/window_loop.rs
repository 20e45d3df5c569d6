//! The window's loop.

use macroquad::input::{get_dropped_files, is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

use super::clock::FrameLimiter;
use super::saved::Saved;
use super::stack::Stack;
use super::{Program, Request, Screen, Settings, Shell, Transition};
use crate::platform::{host, time, window};
use crate::render::screen::{self, Turn};

const CATCH_UP_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Frames wait for the display, and come no faster than is useful.
    Display,
    /// For timing.
    Unlimited,
}

/// Opens the window, and runs screens from `first` until the last one closes. Returns whether a bad level or replay
/// was reported on the way.
pub fn run<Data: Program + 'static>(
    pace: Pace,
    settings: Saved<Settings>,
    mut data: Data,
    first: impl FnOnce(&mut Shell, &mut Data) -> Box<dyn Screen<Data>> + 'static,
) -> bool {
    let config = window::Config {
        title: data.skin().title.clone(),
        has_icon: data.skin().is_built_in,
        vsync: pace == Pace::Display,
        fullscreen: settings.full_screen,
        ..window::Config::default()
    };
    let main = async move {
        let (shell, data, mut limiter) =
            (&mut Shell::new(settings, data.skin().clone()), &mut data, FrameLimiter::default());
        let mut stack = Stack::new(first(shell, data), shell.now);
        let mut caught_up = shell.now;
        prevent_quit();
        while let Some(top) = stack.top().filter(|_| !is_quit_requested()) {
            screen::begin_frame(if top.can_turn() { shell.settings.turn } else { Turn::None });
            shell.begin_frame(top.least_rooms(), &top.touch_buttons());
            update(&mut stack, shell, data);
            draw(&mut stack, shell, data);
            screen::end_frame();
            let is_live = stack.top().is_some_and(Screen::is_live);
            host::set_busy(is_live);
            host::set_at_title(stack.top().is_some_and(Screen::is_title));
            if !is_live && shell.now > caught_up + CATCH_UP_SECONDS {
                caught_up = shell.now;
                shell.settings.catch_up();
                data.catch_up();
            }
            if pace == Pace::Display {
                time::sleep(limiter.rest(shell.elapsed, most_frames_per_second(is_live, shell)));
            }
            next_frame().await;
        }
        stack.follow(Transition::Quit, shell, data);
        shell.has_failed
    };
    window::run(config, main).unwrap_or(false)
}

fn update<Data: Program>(stack: &mut Stack<Data>, shell: &mut Shell, data: &mut Data) {
    for warning in shell.settings.take_warning().into_iter().chain(data.take_warnings()) {
        shell.notices.show(warning);
    }
    let dropped = get_dropped_files().into_iter().map(|file| match file.path.unwrap_or_default() {
        path if path.is_absolute() => Request::OpenPath(path),
        name => Request::OpenBytes(name, file.bytes.unwrap_or_default()),
    });
    let dropped = dropped.chain(shell.native.take_dropped().into_iter().map(Request::OpenPath));
    for request in dropped.chain(host::take_linked_level().map(Request::PlayLinked)) {
        stack.follow(Transition::Request(request), shell, data);
    }
    stack.update(shell, data);
}

fn draw<Data: Program>(stack: &mut Stack<Data>, shell: &mut Shell, data: &Data) {
    stack.draw(&mut shell.frame(), data);
    stack.top().inspect(|top| shell.draw_touch_buttons(&top.touch_buttons()));
    shell.notices.draw(&shell.ui, shell.now);
}

/// The usual limit is above the rate of nearly any display, since a lower one would beat against its vsync.
fn most_frames_per_second(is_live: bool, shell: &Shell) -> f64 {
    if !is_live && shell.controls.is_unfocused { 20.0 } else { 370.0 }
}
