//! Keeps one copy of a file, and of what is decoded from it, however many stages, ships and replays use it.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

/// A cache knows a value by the contents that it was made from, so it can never be stale. A value leaves the cache
/// when its last user drops it.
pub struct Cache<T: ?Sized>(LazyLock<Mutex<HashMap<u64, Weak<T>>>>);

impl<T: ?Sized> Cache<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// `source` must cover everything that `make` reads. The map's secret key keeps a file from being made to
    /// share another's hash.
    pub fn get_or_try<E>(
        &self,
        source: impl Hash,
        make: impl FnOnce() -> Result<Arc<T>, E>,
    ) -> Result<Arc<T>, E> {
        let values = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let hasher = values().hasher().clone();
        let key = hasher.hash_one(source);
        if let Some(value) = values().get(&key).and_then(Weak::upgrade) {
            return Ok(value);
        }
        let value = make()?;
        let mut values = values();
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
