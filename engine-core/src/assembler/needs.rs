//! What a drawable asks of the scene from frame to frame, and what it tells it.

use glam::Vec2;
use twinpipe_gfx::{Paint, Rect};

#[cfg(doc)]
use super::Assembler;

bitflags::bitflags! {
    /// What a node needs from the scene from frame to frame. Most need nothing, and cost nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u16 {
        /// [`Assembler::advance`], as time passes.
        const TIME = 1;
        /// [`Assembler::follow`] with a true [`Viewing::density`], when that may have changed.
        const DENSITY = 1 << 1;
        /// [`Assembler::follow`] with all of a [`Viewing`], when that may have changed.
        const VIEWS = 1 << 2;
        /// It may show a texture that a camera draws into.
        const FEEDBACK_CHECK = 1 << 3;
        /// It is pinned to the view, or has parallax.
        const PINNING = 1 << 4;
        /// [`Assembler::check`] when it is added, and after each edit.
        const CHECK = 1 << 5;
        /// Its mask is a texture that a camera can draw into.
        const MASK_CHECK = 1 << 6;
        /// A turn among its siblings for each of its [`Assembler::rows`].
        const ROWS = 1 << 7;
        /// It is drawn apart.
        const PICTURE = 1 << 8;
        /// It is a [`Light2D`](crate::Light2D).
        const LIGHT = 1 << 9;
        /// It casts a shadow.
        const SHADOW = 1 << 10;
        /// It rides on a bone.
        const BONE = 1 << 11;
        /// Its [`Assembler::culling_box`] is tested against the views, when either may have changed.
        const CULLING = 1 << 12;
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
        /// It has advanced past what [`Assembler::each_event`] gives.
        const EVENTS = 1 << 3;
    }
}

impl Redraw {
    /// [`ALL`](Self::ALL), or nothing.
    #[inline]
    pub fn all_if(has_changed: bool) -> Self {
        if has_changed { Self::ALL } else { Self::empty() }
    }
}
