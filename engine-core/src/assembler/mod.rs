//! What the engine asks of anything that a node draws.

mod mesh_part;
mod needs;
mod rows;

use std::ops::Range;
use std::sync::Arc;

use enum_dispatch::enum_dispatch;
use glam::{Mat4, Vec2, Vec3};
use twinpipe_gfx::{CustomDraw, Paint, Primitives, Quad, Rect};

use crate::{Error, EventDetails};

pub use mesh_part::MeshPart;
pub use needs::{Needs, Redraw, Viewing};
pub use rows::{Row, RowIndex, Rows};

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

/// An edge that blocks 2D lights, in its node's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a> {
    /// Its corners, either way round.
    pub points: &'a [Vec2],
    /// Whether it goes round something solid. Otherwise it is a line from its first point to its last.
    pub is_solid: bool,
}

/// Turns a drawable into geometry. `bounds` is always the box of the node that draws it.
///
/// Most need only [`assemble`](Self::assemble), a [`natural_size`](Self::natural_size) to be picked
/// by, and a [`reach`](Self::reach) to be culled by. [`UserDrawable`](crate::UserDrawable) then lets
/// a node draw one. Its answers may change only when it is edited through its node, or when
/// a method returns a [`Redraw`].
#[enum_dispatch]
#[allow(unused_variables, reason = "the defaults name the parameters")]
pub trait Assembler {
    /// How it reaches the GPU.
    fn kind(&self) -> DrawKind {
        DrawKind::Quads
    }

