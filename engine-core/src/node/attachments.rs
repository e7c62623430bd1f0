use std::any::Any;
use std::sync::Arc;

/// Values that travel with a node, at most one of each type. Copies of the node share them.
#[derive(Clone, Debug, Default)]
pub struct Attachments(Vec<Arc<dyn Any + Send + Sync>>);

impl Attachments {
    /// The value of a type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    /// Adds a value, in place of any other of its type.
    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.remove::<T>();
        self.0.push(Arc::new(value));
    }

    /// Drops the value of a type.
    pub fn remove<T: Any>(&mut self) {
        self.0.retain(|value| !value.is::<T>());
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
