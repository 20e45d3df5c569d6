#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| seaglow_fuzz::load_and_play("level.toml", file));
