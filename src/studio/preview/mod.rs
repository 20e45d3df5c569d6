//! The author's view of a level: it reloads on save, moves both ways in time, and says where each bullet comes from.

mod arrows;
mod commands;
mod cost;
mod export;
mod input_recorder;
mod inspector;
mod layout;
mod list;
mod panels;
mod paths;
mod problems;
mod selection;
mod session;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod workspace;

use macroquad::input::{KeyCode, MouseButton, is_key_pressed, is_mouse_button_down, is_mouse_button_pressed};
use macroquad::math::{Rect, Vec2};

#[cfg(target_arch = "wasm32")]
pub use export::Export;
pub use source::{Files, Source};

use self::commands::{PreviewCommand, Toggle};
use self::input_recorder::InputRecorder;
use self::layout::{Layout, ROOM_FOR_FIELD, ROOM_FOR_PANELS};
use self::panels::Panels;
use self::selection::Selection;
use self::session::Session;
use self::workspace::Workspace;
use super::transport::{Command, TransportBar, TransportEvent};
use crate::audio::Soundtrack;
use crate::hud::meters::{self, Audience};
use crate::math::{Point, Tick};
use crate::render::ui::{Ui, around, inset, theme};
use crate::render::{Camera, FieldView, Gizmo, Options};
use crate::shell::controls::TouchButton;
use crate::shell::{Frame, Screen, Shell, Skin, Transition};
use crate::sim::Setup;

/// How near the ship's centre a press takes hold of it, in field units.
const GRAB_RADIUS: f32 = 16.0;
/// How long a touch is ringed for.
const TOUCH_TICKS: Tick = 20;

pub struct Preview {
    workspace: Workspace,
    view: FieldView,
    bar: TransportBar,
    panels: Panels,
    /// Where the mouse holds the ship.
    dragged: Option<Point>,
    /// The overlay, until the game changes.
    paths: Option<Vec<Gizmo>>,
    /// How many of the warnings have been put away.
    warnings_read: usize,
}

impl Preview {
    pub fn new(source: Box<dyn Source>, setup: Setup, section: Option<String>) -> Self {
        let session = Session::new(source, setup, section);
        Self {
            view: FieldView::new(session.transport.game().level()),
            workspace: Workspace::new(session),
            bar: TransportBar::default(),
            panels: Panels::default(),
            dragged: None,
            paths: None,
            warnings_read: 0,
        }
    }

    fn layout(&self, ui: &Ui) -> Layout {
        Layout::new(ui, self.workspace.session.source.wants_panels())
    }

    fn field(&self, ui: &Ui) -> Rect {
        let area = self.layout(ui).field;
        around(area.center(), self.view.field() * (area.size() / self.view.field()).min_element())
    }

    /// A click selects. The ship is dragged, or put under the pointer by the right button.
    fn follow_mouse(&mut self, shell: &Shell) {
        let (field, game) = (self.field(&shell.ui), self.workspace.session.transport.game());
        let place = (shell.ui.pointer() - field.center()) / field.size() * self.view.field();
        let is_placing = is_mouse_button_pressed(MouseButton::Right);
        let is_pressed = (shell.controls.clicked || is_placing) && field.contains(shell.ui.pointer());
        let grabs = is_pressed
            && (is_placing || Vec2::from(game.view().ship().position).distance(place) < GRAB_RADIUS);
        if is_pressed && !grabs {
            self.workspace.selection = Selection::at(game, place);
            if let Some(Selection::Bullet(bullet, _)) = self.workspace.selection {
                self.workspace.bullet_names =
                    self.workspace.session.transport.stages.seeker().names_of(bullet);
            }
        }
        let is_down = [MouseButton::Left, MouseButton::Right].into_iter().any(is_mouse_button_down);
        let place = place.clamp(-self.view.field() / 2.0, self.view.field() / 2.0).as_dvec2().to_array();
        let dragged = (grabs || is_down && self.dragged.is_some())
            .then(|| game.level().ship_bounds().confine(place.into()));
        if std::mem::replace(&mut self.dragged, dragged) != dragged
            && dragged.is_some()
            && !self.workspace.session.transport.is_playing
        {
            self.workspace.session.stand_at(dragged);
        }
    }

    fn refresh(&mut self, now: f64) {
        let (old, reload) =
            (self.workspace.session.transport.game().level().clone(), self.workspace.session.last_reload);
        if self.workspace.session.refresh(now) {
            let level = self.workspace.session.transport.game().level();
            self.view.set_level(level);
            self.workspace.selection =
                self.workspace.selection.and_then(|selection| selection.carried_over(&old, level));
            (self.paths, self.workspace.recorder) = (None, InputRecorder::default());
        }
        if self.workspace.session.last_reload != reload {
            (self.workspace.warnings, self.warnings_read) = (Vec::new(), 0);
        }
        for warning in problems::warnings(&self.workspace.session) {
            if !self.workspace.warnings.contains(&warning) {
                self.workspace.warnings.push(warning);
            }
        }
    }

