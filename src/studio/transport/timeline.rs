//! A run from left to right: its sections, a graph of its bullets, its hits and bombs, and the play head.

use macroquad::math::{Rect, Vec2, vec2};

use super::{Transport, clock_time};
use crate::level::program::Section;
use crate::math::Tick;
use crate::render::ui::{Style, Ui, around, theme};
use crate::replay::MarkKind;
use crate::shell::Frame;
use crate::shell::controls::Device;
use crate::words::{self, say, translated};

/// Above the graph, for the names of sections.
const NAMES_HEIGHT: f32 = 18.0;
const COLUMN_WIDTH: f32 = 2.0;
/// Ticks that are looked at for one column, at most.
const SAMPLES: Tick = 16;

pub struct Timeline<'a> {
    area: Rect,
    graph: Rect,
    transport: &'a Transport,
    /// At least 1.
    end: Tick,
    /// A ghost is touched far too often for each touch to get a large mark.
    is_ghost: bool,
}

impl<'a> Timeline<'a> {
    pub fn new(area: Rect, transport: &'a Transport) -> Self {
        let graph = Rect { y: area.y + NAMES_HEIGHT, h: area.h - NAMES_HEIGHT, ..area };
        Self {
            area,
            graph,
            transport,
            end: transport.stages.end().max(1),
            is_ghost: transport.game().setup().is_ghost,
        }
    }

    pub fn tick_at(&self, x: f32) -> Tick {
        (f64::from((x - self.area.x) / self.area.w).clamp(0.0, 1.0) * f64::from(self.end)).round() as Tick
    }

    fn x_of(&self, tick: Tick) -> f32 {
        self.area.x + self.area.w * (tick as f32 / self.end as f32).min(1.0)
    }

    pub fn draw(&self, frame: &Frame) {
        let ui = &frame.ui;
        self.draw_graph(ui);
        if let Some(range) = &self.transport.looped {
            let [start, end] = [range.start, range.end].map(|tick| self.x_of(tick));
            ui.rect(
                Rect { x: start, w: end - start, ..self.graph },
                theme::with_opacity(theme::reward(), 0.16),
            );
            for x in [start, end - 2.0] {
                ui.rect(Rect { x, w: 2.0, ..self.graph }, theme::reward());
            }
        }
        self.draw_sections(ui);
        self.draw_incidents(ui);
        let head = self.x_of(self.transport.tick);
        ui.rect(Rect { x: head - 1.0, w: 2.0, ..self.graph }, theme::text());
        ui.disc(vec2(head, self.graph.bottom()), 5.0, theme::text());
        if self.transport.is_held || frame.device != Device::Touch && self.area.contains(ui.pointer()) {
            self.draw_tip(ui, self.tick_at(ui.pointer().x));
        }
    }

    /// Heights go with the root of the count, so that one huge crowd does not flatten the rest.
    fn draw_graph(&self, ui: &Ui) {
        let lefts = (0..(self.area.w / COLUMN_WIDTH) as u16)
            .map(|index| self.area.x + COLUMN_WIDTH * f32::from(index));
        let columns: Vec<_> = lefts.map(|x| (x, self.most_bullets(x))).collect();
        let peak = columns.iter().filter_map(|&(_, bullets)| bullets).max().unwrap_or(0);
        let head = self.x_of(self.transport.tick);
        ui.rect(self.graph, theme::with_opacity(theme::deep(), 0.7));
        for (x, bullets) in columns {
            // What has not been scanned has no floor.
            let Some(bullets) = bullets else { continue };
            let height = 1.0 + (self.graph.h - 6.0) * (bullets as f32 / peak.max(1) as f32).sqrt();
            let color = theme::with_opacity(theme::accent(), if x < head { 0.55 } else { 0.26 });
            ui.rect(Rect::new(x, self.graph.bottom() - height, COLUMN_WIDTH, height), color);
        }
    }

