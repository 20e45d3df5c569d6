//! The author's view of a level: it reloads on save, moves both ways in time, and says where each bullet comes from.

mod flying;
mod inspector;
mod list;
mod orders;
mod panels;
mod paths;
mod problems;
mod selection;
mod session;
mod source;
#[cfg(test)]
mod tests;
mod tree;

use macroquad::input::{KeyCode, MouseButton, is_key_pressed, is_mouse_button_down, is_mouse_button_pressed};
use macroquad::math::Rect;

pub use source::{Files, Source};

use self::flying::Flying;
use self::orders::Order;
use self::panels::{LEFT, Lists, RIGHT};
use self::selection::Selection;
use self::session::Session;
use super::controls::TouchButton;
use super::deck::widgets::{is_pointed_at, spot};
use super::deck::{Bar, Command, Cue};
use super::{App, Flow, Screen, menu};
use crate::audio::Track;
use crate::math::{Point, Tick};
use crate::render::ui::{around, inset, theme};
use crate::render::{Camera, FieldView, Gizmo, Options};
use crate::sim::Setup;

/// Between the panels.
const ROOM: Rect = Rect { x: LEFT.x + LEFT.w + 12.0, w: RIGHT.x - LEFT.x - LEFT.w - 24.0, ..LEFT };
/// How near the ship's centre a press takes hold of it, in field units.
const GRIP: f32 = 16.0;
/// How long a touch is ringed for.
const TOUCH_TICKS: Tick = 20;

pub struct Preview {
    session: Session,
    view: FieldView,
    bar: Bar,
    lists: Lists,
    /// In the last frame's drawing, for the next update.
    clicked: Vec<Order>,
    selection: Option<Selection>,
    flying: Flying,
    /// Where the mouse holds the ship.
    dragged: Option<Point>,
    shows_hitboxes: bool,
    shows_paths: bool,
    is_heard: bool,
    /// The overlay, until the game changes.
    paths: Option<Vec<Gizmo>>,
    /// All that have come up since the level was loaded, and how many of them have been put away.
    warnings: Vec<String>,
    warnings_read: usize,
}

impl Preview {
    pub fn new(source: impl Source + 'static, setup: Setup) -> Self {
        let session = Session::new(Box::new(source), setup);
        Self {
            view: FieldView::new(session.deck.game().level()),
            session,
            bar: Bar::default(),
            lists: Lists::default(),
            clicked: Vec::new(),
            selection: None,
            flying: Flying::default(),
            dragged: None,
            shows_hitboxes: false,
            shows_paths: false,
            is_heard: true,
            paths: None,
            warnings: Vec::new(),
            warnings_read: 0,
        }
    }

    fn field(&self) -> Rect {
        around(ROOM.center(), self.view.field() * (ROOM.size() / self.view.field()).min_element())
    }

    /// A click selects. The ship is dragged, or put under the pointer by the right button.
    fn follow_mouse(&mut self, app: &App) {
        let (field, game) = (self.field(), self.session.deck.game());
        let place = (app.ui.pointer() - field.center()) / field.size() * self.view.field();
        let is_placing = is_mouse_button_pressed(MouseButton::Right);
        let is_pressed = (app.controls.clicked || is_placing) && is_pointed_at(app, field);
        let grabs = is_pressed && (is_placing || spot(game.ship().position).distance(place) < GRIP);
        if is_pressed && !grabs {
            self.selection = Selection::at(game, place);
        }
        let is_down = [MouseButton::Left, MouseButton::Right].into_iter().any(is_mouse_button_down);
        let place = place.clamp(-self.view.field() / 2.0, self.view.field() / 2.0).as_dvec2().to_array();
        let dragged = (grabs || is_down && self.dragged.is_some())
            .then(|| game.level().ship_bounds().confine(place.into()));
        if std::mem::replace(&mut self.dragged, dragged) != dragged
            && dragged.is_some()
            && !self.session.deck.is_playing
        {
            self.session.stand_at(dragged);
        }
    }

