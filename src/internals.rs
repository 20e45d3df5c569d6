//! What the binary, the benchmarks and the fuzzers need. None of it is stable.

pub use crate::cli::main;
