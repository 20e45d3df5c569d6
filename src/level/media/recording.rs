//! An Ogg Vorbis, MP3, FLAC or WAV file.

use std::error::Error;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::meta::Tag;
use symphonia::default::get_codecs;

use super::decoder::{Decoder, Packets, Parts, StereoFrame, split_chain};
use crate::level::cache::Cache;
use crate::level::limits;

/// So many packets in a row with one sample rate are sound, and not a picture in a tag that looks like it.
const PACKETS_OF_SOUND: usize = 16;

/// A recording is kept as it is in its file, since decoding a song takes too long for a reload.
pub struct Recording {
    bytes: Arc<[u8]>,
    parts: Parts,
    /// As in [`Decoder`].
    heard: Vec<Range<usize>>,
    /// Frames a second.
    pub rate: u32,
    pub frames: usize,
    /// The frames that the file's own tags say to repeat.
    pub tagged_loop: Option<Range<usize>>,
}

/// A short recording, decoded.
#[derive(Debug)]
pub struct Clip {
    pub rate: u32,
    pub frames: Vec<StereoFrame>,
}

impl Recording {
    /// Measures the file by its packets, and decodes none of them.
    pub fn new(bytes: Arc<[u8]>, most_seconds: u32) -> Result<Self, Box<dyn Error>> {
        let parts = split_chain(&bytes);
        // Symphonia panics on a WAV file whose sample rate is 0.
        let opened = std::panic::catch_unwind(|| Packets::open(&parts, 0))
            .unwrap_or(Err("its header is damaged".into()));
        let mut packets = opened.map_err(|cause| unreadable(&bytes, cause))?;
        get_codecs()
            .make(packets.params(), &Default::default())
            .map_err(|cause| unreadable(&bytes, cause))?;
        let rate = packets.params().sample_rate.unwrap_or(0);
        if !limits::SAMPLE_RATE.contains(&rate) {
            let (least, most) = limits::SAMPLE_RATE.into_inner();
            return Err(format!("its sample rate is {rate}, and must be from {least} to {most}").into());
        }
        let tags = std::mem::take(&mut packets.tags);
        let heard = measure_parts(&mut packets).map_err(|cause| unreadable(&bytes, cause))?;
        if packets.part + 1 < parts.len() {
            return Err(unreadable(&bytes, format!("its part {} cannot be read", packets.part + 2)));
        }
        let frames = heard.iter().map(Range::len).fold(0, usize::saturating_add);
        let seconds = frames.div_ceil(rate as usize);
        if frames == 0 {
            Err(unreadable(&bytes, "it holds no sound"))
        } else if seconds > most_seconds as usize {
            Err(format!("it lasts {seconds} seconds, past the limit of {most_seconds}").into())
        } else {
            Ok(Self { tagged_loop: tagged_loop(&tags, frames), bytes, parts, heard, rate, frames })
        }
    }

    pub fn decoder(&self) -> Decoder {
        let packets = Packets::open(&self.parts, 0).expect("the same bytes have been opened before");
        Decoder::new(packets, self.heard.clone())
    }

    pub fn to_clip(&self) -> Arc<Clip> {
        static CLIPS: Cache<Clip> = Cache::new();
        CLIPS.get_or(&self.bytes, || {
            let mut decoder = self.decoder();
            let mut frames = Vec::with_capacity(self.frames);
            while frames.len() < self.frames && decoder.decode_into(&mut frames) {}
            Arc::new(Clip { rate: self.rate, frames })
        })
    }
}

fn unreadable(bytes: &[u8], cause: impl fmt::Display) -> Box<dyn Error> {
    const FORMATS: &str = "Ogg Vorbis, MP3, FLAC or WAV";
    match infer::get(bytes).map(|format| format.extension().to_uppercase()).as_deref() {
        Some(format @ ("OGG" | "MP3" | "FLAC" | "WAV")) => {
            format!("this {format} file cannot be played: {cause}")
        }
        Some(format) => format!("its format is {format}, and must be {FORMATS}"),
        None => format!("it cannot be read as {FORMATS} ({cause})"),
    }
    .into()
}

/// Returns the frames of each part that are sound.
fn measure_parts(packets: &mut Packets) -> Result<Vec<Range<usize>>, Box<dyn Error>> {
    let mut heard = Vec::new();
    let mut decoded = 0usize;
    let mut rate_codes = Vec::new();
    while let Some(packet) = packets.next() {
        if heard.len() <= packets.part {
            heard.resize(packets.part + 1, 0..0);
            decoded = 0;
        }
        decoded = decoded.saturating_add(packet.dur.try_into().unwrap_or(usize::MAX));
        let [delay, padding] =
            [packets.params().delay, packets.params().padding].map(|frames| frames.unwrap_or(0) as usize);
        heard[packets.part] = delay..decoded.saturating_sub(padding);
        rate_codes.push(packets.rate_code(&packet));
    }
    let mut runs = rate_codes.chunk_by(u32::eq).filter(|run| run.len() >= PACKETS_OF_SOUND);
    match runs.any(|run| run[0] != rate_codes[0]) {
        true => Err("it joins parts that have different sample rates".into()),
        false => Ok(heard),
    }
}

/// Reads the tags that RPG Maker and other engines use, which count in frames.
fn tagged_loop(tags: &[Tag], frames: usize) -> Option<Range<usize>> {
    let number = |key: &str| {
        let tag = tags.iter().find(|tag| tag.key.eq_ignore_ascii_case(key))?;
        tag.value.to_string().trim().parse::<usize>().ok()
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH").map(|length| start.saturating_add(length)).or(number("LOOPEND"));
    let end = end.filter(|&end| end > start).map_or(frames, |end| end.min(frames));
    (start < end).then_some(start..end)
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Recording")
            .field("rate", &self.rate)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
