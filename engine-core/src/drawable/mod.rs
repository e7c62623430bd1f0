//! What a node can draw.

mod custom;
mod settings;
mod user;

use std::ops::Range;
use std::sync::Arc;

use enum_dispatch::enum_dispatch;
use glam::{Mat4, Vec2, Vec3};
use twinpipe_gfx::{CustomDraw, Paint, Primitives, Quad, Rect};

use crate::{
    Assembler, DrawKind, Error, EventDetails, Mesh, Mesh2D, MeshPart, Needs, Outline, Redraw, Rows,
    Sprite, SpriteBatch, Viewing,
};

pub use custom::Custom;
pub use settings::HasSettings;
pub use user::{AnyDrawable, UserDrawable};

/// What a node draws. Each kind converts into this.
#[enum_dispatch(Assembler)]
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant is documented by its type")]
pub enum Drawable {
    Nothing(()),
    Sprite(Sprite),
    SpriteBatch(Box<SpriteBatch>),
    Mesh(Box<Mesh>),
    Mesh2D(Box<Mesh2D>),
    Custom(Box<Custom>),
    /// A [`UserDrawable`], such as a label, a tile layer, an emitter or a shape.
    User(Box<dyn AnyDrawable>),
}

/// A kind of [`Drawable`], as [`NodeRef::get`](crate::NodeRef::get) asks for it.
pub trait DrawableType: Sized + 'static {
    /// Its name in messages.
    const NAME: &'static str;

    /// The drawable, if it is of this kind.
    fn of(drawable: &Drawable) -> Option<&Self>;

    /// The same, for editing.
    fn of_mut(drawable: &mut Drawable) -> Option<&mut Self>;
}

macro_rules! kinds {
    ($($kind:ident $(in $boxed:ident)?: $name:literal,)*) => {
        $(
            const _: () = {
                impl DrawableType for $kind {
                    const NAME: &'static str = $name;

                    #[inline]
                    fn of(drawable: &Drawable) -> Option<&Self> {
                        if let Drawable::$kind(inner) = drawable { Some(inner) } else { None }
                    }

                    #[inline]
                    fn of_mut(drawable: &mut Drawable) -> Option<&mut Self> {
                        if let Drawable::$kind(inner) = drawable { Some(inner) } else { None }
                    }
                }

                $(impl From<$kind> for Drawable {
                    fn from(inner: $kind) -> Self {
                        Self::$kind($boxed::new(inner))
                    }
                })?
            };
        )*

        impl Drawable {
            /// Its kind's name in messages.
            pub fn name(&self) -> &'static str {
                match self {
                    Self::Nothing(()) => "nothing",
                    $(Self::$kind(_) => $name,)*
                    Self::User(inner) => inner.name(),
                }
            }
        }
    };
}

kinds! {
    Sprite: "a sprite",
    SpriteBatch in Box: "a sprite batch",
    Mesh in Box: "a mesh",
    Mesh2D in Box: "a 2D mesh",
    Custom in Box: "a custom callback",
}

impl Drawable {
    /// The drawable, if it is a `T`.
    #[inline]
    pub fn get<T: DrawableType>(&self) -> Option<&T> {
        T::of(self)
    }

    /// The same, for editing.
    #[inline]
    pub fn get_mut<T: DrawableType>(&mut self) -> Option<&mut T> {
        T::of_mut(self)
    }

    /// Whether it is a `T`.
    #[inline]
    pub fn is<T: DrawableType>(&self) -> bool {
        self.get::<T>().is_some()
    }
}

/// Most nodes are sprites. These answer for one in place, where the trait would jump by a table.
impl Drawable {
    /// As [`Assembler::natural_size`].
    #[inline(always)]
    pub fn natural_size(&self) -> Vec2 {
        match self {
            Self::Sprite(sprite) => sprite.natural_size(),
            _ => Assembler::natural_size(self),
        }
    }

    /// As [`Assembler::reach`].
    #[inline(always)]
    pub fn reach(&self, bounds: Rect) -> Rect {
        match self {
            Self::Sprite(sprite) => sprite.reach(bounds),
            _ => Assembler::reach(self, bounds),
        }
    }

    /// The paint and the quad of a sprite that has just one: most nodes, and every hot loop's.
    #[inline(always)]
    pub fn single_quad(&self, bounds: Rect) -> Option<(Paint<'_>, Quad)> {
        Sprite::of(self)?.single_quad(bounds)
    }
}

impl Default for Drawable {
    #[inline]
    fn default() -> Self {
        Self::Nothing(())
    }
}

impl Assembler for () {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Nothing
    }

    #[inline]
    fn needs(&self) -> Needs {
        Needs::empty()
    }

    #[inline]
    fn hit_box(&self, bounds: Rect) -> Rect {
        if bounds.min == bounds.max { Rect::NOTHING } else { bounds }
    }

    #[inline]
    fn reach(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }
}

const _: () = assert!(size_of::<Drawable>() <= 32);
