//! The clear water that the ship can reach, as it looks now.
//!
//! A forecast cannot foresee water that the ship has yet to stir or open, so the pilots keep to the middle of what there is.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::threats;
use crate::sim::Game;

/// A cell is so wide, unless the field would then have more than [`MOST_CELLS`] along a side.
const CELL: f32 = 12.0;
const MOST_CELLS: f32 = 96.0;
/// A cell is also taken if a threat will be there after so many ticks.
const FORESIGHT: f32 = 16.0;
/// Room counts up to so many cells, and what is lacking costs so much times its square.
const ROOM: u8 = 5;
const CRAMPED: f32 = 7.0;
/// A waypoint lies at most so many cells along the way.
const STRIDE: usize = 12;
const STEPS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];

pub struct ClearWater {
    cell: f32,
    size: IVec2,
    /// Each cell is so many steps from a taken one, up to [`ROOM`].
    room: Vec<u8>,
}

impl ClearWater {
    pub fn of(game: &Game) -> Self {
        let bounds = Vec2::from(game.level().ship_bounds());
        let cell = CELL.max(2.0 * bounds.max_element() / MOST_CELLS);
        let size = (2.0 * bounds / cell).as_ivec2().max(IVec2::ONE);
        let mut water = Self { cell, size, room: vec![ROOM; size.element_product() as usize] };
        threats::for_each_disc(game, |disc| {
            for place in [disc.center, disc.center + disc.velocity * FORESIGHT] {
                water.index(water.cell_at(place)).inspect(|&index| water.room[index] = 0);
            }
        });
        for steps in 1..ROOM {
            for index in 0..water.room.len() {
                if water.neighbours(index).any(|other| water.room[other] == steps - 1) {
                    water.room[index] = water.room[index].min(steps);
                }
            }
        }
        water
    }

    /// Returns a waypoint towards the place within reach that is roomy and has the least `cost`.
    pub fn way_to_best(&self, ship: Vec2, cost: impl Fn(Vec2) -> f32) -> Vec2 {
        let start = self.index(self.cell_at(ship).clamp(IVec2::ZERO, self.size - 1)).expect("it is inside");
        let mut came_from = vec![None; self.room.len()];
        came_from[start] = Some(start);
        let mut waiting = VecDeque::from([start]);
        let mut best = (f32::MAX, start);
        while let Some(index) = waiting.pop_front() {
            let cost = cost(self.place(index)) + CRAMPED * f32::from(ROOM - self.room[index]).powi(2);
            if cost < best.0 {
                best = (cost, index);
            }
            // A ship that is close to the shore may stand in a taken cell, or among some.
            let is_near = self.place(index).distance(ship) < 1.5 * self.cell;
            for next in self.neighbours(index).filter(|&next| is_near || self.room[next] > 0) {
                if came_from[next].is_none() {
                    came_from[next] = Some(index);
                    waiting.push_back(next);
                }
            }
        }
        let back = std::iter::successors(Some(best.1), |&index| came_from[index].filter(|_| index != start));
        let back = Vec::from_iter(back);
        self.place(back[back.len().saturating_sub(STRIDE)])
    }

    #[inline(always)]
    fn cell_at(&self, place: Vec2) -> IVec2 {
        (place / self.cell + self.size.as_vec2() / 2.0 + 1.0).as_ivec2() - 1
    }

    #[inline(always)]
    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn cell_of(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn place(&self, index: usize) -> Vec2 {
        (self.cell_of(index).as_vec2() + 0.5 - self.size.as_vec2() / 2.0) * self.cell
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        STEPS.into_iter().filter_map(move |step| self.index(self.cell_of(index) + step))
    }
}
