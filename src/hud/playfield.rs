//! A game as a player sees it: the field, what lies over it, and the figures beside it.

use macroquad::math::{Rect, Vec2, vec2};

use super::banners::Banners;
use super::gains::Gains;
use super::portraits::Portraits;
use super::{boss_bar, cut_in, dialogue, sidebars};
use crate::render::ui::{DESIGN, around, inset, theme};
use crate::render::{Camera, Detail, DetailControl, FieldView, Options};
use crate::shell::Frame;
use crate::sim::Game;

/// The most room that a field gets, which leaves a column on each side and the boss's marker beneath.
const ROOM: Vec2 = vec2(DESIGN.w - 2.0 * (sidebars::COLUMN_WIDTH + sidebars::COLUMN_GAP + 14.0), 688.0);
const TOP: f32 = 12.0;

pub struct Playfield {
    pub view: FieldView,
    banners: Banners,
    gains: Gains,
    portraits: Portraits,
    /// Without it, all detail is drawn however long that takes.
    pub detail_control: Option<DetailControl>,
    room: Vec2,
    /// Nobody is playing, so no key does anything in the game.
    is_watched: bool,
}

impl Playfield {
    pub fn new(game: &Game) -> Self {
        Self {
            view: FieldView::new(game.level()),
            banners: Banners::default(),
            gains: Gains::default(),
            portraits: Portraits::default(),
            detail_control: Some(DetailControl::default()),
            room: ROOM,
            is_watched: false,
        }
    }

    /// For a replay. It leaves the design free from `bottom` down.
    pub fn watched(game: &Game, bottom: f32) -> Self {
        Self { room: ROOM - vec2(0.0, DESIGN.h - bottom), is_watched: true, ..Self::new(game) }
    }

    /// Forgets what it has seen, for a game that does not follow from it.
    pub fn restart(&mut self, game: &Game) {
        self.view.set_level(game.level());
        (self.banners, self.gains, self.portraits) = Default::default();
    }

    pub fn show_title(&mut self, game: &Game, caption: String) {
        self.banners = Banners::opening(game, caption);
    }

    /// Call it after each tick.
    pub fn observe(&mut self, game: &Game) {
        self.view.observe(game);
        self.banners.observe(game);
        self.gains.observe(game);
        self.portraits.observe(game);
    }

    /// Where the field is, in the units of the design.
    pub fn field(&self) -> Rect {
        let centre = vec2(DESIGN.w / 2.0, TOP + self.room.y / 2.0);
        around(centre, self.view.field() * self.scale())
    }

    /// The design's units to one of the field's.
    pub fn scale(&self) -> f32 {
        (self.room / self.view.field()).min_element()
    }

    /// All that is shown in an upright window: the field, with a strip of figures over it.
    pub fn portrait_area(&self) -> Rect {
        let (field, top) = (self.field(), TOP - sidebars::STRIP_HEIGHT);
        let width = field.w.max(sidebars::STRIP_WIDTH) + 12.0;
        Rect::new(field.center().x - width / 2.0, top, width, DESIGN.h - top)
    }

    /// Covers the window with the game as it was `lag` of a tick ago.
    pub fn draw(&mut self, frame: &mut Frame, game: &Game, lag: f32) {
        frame.draw_surroundings(game.level());
        let (ui, field) = (&frame.ui, self.field());
        ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::ACCENT, 0.3));
        let camera = Camera::fit(self.view.field(), ui.on_screen(field));
        let detail =
            self.detail_control.as_mut().map_or(Detail::Full, |control| control.advance(frame.elapsed));
        let options = Options { detail, ..frame.settings.visuals() };
        self.view.draw(game, &camera, lag, &options);
        self.gains.draw(ui, game.tick(), field, self.scale());
        cut_in::draw(ui, self.view.atlas(), game, field, lag, options.palette);
        boss_bar::draw(ui, game, field);
        self.banners.draw(ui, game, field);
        // A replay has its controls where they would stand.
        if !self.is_watched && !ui.is_cropped() {
            self.portraits.draw(ui, self.view.atlas(), game, field);
        }
        if ui.is_cropped() {
            sidebars::draw_strip(ui, game, field)
        } else {
            sidebars::draw(ui, game, field)
        }
        dialogue::draw(frame, self.view.atlas(), game, field, self.room.y - 28.0, !self.is_watched);
    }
}