    fn play(&mut self, shell: &mut Shell) {
        let has_sound = self.workspace.is_on(Toggle::Sound);
        let transport = &mut self.workspace.session.transport;
        let (has_sound, was_playing) =
            (has_sound && transport.is_slow_enough_to_hear(), transport.is_playing);
        transport.update(shell.elapsed, |event| {
            let game = match event {
                TransportEvent::Coming(seeker) => {
                    self.workspace.recorder.steer(seeker, &mut shell.controls, self.dragged);
                    return self.panels.tick_timer.begin();
                }
                TransportEvent::Ticked(game) => {
                    self.panels.tick_timer.end();
                    self.view.observe(game);
                    if has_sound {
                        shell.audio.follow(game);
                    }
                    game
                }
                TransportEvent::Jumped(game) => {
                    self.view.reset();
                    self.workspace.recorder = InputRecorder::default();
                    game
                }
            };
            self.workspace.selection.iter_mut().for_each(|selection| selection.follow(game));
            self.paths = None;
        });
        // A level that has played to its end starts again.
        if was_playing && !transport.is_playing && transport.stages.seeker().overview().failure.is_none() {
            transport.execute(Command::PlayOrPause);
        }
        if !transport.is_playing {
            self.workspace.recorder = InputRecorder::default();
            shell.controls.drop_latched();
        }
        // Each move would throw away what had been found.
        if !self.workspace.recorder.is_recording {
            transport.scan(shell.elapsed);
        }
    }

    fn add_outlines(&mut self) {
        let (transport, game) = (&self.workspace.session.transport, self.workspace.session.transport.game());
        if self.workspace.is_on(Toggle::Paths) {
            let paths = self.paths.get_or_insert_with(|| paths::ahead(transport.stages.seeker()));
            paths.iter().for_each(|&line| self.view.add_gizmo(line));
        }
        if !game.view().currents.is_empty() {
            arrows::of_currents(game).into_iter().for_each(|line| self.view.add_gizmo(line));
        }
        arrows::of_water(game).into_iter().for_each(|line| self.view.add_gizmo(line));
        if let Some(selection) = self.workspace.selection {
            selection.outline(game, transport.lag, &mut self.view);
        }
        if let Some(age @ ..TOUCH_TICKS) = game.stats().last_touch.map(|touch| game.tick() - touch.tick) {
            let color = theme::with_opacity(theme::warning(), 1.0 - age as f32 / TOUCH_TICKS as f32);
            let ring =
                |radius| Gizmo::circle(Vec2::from(game.view().ship().position), radius + age as f32, color);
            [14.0, 15.0].into_iter().for_each(|radius| self.view.add_gizmo(ring(radius)));
        }
        if let Some(dragged) = self.dragged {
            self.view.add_gizmo(Gizmo::circle(Vec2::from(dragged), GRAB_RADIUS, theme::accent()));
        }
    }
}

impl<Data> Screen<Data> for Preview {
    fn update(&mut self, shell: &mut Shell, _: &mut Data) -> Transition<Data> {
        // The key itself, and not the right button, which menus take for it.
        if is_key_pressed(KeyCode::Escape) {
            let had_warnings = std::mem::replace(&mut self.warnings_read, self.workspace.warnings.len())
                < self.workspace.warnings.len();
            if !had_warnings && self.workspace.selection.take().is_none() {
                return Transition::Back;
            }
        }
        let dragged =
            self.bar.command(shell, &mut self.workspace.session.transport).map(PreviewCommand::Transport);
        for command in
            self.panels.update(shell).into_iter().chain(dragged).chain(PreviewCommand::pressed(shell))
        {
            // The same key may be bound to firing.
            shell.controls.drop_latched();
            self.workspace.execute(command);
        }
        shell.controls.has_special = self.workspace.session.transport.game().level().program().uses_special();
        self.follow_mouse(shell);
        self.refresh(shell.now);
        if self.workspace.session.progress().is_none() {
            self.play(shell);
            self.workspace.session.export();
        }
        Transition::Stay
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Data) {
        self.add_outlines();
        let (transport, field) = (&self.workspace.session.transport, self.field(frame.ui));
        frame.draw_surroundings(transport.game());
        frame.ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::accent(), 0.3));
        let camera = Camera::fit(self.view.field(), frame.ui.on_screen(field));
        // What is clicked on must be where it is drawn.
        let options = Options {
            hitboxes: self.workspace.is_on(Toggle::Hitboxes),
            hitbox_always: true,
            shake: false,
            ..frame.settings.visuals()
        };
        self.view.draw(transport.game(), &camera, transport.lag, &options);
        meters::draw(frame, transport.game(), field, field.bottom(), Audience::Author);
    }

    fn draw(&mut self, frame: &Frame, _: &Data) {
        let Layout { left, right, field } = self.layout(frame.ui);
        left.inspect(|&area| self.panels.draw_left(frame, area, &self.workspace));
        right.inspect(|&area| self.panels.draw_right(frame, area, &self.workspace));
        self.bar.draw(frame, &self.workspace.session.transport);
        problems::draw(
            frame,
            field,
            &mut self.workspace.session,
            &self.workspace.warnings[self.warnings_read..],
        );
    }

    fn least_rooms(&self) -> &'static [Vec2] {
        if self.workspace.session.source.wants_panels() { &ROOM_FOR_PANELS } else { &ROOM_FOR_FIELD }
    }

    fn touch_buttons(&self) -> Vec<TouchButton> {
        vec![]
    }

    fn is_live(&self) -> bool {
        let transport = &self.workspace.session.transport;
        transport.is_playing
            || transport.is_held
            || transport.is_seeking()
            || self.workspace.session.progress().is_some()
    }

    fn can_turn(&self) -> bool {
        false
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }
}
