//! Where a server's events go. A server emits all of them, and whoever reads them chooses.

use std::sync::Arc;

/// The default drops every event.
pub struct Sink<E>(Arc<dyn Fn(E) + Send + Sync>);

impl<E: 'static> Sink<E> {
    /// `take` must never block.
    pub fn new(take: impl Fn(E) + Send + Sync + 'static) -> Self {
        Self(Arc::new(take))
    }

    pub fn emit(&self, event: E) {
        (self.0)(event);
    }

    /// A sink for a part that has events of its own.
    pub fn converting<P: Into<E> + 'static>(&self) -> Sink<P> {
        let whole = self.clone();
        Sink::new(move |event: P| whole.emit(event.into()))
    }
}

impl<E> Clone for Sink<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<E: 'static> Default for Sink<E> {
    fn default() -> Self {
        Self::new(drop)
    }
}
