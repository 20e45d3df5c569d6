//! All the sprites of one frame, in the order of drawing. Nothing here needs a window.

#[cfg(test)]
mod tests;

use macroquad::math::Vec2;

use super::batch::Batch;
use super::effects::Effects;
use super::{actors, lasers};
use crate::math::Point;
use crate::render::culling::{Crowd, Culler, Sight};
use crate::sim::world::ZIndex;
use crate::sim::{Game, Grid, Instance, Sprite};

/// How the ship is shown.
#[derive(Clone, Copy)]
pub struct ShipLook {
    /// In degrees.
    pub bank: f32,
    pub always_shows_core: bool,
    /// The position and the last move of a ghost that flies beside it.
    pub guide: Option<[Point; 2]>,
}

pub struct Picture {
    pub grid: Grid,
    /// It keeps its length from frame to frame, since clearing a million instances takes a millisecond.
    pub instances: Vec<Instance>,
    /// All but the bullets.
    others: Vec<(Sprite, Vec2)>,
    culler: Culler,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            grid: Grid::spanning(Point::ZERO),
            instances: Vec::new(),
            others: Vec::new(),
            culler: Culler::default(),
        }
    }
}

impl Picture {
    /// Shows the game as it was `lag` of a tick ago. Only the ship's core lies above all bullets.
    ///
    /// With a `sight`, it leaves out the bullets that would not be seen.
    pub fn compose(
        &mut self,
        game: &Game,
        effects: &Effects,
        ship_look: Option<ShipLook>,
        lag: f32,
        sight: Option<Sight>,
    ) {
        let (view, program) = (game.view(), game.level().program());
        self.others.clear();
        let batch =
            &mut Batch { sprites: &mut self.others, program, overhang: 0.0, tick: game.level_tick(), lag };
        let ship = batch.place(view.ship().position, view.ship().velocity);
        // Each entry says that so many other sprites are drawn before the bullets' rows up to so many.
        let mut stretches = vec![[0, 0]];
        let mut add_bullets_under = |z_index: ZIndex, batch: &Batch| {
            let rows = view.rows_under(z_index);
            if rows > stretches[stretches.len() - 1][1] {
                stretches.push([batch.sprites.len(), rows]);
            }
        };
        let mut lasers = view.lasers().peekable();
        while let Some(laser) = lasers.next_if(|laser| laser.z_index < ZIndex::default()) {
            add_bullets_under(laser.z_index, batch);
            lasers::add(batch, &laser, ship);
        }
        add_bullets_under(ZIndex::default(), batch);
        let units = view.units();
        actors::add_units(batch, &units, game.level().rules().forward);
        actors::add_followers_arrivals(batch, game, &units);
        actors::add_shots(batch, game);
        effects.add_to(batch, ship);
        actors::add_items(batch, game);
        ship_look.and_then(|look| look.guide).inspect(|&guide| actors::add_guide(batch, game, guide));
        ship_look.inspect(|look| actors::add_ship(batch, game, look.bank));
        for laser in lasers {
            add_bullets_under(laser.z_index, batch);
            lasers::add(batch, &laser, ship);
        }
        stretches.push([batch.sprites.len(), view.rows()]);
        ship_look.inspect(|look| actors::add_core(batch, game, look.always_shows_core));

        let grid = Grid::with_overhang(program.half_field, batch.overhang.max(view.bullet_reach()));
        self.grid = grid;
        let mut others = self
            .others
            .iter()
            .map(|&(sprite, at)| grid.instance(Point::new(at.x.into(), at.y.into()), sprite));
        let mut filled = 0;
        view.with_bullet_packer(grid, lag, |packer| {
            for &[[first_other, first_row], [end_other, end_row]] in stretches.array_windows() {
                let start = filled + end_other - first_other;
                let packer = &|first: usize, instances: &mut [Instance]| packer(first_row + first, instances);
                self.culler.gather(
                    sight,
                    Crowd { grid, count: end_row - first_row, packer },
                    &mut self.instances,
                    start,
                );
                self.instances[filled..start]
                    .iter_mut()
                    .zip(&mut others)
                    .for_each(|(instance, other)| *instance = other);
                filled = self.instances.len();
            }
        });
        self.instances.extend(others);
    }
}