    fn refresh(&mut self, now: f64) {
        let (old, reload) = (self.session.deck.game().level().clone(), self.session.last_reload);
        if self.session.refresh(now) {
            let level = self.session.deck.game().level();
            self.view.set_level(level);
            self.selection = self.selection.and_then(|selection| selection.carried_over(&old, level));
            (self.paths, self.flying) = (None, Flying::default());
        }
        if self.session.last_reload != reload {
            (self.warnings, self.warnings_read) = (Vec::new(), 0);
        }
        for warning in problems::warnings(&self.session) {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    fn play(&mut self, app: &mut App) {
        let deck = &mut self.session.deck;
        let (is_heard, was_playing) = (self.is_heard && deck.is_slow_enough_to_hear(), deck.is_playing);
        deck.update(app.elapsed, |cue| {
            let game = match cue {
                Cue::Coming(seeker) => return self.flying.steer(seeker, &mut app.controls, self.dragged),
                Cue::Ticked(game) => {
                    self.view.observe(game);
                    if is_heard {
                        app.audio.follow(game);
                    }
                    game
                }
                Cue::Jumped(game) => {
                    self.view.reset();
                    self.flying = Flying::default();
                    game
                }
            };
            self.selection.iter_mut().for_each(|selection| selection.follow(game));
            self.paths = None;
        });
        // A level that has played to its end starts again.
        if was_playing && !deck.is_playing && deck.reel.seeker().survey().failure.is_none() {
            deck.obey(Command::PlayOrPause);
        }
        if !deck.is_playing {
            self.flying = Flying::default();
            app.controls.drop_latched();
        }
        // Each move would throw away what had been found.
        if !self.flying.is_recording {
            deck.scout(app.elapsed);
        }
    }

    fn add_outlines(&mut self) {
        let (deck, game) = (&self.session.deck, self.session.deck.game());
        if self.shows_paths {
            let paths = self.paths.get_or_insert_with(|| paths::ahead(deck.reel.seeker()));
            paths.iter().for_each(|&line| self.view.add_gizmo(line));
        }
        if let Some(selection) = self.selection {
            selection.outline(game, deck.lag, &mut self.view);
        }
        if let Some(age @ ..TOUCH_TICKS) = game.record().last_touch.map(|touch| game.tick() - touch.tick) {
            let color = theme::thinned(theme::ALERT, 1.0 - age as f32 / TOUCH_TICKS as f32);
            let ring = |radius| Gizmo::circle(spot(game.ship().position), radius + age as f32, color);
            [14.0, 15.0].into_iter().for_each(|radius| self.view.add_gizmo(ring(radius)));
        }
        if let Some(dragged) = self.dragged {
            self.view.add_gizmo(Gizmo::circle(spot(dragged), GRIP, theme::ACCENT));
        }
    }
}

impl Screen for Preview {
    fn update(&mut self, app: &mut App) -> Flow {
        // The key itself, and not the right button, which menus take for it.
        if is_key_pressed(KeyCode::Escape) {
            let had_warnings =
                std::mem::replace(&mut self.warnings_read, self.warnings.len()) < self.warnings.len();
            if !had_warnings && self.selection.take().is_none() {
                return Flow::Back;
            }
        }
        let dragged = self.bar.command(app, &mut self.session.deck).map(Order::Deck);
        for order in std::mem::take(&mut self.clicked).into_iter().chain(dragged).chain(Order::pressed(app)) {
            // The same key may be bound to firing.
            app.controls.drop_latched();
            self.obey(order);
        }
        self.follow_mouse(app);
        self.refresh(app.now);
        if self.session.progress().is_none() {
            self.play(app);
        }
        Flow::Stay
    }

    fn draw_scene(&mut self, app: &mut App) {
        self.add_outlines();
        let (deck, field) = (&self.session.deck, self.field());
        app.draw_still_water(deck.game().level().program().background);
        app.ui.outline(inset(field, -2.0), 3.0, theme::thinned(theme::ACCENT, 0.3));
        let camera = Camera::fit(self.view.field(), app.ui.on_screen(field));
        // What is clicked on must be where it is drawn.
        let options = Options {
            hitboxes: self.shows_hitboxes,
            hitbox_always: true,
            shake: false,
            ..app.saves.settings.visuals()
        };
        self.view.draw(deck.game(), &camera, deck.lag, &options);
    }

    fn draw(&mut self, app: &App) {
        if !app.ui.is_cropped() {
            self.draw_left(app);
            self.draw_right(app);
        }
        self.bar.draw(app, &self.session.deck);
        problems::draw(app, &mut self.session, &self.warnings[self.warnings_read..]);
    }

    fn core(&self) -> Rect {
        menu::column(ROOM.w)
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        &[]
    }

    fn is_live(&self) -> bool {
        let deck = &self.session.deck;
        deck.is_playing || deck.is_held || deck.is_seeking() || self.session.progress().is_some()
    }

    fn music(&self) -> Option<Track> {
        None
    }
}
