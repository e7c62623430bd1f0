use enum_dispatch::enum_dispatch;
use glam::{Mat4, Vec2};
use twinpipe_gfx::{Paint, Quad, Rect};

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
        /// [`Assembler::follow`] with a true [`Sight::density`], when that may have changed.
        const DENSITY = 1 << 1;
        /// [`Assembler::follow`] with all of a [`Sight`], when that may have changed.
        const SIGHT = 1 << 2;
        /// It may show a texture that a camera draws into.
        const FEEDBACK_CHECK = 1 << 3;
        /// It sorts its children by y.
        const SORTING = 1 << 4;
        /// It is pinned to the view.
        const PINNING = 1 << 5;
        /// [`Assembler::check`] when it is added.
        const CHECK = 1 << 6;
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
pub struct Sight {
    /// The most pixels that one unit takes in any of them. Finite, and not negative.
    pub density: f32,
    /// A rectangle round all that they show.
    pub visible: Rect,
    /// The middle of what the first of them shows, those that draw to the screen coming first.
    pub center: Vec2,
}

impl Sight {
    /// Each sight comes with whether it is on the screen.
    pub(crate) fn merge(
        (a, a_on_screen): (Self, bool),
        (b, b_on_screen): (Self, bool),
    ) -> (Self, bool) {
        let center = if b_on_screen && !a_on_screen { b.center } else { a.center };
        let (density, visible) = (a.density.max(b.density), a.visible.union(b.visible));
        (Self { density, visible, center }, a_on_screen || b_on_screen)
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

    /// How many quads [`assemble`](Self::assemble) gives, or somewhat more.
    fn quad_count(&self, bounds: Rect) -> usize {
        0
    }

    /// Gives its quads in draw order, in as many calls as suits it.
    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, &[Quad])) {}

    /// Gives its prebuilt parts in draw order.
    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {}

    /// Asked when it is added and after each edit.
    fn needs(&self) -> Needs {
        Needs::empty()
    }

    /// Refuses to be drawn. Asked after each edit, and when one with any needs is added.
    fn check(&self, bounds: Rect) -> Result<(), Error> {
        Ok(())
    }

    /// Adapts to how it is seen, before a frame in which it is shown. Returns whether its geometry
    /// changed.
    fn follow(&mut self, sight: &Sight, bounds: Rect) -> Result<bool, Error> {
        Ok(false)
    }

    /// Lets time pass; `world` is its node's world matrix. Returns whether its geometry changed.
    fn advance(&mut self, seconds: f32, world: &Mat4) -> bool {
        false
    }
}

/// Large drawables are boxed, so that a sprite does not pay for their size.
impl<T: Assembler> Assembler for Box<T> {
    fn kind(&self) -> DrawKind {
        T::kind(self)
    }

    fn natural_size(&self) -> Vec2 {
        T::natural_size(self)
    }

    fn extent(&self, bounds: Rect) -> Rect {
        T::extent(self, bounds)
    }

    fn quad_count(&self, bounds: Rect) -> usize {
        T::quad_count(self, bounds)
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, &[Quad])) {
        T::assemble(self, bounds, emit);
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        T::each_part(self, emit);
    }

    fn needs(&self) -> Needs {
        T::needs(self)
    }

    fn check(&self, bounds: Rect) -> Result<(), Error> {
        T::check(self, bounds)
    }

    fn follow(&mut self, sight: &Sight, bounds: Rect) -> Result<bool, Error> {
        T::follow(self, sight, bounds)
    }

    fn advance(&mut self, seconds: f32, world: &Mat4) -> bool {
        T::advance(self, seconds, world)
    }
}
