//! Writes the parts of a saved field one after another in postcard's encoding, and reads them back.

use postcard::ser_flavors::{AllocVec, Flavor};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The error names the part that cannot be as it is.
pub type Loaded<T = ()> = Result<T, &'static str>;

pub fn require(holds: bool, part: &'static str) -> Loaded {
    if holds { Ok(()) } else { Err(part) }
}

/// A count that is below this can be added to for the rest of any run.
pub const MOST_COUNT: u32 = 1 << 31;
pub const MOST_LONG_COUNT: u64 = 1 << 62;

pub struct Writer(postcard::Serializer<AllocVec>);

impl Writer {
    pub fn new() -> Self {
        Self(postcard::Serializer { output: AllocVec::new() })
    }

    #[inline]
    pub fn put(&mut self, value: &impl Serialize) {
        value.serialize(&mut self.0).expect("every part can be encoded");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.output.finalize().expect("a list can always grow")
    }
}

/// This holds the bytes that are still to be read.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn take<T: DeserializeOwned>(&mut self) -> Loaded<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(|_| "a value")?;
        self.0 = rest;
        Ok(value)
    }
}
