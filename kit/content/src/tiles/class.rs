use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// What kind of thing a tile or an object is to the game. It reads and compares as text, and
/// clones share that, since a map may give one class to a million objects.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Class(Arc<str>);

impl Class {
    /// Its text, to `match` on.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T: Into<Arc<str>>> From<T> for Class {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl Deref for Class {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Class {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

macro_rules! compares_with {
    ($($text:ty),*) => {$(
        impl PartialEq<$text> for Class {
            fn eq(&self, text: &$text) -> bool {
                self.0[..] == text[..]
            }
        }

        impl PartialEq<Class> for $text {
            fn eq(&self, class: &Class) -> bool {
                class == self
            }
        }
    )*};
}

compares_with!(str, &str, String);

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
