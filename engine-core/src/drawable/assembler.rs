use std::sync::Arc;

use enum_dispatch::enum_dispatch;
use glam::{Mat4, Vec2};
use twinpipe_gfx::{CustomDraw, Paint, Primitives, Quad, Rect};

use crate::{Error, MeshPart};

/// How a drawable reaches the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawKind {
    /// It draws nothing.
    Nothing,
    /// Quads that batch with their neighbours.
    Quads,
    /// Many quads, which classic gives a draw of their own.
    Batch,
    /// Quads in tuned; in classic, the same picture from prebuilt parts.
    Chunks,
    /// Prebuilt 2D parts.
    Primitive,
    /// Prebuilt 3D parts.
    Mesh,
    /// A user's callback.
    Custom,
}

impl DrawKind {
    /// Whether tuned draws it as quads.
    #[inline]
    pub fn has_quads(self) -> bool {
        matches!(self, Self::Quads | Self::Batch | Self::Chunks)
    }
}

bitflags::bitflags! {
    /// What a node needs from the scene from frame to frame. Most need nothing, and cost nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u8 {
        /// [`Assembler::advance`], as time passes.
        const TIME = 1;
        /// [`Assembler::follow`] with a true [`Viewing::density`], when that may have changed.
        const DENSITY = 1 << 1;
        /// [`Assembler::follow`] with all of a [`Viewing`], when that may have changed.
        const VIEWS = 1 << 2;
        /// It may show a texture that a camera draws into.
        const FEEDBACK_CHECK = 1 << 3;
        /// It is pinned to the view.
        const PINNING = 1 << 4;
        /// [`Assembler::check`] when it is added, and after each edit.
        const CHECK = 1 << 5;
        /// Its mask is a texture that a camera can draw into.
        const MASK_CHECK = 1 << 6;
    }
}

impl Needs {
    /// What a drawable needs for using this paint.
    #[inline]
    pub fn of(paint: Paint) -> Self {
        let may_read_target = paint.texture.is_render_target() || paint.material.is_some();
        if may_read_target { Self::FEEDBACK_CHECK } else { Self::empty() }
    }
}

/// How the cameras see a node, in its own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewing<'a> {
    /// The most pixels that one unit takes in any of them. Finite, and not negative.
    pub density: f32,
    /// For each of them, a rectangle round all that it shows.
    pub visible: &'a [Rect],
    /// The middle of what the first of them shows, those that draw to the screen coming first.
    pub center: Vec2,
}

bitflags::bitflags! {
    /// What has changed in the way that a drawable is drawn.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Redraw: u8 {
        /// Anything may have.
        const ALL = 1;
        /// Its [`Assembler::shift`].
        const SHIFT = 1 << 1;
        /// What [`Assembler::each_animated_quad`] gives.
        const ANIMATED_QUADS = 1 << 2;
    }
}

impl Redraw {
    /// [`ALL`](Self::ALL), or nothing.
    #[inline]
    pub fn all_if(has_changed: bool) -> Self {
        if has_changed { Self::ALL } else { Self::empty() }
    }
}

/// Turns a drawable into geometry. `bounds` is always the box of the node that draws it.
#[enum_dispatch]
#[allow(unused_variables, reason = "the defaults name the parameters")]
pub trait Assembler {
    /// How it reaches the GPU.
    fn kind(&self) -> DrawKind;

