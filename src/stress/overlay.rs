//! The count, a graph of the frame's parts, and the keys.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::report::median;
use super::scene::Counts;
use super::timing::Timing;
use super::{Options, Renderer};
use crate::level::Error;
use crate::render::ui::{DESIGN, Hint, Style, Ui, around, hints, inset, theme};
use crate::words::{number, say, translated};

const FRAMES_SHOWN: usize = 112;
const FRAMES_PER_SAMPLE: u32 = 10;
const WIDTH: f32 = 256.0;
const FOLDED: Vec2 = vec2(168.0, 66.0);
const PADDING: f32 = 16.0;

/// A part of a frame: the id of its message, its colour and its time.
type Part = (&'static str, fn() -> Color, fn(&Timing) -> f64);

const PARTS: [Part; 4] = [
    ("stress-tick", theme::accent, |timing| timing.tick),
    ("stress-pack", || Color::from_hex(0x6f9bff), |timing| timing.pack),
    ("stress-upload", theme::reward, |timing| timing.upload),
    ("stress-draw", theme::warning, |timing| timing.draw),
];

/// The parts that follow one another: on the workers, on the window's thread, and on the GPU.
const LANES: [Range<usize>; 3] = [0..2, 2..3, 3..4];

const SHARED_HINTS: [Hint; 5] = [
    (&["-", "+"], "stress-count"),
    (&["Tab"], "stress-scene"),
    (&["Space"], "pause"),
    (&["H"], "stress-hide"),
    (&["Esc"], "back"),
];

#[derive(Default)]
pub struct Overlay {
    pub is_hidden: bool,
    /// A compact window starts with only the count and the frame's time, and any other with everything. A click changes that.
    is_toggled: bool,
    /// The panel was last drawn here, in logical pixels.
    drawn_at: Cell<Rect>,
    history: VecDeque<Timing>,
    counts: Counts,
    /// This is sampled with the counts.
    drawn: usize,
    frames: u32,
}

impl Overlay {
    pub fn note(&mut self, timing: Timing) {
        if self.history.len() == FRAMES_SHOWN {
            self.history.pop_front();
        }
        self.history.push_back(timing);
    }

    pub fn click(&mut self, place: Vec2) {
        self.is_toggled ^= !self.is_hidden && self.drawn_at.get().contains(place);
    }

    /// Counts the sprites now and then, which also keeps the figure still enough to be read.
    pub fn sample_counts(&mut self, counts: impl FnOnce() -> Counts) {
        if self.frames.is_multiple_of(FRAMES_PER_SAMPLE) {
            self.counts = counts();
            self.drawn = self.history.back().map_or(0, |timing| timing.drawn.sprites);
        }
        self.frames += 1;
    }

    pub fn draw(
        &self,
        ui: &Ui,
        options: &Options,
        hints: &[Hint],
        counters: &[(&str, u64)],
        is_paused: bool,
    ) {
        if self.is_hidden {
            return;
        }
        // A level decides its own count.
        draw_hints(ui, &[hints, &SHARED_HINTS[usize::from(options.level.is_some())..]].concat());
        if ui.is_compact() != self.is_toggled {
            return self.draw_folded(ui, is_paused);
        }
        let has_keys = options.has_renderers() && ui.shows_hints;
        let extra = if counters.is_empty() { 0.0 } else { 50.0 } + if has_keys { 70.0 } else { 0.0 };
        // The graph gives up its height to a low window.
        let graph_height = (ui.window().h - 2.0 * PADDING - 200.0 - extra).clamp(24.0, 84.0);
        let area = self.draw_panel(ui, vec2(WIDTH, 200.0 + graph_height + extra), -Vec2::Y);
        let mut at = area.point() + vec2(0.0, 6.0);
        ui.text(&options.scene.to_string().to_uppercase(), at, Style::LABEL);
        let aim = match &options.level {
            _ if is_paused => say!("paused"),
            Some(run) => translated(run.level.name()),
            None if self.counts.live < options.count() / 10 * 9 => {
                say!("stress-filling-to", count = options.count())
            }
            None => say!("stress-of", count = options.count()),
        };
        ui.text_within(&aim, at + vec2(area.w, 0.0), area.w * 0.6, Style::SMALL.color(theme::dim()).right());
        ui.text(&number(self.counts.live as u64), at + vec2(0.0, 34.0), Style::HEADING);
        let drawn = say!("stress-drawn", count = self.drawn);
        ui.text(&drawn, at + vec2(0.0, 64.0), Style::SMALL.color(theme::dim()));
        at.y += 96.0;
        for (index, (label, value)) in counters.iter().enumerate() {
            let at = at + vec2(index as f32 * area.w / 2.0, 0.0);
            ui.text(&say!(label).to_uppercase(), at, Style::LABEL);
            ui.text(&number(*value), at + vec2(0.0, 21.0), Style::BODY.color(theme::reward()));
        }
        at.y += if counters.is_empty() { 0.0 } else { 50.0 };
        self.draw_times(ui, Rect::new(at.x, at.y, area.w, graph_height));
        if has_keys {
            draw_renderers(ui, options.renderer, at + vec2(0.0, 94.0 + graph_height), area.w);
        }
    }

    fn draw_folded(&self, ui: &Ui, is_paused: bool) {
        let note =
            if is_paused { say!("paused") } else { frame_time(self.milliseconds(|timing| timing.frame)) };
        let at = self.draw_panel(ui, FOLDED, Vec2::Y).point();
        ui.text(&number(self.counts.live as u64), at + vec2(0.0, 6.0), Style::LARGE);
        ui.text_within(&note, at + vec2(0.0, 30.0), FOLDED.x - 2.0 * PADDING, Style::SMALL.dim());
    }

    /// Returns the room inside it. An arrow points the way that a click would `grow` it.
    fn draw_panel(&self, ui: &Ui, size: Vec2, grow: Vec2) -> Rect {
        let panel = Rect::new(ui.window().x + PADDING, ui.window().y + PADDING, size.x, size.y);
        ui.panel(panel);
        self.drawn_at.set(ui.on_screen(panel));
        let depth = if grow.y > 0.0 { 22.0 } else { 80.0 };
        ui.arrow(vec2(panel.right() - PADDING - 6.0, panel.y + depth), grow, 11.0, theme::dim());
        inset(panel, PADDING)
    }

    fn milliseconds(&self, part: fn(&Timing) -> f64) -> f64 {
        1e3 * median(self.history.iter().map(part))
    }

    /// `area` has the height of the graph, and starts at the line over it.
    fn draw_times(&self, ui: &Ui, area: Rect) {
        let calls = self.history.back().map_or(0, |timing| timing.drawn.calls);
        let calls = say!("stress-calls", count = calls);
        let taken = ui.text(&calls, area.point() + vec2(area.w, 1.0), Style::SMALL.dim().right());
        let frame = self.milliseconds(|timing| timing.frame);
        ui.text_within(&frame_time(frame), area.point(), area.w - taken - 8.0, Style::BODY);
        self.draw_graph(ui, Rect::new(area.x, area.y + 18.0, area.w, area.h), frame as f32);
        for (index, (name, color, part)) in PARTS.into_iter().enumerate() {
            let at = area.point()
                + vec2((index % 2) as f32 * area.w / 2.0, area.h + 36.0 + (index / 2) as f32 * 22.0);
            ui.disc(at + vec2(4.0, 0.0), 4.0, color());
            ui.text(
                &format!("{} {:.2}", say!(name), self.milliseconds(part)),
                at + vec2(14.0, 0.0),
                Style::SMALL,
            );
        }
    }

    fn draw_graph(&self, ui: &Ui, area: Rect, usual_milliseconds: f32) {
        let full_scale = (usual_milliseconds * 1.25).max(0.5).log2().ceil().exp2() / 1e3;
        let (lane_height, bar_width) =
            ((area.h + 4.0) / LANES.len() as f32 - 4.0, area.w / FRAMES_SHOWN as f32);
        for (lane, parts) in LANES.map(|lane| &PARTS[lane]).into_iter().enumerate() {
            let top = area.y + lane as f32 * (lane_height + 4.0);
            ui.rect(Rect::new(area.x, top, area.w, lane_height), theme::with_opacity(theme::edge(), 0.4));
            for (index, timing) in self.history.iter().enumerate() {
                let mut bottom = top + lane_height;
                for (_, color, part) in parts {
                    let height = (part(timing) as f32 / full_scale * lane_height).min(bottom - top);
                    bottom -= height;
                    ui.rect(Rect::new(area.x + index as f32 * bar_width, bottom, bar_width, height), color());
                }
            }
        }
    }

    pub fn draw_filling(&self, ui: &Ui, options: &Options, live: usize) {
        ui.darken(1.0);
        let at = |y| DESIGN.center() + vec2(0.0, y);
        ui.text(&say!("stress-filling").to_uppercase(), at(-44.0), Style::LABEL.centred());
        ui.text(&number(live as u64), at(0.0), Style::HEADING.centred());
        if options.level.is_none() {
            ui.bar(around(at(44.0), vec2(320.0, 5.0)), live as f32 / options.count() as f32, theme::accent());
        }
        draw_hints(ui, &[SHARED_HINTS[1], SHARED_HINTS[4]]);
    }

    pub fn draw_error(&self, ui: &Ui, error: &Error) {
        ui.darken(1.0);
        let panel = around(DESIGN.center(), vec2(760.0, 240.0).min(ui.page().size() - 8.0));
        ui.panel(panel);
        ui.report(&error.to_string(), inset(panel, 24.0));
        draw_hints(ui, &[SHARED_HINTS[1], SHARED_HINTS[4]]);
    }
}

fn frame_time(milliseconds: f64) -> String {
    say!("stress-frame", milliseconds = format!("{milliseconds:.1}"))
}

fn draw_renderers(ui: &Ui, chosen: Renderer, at: Vec2, width: f32) {
    for (index, renderer) in Renderer::VARIANTS.iter().copied().enumerate() {
        let at = at + vec2((index % 2) as f32 * width / 2.0, (index / 2) as f32 * 30.0);
        let color = if renderer == chosen { theme::accent() } else { theme::dim() };
        let cap = ui.keycaps(&[&(index + 1).to_string()], at, color);
        ui.text(&renderer.to_string(), at + vec2(cap + 8.0, 0.0), Style::SMALL.color(color));
    }
}

/// Along the bottom of the window, over any that were drawn before.
pub fn draw_hints(ui: &Ui, all: &[Hint]) {
    if ui.shows_hints {
        let strip = hints(ui, all)
            .padded(0.0, 6.0)
            .over(|ui, strip| ui.rect(strip, Color { a: 1.0, ..theme::panel() }));
        strip.take_foot(ui, &mut ui.window());
    }
}
