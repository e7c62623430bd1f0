//! Drawables that core does not know, held behind their trait.

use std::any::Any;
use std::fmt::Debug;

use glam::Affine2;
use twinpipe_gfx::Rect;

use super::{Drawable, DrawableType};
use crate::Assembler;
use crate::rules::ArrangerKind;

/// Lets a node draw an [`Assembler`] of your own. It then converts into a [`Drawable`], and
/// [`NodeRef::get`](crate::NodeRef::get) finds it.
pub trait UserDrawable: Assembler + Clone + Debug + Send + Sync + 'static {
    /// Its name in messages, such as "a star".
    const NAME: &'static str;

    /// The arranger that looks after its node, as a widget's does.
    const ARRANGER: Option<ArrangerKind> = None;

    /// A rectangle round it under a transform, if it knows a tighter one than that round its
    /// transformed [extent](Assembler::extent).
    fn extent_under(&self, _transform: &Affine2) -> Option<Rect> {
        None
    }

    /// Another user drawable that it wraps, which [`NodeRef::get`](crate::NodeRef::get) finds too.
    fn wrapped(&self) -> Option<&dyn Any> {
        None
    }

    /// The same, for editing.
    fn wrapped_mut(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// A [`UserDrawable`] of any type.
pub trait AnyDrawable: Assembler + Any + Debug + Send + Sync {
    /// Its type's name in messages.
    fn name(&self) -> &'static str;

    /// A copy.
    fn clone_box(&self) -> Box<dyn AnyDrawable>;

    /// As [`UserDrawable::ARRANGER`].
    fn arranger(&self) -> Option<ArrangerKind>;

    /// As [`UserDrawable::extent_under`].
    fn tight_extent(&self, transform: &Affine2) -> Option<Rect>;

    /// As [`UserDrawable::wrapped`].
    fn inner(&self) -> Option<&dyn Any>;

    /// As [`UserDrawable::wrapped_mut`].
    fn inner_mut(&mut self) -> Option<&mut dyn Any>;
}

impl<T: UserDrawable> AnyDrawable for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn clone_box(&self) -> Box<dyn AnyDrawable> {
        Box::new(self.clone())
    }

    fn arranger(&self) -> Option<ArrangerKind> {
        T::ARRANGER
    }

    fn tight_extent(&self, transform: &Affine2) -> Option<Rect> {
        self.extent_under(transform)
    }

    fn inner(&self) -> Option<&dyn Any> {
        self.wrapped()
    }

    fn inner_mut(&mut self) -> Option<&mut dyn Any> {
        self.wrapped_mut()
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
        let Drawable::User(user) = drawable else { return None };
        (&**user as &dyn Any).downcast_ref().or_else(|| user.inner()?.downcast_ref())
    }

    #[inline]
    fn of_mut(drawable: &mut Drawable) -> Option<&mut Self> {
        let Drawable::User(user) = drawable else { return None };
        match (&**user as &dyn Any).is::<T>() {
            true => (&mut **user as &mut dyn Any).downcast_mut(),
            false => user.inner_mut()?.downcast_mut(),
        }
    }
}
