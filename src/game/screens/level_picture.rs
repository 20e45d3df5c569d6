//! The level under the cursor, playing by itself beside the list.

use std::path::{Path, PathBuf};

use macroquad::math::Rect;

use crate::campaign::LevelSource;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, inset, text, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::Frame;
use crate::shell::clock::{Clock, FrameTicks};
use crate::sim::{Difficulty, Game, Input, Setup, Status};
use crate::words::say;

/// The cursor has to rest so long before a level is loaded, so that scrolling stays smooth.
const REST_SECONDS: f64 = 0.15;
/// The first ticks are run several to a frame, so that there is soon something to see.
const HURRIED_TICKS: Tick = 3 * TICKS_PER_SECOND;
const HURRY: u32 = 8;
/// The picture stands still from here on, so that no level can slow the menu.
const MOST_BULLETS: usize = 40_000;
const MOST_TICKS: Tick = 40 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct LevelPicture {
    chosen: Option<(PathBuf, Difficulty)>,
    /// Since that was chosen.
    seconds: f64,
    /// `None` once the cursor has rested means that the level has an error.
    game: Option<Game>,
    view: Option<FieldView>,
    clock: Clock,
    lag: f32,
}

impl LevelPicture {
    /// `path` is as for [`LevelSource::find`]. A game shows its first stage.
    pub fn update(&mut self, path: &Path, difficulty: Difficulty, elapsed: f64) {
        let chosen = Some((path.to_owned(), difficulty));
        if self.chosen != chosen {
            *self = Self { chosen, view: self.view.take(), ..Self::default() };
        }
        let was_waiting = self.seconds < REST_SECONDS;
        self.seconds += elapsed;
        if was_waiting && self.seconds >= REST_SECONDS {
            self.load(path, difficulty);
        }
        let (Some(game), Some(view)) = (&mut self.game, &mut self.view) else { return };
        let FrameTicks { ticks, lag } = self.clock.advance(elapsed, 100);
        let is_running = |game: &Game| {
            game.bullet_count() < MOST_BULLETS && game.tick() < MOST_TICKS && game.status() == Status::Playing
        };
        for _ in 0..ticks * if game.tick() < HURRIED_TICKS { HURRY } else { 1 } {
            if !is_running(game) {
                break;
            } else if game.step(Input::new(0, 0, Input::SKIP)).is_err() {
                self.game = None;
                return;
            }
            view.observe(game);
        }
        self.lag = if is_running(game) { lag } else { 0.0 };
    }

    fn load(&mut self, path: &Path, difficulty: Difficulty) {
        let Ok(level) = LevelSource::find(path, None, None).and_then(|source| source.load()) else { return };
        self.view.get_or_insert_with(|| FieldView::new(&level)).set_level(&level);
        self.game = Some(Game::with_setup(&level, Setup { difficulty, is_ghost: true, ..Setup::default() }));
    }

    pub fn draw(&mut self, frame: &Frame, area: Rect) {
        let ui = &frame.ui;
        ui.outline(inset(area, -2.0), 3.0, theme::with_opacity(theme::accent(), 0.4));
        ui.rect(area, theme::deep());
        if let (Some(game), Some(view)) = (&self.game, &mut self.view) {
            let options =
                Options { flashes: false, shake: false, shows_ship: false, ..frame.settings.visuals() };
            view.draw(game, &Camera::fit(view.field(), ui.on_screen(area)), self.lag, &options);
        } else if self.seconds >= REST_SECONDS {
            text(say!("level-has-error"), Style::SMALL.color(theme::warning()).centred())
                .draw(ui, inset(area, 6.0));
        }
    }
}
