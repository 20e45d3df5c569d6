//! The window's loop.

use macroquad::input::{get_dropped_files, is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

use super::clock::FrameLimiter;
use super::controls::{Device, TouchButton};
use super::saved::Saved;
use super::stack::Stack;
use super::{Program, Request, Screen, Settings, Shell, Transition};
use crate::platform::{host, time, window};
use crate::render::screen::{self, Turn};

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
        vsync: pace == Pace::Display,
        fullscreen: settings.full_screen,
        ..window::Config::default()
    };
    let main = async move {
        let (shell, data, mut limiter) =
            (&mut Shell::new(settings, data.skin().clone()), &mut data, FrameLimiter::default());
        let mut stack = Stack::new(first(shell, data), shell.now);
        prevent_quit();
        while let Some(top) = stack.top().filter(|_| !is_quit_requested()) {
            screen::begin_frame(if top.can_turn() { shell.settings.turn } else { Turn::None });
            shell.begin_frame(top.portrait_area(), top.touch_buttons());
            update(&mut stack, shell, data);
            draw(&mut stack, shell, data);
            screen::end_frame();
            let is_live = stack.top().is_some_and(Screen::is_live);
            host::set_busy(is_live);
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
    for file in get_dropped_files() {
        let request = Request::OpenDropped(file.path.unwrap_or_default(), file.bytes.unwrap_or_default());
        stack.follow(Transition::Request(request), shell, data);
    }
    stack.update(shell, data);
}

fn draw<Data: Program>(stack: &mut Stack<Data>, shell: &mut Shell, data: &Data) {
    stack.draw(&mut shell.frame(), data);
    if let Some(top) = stack.top().filter(|_| shell.controls.device == Device::Touch) {
        for (button, place) in TouchButton::placed(top.touch_buttons(), shell.ui.window()) {
            button.draw(&shell.ui, place);
        }
    }
    shell.notices.draw(&shell.ui, shell.now);
}

/// Menus stay a little above 60, so that the limit never competes with the vsync of a common display.
fn most_frames_per_second(is_live: bool, shell: &Shell) -> f64 {
    match (is_live, shell.controls.is_unfocused) {
        (true, _) => 370.0,
        (false, true) => 20.0,
        (false, false) => 75.0,
    }
}
