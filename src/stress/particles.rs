//! The `particles` scene: a plume that follows the pointer, of particles that live only on the GPU.

use macroquad::color::{Color, hsl_to_rgb};
use macroquad::math::{Vec2, vec2};
use macroquad::window::clear_background;

use super::flat_view::FlatView;
use super::scene::{Counts, SceneFrame, WindowScene};
use super::timing::Timing;
use crate::level::Error;
use crate::platform::time::timed;
use crate::render::ui::Hint;
use crate::render::{Drawn, Emission, Particles, gpu};
use crate::words;

/// Each row is emitted again just as it has faded, so that all are always live.
const LIFE_TICKS: usize = 256;
const WATER: Color = Color::from_hex(0x02040c);

pub struct ParticleScene {
    /// An error is shown in the next frame.
    particles: Result<Particles, Error>,
    count: usize,
    /// Where the last row was emitted, in field units.
    source: Vec2,
    ticks: usize,
    spawned: u64,
}

impl ParticleScene {
    pub fn open(count: usize) -> Result<Box<dyn WindowScene>, Error> {
        let particles = Ok(room_for(count)?);
        let mut plume = Self { particles, count, source: idle_path(0), ticks: 0, spawned: 0 };
        plume.fill();
        Ok(Box::new(plume))
    }

    fn fill(&mut self) {
        (0..LIFE_TICKS).for_each(|_| self.tick(None));
        gpu::finish();
    }

    /// The rows of a tick are spread along the way to `pointer`, so that a fast stroke leaves no gaps.
    fn tick(&mut self, pointer: Option<Vec2>) {
        let brightness = (0.2 / self.crowding()).min(1.0);
        let Ok(particles) = &mut self.particles else { return };
        let rows = if self.count == 0 { 0 } else { rows_due(particles.rows(), self.ticks) };
        self.ticks += 1;
        let (from, to) = (self.source, pointer.unwrap_or(idle_path(self.ticks)));
        particles.step();
        for row in 1..=rows {
            let at = from.lerp(to, row as f32 / rows as f32);
            let color = Color { a: brightness, ..hue(self.ticks) };
            particles.emit(Emission { at, color, speed: 4.5, life: LIFE_TICKS as f32, rows: 1 });
        }
        self.source = to;
        self.spawned += (rows * particles.columns()) as u64;
    }

    /// 1 at a million. The more there are, the smaller and dimmer each must be, or all would add up to white.
    fn crowding(&self) -> f32 {
        (self.count.max(1) as f32 / 1e6).sqrt()
    }
}

fn room_for(count: usize) -> Result<Particles, Error> {
    if count > Particles::MOST {
        return Err(Error::plain(format!(
            "there can be at most {} particles",
            words::number(Particles::MOST as u64)
        )));
    }
    Particles::new(count).map_err(Error::plain)
}

/// Shares out the rows among the ticks of one life.
fn rows_due(rows: usize, tick: usize) -> usize {
    let age = tick % LIFE_TICKS;
    rows * (age + 1) / LIFE_TICKS - rows * age / LIFE_TICKS
}

/// The path of the plume until the pointer moves: a figure of eight that slowly changes its shape.
fn idle_path(tick: usize) -> Vec2 {
    let turn = tick as f32 * 0.019;
    vec2(360.0 * turn.sin(), 140.0 * (2.13 * turn + 0.4).sin())
}

/// To and fro between sea green and rose, by way of blue.
fn hue(tick: usize) -> Color {
    hsl_to_rgb(0.69 + 0.25 * (tick as f32 * 0.021).sin(), 1.0, 0.59)
}

impl WindowScene for ParticleScene {
    fn set_count(&mut self, count: usize) {
        (self.particles, self.count) = (room_for(count), count);
        self.fill();
    }

    fn frame(&mut self, frame: &SceneFrame) -> Result<Timing, Error> {
        let camera = FlatView::upright_camera();
        let pointer = frame.input.pointer.map(|place| camera.to_field(place));
        let ((), tick) = timed(|| {
            if frame.has_tick {
                self.tick(pointer);
                gpu::finish();
            }
        });
        let usual_size = (1.5 / self.crowding().sqrt()).clamp(1.2, 6.0) * camera.pixels_per_unit();
        let particles = self.particles.as_mut().map_err(|error| error.clone())?;
        let ((), draw) = timed(|| {
            clear_background(WATER);
            particles.draw(&camera, frame.options.size.unwrap_or(usual_size), 0.0);
            gpu::submit();
            (frame.draw_overlay)();
            gpu::finish();
        });
        let drawn = Drawn { calls: u64::from(particles.live() > 0), sprites: particles.live() };
        Ok(Timing { tick, draw, drawn, ..Timing::default() })
    }

    /// Only the GPU knows where they are, so all that are drawn count as on the screen.
    fn counts(&self) -> Counts {
        let live = self.particles.as_ref().map_or(0, Particles::live);
        Counts { live, on_screen: live, spawned: self.spawned }
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        &[(&["control-mouse"], "stress-paint")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_emitted_once_in_any_span_of_a_life() {
        for rows in [1, 32, 489, 1024, 4096] {
            for start in [0, 1, 300] {
                assert_eq!((start..start + LIFE_TICKS).map(|tick| rows_due(rows, tick)).sum::<usize>(), rows);
            }
        }
    }
}
