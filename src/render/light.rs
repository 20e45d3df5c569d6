//! The light that bullets throw on the scenery, as a coarse picture of the field. Nothing here needs a window.

use macroquad::math::{DVec2, Vec2, Vec3};

use super::Palette;
use super::palette::GOLD;
use crate::math::Point;
use crate::sim::{Game, Sprite, Status};

pub const COLUMNS: usize = 40;
pub const ROWS: usize = 54;
/// Of the bullets, in each frame.
const SAMPLES: usize = 4096;
/// In square units. A larger bullet gives no more light, so that crowds outshine all else.
const MOST_AREA: f32 = 400.0;
/// Of the brightness, for each time that the sprites would cover the water.
const RISE: f32 = 0.8;
/// The square units of bullets that the ship's lantern is worth, when it is empty and when it is full.
const LANTERN_AREAS: [f32; 2] = [2_000.0, 7_000.0];
/// A Flare's ring is so many lamps, each worth so many square units.
const FLARE_LAMPS: u8 = 48;
const FLARE_LAMP_AREA: f32 = 4_000.0;
/// The light goes about two thirds of the way to a new state in so many ticks, so that no pattern can make it strobe.
const SETTLING_TICKS: f32 = 14.0;
/// A frame counts for no more than this, which keeps that true of a fast replay.
const MOST_FRAME_TICKS: f32 = 3.0;
/// A longer step is a cut to another moment.
const CUT_TICKS: f32 = 40.0;

/// Row by row from the top.
type Cells = Vec<Vec3>;

pub struct LightMap {
    /// Each channel is from 0 to 1.
    cells: Cells,
    /// The tick that it shows.
    shown: Option<f32>,
}

impl Default for LightMap {
    fn default() -> Self {
        Self { cells: vec![Vec3::ZERO; COLUMNS * ROWS], shown: None }
    }
}

impl LightMap {
    /// Eases towards the light of `game`, for a frame that shows tick `now`.
    pub fn follow(&mut self, game: &Game, now: f32, palette: Palette, has_ship: bool) {
        let share = match self.shown.replace(now).map(|shown| now - shown) {
            Some(0.0) => return,
            Some(ticks) if ticks.abs() < CUT_TICKS => {
                1.0 - (-ticks.abs().min(MOST_FRAME_TICKS) / SETTLING_TICKS).exp()
            }
            _ => 1.0,
        };
        let mut cover = cover(game, palette, has_ship);
        for _ in 0..3 {
            cover = blurred(&blurred(&cover, 1, COLUMNS), COLUMNS, ROWS);
        }
        for (cell, cover) in self.cells.iter_mut().zip(cover) {
            // One curve for all three channels keeps the hue of a dense crowd from turning white.
            let most = cover.max_element().max(1e-6);
            *cell = cell.lerp(cover / most * (1.0 - (-RISE * most).exp()), share);
        }
    }

    /// Returns the light round a point, which is given in shares of the field from its centre, and the way to where it is strongest.
    pub fn around(&self, point: Vec2) -> (Vec3, Vec2) {
        const WAYS: u8 = 8;
        const REACH: f32 = 7.0;
        let counts = Vec2::new(COLUMNS as f32, ROWS as f32);
        let (mut color, mut towards) = (Vec3::ZERO, Vec2::ZERO);
        for way in
            (0..WAYS).map(|way| Vec2::from_angle(std::f32::consts::TAU * f32::from(way) / f32::from(WAYS)))
        {
            let cell = ((point + 0.5) * counts + REACH * way).clamp(Vec2::ZERO, counts - 1.0);
            let light = self.cells[cell.y as usize * COLUMNS + cell.x as usize] / f32::from(WAYS);
            color += light;
            towards += way * light.max_element();
        }
        (color, towards / (color.max_element() + 0.05))
    }

    /// Each channel's square root, which spends the eight bits where the light is dim.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        let bytes =
            |cell: &Vec3| cell.extend(1.0).to_array().map(|channel| (255.0 * channel.sqrt()).round() as u8);
        self.cells.iter().map(bytes).collect()
    }
}

