//! The open screens. Only the top one runs.

use super::{Frame, Program, Screen, Shell, Transition};
use crate::platform::host;

const FADE_IN_SECONDS: f64 = 0.18;

pub struct Stack<Data> {
    screens: Vec<Box<dyn Screen<Data>>>,
    /// When the top screen came to the top.
    changed: f64,
}

impl<Data: Program> Stack<Data> {
    pub fn new(first: Box<dyn Screen<Data>>, now: f64) -> Self {
        Self { screens: vec![first], changed: now }
    }

    pub fn top(&self) -> Option<&dyn Screen<Data>> {
        self.screens.last().map(Box::as_ref)
    }

    pub fn update(&mut self, shell: &mut Shell, data: &mut Data) {
        if let Some(top) = self.screens.last_mut() {
            let transition = top.update(shell, data);
            self.follow(transition, shell, data);
        }
        if let Some(top) = self.top() {
            top.music(&shell.skin).into_iter().for_each(|music| shell.audio.play_soundtrack(music));
            shell.audio.set_muffled(top.is_muffled());
        }
    }

    pub fn follow(&mut self, transition: Transition<Data>, shell: &mut Shell, data: &mut Data) {
        let (closed, opened) = match transition {
            Transition::Stay => return,
            Transition::Back if self.screens.len() == 1 && !host::CAN_QUIT => return,
            Transition::Open(screen) => (0, Some(screen)),
            Transition::Request(request) => return self.follow(data.answer(request, shell), shell, data),
            Transition::Restart(first) => {
                self.follow(Transition::Quit, shell, data);
                (0, Some(first(shell, data)))
            }
            Transition::Replace(screen) => (1, Some(screen)),
            Transition::Back => (1, None),
            Transition::Quit => (self.screens.len(), None),
        };
        self.screens
            .drain(self.screens.len() - closed..)
            .rev()
            .for_each(|mut screen| screen.close(shell, data));
        match opened {
            Some(screen) => self.screens.push(screen),
            None => self.screens.last_mut().into_iter().for_each(|top| top.resume(shell, data)),
        }
        self.changed = shell.now;
        shell.controls.drop_latched();
    }

    pub fn draw(&mut self, frame: &mut Frame, data: &Data) {
        if let Some(top) = self.screens.last_mut() {
            top.draw_scene(frame, data);
            let opacity = 0.2 + (frame.now - self.changed) / FADE_IN_SECONDS;
            frame.ui.faded(opacity as f32, || top.draw(frame, data));
        }
    }
}
