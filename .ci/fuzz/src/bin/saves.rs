//! Whatever the game accepts as saved data, it must be able to write and then read back the same.
#![no_main]

use seaglow::internals::RESAVERS;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for again in RESAVERS {
        if let Ok(text) = again(file) {
            assert_eq!(again(text.as_bytes()), Ok(text));
        }
    }
});
