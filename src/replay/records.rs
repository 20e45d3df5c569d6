//! The outer layer of a replay file: a header, and then records that each end in a checksum.

use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

use crc32fast::Hasher;

pub const MAGIC: &[u8] = b"SEAGLOW\x1a";
const VERSION: u32 = 1;
/// The header ends in one of these. Without it, a finished file that was cut would pass for a crash.
const RECORDING: &[u8; 4] = b"live";
const FINISHED: &[u8; 4] = b"done";
const STATE_OFFSET: usize = MAGIC.len() + size_of::<u32>();

/// The first byte of a record.
pub mod kind {
    pub const NOTES: u8 = b'N';
    pub const STAGE: u8 = b'S';
    pub const TICKS: u8 = b'T';
    pub const END: u8 = b'E';
}

pub struct Writer<W> {
    out: W,
    /// Of all records so far, so that none can be dropped or moved.
    checksum: Hasher,
    pub bytes_written: usize,
    /// Whether the file has an end, which the next record will overwrite.
    is_sealed: bool,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        let header = [MAGIC, &VERSION.to_le_bytes(), RECORDING].concat();
        out.write_all(&header)?;
        Ok(Self { out, checksum: Hasher::new(), bytes_written: header.len(), is_sealed: false })
    }

    pub fn append(&mut self, kind: u8, body: &[u8]) -> io::Result<()> {
        self.append_unflushed(kind, body)?;
        self.out.flush()
    }

    /// In a browser each flush saves the whole file, which a run of many records cannot afford.
    pub fn append_unflushed(&mut self, kind: u8, body: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.is_sealed) {
            self.mark(RECORDING)?;
        }
        let mut record = vec![kind];
        put_sized(&mut record, body);
        self.checksum.update(&record);
        record.extend(self.checksum.clone().finalize().to_le_bytes());
        self.bytes_written += record.len();
        self.out.write_all(&record)
    }

    /// Makes it a finished file, in a way that a later record undoes. A pipe is left as it is.
    pub fn seal(&mut self) -> io::Result<()> {
        if self.is_sealed || self.is_pipe() {
            return Ok(());
        }
        let before = (self.checksum.clone(), self.bytes_written);
        self.append(kind::END, &[])?;
        (self.checksum, self.bytes_written) = before;
        self.is_sealed = true;
        self.mark(FINISHED)
    }

    pub fn finish(mut self) -> io::Result<W> {
        // In a pipe the last record alone must say so.
        if self.is_pipe() { self.append(kind::END, &[]) } else { self.seal() }?;
        Ok(self.out)
    }

    fn is_pipe(&mut self) -> bool {
        self.out.stream_position().is_err_and(|error| error.kind() == ErrorKind::NotSeekable)
    }

    /// Rewrites the header's last word, and goes to where the next record belongs.
    fn mark(&mut self, state: &[u8; 4]) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(STATE_OFFSET as u64))?;
        self.out.write_all(state)?;
        self.out.seek(SeekFrom::Start(self.bytes_written as u64))?;
        self.out.flush()
    }
}

pub struct Reader<'a> {
    rest: Bytes<'a>,
    file_length: usize,
    checksum: Hasher,
    is_marked_finished: bool,
    /// Whether the last record has been read.
    pub has_ended: bool,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, String> {
        let mut rest = Bytes(file);
        if file.is_empty() {
            return Err("it is empty".into());
        }
        if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
            return Err("it is not a Seaglow replay".into());
        }
        let header = rest.take(MAGIC.len()).and_then(|_| rest.u32().zip(rest.array()));
        let is_marked_finished = match header.ok_or("it is cut short inside its header")? {
            (version, _) if version > VERSION => {
                return Err(format!(
                    "it is in replay format {version}, which is newer than this release's format {VERSION}"
                ));
            }
            (VERSION, state) if [RECORDING, FINISHED].contains(&&state) => &state == FINISHED,
            _ => return Err("its header is damaged or was altered".into()),
        };
        let file_length = file.len();
        let checksum = Hasher::new();
        Ok(Self { rest, file_length, checksum, is_marked_finished, has_ended: false })
    }

    /// The next record's kind and body; `None` at the end, and where an unfinished recording stops.
    pub fn next_record(&mut self) -> Result<Option<(u8, &'a [u8])>, String> {
        let record = self.rest.0;
        let offset = self.file_length - self.rest.0.len();
        // After a loss of power, what had not yet reached the disk reads as zeros.
        let is_blank = record.iter().all(|&byte| byte == 0);
        let parts = self.rest.array().zip(self.rest.sized()).zip(self.rest.u32()).filter(|_| !is_blank);
        let Some((([kind], body), checksum)) = parts else {
            let cut = format!("it is cut short or damaged: it was finished, but stops at byte {offset}");
            return if self.is_marked_finished { Err(cut) } else { Ok(None) };
        };
        self.checksum.update(&record[..record.len() - self.rest.0.len() - size_of::<u32>()]);
        if checksum != self.checksum.clone().finalize() {
            return Err(format!(
                "it is damaged or was altered: the record at byte {offset} fails its checksum"
            ));
        }
        self.has_ended = kind == kind::END;
        if self.has_ended && !self.rest.0.is_empty() {
            return Err(format!("it was altered: {} bytes follow its end", self.rest.0.len()));
        }
        Ok((!self.has_ended).then_some((kind, body)))
    }
}

/// Appends a length, and then that many bytes.
pub fn put_sized(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(bytes);
}

/// What is still to be read. Each method gives `None` if there is too little.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.take(COUNT)?.try_into().ok()
    }

    fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// What [`put_sized`] wrote.
    pub fn sized(&mut self) -> Option<&'a [u8]> {
        self.u32().and_then(|length| self.take(length as usize))
    }
}
