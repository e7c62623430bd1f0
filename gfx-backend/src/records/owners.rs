//! What the owners of quads add to them. A quad's corner goes through its owner's transform, then
//! through each branch round the owner, and last through a plane.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Mat4, Vec2, Vec4};

use super::table::{Column, Pool, Table};
use crate::{Color, ColorMatrix, OwnerIndex, Rect, Shading, index_types};

index_types! {
    /// Names a branch: a transform and an opacity that the GPU applies to all that is in it.
    pub struct BranchIndex;
    /// Names a plane: a transform into space.
    #[derive(Pod, Zeroable)]
    pub struct PlaneIndex;
    /// Names a clip: a rectangle of the world's plane outside which nothing is drawn.
    #[derive(Pod, Zeroable)]
    pub struct ClipIndex;
}

impl BranchIndex {
    /// The default, which names none.
    pub const NONE: Self = Self(0);
}

impl PlaneIndex {
    /// The default: the world's own plane.
    pub const WORLD: Self = Self(0);
}

impl ClipIndex {
    /// The default, which names none.
    pub const NONE: Self = Self(0);
}

/// The branch round an owner or round another branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BranchLink(u32);

impl BranchLink {
    // Mirrored in `records.wgsl`.
    const OPACITY_ONLY: u32 = 1 << 31;
    const TRANSFORM_ONLY: u32 = 1 << 30;

    /// To a branch, or to none.
    #[inline]
    pub fn to(branch: BranchIndex) -> Self {
        Self(branch.0)
    }

    /// For what begins a plane, which holds the transforms of this branch and those round it.
    #[inline]
    pub fn for_opacity_only(self) -> Self {
        Self(self.0 | Self::OPACITY_ONLY)
    }

    /// For what begins a picture, which is faded as a whole.
    #[inline]
    pub fn for_transform_only(self) -> Self {
        Self(self.0 | Self::TRANSFORM_ONLY)
    }
}

/// A branch's record.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BranchRecord {
    /// Its rotation, scale and skew within `outer`.
    pub basis: Mat2,
    /// Its position there.
    pub origin: Vec2,
    /// Its opacity there.
    pub opacity: f32,
    /// The branch round it.
    pub outer: BranchLink,
}

impl BranchRecord {
    /// From a transform.
    #[inline]
    pub fn new(transform: Affine2, opacity: f32, outer: BranchLink) -> Self {
        Self { basis: transform.matrix2, origin: transform.translation, opacity, outer }
    }

    /// Its transform.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.basis, self.origin)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Style {
    color: [u8; 4],
    opacity: f32,
    branch: BranchLink,
    extras: u32,
}

/// What most owners do without.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extras<'a> {
    /// Its flash and its values.
    pub shading: Shading,
    /// The plane that it lies in.
    pub plane: PlaneIndex,
    /// What it is clipped to.
    pub clip: ClipIndex,
    /// Moves its quads before its transform does.
    pub shift: Vec2,
    /// Changes its colours last of all. It must have a [`fade`](ColorMatrix::fade).
    pub recolor: Option<&'a ColorMatrix>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ExtrasRecord {
    flash: [u8; 4],
    plane: PlaneIndex,
    clip: ClipIndex,
    flags: u32,
    values: [f32; 4],
    shift: Vec2,
    /// Its place among the matrices, or 0.
    recolor: u32,
    fade: f32,
}

impl ExtrasRecord {
    // Mirrored in `records.wgsl`.
    const SHIFTED: u32 = 1;
    const UNLIT: u32 = 2;
}

/// The records of owners, by their own numbers, and those of branches, planes and clips.
#[derive(Default)]
pub struct Owners {
    styles: Table<Style>,
    extras: Pool<ExtrasRecord>,
    branches: Pool<BranchRecord>,
    /// The top three rows of those of planes, and of those of colours.
    matrices: Pool<[Vec4; 3]>,
    clips: Pool<Rect>,
    pub(super) has_had_recolors: bool,
}

impl Owners {
    /// Makes room for this many owners.
    pub fn grow_to(&mut self, owners: usize) {
        self.styles.grow_to(owners);
    }

    /// Sets an owner's colour, and its opacity within its branch.
    #[inline]
    pub fn set_color(&mut self, owner: OwnerIndex, color: Color, opacity: f32) {
        let style = Style { color: color.to_array(), opacity, ..self.styles[owner] };
        self.styles.set(owner.index(), style);
    }

    /// Sets those of some owners in a row, which are all uploaded.
    #[inline]
    pub fn set_colors(&mut self, owners: Range<usize>, colors: impl Iterator<Item = (Color, f32)>) {
        for (style, (color, opacity)) in self.styles.edit(owners).iter_mut().zip(colors) {
            style.color = color.to_array();
            style.opacity = opacity;
        }
    }

    /// The opacity that was set.
    #[inline]
    pub fn opacity(&self, owner: OwnerIndex) -> f32 {
        self.styles[owner].opacity
    }

