//! The strip under the field: buttons, the time, the timeline and the speed.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::timeline::Timeline;
use super::{Command, Transport, clock_time};
use crate::render::ui::{
    Style, TARGET, Ui, around, grid_cell, inset, narrowed, split_left, split_top, theme,
};
use crate::shell::menu::in_row;
use crate::shell::{Frame, Hotspots, Shell};
use crate::studio::widgets::draw_clickable;
use crate::words::{decimal, say};

const BUTTONS: [Command; 5] = [
    Command::PreviousSection,
    Command::Step(-1),
    Command::PlayOrPause,
    Command::Step(1),
    Command::NextSection,
];

#[derive(Default)]
pub struct TransportBar {
    buttons: Hotspots<Command>,
}

struct Parts {
    whole: Rect,
    buttons: Rect,
    time: Rect,
    track: Rect,
    speed: Rect,
}

impl Parts {
    /// They lie in one row, or on a narrow page in two.
    fn new(ui: &Ui) -> Self {
        let (height, margin, button, time) = match ui.is_compact() {
            true => (if ui.is_narrow() { 2.0 } else { 1.0 } * TARGET + 8.0, vec2(2.0, 2.0), TARGET, 72.0),
            false => (72.0, vec2(12.0, 8.0), 32.0, 114.0),
        };
        let whole =
            Rect { y: ui.page().bottom() - margin.y - height, h: height, ..narrowed(ui.page(), margin.x) };
        let inside = inset(whole, if ui.is_compact() { 2.0 } else { 8.0 });
        let (buttons_width, speed_width) = (button * BUTTONS.len() as f32, 124.0);
        let (buttons, middle, speed) = if ui.is_narrow() {
            let (upper, lower) = split_top(inside, inside.h - TARGET);
            let (buttons, rest) = split_left(lower, buttons_width);
            (buttons, upper, split_left(rest, (rest.w - speed_width).max(0.0)).1)
        } else {
            let (buttons, rest) = split_left(inside, buttons_width);
            let (middle, speed) = split_left(rest, rest.w - speed_width);
            (buttons, middle, speed)
        };
        let (time, track) = split_left(Rect { w: middle.w - 8.0, ..middle }, time);
        Self { whole, buttons, time, track, speed }
    }
}

impl TransportBar {
    pub fn top(ui: &Ui) -> f32 {
        Parts::new(ui).whole.y
    }

    /// What the mouse or a finger asks for in this frame.
    pub fn command(&mut self, shell: &Shell, transport: &mut Transport) -> Option<Command> {
        let track = Parts::new(&shell.ui).track;
        let is_dragged = transport.is_held || shell.is_grabbed(track);
        transport.is_held = is_dragged && shell.controls.is_dragging;
        let dragged = is_dragged.then(|| Timeline::new(track, transport).tick_at(shell.ui.pointer().x));
        self.buttons.take_click(shell).or(dragged.map(Command::Seek))
    }

    pub fn draw(&mut self, frame: &Frame, transport: &Transport) {
        let (ui, Parts { whole, buttons, time, track, speed }) = (frame.ui, Parts::new(frame.ui));
        ui.panel(whole);
        let in_a_row = BUTTONS.into_iter().enumerate();
        let in_a_row =
            in_a_row.map(|(place, command)| (command, grid_cell(buttons, [BUTTONS.len(), 1], place)));
        let at_the_ends = [(Command::Slower, speed.x), (Command::Faster, speed.right() - TARGET)];
        let at_the_ends = at_the_ends.map(|(command, x)| (command, Rect { x, w: TARGET, ..speed }));
        for (command, place) in in_a_row.chain(at_the_ends) {
            let color = draw_clickable(
                frame,
                around(place.center(), Vec2::splat(32.0)),
                command == Command::PlayOrPause,
            );
            draw_icon(ui, command, transport.is_playing, place.center(), color);
            self.buttons.add(place, command);
        }
        let (clock, end) = (clock_time(transport.tick), in_row(time, -10.0));
        if ui.is_compact() {
            ui.text(&clock, end, Style::SMALL.right());
        } else {
            let tick = say!("tick", number = transport.tick);
            ui.text(&clock, end - vec2(0.0, 10.0), Style::BODY.right());
            ui.text(&tick, end + vec2(0.0, 12.0), Style::SMALL.color(theme::dim()).right());
        }
        let color = if transport.speed_percent() == 100 { theme::text() } else { theme::reward() };
        let factor = format!("{}×", decimal(f64::from(transport.speed_percent()) / 100.0));
        ui.text(&factor, speed.center(), Style::SMALL.color(color).centred());
        Timeline::new(track, transport).draw(frame);
    }
}

fn draw_icon(ui: &Ui, command: Command, is_playing: bool, centre: Vec2, color: Color) {
    let arrow = |way: f32, x: f32, size| ui.arrow(centre + vec2(way * x, 0.0), vec2(way, 0.0), size, color);
    let stroke = |x: f32, size| ui.rect(around(centre + vec2(x, 0.0), size), color);
    match command {
        Command::PlayOrPause if is_playing => {
            [-4.0, 4.0].into_iter().for_each(|x| stroke(x, vec2(4.0, 16.0)))
        }
        Command::PlayOrPause => arrow(1.0, 0.0, 18.0),
        Command::Slower => stroke(0.0, vec2(12.0, 2.0)),
        Command::Faster => [vec2(12.0, 2.0), vec2(2.0, 12.0)].into_iter().for_each(|size| stroke(0.0, size)),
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
