//! The draw order as a comparison, for finding a quad's place in a list that is already in order.

use std::cmp::Ordering;

use twinpipe_core::pipeline::{Group, NodeSlot, SiblingKey, Tree, float_key};
use twinpipe_gfx::records::{Marker, QuadIndex, QuadSpan, Quads};

/// Where something comes among what one camera or one mask holds, before tree order has a say: its
/// [`Group`], and its `global_z` within that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ZKey(pub u32);

impl ZKey {
    /// That of 2D content with no `global_z`.
    pub const ZERO: Self = Self(1 << 31);
    /// That of opaque meshes.
    pub const OPAQUE: Self = Self(Self::ZERO.0 - 2);
    /// That of transparent meshes, which are sorted by distance as they are drawn.
    pub const TRANSPARENT: Self = Self(Self::ZERO.0 - 1);

    /// The group that it is in.
    #[inline]
    pub fn group(self) -> Group {
        match self {
            Self::ZERO => Group::GlobalZZero,
            Self::OPAQUE => Group::Opaque3D,
            Self::TRANSPARENT => Group::Transparent3D,
            _ if self < Self::ZERO => Group::GlobalZNeg,
            _ => Group::GlobalZPos,
        }
    }

    /// That of a node's 2D content, and of its mask with all inside it.
    #[inline]
    pub fn of(tree: &Tree, slot: NodeSlot) -> Self {
        Self::of_global_z(tree.global_z(slot))
    }

    /// That of a node's picture, with all inside it.
    #[inline]
    pub fn of_picture(tree: &Tree, slot: NodeSlot) -> Self {
        Self::of_global_z(tree.picture_z(slot))
    }

    #[inline]
    fn of_global_z(global_z: f32) -> Self {
        match global_z {
            0.0 => Self::ZERO,
            z @ ..0.0 => Self(float_key(z) - 2),
            z => Self(float_key(z)),
        }
    }
}

/// What a quad stands for, in the order that one node's come in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum QuadRole {
    EnterPicture,
    Own,
    EnterMask,
    Inside,
    LeaveMask,
    LeavePicture,
}

/// A quad, as seen from one of its owner's ancestors or from the owner itself.
#[derive(Clone, Copy)]
struct Position {
    slot: NodeSlot,
    role: QuadRole,
    z: ZKey,
    depth: usize,
    /// That of its row, until it is seen from above its owner.
    row_key: Option<SiblingKey>,
}

impl Position {
    #[inline]
    fn climb(&mut self, tree: &Tree) {
        self.slot = tree.parent(self.slot);
        self.depth -= 1;
        self.role = QuadRole::Inside;
        self.row_key = None;
    }

    #[inline]
    fn sibling_key(&self, tree: &Tree) -> SiblingKey {
        self.row_key.unwrap_or_else(|| tree.sibling_key(self.slot))
    }

    /// From outside, all that a picture holds has the picture's own key.
    #[inline]
    fn outer_z(&self, tree: &Tree) -> ZKey {
        if tree.needs_picture(self.slot) {
            ZKey::of_picture(tree, self.slot)
        } else {
            self.inner_z(tree)
        }
    }

    /// Beside the node's own quads, all that a mask holds has the mask's key.
    #[inline]
    fn inner_z(&self, tree: &Tree) -> ZKey {
        let is_masked = self.role == QuadRole::Inside && tree.is_mask(self.slot);
        if is_masked { ZKey::of(tree, self.slot) } else { self.z }
    }

    #[inline]
    fn leave(&mut self, tree: &Tree) {
        self.z = self.outer_z(tree);
        self.climb(tree);
    }
}

/// Compares quads, and counts the nodes that this took.
pub(crate) struct Comparer<'a> {
    pub tree: &'a Tree,
    pub quads: &'a Quads,
    pub spans: &'a [QuadSpan],
    pub steps: usize,
}

impl Comparer<'_> {
    #[inline]
    fn position(&mut self, quad: QuadIndex) -> Position {
        let slot = NodeSlot::of_owner(self.quads.owner(quad));
        let flat = ZKey::of(self.tree, slot);
        let (role, z) = match self.quads.marker(quad) {
            Some(Marker::Opaque) => (QuadRole::Own, ZKey::OPAQUE),
            Some(Marker::Transparent) => (QuadRole::Own, ZKey::TRANSPARENT),
            Some(Marker::EnterMask) => (QuadRole::EnterMask, flat),
            Some(Marker::LeaveMask) => (QuadRole::LeaveMask, flat),
            Some(Marker::EnterPicture) => (QuadRole::EnterPicture, ZKey(u32::MIN)),
            Some(Marker::LeavePicture) => (QuadRole::LeavePicture, ZKey(u32::MAX)),
            Some(Marker::Unbatched) | None => (QuadRole::Own, flat),
        };
        let depth = self.tree.lineage(slot).count();
        self.steps += depth;
        let row_key = if role == QuadRole::Own { self.row_key(slot, quad) } else { None };
        Position { slot, role, z, depth, row_key }
    }

    #[inline]
    fn row_key(&self, slot: NodeSlot, quad: QuadIndex) -> Option<SiblingKey> {
        let rows = self.tree.rows(slot)?.list();
        let index = self.spans[slot].index_of(quad);
        let row = rows.get(rows.partition_point(|row| row.quads.end <= index))?;
        Some(self.tree.row_key(slot, row.y))
    }

    /// The quads of one drawable are equal, or those of one of its rows.
    pub fn compare(&mut self, a: QuadIndex, b: QuadIndex) -> Ordering {
        let tree = self.tree;
        let [mut a, mut b] = [a, b].map(|quad| self.position(quad));
        while a.depth > b.depth {
            a.leave(tree);
        }
        while b.depth > a.depth {
            b.leave(tree);
        }
        if a.slot == b.slot && a.row_key.or(b.row_key).is_none() {
            return (a.inner_z(tree), a.role).cmp(&(b.inner_z(tree), b.role));
        }
        while tree.parent(a.slot) != tree.parent(b.slot) {
            a.leave(tree);
            b.leave(tree);
        }
        let by_z = a.outer_z(tree).cmp(&b.outer_z(tree));
        by_z.then_with(|| (a.sibling_key(tree), a.role).cmp(&(b.sibling_key(tree), b.role)))
    }
}
