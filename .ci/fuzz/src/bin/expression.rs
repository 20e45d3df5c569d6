//! The first byte chooses a key of an emitter, and the rest is the expression that it is given.
#![no_main]

const USES: [&str; 8] = [
    "angle = @",
    "speed = @",
    "spread = @",
    "range = @",
    "x = @",
    "vars = { a = @ }\nspeed = 'a'",
    "steps = [{ at = 1, turn = @, over = 9 }]",
    "steps = [{ at = 1, speed = @, over = @ }]",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, expression)) = input.split_first() else { return };
    let quoted = toml::Value::from(String::from_utf8_lossy(expression).as_ref()).to_string();
    let key = USES[usize::from(*choice) % USES.len()].replace('@', &quoted);
    let level = format!("[[spawn]]\nemitter = 'e'\n[emitter.e]\nevery = 20\ncount = 3\n{key}");
    seaglow_fuzz::load_and_play("level.toml", level.as_bytes());
});
