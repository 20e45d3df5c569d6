//! What the binary, the benchmarks and the fuzzers need beyond the public interface. None of it is stable.

#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub use crate::cli::main;
#[cfg(feature = "app")]
pub use crate::game::profile::RESAVERS;
pub use crate::pilot::{Pilot, Scenario};
pub use crate::platform::threads::start_pool;
pub use crate::replay::{Metadata, Recorder, Seeker};
#[cfg(feature = "app")]
pub use crate::stress::bench_scene;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub use crate::web::main;