    /// Puts an owner in a branch.
    #[inline]
    pub fn set_branch(&mut self, owner: OwnerIndex, branch: BranchLink) {
        self.styles.set(owner.index(), Style { branch, ..self.styles[owner] });
    }

    /// Sets what else an owner has. The default takes no record.
    #[inline]
    pub fn set_extras(&mut self, owner: OwnerIndex, extras: &Extras) {
        let is_plain = *extras == Extras::default();
        if !is_plain || self.has_extras(owner) {
            self.write_extras(owner, (!is_plain).then_some(extras));
        }
    }

    fn write_extras(&mut self, owner: OwnerIndex, extras: Option<&Extras>) {
        let mut style = self.styles[owner];
        let mut recolor =
            if style.extras == 0 { 0 } else { self.extras.table[style.extras as usize].recolor };
        match extras.and_then(|extras| extras.recolor) {
            Some(matrix) => {
                if recolor == 0 {
                    recolor = self.matrices.take();
                }
                self.matrices.table.set(recolor as usize, matrix.color_rows());
                self.has_had_recolors = true;
            }
            None if recolor != 0 => self.matrices.give_back(std::mem::take(&mut recolor)),
            None => {}
        }
        match extras {
            None => self.extras.give_back(std::mem::take(&mut style.extras)),
            Some(&Extras { shading, plane, clip, shift, recolor: matrix }) => {
                if style.extras == 0 {
                    style.extras = self.extras.take();
                }
                let shifted = if shift == Vec2::ZERO { 0 } else { ExtrasRecord::SHIFTED };
                let unlit = if shading.is_unlit { ExtrasRecord::UNLIT } else { 0 };
                let record = ExtrasRecord {
                    flash: shading.flash.to_array(),
                    plane,
                    clip,
                    flags: shifted | unlit,
                    values: shading.values,
                    shift,
                    recolor,
                    fade: matrix.and_then(ColorMatrix::fade).unwrap_or(1.0),
                };
                self.extras.table.set(style.extras as usize, record);
            }
        }
        self.styles.set(owner.index(), style);
    }

    /// Whether an owner has any.
    #[inline]
    pub fn has_extras(&self, owner: OwnerIndex) -> bool {
        self.extras.was_used() && self.styles[owner].extras != 0
    }

    /// The plane and the clip that were set.
    #[inline]
    pub fn plane_and_clip(&self, owner: OwnerIndex) -> (PlaneIndex, ClipIndex) {
        if !self.extras.was_used() {
            return Default::default();
        }
        let record = &self.extras.table[self.styles[owner].extras as usize];
        (record.plane, record.clip)
    }

    /// A new branch, whose record must be set.
    pub fn add_branch(&mut self) -> BranchIndex {
        BranchIndex(self.branches.take())
    }

    /// A branch's record.
    #[inline]
    pub fn branch(&self, branch: BranchIndex) -> &BranchRecord {
        &self.branches.table[branch]
    }

    /// Sets it.
    #[inline]
    pub fn set_branch_record(&mut self, branch: BranchIndex, record: BranchRecord) {
        self.branches.table.set(branch.index(), record);
    }

    /// Sets its position alone.
    #[inline]
    pub fn move_branch(&mut self, branch: BranchIndex, origin: Vec2) {
        self.branches.table.edit_end(branch.index()).origin = origin;
    }

    /// Gives a branch back.
    pub fn remove_branch(&mut self, branch: BranchIndex) {
        self.branches.give_back(branch.0);
    }

    /// A new plane, whose transform must be set.
    pub fn add_plane(&mut self) -> PlaneIndex {
        PlaneIndex(self.matrices.take())
    }

    /// Sets what takes a plane's coordinates to the world's.
    pub fn set_plane(&mut self, plane: PlaneIndex, world: &Mat4) {
        self.matrices.table.set(plane.index(), [0, 1, 2].map(|row| world.row(row)));
    }

    /// Gives a plane back.
    pub fn remove_plane(&mut self, plane: PlaneIndex) {
        self.matrices.give_back(plane.0);
    }

    /// A new clip, whose rectangle must be set.
    pub fn add_clip(&mut self) -> ClipIndex {
        ClipIndex(self.clips.take())
    }

    /// Sets a clip's rectangle.
    pub fn set_clip(&mut self, clip: ClipIndex, rect: Rect) {
        self.clips.table.set(clip.index(), rect);
    }

    /// Gives a clip back.
    pub fn remove_clip(&mut self, clip: ClipIndex) {
        self.clips.give_back(clip.0);
    }

    pub(super) fn has_had_branches(&self) -> bool {
        self.branches.was_used()
    }

    /// Whether any owner has ever had extras.
    pub fn has_had_extras(&self) -> bool {
        self.extras.was_used()
    }

    /// In the order of `Tables` in `records.wgsl`.
    pub(super) fn columns(&mut self) -> [Column<'_>; 5] {
        [
            self.styles.column(),
            self.extras.table.column(),
            self.branches.table.column(),
            self.matrices.table.column(),
            self.clips.table.column(),
        ]
    }
}
