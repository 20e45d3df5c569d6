//! An Ogg Vorbis, MP3 or WAV file.

use std::error::Error;
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::audio::SampleBuffer;
use symphonia::core::codecs;
use symphonia::core::formats::{FormatOptions, FormatReader, Packet};
use symphonia::core::io::MediaSourceStream;

use crate::level::limits;

/// In frames.
const LONGEST_PACKET: u64 = 8_192;

/// Left and right.
pub type Frame = [i16; 2];

/// It is kept as it is in the file, since decoding a song takes too long for a reload.
pub struct Recording {
    bytes: Arc<[u8]>,
    /// Frames a second.
    pub rate: u32,
    pub frames: usize,
}

/// A short recording, decoded.
#[derive(Debug)]
pub struct Clip {
    pub rate: u32,
    pub frames: Vec<Frame>,
}

impl Recording {
    /// It decodes only the beginning.
    pub fn new(bytes: Vec<u8>, most_seconds: u32) -> Result<Self, Box<dyn Error>> {
        let bytes: Arc<[u8]> = bytes.into();
        // Symphonia panics on a WAV file whose sample rate is 0.
        let opened =
            std::panic::catch_unwind(|| Decoder::new(&bytes)).unwrap_or(Err("its header is damaged".into()));
        let mut decoder =
            opened.map_err(|cause| format!("it cannot be read as Ogg Vorbis, MP3 or WAV ({cause})"))?;
        let (rate, rates) = (decoder.codec.codec_params().sample_rate.unwrap_or(0), limits::SAMPLE_RATE);
        if !rates.contains(&rate) {
            return Err(format!(
                "its sample rate is {rate}, and must be from {} to {}",
                rates.start(),
                rates.end()
            )
            .into());
        }
        let mut first = Vec::new();
        while first.is_empty() && decoder.decode_into(&mut first) {}
        let rest: u64 = std::iter::from_fn(|| decoder.next_packet())
            .fold(0, |sum, packet| sum.saturating_add(packet.dur));
        let frames = rest.saturating_add(first.len() as u64);
        // The length in the header leaves out the padding of the last packet, but is only a guess in some files.
        let declared = decoder.codec.codec_params().n_frames;
        let frames = declared
            .filter(|&declared| declared > 0 && frames.abs_diff(declared) < LONGEST_PACKET)
            .unwrap_or(frames);
        if first.is_empty() {
            Err("it holds no sound".into())
        } else if frames > u64::from(rate * most_seconds) {
            Err(format!(
                "it lasts {} seconds, past the limit of {most_seconds}",
                frames.div_ceil(rate.into())
            )
            .into())
        } else {
            Ok(Self { bytes, rate, frames: frames as usize })
        }
    }

    pub fn decoder(&self) -> Decoder {
        Decoder::new(&self.bytes).expect("the same bytes have been opened before")
    }

    pub fn to_clip(&self) -> Clip {
        let (mut decoder, mut frames) = (self.decoder(), Vec::with_capacity(self.frames));
        while frames.len() < self.frames && decoder.decode_into(&mut frames) {}
        frames.truncate(self.frames);
        Clip { rate: self.rate, frames }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Recording")
            .field("rate", &self.rate)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn codecs::Decoder>,
    track: u32,
}

impl Decoder {
    fn new(bytes: &Arc<[u8]>) -> Result<Self, Box<dyn Error>> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(Arc::clone(bytes))), Default::default());
        // Without this, an encoder's padding would be heard as a gap in each loop.
        let options = FormatOptions { enable_gapless: true, ..Default::default() };
        let reader = symphonia::default::get_probe()
            .format(&Default::default(), source, &options, &Default::default())?
            .format;
        let track = reader.default_track().ok_or("it has no track")?;
        let codec = symphonia::default::get_codecs().make(&track.codec_params, &Default::default())?;
        Ok(Self { track: track.id, codec, reader })
    }

    /// Adds the next packet, unless it is damaged, and returns whether there was one. Of many channels it takes the first two.
    pub fn decode_into(&mut self, frames: &mut Vec<Frame>) -> bool {
        let Some(packet) = self.next_packet() else { return false };
        if let Ok(decoded) = self.codec.decode(&packet)
            && decoded.frames() > 0
        {
            let (channels, mut samples) = (
                decoded.spec().channels.count(),
                SampleBuffer::new(decoded.frames() as u64, *decoded.spec()),
            );
            samples.copy_interleaved_ref(decoded);
            frames.extend(
                samples.samples().chunks_exact(channels).map(|frame| [frame[0], frame[1.min(channels - 1)]]),
            );
        }
        true
    }

    fn next_packet(&mut self) -> Option<Packet> {
        std::iter::from_fn(|| self.reader.next_packet().ok()).find(|packet| packet.track_id() == self.track)
    }
}
