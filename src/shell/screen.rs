//! What a screen is, and how it leads to another.

use std::path::PathBuf;

use macroquad::math::Vec2;

use super::controls::TouchButton;
use super::{Frame, Shell, Skin};
use crate::audio::Soundtrack;
use crate::level::{Error, Folder};
use crate::platform::host::LinkedLevel;
use crate::render::ui::LEAST_ROOMS;
use crate::sim::{Game, Input};

/// `Data` is what a program's screens share besides the shell, such as the player's scores.
pub trait Screen<Data> {
    /// Handles this frame's input, and lets time pass.
    fn update(&mut self, shell: &mut Shell, data: &mut Data) -> Transition<Data>;

    /// Covers the window.
    fn draw_scene(&mut self, frame: &mut Frame, _data: &Data) {
        frame.draw_background(&frame.skin.background, 0.0, 0.35);
    }

    /// What lies over the scene. It fades in when the screen comes to the top.
    fn draw(&mut self, frame: &Frame, data: &Data);

    /// A compact window is scaled so that the screen has one of these, in units.
    fn least_rooms(&self) -> &'static [Vec2] {
        &LEAST_ROOMS
    }

    /// Whether it is the title screen, which leaves the top of a page free for its links.
    fn is_title(&self) -> bool {
        false
    }

    /// Whether it is turned when the player has asked for that. A tool that needs a wide window is not.
    fn can_turn(&self) -> bool {
        true
    }

    fn touch_buttons(&self) -> Vec<TouchButton> {
        vec![TouchButton::Back]
    }

    /// Whether it is playing something, which nothing may slow or interrupt.
    fn is_live(&self) -> bool {
        false
    }

    /// The music while it is on top. With none, whatever is playing goes on.
    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(skin.music.clone())
    }

    /// Whether that music is dull, as in a pause.
    fn is_muffled(&self) -> bool {
        false
    }

    /// It is on top again, since the screen over it has closed.
    fn resume(&mut self, _shell: &mut Shell, _data: &mut Data) {}

    /// The last chance to save. It is also called when the window is closed.
    fn close(&mut self, _shell: &mut Shell, _data: &mut Data) {}
}

pub type Opening<Data> = Box<dyn FnOnce(&mut Shell, &mut Data) -> Box<dyn Screen<Data>>>;

pub enum Transition<Data> {
    Stay,
    Open(Box<dyn Screen<Data>>),
    Replace(Box<dyn Screen<Data>>),
    /// Closes every screen, and then starts again from the one that this gives. It may replace the data and the skin.
    Restart(Opening<Data>),
    /// Does whatever the [`Program`] answers.
    Request(Request),
    /// From the only screen, this quits, where the game can.
    Back,
    Quit,
}

impl<Data> Transition<Data> {
    pub fn open(screen: impl Screen<Data> + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen<Data> + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// A moment of a run, as a game shortly before it and the inputs that lead there.
#[derive(Clone)]
pub struct Approach {
    pub earlier: Game,
    pub inputs: Vec<Input>,
}

/// What one part of the program can ask of another that it does not know.
pub enum Request {
    WatchReplay(PathBuf),
    /// Lets the player go on from the middle of a run.
    TakeOver(Box<Approach>),
    StressMode,
    /// The stress mode, at its `water` scene.
    Water,
    /// Puts another game in the place of the one that is running, or says why its folder cannot be had.
    OpenGame(Result<Folder, Error>),
    /// A file or a folder that was dropped on the window.
    OpenPath(PathBuf),
    /// A file that was dropped on a page, which has only its name and contents.
    OpenBytes(PathBuf, Vec<u8>),
    /// A level that came in a link.
    PlayLinked(LinkedLevel),
}

/// The data of a program that runs in the shell.
pub trait Program: Sized {
    fn skin(&self) -> &Skin;

    fn answer(&mut self, request: Request, shell: &mut Shell) -> Transition<Self>;

    /// Takes up what a second game has saved. It is called now and then while nothing is being played.
    fn catch_up(&mut self);

    /// What has gone wrong since the last call, in sentences for the player.
    fn take_warnings(&mut self) -> Vec<String>;
}
