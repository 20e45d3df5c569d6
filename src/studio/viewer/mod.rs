//! The screen on which a replay is watched.

mod buttons;
mod hit;
mod panels;

use std::path::PathBuf;

use self::buttons::Button;
use self::hit::Hit;
use super::transport::{Command, Stages, Transport, TransportBar, TransportEvent};
use crate::audio::Soundtrack;
use crate::campaign::{Manifest, Provenance};
use crate::hud::{Layout, Playfield};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::platform::gamepad::PadButton;
use crate::platform::host;
use crate::replay::{Replay, Summary};
use crate::shell::controls::{Nav, Press};
use crate::shell::{Approach, Frame, Hotspots, Request, Screen, Shell, Skin, Transition};

/// A player who takes over can rewind this far into the replay.
const APPROACH_TICKS: Tick = 10 * TICKS_PER_SECOND;

pub struct Viewer {
    transport: Transport,
    bar: TransportBar,
    playfield: Playfield,
    summary: Summary,
    provenance: Provenance,
    /// The one that is being shown, or was last.
    hit: Option<Hit>,
    buttons: Hotspots<Button>,
    /// The replay's file, if the player is to be offered a copy.
    download: Option<PathBuf>,
    /// It waits for a seek to end.
    wants_to_take_over: bool,
}

impl Viewer {
    pub fn new(replay: &Replay, game: &Manifest, download: Option<PathBuf>) -> Self {
        let transport = Transport::new(Stages::from(replay));
        Self {
            playfield: Playfield::watched(transport.game(), buttons::reserved),
            transport,
            bar: TransportBar::default(),
            summary: replay.summary().clone(),
            provenance: Provenance::of(replay, game),
            hit: None,
            buttons: Hotspots::default(),
            download,
            wants_to_take_over: false,
        }
    }

    fn offered(&self) -> impl Iterator<Item = Button> + use<> {
        [Button::TakeOver].into_iter().chain(self.download.is_some().then_some(Button::Save))
    }

    fn advance(&mut self, shell: &Shell) {
        let has_sound = self.transport.is_slow_enough_to_hear();
        self.transport.update(shell.elapsed, |event| match event {
            TransportEvent::Coming(_) => {}
            TransportEvent::Ticked(game) => {
                self.playfield.observe(game);
                if has_sound {
                    shell.audio.follow(game);
                }
            }
            TransportEvent::Jumped(game) => self.playfield.restart(game),
        });
        self.transport.scan(shell.elapsed);
        if !self.transport.is_held && !self.transport.is_seeking() {
            Hit::follow(&mut self.hit, &self.transport.stages);
        }
    }
}

fn command(shell: &Shell) -> Option<Command> {
    let command = match (shell.controls.fixed_nav(), shell.controls.press_or_repeat()?) {
        (Some(Nav::Left), _) => Command::Skip(-5),
        (Some(Nav::Right), _) => Command::Skip(5),
        (Some(Nav::Up), _) => Command::Faster,
        (Some(Nav::Down), _) => Command::Slower,
        (Some(Nav::Confirm), _) | (_, Press::Button(PadButton::Start)) => Command::PlayOrPause,
        (_, Press::Key(key)) => Command::of_key(key)?,
        (_, Press::Button(PadButton::LeftTrigger)) => Command::Step(-1),
        (_, Press::Button(PadButton::RightTrigger)) => Command::Step(1),
        (_, Press::Button(PadButton::LeftShoulder)) => Command::PreviousSection,
        (_, Press::Button(PadButton::RightShoulder)) => Command::NextSection,
        (_, Press::Button(PadButton::West)) => Command::NextHit,
        _ => return None,
    };
    (command.repeats() || shell.controls.press().is_some()).then_some(command)
}

impl<Data> Screen<Data> for Viewer {
    fn update(&mut self, shell: &mut Shell, _: &mut Data) -> Transition<Data> {
        if shell.controls.fixed_nav() == Some(Nav::Back) {
            return Transition::Back;
        }
        for command in [self.bar.command(shell, &mut self.transport), command(shell)].into_iter().flatten() {
            self.transport.execute(command);
        }
        self.advance(shell);
        match self.buttons.take_click(shell).or(shell.controls.press().and_then(Button::of_press)) {
            Some(Button::TakeOver) => self.wants_to_take_over = true,
            Some(Button::Save) => self.download.iter().for_each(|path| host::offer_download(path)),
            Some(Button::Back) => return Transition::Back,
            None => {}
        }
        if self.wants_to_take_over && !self.transport.is_seeking() {
            (self.wants_to_take_over, self.transport.is_playing) = (false, false);
            let (earlier, inputs) = self.transport.stages.seeker().look_back(APPROACH_TICKS);
            return Transition::Request(Request::TakeOver(Approach { earlier, inputs }.into()));
        }
        Transition::Stay
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Data) {
        if let Some(hit) = self.hit.as_ref().filter(|hit| hit.is_near(&self.transport.stages)) {
            hit.outline(self.transport.game(), &mut self.playfield.view);
        }
        frame.draw_surroundings(self.transport.game());
        let buttons = buttons::block(frame, self.offered(), &self.buttons);
        let margins = panels::margins(frame, &self.transport, &self.summary, &self.provenance, buttons);
        self.playfield.draw(frame, self.transport.game(), self.transport.lag, margins);
    }

    fn draw(&mut self, frame: &Frame, _: &Data) {
        let layout @ Layout { field, words, .. } = self.playfield.layout(frame.ui, self.transport.game());
        panels::draw_message(frame, &self.transport, &self.summary, &self.provenance, words);
        if layout.sidebars().is_none() {
            // A finger has the button in the corner to go back with, and a sidebar has its list of keys.
            let offered = self.offered().chain(frame.ui.shows_hints.then_some(Button::Back));
            buttons::draw_apart(frame.ui, buttons::block(frame, offered, &self.buttons));
        }
        if let Some(hit) = self.hit.as_ref().filter(|hit| hit.is_near(&self.transport.stages)) {
            hit.draw_caption(frame, self.transport.game(), field);
        }
        self.bar.draw(frame, &self.transport);
    }

    fn is_live(&self) -> bool {
        self.transport.is_playing || self.transport.is_held || self.transport.is_seeking()
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        Some(Soundtrack::of(self.transport.game()))
    }

    fn is_muffled(&self) -> bool {
        !self.transport.is_playing
    }
}
