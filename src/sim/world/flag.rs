//! A flag that threads share.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Debug, Default)]
pub struct Flag(AtomicBool);

impl Flag {
    #[inline(always)]
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Writing only what is new keeps threads from taking the flag's cache line from each other.
    #[inline(always)]
    pub fn set(&self, value: bool) {
        if self.is_set() != value {
            self.0.store(value, Relaxed);
        }
    }
}

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(self.is_set().into())
    }
}
