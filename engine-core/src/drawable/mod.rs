//! What a node can draw.

mod assembler;
mod custom;

use std::sync::{Arc, LazyLock};

use enum_dispatch::enum_dispatch;
use glam::{Mat4, Vec2};
use twinpipe_gfx::{Color, CustomDraw, Paint, Primitives, Quad, Rect, Texture2D};

pub use assembler::{Assembler, DrawKind, Needs, Redraw, Viewing};
pub use custom::Custom;

#[cfg(feature = "text")]
use crate::Label;
#[cfg(feature = "shapes")]
use crate::Shape;
use crate::{BitmapLabel, Emitter, Error, Mesh, Mesh2D, MeshPart, Sprite, SpriteBatch, TileLayer};

/// What a node draws. Each kind converts into this.
#[enum_dispatch(Assembler)]
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant is documented by its type")]
pub enum Drawable {
    Nothing(()),
    Sprite(Sprite),
    SpriteBatch(Box<SpriteBatch>),
    #[cfg(feature = "text")]
    Label(Box<Label>),
    BitmapLabel(Box<BitmapLabel>),
    TileLayer(Box<TileLayer>),
    Emitter(Box<Emitter>),
    #[cfg(feature = "shapes")]
    Shape(Box<Shape>),
    Mesh(Box<Mesh>),
    Mesh2D(Box<Mesh2D>),
    Custom(Box<Custom>),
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
    ($($(#[$cfg:meta])? $kind:ident $(in $boxed:ident)?: $name:literal,)*) => {
        $(
            $(#[$cfg])?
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
                    $($(#[$cfg])? Self::$kind(_) => $name,)*
                }
            }
        }
    };
}

kinds! {
    Sprite: "a sprite",
    SpriteBatch in Box: "a sprite batch",
    #[cfg(feature = "text")]
    Label in Box: "a label",
    BitmapLabel in Box: "a bitmap label",
    TileLayer in Box: "a tile layer",
    Emitter in Box: "an emitter",
    #[cfg(feature = "shapes")]
    Shape in Box: "a shape",
    Mesh in Box: "a mesh",
    Mesh2D in Box: "a 2D mesh",
    Custom in Box: "a custom callback",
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

    /// As [`Assembler::single_quad`].
    #[inline(always)]
    pub fn single_quad(&self, bounds: Rect) -> Option<(Paint<'_>, Quad)> {
        Sprite::of(self)?.single_quad(bounds)
    }
}

/// The texture of whatever has none.
pub(crate) fn white() -> &'static Texture2D {
    static WHITE: LazyLock<Texture2D> = LazyLock::new(|| Texture2D::solid(Color::WHITE));
    &WHITE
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
    fn reach(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }
}

const _: () = assert!(size_of::<Drawable>() <= 32);
