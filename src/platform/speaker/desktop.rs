//! Output on Windows and macOS, through cpal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Error, ErrorKind};

use super::retry::{KeepAlive, Retry};
use super::{Fill, Source};

/// How often the thread that holds the stream looks whether the game still wants it.
const GLANCE: Duration = Duration::from_millis(100);

pub(crate) struct Speaker {
    _thread: Retry,
}

impl Speaker {
    pub(crate) fn open(mut source: Source) -> Self {
        Self { _thread: Retry::spawn(move |wanted| play(&mut source, wanted)) }
    }
}

/// Plays on the default device until it fails or the game ends.
fn play(source: &mut Source, wanted: &KeepAlive) -> Result<(), Error> {
    let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
    // Both systems mix in `f32`, and their default buffers hold about 10 ms.
    let config = device.default_output_config()?.config();
    let (mut fill, channels) = (source(config.sample_rate), usize::from(config.channels));
    let (report, failures) = mpsc::channel();
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _: &_| spread(&mut fill, samples, channels),
        move |error: Error| {
            if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied)
            {
                let _ = report.send(());
            }
        },
        None,
    )?;
    stream.play()?;
    while wanted.still() && failures.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {}
    Ok(())
}

/// Fills frames of any number of channels: one gets both sides, and those past the second are silent.
fn spread(fill: &mut Fill, samples: &mut [f32], channels: usize) {
    const FRAMES: usize = 256;
    let mut stereo = [[0.0; 2]; FRAMES];
    for chunk in samples.chunks_mut(FRAMES * channels) {
        fill(stereo[..chunk.len() / channels].as_flattened_mut());
        for (frame, [left, right]) in chunk.chunks_exact_mut(channels).zip(stereo) {
            if let [only] = frame {
                *only = (left + right) / 2.0;
            } else {
                frame.fill(0.0);
                frame[..2].copy_from_slice(&[left, right]);
            }
        }
    }
}
