//! Output in a browser. From the player's first gesture on, the page calls [`mix`] between frames, for a few
//! milliseconds of sound at a time.

use std::cell::RefCell;

use super::{Fill, Source};

struct Playing {
    source: Source,
    /// Made at the first call, when the rate is known.
    fill: Option<Fill>,
}

thread_local! {
    static PLAYING: RefCell<Option<Playing>> = const { RefCell::new(None) };
    static SAMPLES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Speaker;

impl Speaker {
    pub(crate) fn open(source: Source) -> Self {
        PLAYING.set(Some(Playing { source, fill: None }));
        Self
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        PLAYING.set(None);
    }
}

/// The next `frames` pairs of samples, which stay where they are until the next call. `rate` never changes.
// SAFETY: nothing else in the program has this name.
#[unsafe(export_name = "seaglow_mix")]
extern "C" fn mix(rate: u32, frames: usize) -> *const f32 {
    SAMPLES.with_borrow_mut(|samples| {
        samples.clear();
        samples.resize(2 * frames, 0.0);
        PLAYING.with_borrow_mut(|playing| {
            if let Some(Playing { source, fill }) = playing {
                fill.get_or_insert_with(|| source(rate))(samples);
            }
        });
        samples.as_ptr()
    })
}
