//! The clock.

/// Seconds since some moment in the past. It never goes back.
#[cfg(not(target_arch = "wasm32"))]
pub fn now() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Seconds since some moment in the past. It never goes back.
#[cfg(target_arch = "wasm32")]
pub fn now() -> f64 {
    super::page::seconds()
}

/// Seconds since 1970, by the wall clock, which can jump.
pub fn since_1970() -> f64 {
    macroquad::miniquad::date::now()
}

/// Leaves the processor alone for so many seconds, except in a browser, which paces frames itself.
pub fn sleep(seconds: f64) {
    if cfg!(not(target_arch = "wasm32")) {
        std::thread::sleep(std::time::Duration::from_secs_f64(seconds));
    }
}

/// Also returns the seconds that `work` took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = now();
    (work(), now() - start)
}