    fn most_bullets(&self, x: f32) -> Option<u32> {
        let [from, to] = [x, x + COLUMN_WIDTH].map(|x| self.tick_at(x));
        (from..=to)
            .step_by(((to - from) / SAMPLES + 1) as usize)
            .filter_map(|tick| self.transport.stages.bullets(tick))
            .max()
    }

    fn sections(&self) -> impl Iterator<Item = (Tick, &'a Section)> {
        self.transport.stages.marks().filter_map(|(mark, level)| match mark.kind {
            MarkKind::Section(index) => Some((mark.tick, &level.program().sections[index])),
            _ => None,
        })
    }

    fn draw_sections(&self, ui: &Ui) {
        const SHORTEST_NAME: f32 = 44.0;
        let mut sections: Vec<_> =
            self.sections().map(|(tick, section)| (self.x_of(tick), section)).collect();
        sections.dedup_by_key(|(x, _)| (*x / COLUMN_WIDTH) as i32);
        let borders: Vec<_> =
            self.transport.stages.each().skip(1).map(|(before, _)| self.x_of(before)).collect();
        let ends = sections.iter().skip(1).map(|&(x, _)| x).chain([self.area.right()]);
        for (&(x, section), end) in sections.iter().zip(ends) {
            let end =
                borders.iter().copied().find(|&border| border > x).map_or(end, |border| end.min(border));
            let color = if section.phase.is_some() { theme::reward() } else { theme::dim() };
            ui.rect(Rect { x, w: 1.0, ..self.area }, theme::with_opacity(color, 0.5));
            if end - x > SHORTEST_NAME {
                ui.text_within(
                    &translated(&section.name),
                    vec2(x + 5.0, self.area.y + 7.0),
                    end - x - 8.0,
                    Style::SMALL.color(color),
                );
            }
        }
        for x in borders {
            ui.rect(Rect { x: x - 1.5, w: 3.0, ..self.area }, theme::dim());
        }
    }

    /// A hit is an arrowhead and a bomb is a disc, so that they differ in more than colour.
    fn draw_incidents(&self, ui: &Ui) {
        let mut last_hit = f32::MIN;
        for (mark, _) in self.transport.stages.marks() {
            let x = self.x_of(mark.tick);
            match mark.kind {
                MarkKind::Hit(_) if x >= last_hit + COLUMN_WIDTH => {
                    last_hit = x;
                    match self.is_ghost {
                        true => ui.rect(Rect::new(x - 1.0, self.graph.y, 2.0, 3.0), theme::warning()),
                        false => ui.arrow(vec2(x, self.graph.y + 4.0), Vec2::Y, 10.0, theme::warning()),
                    }
                }
                MarkKind::Bomb => ui.disc(vec2(x, self.graph.y + 16.0), 4.0, theme::reward()),
                _ => {}
            }
        }
    }

    fn draw_tip(&self, ui: &Ui, tick: Tick) {
        let near = self.end / 200;
        let incident = self.transport.stages.marks().find_map(|(mark, _)| match mark.kind {
            _ if mark.tick.abs_diff(tick) > near => None,
            MarkKind::Hit(_) => Some(if self.is_ghost { "mark-touch" } else { "mark-hit" }),
            MarkKind::Bomb => Some("bomb"),
            _ => None,
        });
        let section = self.sections().take_while(|&(began, _)| began <= tick).last();
        let parts = [
            Some(clock_time(tick)),
            incident.map(|id| say!(id)),
            self.transport.stages.bullets(tick).map(|count| say!("bullets", count = count)),
            section.map(|(_, section)| translated(&section.name)),
        ];
        let text = words::list(parts.into_iter().flatten());
        let (page, width) = (ui.page(), (ui.width(&text, Style::SMALL) + 20.0).min(ui.page().w));
        let x = self.x_of(tick).min(page.right() - width / 2.0).max(page.x + width / 2.0);
        let card = around(vec2(x, self.area.y - 26.0), vec2(width, 28.0));
        ui.rounded(card, 6.0, theme::deep());
        ui.outline(card, 6.0, theme::edge());
        ui.text_within(&text, card.center(), width - 8.0, Style::SMALL.centred());
    }
}
