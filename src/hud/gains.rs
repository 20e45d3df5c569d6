//! The figures that rise from where points were earned.

use std::collections::VecDeque;

use macroquad::math::{Rect, Vec2, vec2};

use crate::math::Tick;
use crate::render::ui::{Style, Ui, theme};
use crate::sim::{EventKind, Game, Item};
use crate::words::number;

const TICKS: Tick = 44;
const MOST: usize = 12;
/// Points that are earned within so many ticks and field units of a figure are added to it.
const MERGING_TICKS: Tick = 16;
const MERGING_REACH: f32 = 64.0;
/// How far above its place a figure starts and ends, which keeps it off the ship that has picked a pearl up.
const HEIGHTS: [f32; 2] = [34.0, 58.0];

struct Gain {
    points: u64,
    at: Vec2,
    began: Tick,
}

/// Oldest first.
#[derive(Default)]
pub struct Gains(VecDeque<Gain>);

impl Gains {
    /// Call it after each tick.
    pub fn observe(&mut self, game: &Game) {
        let (tick, stock) = (game.tick(), game.stock());
        self.0.retain(|gain| tick < gain.began + TICKS);
        for event in game.events().iter().filter(|_| game.view().is_earning()) {
            let points = match event.kind {
                EventKind::UnitDestroyed { score: score @ 1.. } => score,
                EventKind::Collected(Item::Pearl) => {
                    stock.multiplied(stock.pearl_worth(game.level().rules()))
                }
                _ => continue,
            };
            self.add(Gain { points, at: event.position.into(), began: tick });
        }
    }

    fn add(&mut self, new: Gain) {
        let is_near = |old: &&mut Gain| {
            new.began < old.began + MERGING_TICKS && old.at.distance(new.at) < MERGING_REACH
        };
        match self.0.iter_mut().find(is_near) {
            Some(old) => old.points = old.points.saturating_add(new.points),
            None => self.0.push_back(new),
        }
        if self.0.len() > MOST {
            self.0.pop_front();
        }
    }

    /// `scale` is the interface's units to one of the field's. They are thin and pale, so as to hide no bullet.
    pub fn draw(&self, ui: &Ui, tick: Tick, field: Rect, scale: f32) {
        for Gain { points, at, began } in &self.0 {
            let share = tick.saturating_sub(*began) as f32 / TICKS as f32;
            let rise = HEIGHTS[1] + (HEIGHTS[0] - HEIGHTS[1]) * (1.0 - share).powi(2);
            let room = (field.size() / 2.0 - vec2(32.0, 12.0)).max(Vec2::ZERO);
            let place = field.center() + (*at * scale - vec2(0.0, rise)).clamp(-room, room);
            ui.faded(0.8 * (1.0 - share.powi(3)), || {
                ui.text(&number(*points), place, Style::SMALL.color(theme::reward()).centred());
            });
        }
    }
}
