//! This process's memory, as Linux counts it.

/// `figure` is `VmRSS` for what is resident now, or `VmHWM` for the most that has been.
pub fn bytes(figure: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("memory is measured only on Linux");
    let line = status.lines().find(|line| line.starts_with(figure)).expect("Linux gives that figure");
    let kibibytes: Option<f64> = line.split_whitespace().nth(1).and_then(|number| number.parse().ok());
    kibibytes.expect("it is a number of kB") * 1024.0
}
