//! The clock.

/// Seconds since some moment in the past. It never goes back.
#[cfg(not(target_arch = "wasm32"))]
pub fn now() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Seconds since some moment in the past. A browser gives only its wall clock.
#[cfg(target_arch = "wasm32")]
pub fn now() -> f64 {
    macroquad::miniquad::date::now()
}