/// How many times over each cell would be covered by the sprites in it, in their colours.
fn cover(game: &Game, palette: Palette, has_ship: bool) -> Cells {
    let (program, view, rules) = (game.level().program(), game.view(), game.level().rules());
    let units = |point: Point| DVec2::from(point.units()).as_vec2();
    let (half_field, counts) = (units(program.half_field), Vec2::new(COLUMNS as f32, ROWS as f32));
    let (cell_size, mut cells) = (2.0 * half_field / counts, vec![Vec3::ZERO; COLUMNS * ROWS]);
    let mut add = |at: Vec2, tint, area: f32| {
        let cell = (at + half_field) / cell_size;
        if cell.min_element() >= 0.0 && cell.cmplt(counts).all() {
            let color = palette.level_color(&program.looks, tint).to_vec().truncate();
            cells[cell.y as usize * COLUMNS + cell.x as usize] += color * area / cell_size.element_product();
        }
    };
    view.sample_bullets(SAMPLES, |position, sprite, count| {
        let info = program.sprite_of(sprite.look());
        // The colours of a sprite that takes no tint are not known here.
        if info.tinted && sprite.fade() != Sprite::WARNING {
            let area = (info.size[0] * info.size[1] * sprite.scale().powi(2)).min(MOST_AREA);
            add(units(position), program.looks.tint(sprite.look()), area * count as f32);
        }
    });
    let ship = view.ship();
    if has_ship && game.status() != Status::GameOver {
        let ([empty, full], filled) =
            (LANTERN_AREAS, game.stock().glow as f32 / rules.glow.full.max(1) as f32);
        add(units(ship.position), GOLD, empty + (full - empty) * filled);
    }
    if let Some(flare) = ship.flare {
        let radius = (game.level_tick() - flare.began + 1) as f32 * rules.ship.flare.speed as f32;
        for lamp in 0..FLARE_LAMPS {
            let way = Vec2::from_angle(std::f32::consts::TAU * f32::from(lamp) / f32::from(FLARE_LAMPS));
            add(units(flare.center) + radius * way, GOLD, FLARE_LAMP_AREA);
        }
    }
    cells
}

/// A box blur along one axis, whose cells are `step` apart and `length` in number. The edge cells are repeated.
fn blurred(cells: &[Vec3], step: usize, length: usize) -> Cells {
    const REACH: usize = 3;
    let mean = |index: usize| {
        let place = index / step % length;
        let near = (0..=2 * REACH).map(|offset| (place + offset).saturating_sub(REACH).min(length - 1));
        near.map(|near| cells[index - place * step + near * step]).sum::<Vec3>() / (2 * REACH + 1) as f32
    };
    (0..cells.len()).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::{Difficulty, Input};

    /// The light in each tick, at the centre of the field and in a corner.
    fn lights(keys: &str, ticks: u32, palette: Palette) -> Vec<[Vec3; 2]> {
        let disc = "bullet = 'mote'\nspeed = 0\nradius = '100 * sqrt(rand(0, 1))'";
        let text = format!("spawn = [{{ emitter = 'all', y = 0 }}]\n[emitter.all]\n{disc}\n{keys}");
        let mut game = Game::new(&Level::parse("test.toml", text).unwrap(), Difficulty::Normal, 0);
        let mut light = LightMap::default();
        let frame = |_| {
            game.step(Input::default()).unwrap();
            light.follow(&game, game.tick() as f32, palette, false);
            [light.cells[ROWS / 2 * COLUMNS + COLUMNS / 2], light.cells[0]]
        };
        (0..ticks).map(frame).collect()
    }

    #[test]
    fn a_crowd_lights_the_water_near_it_in_its_own_hue_and_a_few_bullets_hardly_do() {
        for palette in [Palette::Normal, Palette::ColorBlind] {
            let [[crowd, far], [few, _]] =
                [50_000, 100].map(|count| lights(&format!("color = 'red'\ncount = {count}"), 2, palette)[1]);
            let red = palette.color(1).to_vec().truncate();
            assert!(crowd.distance(red / red.x) < 0.01 && far == Vec3::ZERO, "{crowd}");
            assert!((0.01..0.1).contains(&few.x), "{few}");
        }
    }

    #[test]
    fn a_sample_sees_every_colour_of_a_pattern_that_repeats_with_its_stride() {
        let keys = format!("color = ['#ff0000', '#0000ff']\npick = 'i'\ncount = {}", 16 * SAMPLES);
        let [light, _] = lights(&keys, 60, Palette::Normal)[59];
        assert!(light.x > 0.8 && light.z > 0.8, "{light}");
    }

    #[test]
    fn a_crowd_that_blinks_faster_than_three_times_a_second_does_not_make_the_water_flash() {
        let all = lights("color = 'white'\ncount = 20000\nevery = 18\nlife = 9", 120, Palette::Normal);
        let settled = all[84..].iter().map(|[centre, _]| centre.z);
        let swing = settled.clone().fold(0.0, f32::max) - settled.fold(1.0, f32::min);
        assert!(swing > 0.0 && swing < 1.0 / 3.0, "{swing}");
    }
}
