//! The simulation's worker threads.

/// Makes the calling thread the first of `threads` workers, by default one for each core.
///
/// Handing work to a pool from outside it costs a wake-up and now and then an allocation, in every tick.
pub fn start_pool(threads: Option<usize>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).use_current_thread();
    pool.build_global().expect("the pool is started once, before anything uses it");
}
