//! The strip under the field: buttons, the time, the timeline and the speed.

use macroquad::color::Color;
use macroquad::input::{MouseButton, is_mouse_button_down};
use macroquad::math::{Rect, Vec2, vec2};

use super::timeline::Timeline;
use super::widgets::{button, clickable, is_pointed_at};
use super::{Command, Deck, clock_time};
use crate::app::App;
use crate::render::ui::{DESIGN, Style, Ui, around, grouped, theme};

const AREA: Rect = Rect { x: 12.0, y: Bar::TOP, w: DESIGN.w - 24.0, h: DESIGN.h - 8.0 - Bar::TOP };
const BUTTON: Vec2 = vec2(32.0, 36.0);

#[derive(Default)]
pub struct Bar {
    /// By a button, for the next update.
    clicked: Option<Command>,
}

impl Bar {
    pub const TOP: f32 = 640.0;

    /// What the mouse asks for in this frame.
    pub fn command(&mut self, app: &App, deck: &mut Deck) -> Option<Command> {
        let track = layout(&app.ui).1;
        let is_dragged = deck.is_held || app.controls.clicked && is_pointed_at(app, track);
        deck.is_held = is_dragged && is_mouse_button_down(MouseButton::Left);
        let dragged = is_dragged.then(|| Timeline::new(track, deck).tick_at(app.ui.pointer().x));
        self.clicked.take().or(dragged.map(Command::Seek))
    }

    pub fn draw(&mut self, app: &App, deck: &Deck) {
        let (ui, middle, (area, track)) = (&app.ui, AREA.center().y, layout(&app.ui));
        ui.panel(area);
        let buttons = [
            Command::PreviousSection,
            Command::Step(-1),
            Command::PlayOrPause,
            Command::Step(1),
            Command::NextSection,
        ];
        for (place, command) in (0u8..).zip(buttons) {
            let rect = around(vec2(area.x + 26.0 + BUTTON.x * f32::from(place), middle), BUTTON);
            let (is_clicked, color) = clickable(app, rect, command == Command::PlayOrPause);
            draw_icon(ui, command, deck.is_playing, rect.center(), color);
            self.clicked = self.clicked.or(is_clicked.then_some(command));
        }
        let tick = format!("tick {}", grouped(deck.tick.into()));
        ui.text(&clock_time(deck.tick), vec2(track.x - 14.0, middle - 10.0), Style::BODY.right());
        ui.text(&tick, vec2(track.x - 14.0, middle + 12.0), Style::SMALL.color(theme::MUTED).right());
        if !ui.is_cropped() {
            self.draw_speed(app, deck, vec2(track.right() + 70.0, middle));
        }
        Timeline::new(track, deck).draw(app);
    }

    fn draw_speed(&mut self, app: &App, deck: &Deck, centre: Vec2) {
        for (label, side, command) in [("–", -1.0, Command::Slower), ("+", 1.0, Command::Faster)] {
            let is_clicked =
                button(app, around(centre + vec2(side * 42.0, 0.0), Vec2::splat(26.0)), label, false);
            self.clicked = self.clicked.or(is_clicked.then_some(command));
        }
        let color = if deck.speed_percent() == 100 { theme::TEXT } else { theme::GOLD };
        let speed = format!("{}×", f64::from(deck.speed_percent()) / 100.0);
        app.ui.text(&speed, centre, Style::BODY.color(color).centred());
    }
}

/// The whole strip, and its timeline. An upright window has no room for the speed.
fn layout(ui: &Ui) -> (Rect, Rect) {
    let (area, after_track) = match ui.is_cropped() {
        true => (around(AREA.center(), vec2(ui.window().w - 24.0, AREA.h)), 14.0),
        false => (AREA, 138.0),
    };
    (area, Rect::new(area.x + 282.0, area.y + 8.0, area.w - 282.0 - after_track, area.h - 16.0))
}

fn draw_icon(ui: &Ui, command: Command, is_playing: bool, centre: Vec2, color: Color) {
    let arrow = |way: f32, x: f32, size| ui.arrow(centre + vec2(way * x, 0.0), vec2(way, 0.0), size, color);
    let stroke = |x: f32, size| ui.rect(around(centre + vec2(x, 0.0), size), color);
    match command {
        Command::PlayOrPause if is_playing => {
            [-4.0, 4.0].into_iter().for_each(|x| stroke(x, vec2(4.0, 16.0)))
        }
        Command::PlayOrPause => arrow(1.0, 0.0, 18.0),
        Command::Step(way) => {
            stroke(way as f32 * -5.0, vec2(2.0, 12.0));
            arrow(way as f32, 2.0, 12.0);
        }
        _ => {
            let way = if command == Command::NextSection { 1.0 } else { -1.0 };
            [-5.0, 2.0].into_iter().for_each(|x| arrow(way, x, 11.0));
            stroke(way * 8.0, vec2(2.0, 12.0));
        }
    }
}
