//! A game as a player sees it: the field, what lies over it, and the figures beside it.

use super::banners::Banners;
use super::gains::Gains;
use super::meters::{self, Audience};
use super::portraits::Portraits;
use super::{Layout, boss_bar, cut_in, dialogue, sidebars, summary};
use crate::render::ui::{Ui, inset, theme};
use crate::render::{Camera, Detail, DetailControl, FieldView, Options, SpriteCost};
use crate::shell::Frame;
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
    /// Gives the height from which the page is left free.
    bottom: fn(&Ui) -> f32,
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
            bottom: |ui| ui.page().bottom(),
            is_watched: false,
        }
    }

    /// For a replay. It leaves the page free from `bottom` down.
    pub fn watched(game: &Game, bottom: fn(&Ui) -> f32) -> Self {
        Self { bottom, is_watched: true, ..Self::new(game) }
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

    pub fn layout(&self, ui: &Ui) -> Layout {
        Layout::new(ui, self.view.field(), (self.bottom)(ui))
    }

    /// The interface's units to one of the field's.
    pub fn scale(&self, ui: &Ui) -> f32 {
        self.layout(ui).field.h / self.view.field().y
    }

    /// Covers the window with the game as it was `lag` of a tick ago.
    pub fn draw(&mut self, frame: &mut Frame, game: &Game, lag: f32) -> SpriteCost {
        frame.draw_surroundings(game);
        let ui = frame.ui;
        let layout @ Layout { field, .. } = self.layout(ui);
        ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::ACCENT, 0.3));
        let camera = Camera::fit(self.view.field(), ui.on_screen(field));
        let detail =
            self.detail_control.as_mut().map_or(Detail::Full, |control| control.advance(frame.elapsed));
        let options = Options { detail, ..frame.settings.visuals() };
        let cost = self.view.draw(game, &camera, lag, &options);
        self.gains.draw(ui, game.tick(), field, self.scale(ui));
        let fight = self.fight(game);
        if let Some(fight) = &fight {
            cut_in::draw(ui, self.view.atlas(), game, fight, field, lag, options.palette);
            boss_bar::draw(ui, game, fight, field);
        }
        if !game.view().is_talking() {
            let audience = if self.is_watched { Audience::Watcher } else { Audience::Player };
            meters::draw(frame, game, field, field.bottom().min(layout.words.bottom()), audience);
        }
        self.banners.draw(ui, game, field);
        // A replay has its controls where they would stand.
        if !self.is_watched && !ui.is_compact() {
            self.portraits.draw(ui, self.view.atlas(), game, field);
        }
        match layout.summary {
            Some(area) => summary::draw(ui, game, area),
            None => sidebars::draw(ui, game, fight, field),
        }
        if self.last_section.is_none() {
            dialogue::draw(frame, self.view.atlas(), game, layout, !self.is_watched);
        }
        cost
    }
}