    /// The size of its node's box, unless one is set.
    fn natural_size(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// The size that it needs in a layout that offers this width, which may be 0 or infinite. `None`
    /// keeps the shape of its natural size, as a picture does.
    fn size_within(&self, width: f32) -> Option<Vec2> {
        None
    }

    /// A layout has given its node a box of this size, or has let go of it.
    fn fit(&mut self, size: Option<Vec2>) {}

    /// A rectangle round what it draws, for picking and collisions.
    fn extent(&self, bounds: Rect) -> Rect {
        bounds
    }

    /// What [overlap queries](crate::Scene::nodes_in_rect) find it by. Light and smoke give
    /// [`Rect::NOTHING`].
    fn hit_box(&self, bounds: Rect) -> Rect {
        self.extent(bounds)
    }

    /// Whether a point of its node's coordinates picks it. Only points within its
    /// [`reach`](Self::reach) are asked about.
    fn covers(&self, bounds: Rect, point: Vec2) -> bool {
        let extent = self.extent(bounds);
        extent != Rect::NOTHING && Rect::around([extent.min, extent.max]).contains(point)
    }

    /// A rectangle round both its extent and all that it draws, which culling trusts until its node
    /// is edited or it reports [`Redraw::ALL`]. [`Rect::EVERYTHING`] is never culled.
    fn reach(&self, bounds: Rect) -> Rect {
        Rect::EVERYTHING
    }

    /// For one with [`Needs::CULLING`]: the least and greatest corners of a box round all that it
    /// draws now. It may be loose, and should be much quicker to find than its geometry. While no
    /// camera sees the box, tuned does not ask for that geometry.
    fn culling_box(&self) -> Option<[Vec3; 2]> {
        None
    }

    /// The anchor that it brings to a node.
    fn pivot(&self) -> Option<Vec2> {
        None
    }

    /// How many quads [`assemble`](Self::assemble) gives, or somewhat more. A triangle counts as
    /// one. Tuned makes room for about this many and leaves out the rest, so it must not be too few.
    /// The default assembles it to find out.
    fn quad_count(&self, bounds: Rect) -> usize {
        let mut count = 0;
        self.assemble(bounds, &mut |_, primitives| count += primitives.quad_count());
        count
    }

    /// Gives its primitives in draw order, in as many calls as suits it.
    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {}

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

    /// Which of its quads hold all that one of [`Viewing::visible`] shows, unless that is all of
    /// them. The camera then leaves out the others, and the parts that are out of its view.
    fn quads_in_view(&self, view: usize) -> Option<Range<u32>> {
        None
    }

    /// Its rows, if it has [`Needs::ROWS`]. Only for a drawable that gives nothing but quads.
    fn rows(&self) -> Option<&dyn Rows> {
        None
    }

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
            false => self.each_part(&mut |part| part.paints().for_each(&mut *emit)),
        }
    }

    /// Gives what blocks lights, if its node [casts a shadow](crate::Node::casts_shadow). It may leave
    /// out what lies outside `area`. The default is its extent.
    fn each_outline(&self, bounds: Rect, area: Rect, emit: &mut dyn FnMut(Outline)) {
        let [a, b, d, c] = self.extent(bounds).corners();
        emit(Outline { points: &[a, b, c, d], is_solid: true });
    }

    /// Asked when it is added and after each edit. The default suits any drawable that neither
    /// [advances](Self::advance) nor [follows](Self::follow), and fewer make an edit cheaper.
    fn needs(&self) -> Needs {
        Needs::CHECK | Needs::FEEDBACK_CHECK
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

    /// Gives the events that the last advance has passed, if that reported [`Redraw::EVENTS`].
    fn each_event(&self, emit: &mut dyn FnMut(&Arc<str>, &Arc<EventDetails>)) {}

    /// Where a bone is in its node's coordinates, for a child that [rides](field@crate::Node::bone)
    /// on it; `None` if it has no bones at all. `hint` is kept for it from one call to the next.
    fn bone(&self, name: &str, hint: &mut usize) -> Result<Option<Mat4>, Error> {
        Ok(None)
    }

    /// For one that advances and is new or edited: where its node is before actions move it on.
    fn start_from(&mut self, world: &Mat4) {}

    /// For one that advances and is new: where a pin has put its node, with all that it shows.
    fn pinned_at(&mut self, world: &Mat4) {}

    /// For one that advances: where its node is in a frame, having perhaps moved since.
    fn moved_to(&mut self, world: &Mat4) -> Redraw {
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
impl<T: Assembler + ?Sized> Assembler for Box<T> {
    forward! {
        fn kind(&;) -> DrawKind;
        fn natural_size(&;) -> Vec2;
        fn size_within(&; width: f32) -> Option<Vec2>;
        fn fit(&mut; size: Option<Vec2>);
        fn extent(&; bounds: Rect) -> Rect;
        fn hit_box(&; bounds: Rect) -> Rect;
        fn covers(&; bounds: Rect, point: Vec2) -> bool;
        fn reach(&; bounds: Rect) -> Rect;
        fn culling_box(&;) -> Option<[Vec3; 2]>;
        fn pivot(&;) -> Option<Vec2>;
        fn quad_count(&; bounds: Rect) -> usize;
        fn assemble(&; bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives));
        fn is_culled_in_classic(&;) -> bool;
        fn shift(&;) -> Vec2;
        fn each_animated_quad(&; emit: &mut dyn FnMut(usize, Paint, &Quad));
        fn quads_in_view(&; view: usize) -> Option<Range<u32>>;
        fn rows(&;) -> Option<&dyn Rows>;
        fn callback(&;) -> Option<&Arc<dyn CustomDraw>>;
        fn each_part(&; emit: &mut dyn FnMut(&MeshPart));
        fn each_paint(&; bounds: Rect, emit: &mut dyn FnMut(Paint));
        fn each_outline(&; bounds: Rect, area: Rect, emit: &mut dyn FnMut(Outline));
        fn needs(&;) -> Needs;
        fn suits_any_density(&; bounds: Rect) -> bool;
        fn check(&; bounds: Rect) -> Result<(), Error>;
        fn follow(&mut; viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error>;
        fn advance(&mut; seconds: f32, world: &Mat4) -> Redraw;
        fn each_event(&; emit: &mut dyn FnMut(&Arc<str>, &Arc<EventDetails>));
        fn bone(&; name: &str, hint: &mut usize) -> Result<Option<Mat4>, Error>;
        fn start_from(&mut; world: &Mat4);
        fn pinned_at(&mut; world: &Mat4);
        fn moved_to(&mut; world: &Mat4) -> Redraw;
    }
}
