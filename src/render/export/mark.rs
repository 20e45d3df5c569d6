//! How a file that Seaglow has exported is known again.

/// Every exported file has this text within its first [`MARKED_BYTES`].
pub(super) const MARK: &str = "Exported by Seaglow";
pub const MARKED_BYTES: usize = 1_024;

/// Whether a file that begins with these bytes was made here, and so can be made again.
pub fn is_export(start: &[u8]) -> bool {
    start.windows(MARK.len()).any(|window| window == MARK.as_bytes())
}
