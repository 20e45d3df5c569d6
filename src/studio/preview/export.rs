//! A picture or an animation of what the preview shows, as a file.

use macroquad::math::Vec2;

use crate::level::Error;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::export::{ExportRun, Exporter};
use crate::render::{FieldView, Options};
use crate::replay::InputTrack;
use crate::sim::Game;
use crate::studio::transport::Transport;

/// Of a picture's longer side, in pixels.
const PNG_SIDE: f32 = 1280.0;
const GIF_SIDE: f32 = 480.0;
const GIF_TICKS: Tick = 5 * TICKS_PER_SECOND;
const TICKS_PER_FRAME: Tick = 3;
const GIF_COLORS: u8 = 127;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Export {
    /// Of the tick at the play head.
    Png,
    /// Of the five seconds from there.
    Gif,
}

impl Export {
    /// It moves the run back a little, so that what has lately exploded is in the picture.
    pub fn make(self, transport: &mut Transport) -> Result<Vec<u8>, Error> {
        let (tick, seeker) = (transport.tick, transport.stages.seeker_mut());
        seeker.seek(tick.saturating_sub(FieldView::MEMORY), || true);
        let start = seeker.game().clone();
        seeker.seek(tick, || true);
        let run = TrackedRun { game: start, track: seeker.track() };
        let field = Vec2::from(run.game.level().program().half_field);
        let exporter = |side: f32, still_background| {
            let size = (field * side / field.max_element()).round().max(Vec2::ONE).as_uvec2();
            // Whoever sees the file has not agreed to flashes or shaking.
            let options = Options { flashes: false, shake: false, still_background, ..Options::default() };
            Exporter::new(run.game.level(), size, options)
        };
        match self {
            Self::Png => exporter(PNG_SIDE, None).stills(run, &[tick]),
            Self::Gif => exporter(GIF_SIDE, Some(tick)).gif(
                run,
                tick..tick + GIF_TICKS,
                TICKS_PER_FRAME,
                GIF_COLORS,
                || {},
            ),
        }
    }
}

#[derive(Clone)]
struct TrackedRun<'a> {
    game: Game,
    track: &'a InputTrack,
}

impl ExportRun for TrackedRun<'_> {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step(&mut self) -> Result<(), Error> {
        self.track.step(&mut self.game)
    }
}
