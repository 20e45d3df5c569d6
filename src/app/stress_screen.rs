//! The stress mode as a screen.

use crate::audio::Soundtrack;
use crate::platform::gamepad::PadButton;
use crate::shell::clock::Clock;
use crate::shell::controls::{Device, Nav, Press, TouchButton};
use crate::shell::{Frame, Screen, Shell, Skin, Transition, menu};
use crate::stress::{self, Options, StressMode};

pub struct StressScreen {
    mode: StressMode,
    clock: Clock,
    is_tick_due: bool,
    music: Option<Soundtrack>,
}

impl StressScreen {
    pub fn new(options: Options, music: Option<Soundtrack>) -> Self {
        Self { mode: StressMode::new(options), clock: Clock::default(), is_tick_due: false, music }
    }
}

impl<Data> Screen<Data> for StressScreen {
    fn update(&mut self, shell: &mut Shell, _: &mut Data) -> Transition<Data> {
        let button = match shell.controls.press() {
            Some(Press::Button(PadButton::West)) => Some(TouchButton::Scene),
            Some(Press::Button(PadButton::RightShoulder)) => Some(TouchButton::More),
            Some(Press::Button(PadButton::LeftShoulder)) => Some(TouchButton::Fewer),
            _ => shell.controls.touch_button,
        };
        let key = if let Some(Press::Key(code)) = shell.controls.press() { Some(code) } else { None };
        self.mode.handle_input(key, &shell.controls.typed, |code| shell.controls.holds_key(code));
        self.is_tick_due = self.clock.advance(shell.elapsed, 100).ticks > 0;
        match button {
            Some(TouchButton::Scene) => self.mode.next_scene(),
            Some(TouchButton::More) => self.mode.raise_count(),
            Some(TouchButton::Fewer) => self.mode.lower_count(),
            _ => {}
        }
        match menu::with_sound(shell, shell.controls.fixed_nav().filter(|&nav| nav == Nav::Back)) {
            Some(_) => Transition::Back,
            None => Transition::Stay,
        }
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Data) {
        self.mode.draw(frame.ui, self.is_tick_due);
    }

    fn draw(&mut self, frame: &Frame, _: &Data) {
        if frame.device == Device::Pad {
            stress::draw_hints(
                frame.ui,
                &[(&["LB", "RB"], "stress-count"), (&["X"], "stress-scene"), (&["B"], "back")],
            );
        }
    }

    fn touch_buttons(&self) -> Vec<TouchButton> {
        vec![TouchButton::Back, TouchButton::Scene, TouchButton::More, TouchButton::Fewer]
    }

    fn is_live(&self) -> bool {
        true
    }

    fn can_turn(&self) -> bool {
        false
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        self.music.clone()
    }
}
