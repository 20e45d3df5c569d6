//! The strip under the field: buttons, the time, the timeline and the speed.

use macroquad::color::Color;
use macroquad::input::{MouseButton, is_mouse_button_down};
use macroquad::math::{Rect, Vec2, vec2};

use super::timeline::Timeline;
use super::{Command, Transport, clock_time};
use crate::render::ui::{DESIGN, Style, Ui, around, grouped, theme};
use crate::shell::{Frame, Hotspots, Shell};
use crate::studio::widgets::{draw_button, draw_clickable};

const AREA: Rect =
    Rect { x: 12.0, y: TransportBar::TOP, w: DESIGN.w - 24.0, h: DESIGN.h - 8.0 - TransportBar::TOP };
const BUTTON: Vec2 = vec2(32.0, 36.0);

#[derive(Default)]
pub struct TransportBar {
    buttons: Hotspots<Command>,
}

impl TransportBar {
    pub const TOP: f32 = 640.0;

    /// What the mouse asks for in this frame.
    pub fn command(&mut self, shell: &Shell, transport: &mut Transport) -> Option<Command> {
        let track = layout(&shell.ui).1;
        let is_dragged = transport.is_held || shell.is_clicked(track);
        transport.is_held = is_dragged && is_mouse_button_down(MouseButton::Left);
        let dragged = is_dragged.then(|| Timeline::new(track, transport).tick_at(shell.ui.pointer().x));
        self.buttons.take_click(shell).or(dragged.map(Command::Seek))
    }

    pub fn draw(&mut self, frame: &Frame, transport: &Transport) {
        let (ui, middle, (area, track)) = (frame.ui, AREA.center().y, layout(frame.ui));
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
            let color = draw_clickable(frame, rect, command == Command::PlayOrPause);
            draw_icon(ui, command, transport.is_playing, rect.center(), color);
            self.buttons.add(rect, command);
        }
        let tick = format!("tick {}", grouped(transport.tick.into()));
        ui.text(&clock_time(transport.tick), vec2(track.x - 14.0, middle - 10.0), Style::BODY.right());
        ui.text(&tick, vec2(track.x - 14.0, middle + 12.0), Style::SMALL.color(theme::MUTED).right());
        if !ui.is_cropped() {
            self.draw_speed(frame, transport, vec2(track.right() + 70.0, middle));
        }
        Timeline::new(track, transport).draw(frame);
    }

    fn draw_speed(&mut self, frame: &Frame, transport: &Transport, centre: Vec2) {
        for (label, side, command) in [("–", -1.0, Command::Slower), ("+", 1.0, Command::Faster)] {
            let rect = around(centre + vec2(side * 42.0, 0.0), Vec2::splat(26.0));
            draw_button(frame, rect, label, false);
            self.buttons.add(rect, command);
        }
        let color = if transport.speed_percent() == 100 { theme::TEXT } else { theme::GOLD };
        let speed = format!("{}×", f64::from(transport.speed_percent()) / 100.0);
        frame.ui.text(&speed, centre, Style::BODY.color(color).centred());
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
