//! A looping GIF, in which each frame holds only what changed.

use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};
use macroquad::math::UVec2;

use super::colors::{Histogram, Matcher};
use super::mark::MARK;
use crate::math::{TICKS_PER_SECOND, Tick};

/// The colour number that leaves a pixel as the last frame had it.
const UNCHANGED: u8 = 0;
/// In hundredths of a second. Viewers show a frame with a shorter delay for a tenth of a second.
const SHORTEST_DELAY: Tick = 2;
const IN_MEMORY: &str = "a frame of the right size can be written to memory";

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    matcher: Matcher,
    size: [u16; 2],
    /// The colour numbers that a viewer now shows.
    shown: Vec<u8>,
    ticks: Tick,
}

impl Animation {
    /// All frames share one palette of at most `colors`, chosen from `histogram`, so that nothing flickers.
    pub fn new(size: UVec2, histogram: &Histogram, colors: u8) -> Self {
        let palette = histogram.choose(colors.into());
        let [width, height] = size.to_array().map(|side| side as u16);
        let table = [&[0; 3], palette.as_flattened()].concat();
        let mut encoder = Encoder::new(Vec::new(), width, height, &table).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        encoder.write_raw_extension(Extension::Comment.into(), &[MARK.as_bytes()]).expect(IN_MEMORY);
        let shown = vec![UNCHANGED; size.element_product() as usize];
        Self { encoder, matcher: Matcher::new(palette), size: [width, height], shown, ticks: 0 }
    }

    /// Adds a frame that lasts `ticks`.
    pub fn add(&mut self, pixels: &[[u8; 3]], ticks: Tick) {
        let mut run = UNCHANGED;
        let changes = pixels.iter().zip(&mut self.shown).map(|(&pixel, shown)| {
            let nearest = self.matcher.number(pixel);
            // Runs compress well, and runs of no change best of all.
            if self.matcher.can_pass_for(*shown, nearest) {
                return UNCHANGED;
            }
            run = if self.matcher.can_pass_for(run, nearest) { run } else { nearest };
            *shown = run;
            run
        });
        // Delays are in hundredths of a second. Rounding the running total keeps the speed right.
        let hundredths = |ticks: Tick| (ticks * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
        let frame = Frame {
            buffer: changes.collect(),
            width: self.size[0],
            height: self.size[1],
            delay: (hundredths(self.ticks + ticks) - hundredths(self.ticks)).max(SHORTEST_DELAY) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.ticks += ticks;
    }

    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_frame_of_one_tick_is_not_so_short_that_viewers_stall_on_it() {
        let (picture, mut histogram) = ([[9; 3]], Histogram::default());
        histogram.add(&picture);
        let mut animation = Animation::new(UVec2::ONE, &histogram, 2);
        [2, 2, 1].into_iter().for_each(|ticks| animation.add(&picture, ticks));
        let bytes = animation.finish();
        assert!(
            gif::Decoder::new(&bytes[..])
                .unwrap()
                .into_iter()
                .map(|frame| frame.unwrap().delay)
                .eq([3, 4, 2])
        );
    }

    #[test]
    fn a_viewer_sees_each_picture_and_a_second_lasts_a_second() {
        let picture = |frame: u8| -> Vec<_> {
            (0..64).map(|x| if x == frame { [255, 200, 9] } else { [0, 9, x % 3 * 20] }).collect()
        };
        let pictures: Vec<_> = (0..30).map(picture).collect();
        let mut histogram = Histogram::default();
        pictures.iter().for_each(|picture| histogram.add(picture));
        let mut animation = Animation::new(UVec2::splat(8), &histogram, 255);
        pictures.iter().for_each(|picture| animation.add(picture, 2));

        let bytes = animation.finish();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
        assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100));
        let mut screen = vec![[0; 3]; 64];
        for (frame, picture) in frames.iter().zip(&pictures) {
            let changes =
                screen.iter_mut().zip(frame.buffer.as_chunks::<4>().0).filter(|(_, [.., alpha])| *alpha > 0);
            let changed = changes.map(|(pixel, &[red, green, blue, _])| *pixel = [red, green, blue]).count();
            assert_eq!(&screen, picture);
            assert_eq!(changed, if picture == &pictures[0] { 64 } else { 2 });
        }
    }
}
