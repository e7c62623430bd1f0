use std::any::Any;
use std::sync::Arc;

/// Values that travel with a node, at most one of each type. Copies of the node share them.
#[derive(Clone, Default)]
pub struct Attachments(Vec<Arc<dyn Attachment>>);

trait Attachment: Any + Send + Sync {
    fn type_name(&self) -> &'static str;
}

impl<T: Any + Send + Sync> Attachment for T {
    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

impl Attachments {
    /// The value of a type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    /// Adds a value, in place of any other of its type.
    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.set(Some(value));
    }

    /// Adds a value or, given none, drops that of its type.
    pub fn set<T: Any + Send + Sync>(&mut self, value: Option<T>) {
        self.remove::<T>();
        self.0.extend(value.map(|value| Arc::new(value) as Arc<dyn Attachment>));
    }

    /// Drops the value of a type.
    pub fn remove<T: Any>(&mut self) {
        self.retain(|value| !value.is::<T>());
    }

    /// Drops the values that do not pass a test.
    pub fn retain(&mut self, is_kept: impl Fn(&dyn Any) -> bool) {
        self.0.retain(|value| is_kept(&**value));
    }

    /// Each value, after the name of its type.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &dyn Any)> {
        self.0.iter().map(|value| ((**value).type_name(), &**value as &dyn Any))
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl std::fmt::Debug for Attachments {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter().map(|(name, _)| name)).finish()
    }
}
