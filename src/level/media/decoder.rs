//! Takes a sound file apart into packets, and those into frames.

use std::error::Error;
use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::audio::SampleBuffer;
use symphonia::core::codecs::{self, CODEC_TYPE_MP3, CodecParameters};
use symphonia::core::errors::Error as ReadError;
use symphonia::core::formats::{FormatReader, Packet, Track};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::Tag;
use symphonia::default::{get_codecs, get_probe};

/// A reader that fails this often in a row has stopped moving.
const MOST_ERRORS: usize = 10_000;

/// Left and right.
pub type StereoFrame = [i16; 2];

/// The bytes of a file's *parts*, of which only a chained Ogg file has more than one.
pub(super) type Parts = Arc<[Arc<[u8]>]>;

/// Each part gets a reader of its own, since Symphonia loses a short part that another follows.
pub(super) fn split_chain(file: &Arc<[u8]>) -> Parts {
    const PAGE: &[u8] = b"OggS\0";
    const BEGINS_STREAM: u8 = 2;
    let mut starts = vec![0];
    if file.starts_with(PAGE) {
        let pages = file.windows(PAGE.len() + 1).enumerate().filter(|(_, header)| header.starts_with(PAGE));
        let pages = Vec::from_iter(pages.map(|(at, header)| (at, header[PAGE.len()] & BEGINS_STREAM != 0)));
        starts.extend(
            pages.array_windows().filter(|[before, page]| page.1 && !before.1).map(|[_, page]| page.0),
        );
    }
    starts.push(file.len());
    match starts[..] {
        [_, _] => [Arc::clone(file)].into(),
        _ => starts.array_windows().map(|&[start, end]| file[start..end].into()).collect(),
    }
}

/// The packets of a file's sound.
pub(super) struct Packets {
    parts: Parts,
    reader: Box<dyn FormatReader>,
    track: Track,
    /// The part that the latest packet came from, from 0.
    pub part: usize,
    pub tags: Vec<Tag>,
}

impl Packets {
    /// Symphonia's gapless mode is left off, since it cuts an MP3 file to the length that it has guessed.
    pub fn open(parts: &Parts, part: usize) -> Result<Self, Box<dyn Error>> {
        let bytes = Arc::clone(parts.get(part).ok_or("it has ended")?);
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probed =
            get_probe().format(&Default::default(), source, &Default::default(), &Default::default());
        let mut reader = probed?.format;
        let tags = reader.metadata().current().map(|metadata| metadata.tags().to_vec()).unwrap_or_default();
        let track = sound_track(&*reader).ok_or("it has no sound in a codec that can be read")?;
        Ok(Self { parts: Arc::clone(parts), reader, track, part, tags })
    }

    /// Returns the settings of the present part.
    pub fn params(&self) -> &CodecParameters {
        &self.track.codec_params
    }

    /// Two packets have one sample rate if they have one such number. Each MP3 packet has its rate in its header.
    pub fn rate_code(&self, packet: &Packet) -> u32 {
        match *packet.data {
            [_, version, rate, ..] if self.params().codec == CODEC_TYPE_MP3 => {
                u32::from(version & 0x1e) << 8 | u32::from(rate & 0x0c)
            }
            _ => self.params().sample_rate.unwrap_or(0),
        }
    }
}

impl Iterator for Packets {
    type Item = Packet;

    /// Passes over other tracks, and over what is not sound, such as the tags between two files that were joined.
    fn next(&mut self) -> Option<Packet> {
        let mut errors = 0;
        while errors < MOST_ERRORS {
            match self.reader.next_packet() {
                Ok(packet) if packet.track_id() == self.track.id => return Some(packet),
                Ok(_) => {}
                Err(ReadError::IoError(_)) => *self = Self::open(&self.parts, self.part + 1).ok()?,
                Err(_) => errors += 1,
            }
        }
        None
    }
}

/// The first track may be cover art.
fn sound_track(reader: &dyn FormatReader) -> Option<Track> {
    reader.tracks().iter().find(|track| get_codecs().get_codec(track.codec_params.codec).is_some()).cloned()
}

pub struct Decoder {
    packets: Packets,
    codec: Option<Box<dyn codecs::Decoder>>,
    /// For each part, the frames that are sound. The rest are an encoder's padding, which would be a gap in each loop.
    heard: Vec<Range<usize>>,
    /// The frames of the present part that have been decoded.
    position: usize,
}

impl Decoder {
    pub(super) fn new(packets: Packets, heard: Vec<Range<usize>>) -> Self {
        Self { packets, codec: None, heard, position: 0 }
    }

    /// Adds the next packet, and returns whether there was one. A damaged packet is silence, so that a loop keeps its place.
    pub fn decode_into(&mut self, frames: &mut Vec<StereoFrame>) -> bool {
        let part = self.packets.part;
        let Some(packet) = self.packets.next() else { return false };
        if part != self.packets.part {
            self.codec = None;
            self.position = 0;
        }
        // A codec refuses a packet with other channels than its first, and a new one takes it.
        let decoded = self.decode(&packet).or_else(|| {
            self.codec = get_codecs().make(self.packets.params(), &Default::default()).ok();
            self.decode(&packet)
        });
        let decoded = decoded.unwrap_or_else(|| vec![[0; 2]; packet.dur as usize]);
        let heard = &self.heard[self.packets.part];
        let numbered = (self.position..).zip(&decoded);
        frames.extend(numbered.filter(|(index, _)| heard.contains(index)).map(|(_, frame)| frame));
        self.position += decoded.len();
        true
    }

    /// Of many channels, the first two are taken.
    fn decode(&mut self, packet: &Packet) -> Option<Vec<StereoFrame>> {
        let decoded = self.codec.as_mut()?.decode(packet).ok()?;
        let channels = decoded.spec().channels.count();
        let mut samples = SampleBuffer::new(decoded.frames() as u64, *decoded.spec());
        if decoded.frames() > 0 {
            samples.copy_interleaved_ref(decoded);
        }
        let frames = samples.samples().chunks_exact(channels);
        Some(frames.map(|frame| [frame[0], frame[1.min(channels - 1)]]).collect())
    }
}
