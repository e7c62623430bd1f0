use std::cell::RefCell;
use std::ops::Range;

use twinpipe_core::Rows;
use twinpipe_core::pipeline::{NodeSlot, Tree};
use twinpipe_gfx::records::{QuadIndex, QuadSpan, Quads};

use crate::geometry::{both, mesh_markers};
use crate::scopes::Scopes;
use crate::visibility::Visibility;

/// How a pipeline puts quads in order.
pub trait Orderer {
    /// Adds the quads of some subtrees to `order`, as they are drawn. `tops` are listed siblings by
    /// arrival, or else the root.
    fn order(&mut self, listing: &Listing, tops: &[NodeSlot], order: &mut Vec<QuadIndex>);
}

/// What one camera lists.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    /// The nodes.
    pub tree: &'a Tree,
    pub(crate) quads: &'a Quads,
    pub(crate) spans: &'a [QuadSpan],
    pub(crate) scopes: &'a Scopes,
    pub(crate) visibility: &'a Visibility,
    /// The masks of the frame's views that come before the camera's.
    pub(crate) earlier_masks: &'a [u32],
    /// The nodes that an orderer has met whose rows take turns of their own. It is given none of
    /// their quads, and each row's place is searched for afterwards.
    pub(crate) with_rows: &'a RefCell<Vec<NodeSlot>>,
}

/// What a node's own drawable adds to a list.
#[derive(Clone, Copy)]
pub enum NodeQuads {
    /// Quads, or the marker of a 2D mesh or a callback, or nothing. It has the node's key.
    Flat(QuadSpan),
    /// The markers of a 3D mesh: the opaque one and the transparent one.
    Mesh([QuadIndex; 2]),
}

impl Listing<'_> {
    /// What the camera draws of a listed node.
    #[inline(always)]
    pub fn node_quads(&self, slot: NodeSlot) -> NodeQuads {
        if self.tree.rows(slot).is_some() {
            self.with_rows.borrow_mut().push(slot);
            return NodeQuads::Flat(QuadSpan::default());
        }
        let mut span = self.seen_span(slot);
        if let Some(in_view) = self.quads_in_view(slot) {
            span = span.part(in_view);
        }
        mesh_markers(self.quads, span).map_or(NodeQuads::Flat(span), NodeQuads::Mesh)
    }

    #[inline(always)]
    fn seen_span(&self, slot: NodeSlot) -> QuadSpan {
        let is_seen = self.tree.layers(slot) & self.visibility.layers() != 0;
        if is_seen { self.spans[slot] } else { QuadSpan::default() }
    }

    #[inline(always)]
    fn quads_in_view(&self, slot: NodeSlot) -> Option<Range<u32>> {
        self.tree.quads_in_view(slot, self.earlier_masks)
    }

    /// Adds what the camera draws of a node with rows, in draw order.
    pub(crate) fn row_quads(&self, slot: NodeSlot, order: &mut Vec<QuadIndex>) {
        let mut rows: Vec<_> = self.tree.rows(slot).into_iter().flat_map(Rows::list).collect();
        if let Some(in_view) = self.quads_in_view(slot) {
            rows.retain(|row| in_view.contains(&row.quads.start));
        }
        rows.sort_by_cached_key(|row| self.tree.row_key(slot, row.y));
        let span = self.seen_span(slot);
        rows.into_iter().for_each(|row| order.extend(span.part(row.quads.clone()).quads()));
    }

    /// Whether a span is one quad that is no marker.
    #[inline]
    pub fn is_one_quad(&self, span: QuadSpan) -> bool {
        span.len() == 1 && span.quads().all(|quad| self.quads.marker(quad).is_none())
    }

    /// The quad of a node that adds that and no more: it has no child, mask, picture or `global_z`.
    #[inline(always)]
    pub fn lone_quad(&self, slot: NodeSlot) -> Option<QuadIndex> {
        let NodeQuads::Flat(span) = self.node_quads(slot) else { return None };
        let is_lone = self.is_one_quad(span)
            && self.tree.global_z(slot) == 0.0
            && !self.tree.is_mask(slot)
            && !self.tree.needs_picture(slot)
            && self.tree.child_count(slot) == 0;
        span.quads().next().filter(|_| is_lone)
    }

    /// The markers that enter and leave a node's mask. They are listed even with nothing between.
    #[inline]
    pub fn mask(&self, slot: NodeSlot) -> Option<[QuadIndex; 2]> {
        if !self.tree.is_mask(slot) {
            return None;
        }
        both(self.scopes.mask(slot)?.markers)
    }

    /// Those that enter and leave its picture, which holds its own quads and its mask too.
    #[inline]
    pub fn picture(&self, slot: NodeSlot) -> Option<[QuadIndex; 2]> {
        if !self.tree.needs_picture(slot) {
            return None;
        }
        both(self.scopes.picture(slot)?)
    }

    /// Adds a listed node's listed children, by arrival.
    #[inline]
    pub fn children(&self, slot: NodeSlot, children: &mut Vec<NodeSlot>) {
        self.visibility.children(self.tree, slot, children);
    }
}
