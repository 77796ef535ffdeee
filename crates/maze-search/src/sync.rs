//! What threads that share a maze wait on. With `std` a waiting thread sleeps, and without it spins.

use core::ops::{Deref, DerefMut};
use core::panic::RefUnwindSafe;
#[cfg(feature = "std")]
use std::sync::{PoisonError, RwLock};

use spin::Once;
#[cfg(not(feature = "std"))]
use spin::RwLock;

/// A readers-writer lock. No caller's code runs under one, so no panic leaves its value half changed.
#[derive(Debug, Default)]
pub(crate) struct Lock<T>(RwLock<T>);

#[cfg(feature = "std")]
impl<T> Lock<T> {
    #[inline]
    pub(crate) fn read(&self) -> impl Deref<Target = T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> impl DerefMut<Target = T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn try_write(&self) -> Option<impl DerefMut<Target = T>> {
        self.0.try_write().ok()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(not(feature = "std"))]
impl<T> Lock<T> {
    #[inline]
    pub(crate) fn read(&self) -> impl Deref<Target = T> {
        self.0.read()
    }

    pub(crate) fn write(&self) -> impl DerefMut<Target = T> {
        self.0.write()
    }

    pub(crate) fn try_write(&self) -> Option<impl DerefMut<Target = T>> {
        self.0.try_write()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }
}

impl<T> From<T> for Lock<T> {
    fn from(value: T) -> Self {
        Self(RwLock::new(value))
    }
}

impl<T: Clone> Clone for Lock<T> {
    fn clone(&self) -> Self {
        self.read().clone().into()
    }
}

impl<T> RefUnwindSafe for Lock<T> {}

/// A value that the first search to need it makes, on whichever thread that is.
#[derive(Debug)]
pub(crate) struct Lazy<T> {
    value: Once<T>,
    /// Held while the value is made, so that other threads wait here and not in `value`, which spins.
    making: Lock<()>,
}

impl<T> Lazy<T> {
    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    #[inline]
    pub(crate) fn or_make(&self, make: impl FnOnce() -> T) -> &T {
        let Ok(value) = self.or_try(|| Ok::<_, core::convert::Infallible>(make()));
        value
    }

    #[inline]
    pub(crate) fn or_try<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        self.get().map_or_else(|| self.make(make), Ok)
    }

    #[cold]
    fn make<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        let _making = self.making.write();
        self.value.try_call_once(make)
    }

    /// Leaves it to be made again.
    #[inline]
    pub(crate) fn reset(&mut self) {
        if self.get().is_some() {
            self.value = Once::new();
        }
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: Once::new(), making: Lock::default() }
    }
}

impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        let value = self.get().cloned().map_or_else(Once::new, Once::initialized);
        Self { value, making: Lock::default() }
    }
}

// A panic while it is made poisons it, so no half-made value is ever seen.
impl<T: RefUnwindSafe> RefUnwindSafe for Lazy<T> {}
