//! Tells the canvas of the subtrees that are drawn apart.

use glam::Mat4;
use twinpipe_gfx::{BreakReason, Cause, DrawState, Picture, Rect};

use super::Frame;
use crate::prepare::PictureStates;
use crate::slot::NodeSlot;
use crate::tree::{ParentCache, Tree};
use crate::view::View;
use crate::{Assembler, DrawKind, Error};

/// What a picture inherits in one view.
#[derive(Clone, Copy)]
struct Inherited {
    world: Mat4,
    /// Since the picture round it.
    opacity: f32,
    /// What must be drawn of the parent's coordinates.
    window: Rect,
}

/// The scene's pictures, for the length of a frame.
pub(super) struct FramePictures<'a> {
    states: &'a mut PictureStates,
    parents: ParentCache<Inherited>,
    /// The camera that `parents` are for, and what the root inherits in it.
    top: Option<(usize, Inherited)>,
}

impl<'a> FramePictures<'a> {
    pub fn new(states: &'a mut PictureStates) -> Self {
        Self { states, parents: ParentCache::default(), top: None }
    }

    fn inherited(&mut self, tree: &Tree, view: &View, slot: NodeSlot) -> Inherited {
        if self.top.take_if(|(camera, _)| *camera != view.camera).is_some() {
            self.parents.clear();
        }
        let of_root = || {
            (view.camera, Inherited { world: Mat4::IDENTITY, opacity: 1.0, window: view.window() })
        };
        let (_, top) = *self.top.get_or_insert_with(of_root);
        self.parents.inherited(tree, slot, top, |above, slot| Inherited {
            world: above.world * tree.local_matrix(slot),
            opacity: if tree.is_apart(slot) { 1.0 } else { above.opacity * tree.opacity(slot) },
            window: tree.window_within(slot, above.window),
        })
    }
}

impl Frame<'_, '_> {
    /// Begins a node that [is drawn apart](Tree::is_apart), before its own drawable. If this returns
    /// `true`, the node and its descendants must be drawn, and [`leave_picture`](Self::leave_picture)
    /// called. Otherwise the picture is out of view, or was kept and has been shown.
    pub fn enter_picture(
        &mut self,
        view: &View,
        slot: NodeSlot,
        state: DrawState,
    ) -> Result<bool, Error> {
        let tree = self.tree;
        let above = self.pictures.inherited(tree, view, slot);
        let opacity = above.opacity * tree.opacity(slot);
        if opacity == 0.0 || !shows_anything(tree, view, slot) {
            return Ok(false);
        }
        let (known, revision, layers) = self.pictures.states.current(tree, slot);
        let (content, is_flat) = *known.content.get_or_insert_with(|| {
            let is_flat = self.index.own_reach(tree, slot).union(self.index.below(tree, slot))
                != Rect::EVERYTHING;
            (self.index.content(tree, slot), is_flat)
        });
        let apart = tree.apart(slot);
        let picture = Picture {
            id: slot.get().into(),
            revision: u64::from(revision) << 32 | u64::from(view.mask),
            world: above.world * tree.local_matrix(slot),
            content,
            is_flat,
            window: tree.own_window(slot, above.window),
            backdrop_box: tree.backdrop_box(slot).filter(|_| view.sees(tree.layers(slot))),
            effects: &apart.effects,
            composite: apart.composite.unwrap_or_default(),
            opacity,
            values: tree.shading(slot).values,
            is_snapped: tree.is_snapped(slot),
            is_lit: layers & tree.lit_layers != 0,
        };
        let cause = Cause { owner: slot.as_owner(), reason: BreakReason::Effect };
        Ok(self.canvas.begin_picture(&picture, state, cause)?)
    }

    /// Ends the picture that was entered last.
    pub fn leave_picture(&mut self) -> Result<(), Error> {
        Ok(self.canvas.end_picture()?)
    }
}

/// Whether a camera draws anything of a subtree. A shader could otherwise paint an empty picture.
fn shows_anything(tree: &Tree, view: &View, top: NodeSlot) -> bool {
    let draws = |slot: NodeSlot| {
        tree.drawable(slot).kind() != DrawKind::Nothing || tree.backdrop_box(slot).is_some()
    };
    view.sees(tree.layers(top) | tree.layers_below(top))
        && tree.subtree(top).any(|slot| view.sees(tree.layers(slot)) && draws(slot))
}
