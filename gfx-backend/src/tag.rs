use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

/// What an asset's maker notes on it, such as the file that it came from. Drawing only compares
/// it, and names the asset by it in messages.
#[derive(Clone)]
pub struct Tag(Arc<dyn Value>);

trait Value: Any + Debug + Display + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + Display + PartialEq + Send + Sync> Value for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Tag {
    /// Holds any value. A `&str` will do, as a name.
    pub fn new(value: impl Any + Debug + Display + PartialEq + Send + Sync) -> Self {
        Self(Arc::new(value))
    }

    /// Its value, if that is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&*self.0, f)
    }
}

impl Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&*self.0, f)
    }
}