    /// The size of its node's box, unless one is set.
    fn natural_size(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// A rectangle round what it draws, for picking and collisions.
    fn extent(&self, bounds: Rect) -> Rect {
        bounds
    }

    /// A rectangle round both its extent and all that it draws, which culling trusts until its node
    /// is edited or it reports [`Redraw::ALL`]. [`Rect::EVERYTHING`] is never culled.
    fn reach(&self, bounds: Rect) -> Rect {
        Rect::EVERYTHING
    }

    /// The anchor that it brings to a node.
    fn pivot(&self) -> Option<Vec2> {
        None
    }

    /// How many quads [`assemble`](Self::assemble) gives, or somewhat more. A triangle counts as
    /// one.
    fn quad_count(&self, bounds: Rect) -> usize {
        0
    }

    /// Gives its primitives in draw order, in as many calls as suits it.
    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {}

    /// A shortcut for a drawable whose [`assemble`](Self::assemble) gives just one quad, with no
    /// transform or tint of its own.
    fn single_quad(&self, bounds: Rect) -> Option<(Paint<'_>, Quad)> {
        None
    }

    /// Whether classic RenderQueue culls it by its node's box, as the original does with sprites.
    fn is_culled_in_classic(&self) -> bool {
        false
    }

    /// How far from their own coordinates its primitives and parts are drawn.
    fn shift(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// Gives the quads that change while the rest stay, each with its index among those that
    /// [`assemble`](Self::assemble) gives. Only for a drawable that gives nothing but quads.
    fn each_animated_quad(&self, emit: &mut dyn FnMut(usize, Paint, &Quad)) {}

    /// The user's code that draws it.
    fn callback(&self) -> Option<&Arc<dyn CustomDraw>> {
        None
    }

    /// Gives its prebuilt parts in draw order.
    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {}

    /// Gives each paint that it draws with, at least once.
    fn each_paint(&self, bounds: Rect, emit: &mut dyn FnMut(Paint)) {
        match self.kind().has_quads() {
            true => self.assemble(bounds, &mut |paint, _| emit(paint)),
            false => self.each_part(&mut |part| emit(part.paint())),
        }
    }

    /// Asked when it is added and after each edit.
    fn needs(&self) -> Needs {
        Needs::empty()
    }

    /// Whether, in this box, it can do without the [`Needs::DENSITY`] that it asks for.
    fn suits_any_density(&self, bounds: Rect) -> bool {
        false
    }

    /// Refuses to be drawn. One with any needs is asked when it is added and after each edit.
    fn check(&self, bounds: Rect) -> Result<(), Error> {
        Ok(())
    }

    /// Adapts to how it is seen, before a frame in which it is shown.
    fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
        Ok(Redraw::empty())
    }

    /// Lets time pass; `world` is its node's world matrix.
    fn advance(&mut self, seconds: f32, world: &Mat4) -> Redraw {
        Redraw::empty()
    }
}

macro_rules! forward {
    ($(fn $name:ident(&$($mut:ident)?; $($given:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        fn $name(&$($mut)? self, $($given: $type),*) $(-> $result)? {
            T::$name(self, $($given),*)
        }
    )*};
}

/// Large drawables are boxed, so that a sprite does not pay for their size.
#[deny(clippy::missing_trait_methods)]
impl<T: Assembler> Assembler for Box<T> {
    forward! {
        fn kind(&;) -> DrawKind;
        fn natural_size(&;) -> Vec2;
        fn extent(&; bounds: Rect) -> Rect;
        fn reach(&; bounds: Rect) -> Rect;
        fn pivot(&;) -> Option<Vec2>;
        fn quad_count(&; bounds: Rect) -> usize;
        fn assemble(&; bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives));
        fn single_quad(&; bounds: Rect) -> Option<(Paint<'_>, Quad)>;
        fn is_culled_in_classic(&;) -> bool;
        fn shift(&;) -> Vec2;
        fn each_animated_quad(&; emit: &mut dyn FnMut(usize, Paint, &Quad));
        fn callback(&;) -> Option<&Arc<dyn CustomDraw>>;
        fn each_part(&; emit: &mut dyn FnMut(&MeshPart));
        fn each_paint(&; bounds: Rect, emit: &mut dyn FnMut(Paint));
        fn needs(&;) -> Needs;
        fn suits_any_density(&; bounds: Rect) -> bool;
        fn check(&; bounds: Rect) -> Result<(), Error>;
        fn follow(&mut; viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error>;
        fn advance(&mut; seconds: f32, world: &Mat4) -> Redraw;
    }
}
