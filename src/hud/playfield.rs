//! A game as a player sees it: the field, what lies over it, and the figures beside it.

use macroquad::math::{Vec2, vec2};

use super::banners::Banners;
use super::gains::Gains;
use super::layout::Figures;
use super::meters::{self, Audience};
use super::portraits::Portraits;
use super::{Layout, Margins, boss_bar, cut_in, dialogue, figures, sidebars};
use crate::render::ui::{Ui, inset, theme};
use crate::render::{Camera, Detail, DetailControl, FieldView, Options, SpriteCost};
use crate::shell::Frame;
use crate::shell::page::CORNER;
use crate::sim::{BossView, Game};

pub struct Playfield {
    pub view: FieldView,
    banners: Banners,
    gains: Gains,
    portraits: Portraits,
    /// Without it, all detail is drawn however long that takes.
    pub detail_control: Option<DetailControl>,
    /// The run ends with this phase, though its game goes on for a moment, so nothing is shown of the next.
    pub last_section: Option<usize>,
    /// Gives the room that is left free at the right of the window, and at its bottom.
    reserved: fn(&Ui) -> Vec2,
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
            last_section: None,
            reserved: |_| vec2(CORNER, 0.0),
            is_watched: false,
        }
    }

    /// For a replay, whose controls take the room that is `reserved`.
    pub fn watched(game: &Game, reserved: fn(&Ui) -> Vec2) -> Self {
        Self { reserved, is_watched: true, ..Self::new(game) }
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
        self.banners.observe(game, self.fight(game));
        self.gains.observe(game);
        self.portraits.observe(game);
    }

    fn fight<'g>(&self, game: &'g Game) -> Option<BossView<'g>> {
        game.view().boss().filter(|fight| self.last_section.is_none_or(|last| fight.section <= Some(last)))
    }

    pub fn layout(&self, ui: &Ui, game: &Game) -> Layout {
        Layout::new(ui, game, (self.reserved)(ui))
    }

    /// Draws the game as it was `lag` of a tick ago, over [its surroundings](Frame::draw_surroundings).
    pub fn draw<'a>(&mut self, frame: &Frame, game: &'a Game, lag: f32, margins: Margins<'a>) -> SpriteCost {
        let ui = frame.ui;
        let layout @ Layout { field, .. } = self.layout(ui, game);
        ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::accent(), 0.3));
        let camera = Camera::fit(self.view.field(), ui.on_screen(field));
        let detail =
            self.detail_control.as_mut().map_or(Detail::Full, |control| control.advance(frame.elapsed));
        let options = Options { detail, ..frame.settings.visuals() };
        let cost = self.view.draw(game, &camera, lag, &options);
        self.gains.draw(ui, game.tick(), field, layout.scale(game));
        let fight = self.fight(game);
        if let Some(fight) = &fight {
            cut_in::draw(ui, self.view.atlas(), game, fight, field, lag, options.palette);
            boss_bar::draw(ui, game, fight, field);
        }
        if !game.view().is_talking() {
            let audience = if self.is_watched { Audience::Watcher } else { Audience::Player };
            meters::draw(frame, game, field, layout.words.bottom(), audience);
        }
        self.banners.draw(ui, game, field);
        match layout.figures {
            Figures::Strip(area, columns) => figures::draw_strip(ui, game, area, columns, margins.best),
            Figures::Sidebars(sides) => {
                // A replay has its controls where they would stand.
                if !self.is_watched {
                    self.portraits.draw(ui, self.view.atlas(), game, sides);
                }
                sidebars::draw(ui, game, fight, sides, margins);
            }
        }
        if self.last_section.is_none() {
            dialogue::draw(frame, self.view.atlas(), game, layout, !self.is_watched);
        }
        cost
    }
}
