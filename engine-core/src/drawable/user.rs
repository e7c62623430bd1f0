//! Drawables that core does not know, held behind their trait.

use std::any::Any;
use std::fmt::Debug;

use super::{Drawable, DrawableType};
use crate::Assembler;

/// Lets a node draw an [`Assembler`] of your own. It then converts into a [`Drawable`], and
/// [`NodeRef::get`](crate::NodeRef::get) finds it.
pub trait UserDrawable: Assembler + Clone + Debug + Send + Sync + 'static {
    /// Its name in messages, such as "a star".
    const NAME: &'static str;
}

/// A [`UserDrawable`] of any type.
pub trait AnyDrawable: Assembler + Any + Debug + Send + Sync {
    /// Its type's name in messages.
    fn name(&self) -> &'static str;

    /// A copy.
    fn clone_box(&self) -> Box<dyn AnyDrawable>;
}

impl<T: UserDrawable> AnyDrawable for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn clone_box(&self) -> Box<dyn AnyDrawable> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyDrawable> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

impl<T: UserDrawable> From<T> for Drawable {
    fn from(drawable: T) -> Self {
        Self::User(Box::new(drawable))
    }
}

impl<T: UserDrawable> DrawableType for T {
    const NAME: &'static str = <T as UserDrawable>::NAME;

    #[inline]
    fn of(drawable: &Drawable) -> Option<&Self> {
        let Drawable::User(inner) = drawable else { return None };
        (&**inner as &dyn Any).downcast_ref()
    }

    #[inline]
    fn of_mut(drawable: &mut Drawable) -> Option<&mut Self> {
        let Drawable::User(inner) = drawable else { return None };
        (&mut **inner as &mut dyn Any).downcast_mut()
    }
}
