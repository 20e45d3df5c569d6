//! Runs a scene's next tick while its last is being drawn.

use super::Options;
use super::scene::{Counts, HeadlessScene, PictureOf, Running, SceneFrame, Simulation, View, WindowScene};
use super::timing::Timing;
use crate::level::Error;
use crate::platform::time::timed;
use crate::render::gpu;
use crate::render::ui::Hint;

/// Three ticks are under way in each frame: the GPU draws one, the window's thread uploads the next, and the
/// workers run the one after that. A frame so takes as long as the slowest of them, for two frames of delay.
pub struct Overlapped<V: View> {
    view: V,
    /// Its picture is the one that is being made.
    running: Running<V::Simulation>,
    shown: PictureOf<V>,
}

impl<V: View + 'static> Overlapped<V> {
    pub fn open(view: V, options: &Options) -> Result<Box<dyn WindowScene>, Error> {
        let running = Running::new(V::Simulation::new(options.count(), options.seed)?);
        Ok(Box::new(Self { view, running, shown: Default::default() }))
    }
}

impl<V: View> WindowScene for Overlapped<V> {
    fn fill(&mut self) -> Result<bool, Error> {
        let is_full = self.running.fill()?;
        if is_full {
            self.shown = std::mem::take(&mut self.running.picture);
        }
        Ok(is_full)
    }

    fn set_count(&mut self, count: usize) {
        self.running.simulation.set_count(count);
    }

    fn frame(&mut self, frame: &SceneFrame) -> Result<Timing, Error> {
        let Self { view, running, shown } = self;
        let ((), prepare) = timed(|| view.prepare(&mut running.simulation, shown, frame));
        let mut stepped = Ok(Timing::default());
        let ((drawn, upload), draw) = rayon::in_place_scope(|workers| {
            if frame.has_tick {
                workers.spawn(|_| stepped = running.step());
            }
            timed(|| {
                let drawn = view.draw(shown, frame);
                gpu::submit();
                let ((), upload) = timed(|| view.upload(shown, frame));
                (frame.draw_overlay)();
                gpu::finish();
                (drawn, upload)
            })
        });
        if frame.has_tick {
            std::mem::swap(shown, &mut running.picture);
        }
        Ok(Timing { upload: prepare + upload, draw, drawn, ..stepped? })
    }

    fn counts(&self) -> Counts {
        self.running.counts()
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        self.view.hints()
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        self.view.counters()
    }
}
