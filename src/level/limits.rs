//! What a level's files may hold. Most limits on a running level are part of the [rules](super::Rules).

pub const FILE_BYTES: usize = 1 << 20;
pub const IMAGE_FILE_BYTES: usize = 4 << 20;
pub const TOTAL_BYTES: usize = 8 << 20;
pub const FILES: usize = 512;

pub const EXPRESSION_CHARS: usize = 2_000;
/// This limits the depth of parentheses in an expression, of XML elements, and of `extends`.
pub const NESTING: usize = 64;
/// Names in one `with` table.
pub const WITH_NAMES: usize = 16;
/// Names in an emitter's `vars` and `each` together.
pub const OWN_NAMES: usize = 48;
/// Names in a level's `[vars]`.
pub const LEVEL_NAMES: usize = 64;
/// Names in a level's `[state]`, and those among them that have `show` and `keep`.
pub const STATE_NAMES: usize = 64;
pub const SHOWN_NAMES: usize = 6;
pub const KEPT_NAMES: usize = 16;
pub const TRIGGERS: usize = 256;
/// Emitters that triggers have started, and that still run.
pub const SHIP_EMITTERS: usize = 4_096;
/// A level's currents, and the steps of one emitter that have `when` or `on`. Each is a bit of one word.
pub const CURRENTS: usize = 32;
pub const REACTING_STEPS: usize = 32;
/// Currents that act in one tick, where each unit that lists one has its own.
pub const ACTING_CURRENTS: usize = 256;
/// Steps of an emitter, legs of a path, emitters on a unit, or sprites to pick from.
pub const LIST_ENTRIES: usize = 256;
/// Emitters and units, each counted once for every different set of `with` names that it is given.
pub const DEFINITIONS: usize = 4_096;
/// Numbers, names and signs in all of them together.
pub const TOTAL_TERMS: u64 = 2_000_000;
/// Errors that are reported before the rest of a level is passed over.
pub const ERRORS: usize = 50;
/// A message shows so many characters of a name.
pub const SHOWN_CHARS: usize = 80;

/// This limits the live bullets that fire or keep much state, and so take several times the memory of others.
pub const HEAVY_BULLETS: usize = 500_000;

pub const SPEED: f64 = 1_000.0;
pub const DRAG: f64 = 1.0;
pub const POSITION: f64 = 16_000.0;
pub const HITBOX: f64 = 1_000.0;
/// Degrees in one turn, beyond which a direction would lose its precision.
pub const TURN: f64 = 1e9;
pub const COUNT: f64 = 1e7;
pub const TRAIL_TICKS: f64 = 600.0;
/// A value of the state, up to which every whole number is exact.
pub const STATE: f64 = 1e15;
pub const LAYER: f64 = 4.0;
/// Units a tick, for the water's `flow` and for a `stir`.
pub const WATER_SPEED: f64 = 30.0;
/// Square units, for a `pour` and a `burst`.
pub const POUR: f64 = 1e6;
pub const FLOATS: f64 = 4.0;
pub const FIELD_SIDE: std::ops::RangeInclusive<f64> = 32.0..=16_000.0;

/// This limits a level's own sprites, where each variant is one.
pub const SHEETS: usize = 1_024;
/// Pixels along either side of one frame of a sheet.
pub const FRAME_SIDE: u32 = 4_096;
/// This limits the pixels of all the files that a level's sprites are cut from, and those of all their frames.
pub const SHEET_PIXELS: u32 = 1 << 23;
pub const FRAMES: u32 = 32;
pub const FRAME_TICKS: f64 = 120.0;
/// Pixels along either side of the atlas or of a background. Many phones take no larger texture.
pub const TEXTURE_SIDE: u32 = 4_096;

/// The bullets of one `picture`, and the pixels of all of a level's pictures together.
pub const PICTURE_BULLETS: usize = 1_000_000;
pub const PICTURE_PIXELS: u32 = 1 << 24;

pub const BACKGROUND_LAYERS: usize = 8;
/// Pixels in all of a level's backgrounds together.
pub const BACKGROUND_PIXELS: u32 = 1 << 24;

/// Music and sounds do not count towards [`TOTAL_BYTES`], since no replay holds them.
pub const AUDIO_FILE_BYTES: usize = 16 << 20;
pub const SONGS: usize = 8;
pub const SONG_SECONDS: u32 = 600;
pub const CLIPS: usize = 32;
pub const CLIP_SECONDS: u32 = 10;
pub const SAMPLE_RATE: std::ops::RangeInclusive<u32> = 4_000..=192_000;

/// A ship's guns, the barrels that they may fire from at once, and its own sprites.
pub const GUNS: usize = 16;
pub const BARRELS: u32 = 64;
pub const SHIP_SHEETS: usize = 12;
