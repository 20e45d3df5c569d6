//! Keeps one copy of a file, and of what is decoded from it, however many stages, ships and replays use it.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

/// A cache knows a value by the contents that it was made from, so it can never be stale. A value leaves the cache
/// when its last user drops it.
pub struct Cache<T: ?Sized>(LazyLock<Mutex<HashMap<u64, Weak<T>>>>);

impl<T: ?Sized> Cache<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// Returns a hash that may stand for `source` in other sources, so that a large one is read once. The map's secret key
    /// keeps a file from being made to share another's hash.
    pub fn digest(&self, source: impl Hash) -> u64 {
        let hasher = self.values().hasher().clone();
        hasher.hash_one(source)
    }

    fn values(&self) -> MutexGuard<'_, HashMap<u64, Weak<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `source` must cover everything that `make` reads.
    pub fn get_or_try<E>(
        &self,
        source: impl Hash,
        make: impl FnOnce() -> Result<Arc<T>, E>,
    ) -> Result<Arc<T>, E> {
        let key = self.digest(source);
        if let Some(value) = self.values().get(&key).and_then(Weak::upgrade) {
            return Ok(value);
        }
        let value = make()?;
        let mut values = self.values();
        values.retain(|_, value| value.strong_count() > 0);
        values.insert(key, Arc::downgrade(&value));
        Ok(value)
    }

    pub fn get_or(&self, source: impl Hash, make: impl FnOnce() -> Arc<T>) -> Arc<T> {
        let Ok(value) = self.get_or_try(source, || Ok::<_, std::convert::Infallible>(make()));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shared_while_it_is_used_and_no_longer() {
        let cache = Cache::new();
        let first = cache.get_or("a", || Arc::new(1));
        assert_eq!(*cache.get_or("a", || Arc::new(2)), 1);
        assert_eq!(*cache.get_or("b", || Arc::new(3)), 3);
        drop(first);
        assert_eq!(*cache.get_or("a", || Arc::new(4)), 4);
    }
}
