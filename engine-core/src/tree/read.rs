//! The properties of a slot, and what follows from them alone.

use glam::{Affine2, Mat2, Mat4, Vec2, Vec3};
use twinpipe_gfx::{Color, MaskDraw, Paint, Primitives, Quad, Rect, Shading, lift};

use super::{Mount, NodeFlags, Tree};
use crate::slot::NodeSlot;
use crate::{Assembler, DrawKind, Drawable, Mask, Needs, RowIndex};

impl Tree {
    /// Every slot's position in its parent.
    #[inline]
    pub fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// Every slot's rotation, scale and skew.
    #[inline]
    pub fn linears(&self) -> &[Mat2] {
        &self.linears
    }

    /// Takes a node's coordinates to its parent's, leaving out any 3D transform.
    #[inline]
    pub fn local(&self, slot: NodeSlot) -> Affine2 {
        Affine2::from_mat2_translation(self.linears[slot], self.positions[slot])
    }

    /// Whether a node has a 3D transform, and so begins a plane of its own.
    #[inline]
    pub fn is_spatial(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::SPATIAL)
    }

    /// A node's 3D transform: what comes between its [`local`](Self::local) one and its parent.
    pub fn lift(&self, slot: NodeSlot) -> Mat4 {
        match self.mount(slot) {
            Mount::Solid(bone) => bone * self.own_lift(slot),
            Mount::Flat(_) => self.own_lift(slot),
        }
    }

    fn own_lift(&self, slot: NodeSlot) -> Mat4 {
        let Some(spatial) = self.extra(slot).and_then(|extra| extra.spatial) else {
            return Mat4::IDENTITY;
        };
        let position = self.positions[slot];
        Mat4::from_scale_rotation_translation(
            Vec3::new(1.0, 1.0, spatial.scale_z),
            spatial.rotation.normalize(),
            position.extend(spatial.z),
        ) * Mat4::from_translation(-position.extend(0.0))
    }

    /// Takes a node's coordinates to its parent's.
    pub(crate) fn local_matrix(&self, slot: NodeSlot) -> Mat4 {
        let flat = lift(&self.local(slot));
        if self.is_spatial(slot) { self.lift(slot) * flat } else { flat }
    }

    /// Takes a node's coordinates to the world's.
    pub(crate) fn world_matrix(&self, slot: NodeSlot) -> Mat4 {
        if let Some(flat) = self.flat_world(slot) {
            return lift(&flat);
        }
        self.lineage(slot).fold(Mat4::IDENTITY, |below, slot| self.local_matrix(slot) * below)
    }

    /// The same, unless the node or an ancestor has a 3D transform.
    #[inline]
    pub(crate) fn flat_world(&self, mut slot: NodeSlot) -> Option<Affine2> {
        let mut world = self.local(slot);
        while !self.is_spatial(slot) {
            slot = self.parent(slot);
            if slot == NodeSlot::NONE {
                return Some(world);
            }
            // Most ancestors only group and move.
            match self.linears[slot] == Mat2::IDENTITY {
                true => world.translation += self.positions[slot],
                false => world = self.local(slot) * world,
            }
        }
        None
    }

    /// A node's own opacity; 0 while it is hidden.
    #[inline]
    pub fn opacity(&self, slot: NodeSlot) -> f32 {
        self.bodies[slot].shown_opacity()
    }

    /// A node's own visibility.
    #[inline]
    pub fn is_visible(&self, slot: NodeSlot) -> bool {
        !self.has(slot, NodeFlags::HIDDEN)
    }

    /// The opacity that a node adds to what it and its descendants draw: its own or, if it
    /// [needs a picture](Self::needs_picture), 1 in place of all that it inherits.
    #[inline]
    pub fn drawn_opacity(&self, slot: NodeSlot) -> f32 {
        self.bodies[slot].drawn_opacity()
    }

    /// Whether 2D lights leave a node as it is.
    #[inline]
    pub(crate) fn is_unlit(&self, slot: NodeSlot) -> bool {
        self.layers(slot) & self.lit_layers == 0
    }

    /// Whether any frame has had 2D lights.
    pub fn has_had_lights(&self) -> bool {
        self.has_had_lights
    }

    pub(crate) fn is_pickable(&self, slot: NodeSlot) -> bool {
        self.extra(slot).is_none_or(|extra| !extra.is_unpickable)
    }

    /// A node's tint.
    #[inline]
    pub fn color(&self, slot: NodeSlot) -> Color {
        self.bodies[slot].color
    }

    /// The [tints](Self::color) and [opacities](Self::drawn_opacity) of some slots.
    #[inline]
    pub fn colors(&self, slots: std::ops::Range<usize>) -> impl Iterator<Item = (Color, f32)> {
        self.bodies[slots].iter().map(|body| (body.color, body.drawn_opacity()))
    }

    /// A node's flash and values, and whether it is unlit.
    #[inline]
    pub fn shading(&self, slot: NodeSlot) -> Shading {
        let extra = self.has(slot, NodeFlags::SHADED).then(|| self.extra(slot)).flatten();
        Shading {
            is_unlit: self.is_unlit(slot),
            ..extra.map_or(Shading::NONE, |extra| extra.shading)
        }
    }

    /// That of a node's own drawable and mask. Never NaN or -0.0.
    #[inline]
    pub fn global_z(&self, slot: NodeSlot) -> f32 {
        if self.needs_picture(slot) { 0.0 } else { self.bodies[slot].global_z }
    }

    /// The layers that a node is on.
    #[inline]
    pub fn layers(&self, slot: NodeSlot) -> u32 {
        self.bodies[slot].layers
    }

    /// What a node draws.
    #[inline]
    pub fn drawable(&self, slot: NodeSlot) -> &Drawable {
        &self.drawables[slot]
    }

    /// As [`Assembler::quads_in_view`], given the masks of the views that come before that one.
    #[inline]
    pub fn quads_in_view(&self, slot: NodeSlot, earlier: &[u32]) -> Option<std::ops::Range<u32>> {
        let nth = || earlier.iter().filter(|mask| *mask & self.layers(slot) != 0).count();
        self.bodies[slot]
            .needs
            .contains(Needs::VIEWS)
            .then(|| self.drawable(slot).quads_in_view(nth()))?
    }

    /// The paint and the quad of a node that is a sprite of just one, and is not drawn apart.
    #[inline(always)]
    pub fn single_quad(&self, slot: NodeSlot) -> Option<(Paint<'_>, Quad)> {
        if self.is_apart(slot) { None } else { self.drawable(slot).single_quad(self.bounds(slot)) }
    }

    /// Gives a node's [primitives](Assembler::assemble), or one row's, to `take`, until that fails.
    #[inline]
    pub fn assemble<E>(
        &self,
        slot: NodeSlot,
        row: Option<RowIndex>,
        mut take: impl FnMut(Paint, Primitives) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        let emit = &mut |paint: Paint, primitives: Primitives| {
            if result.is_ok() {
                result = take(paint, primitives);
            }
        };
        match row.and_then(|row| Some((self.rows(slot)?, row))) {
            Some((rows, row)) => rows.assemble_row(row, emit),
            None => self.drawable(slot).assemble(self.bounds(slot), emit),
        }
        result
    }

    /// Whether a node is shown, and has no children, mask, picture or 3D transform.
    #[inline]
    pub fn is_simple_leaf(&self, slot: NodeSlot) -> bool {
        let apart = NodeFlags::APART | NodeFlags::PICTURE;
        !self.has(slot, NodeFlags::HIDDEN | NodeFlags::MASK | NodeFlags::SPATIAL | apart)
            && self.child_count(slot) == 0
    }

    /// The size that was set on a node, if any.
    #[inline]
    pub(crate) fn own_size(&self, slot: NodeSlot) -> Option<Vec2> {
        self.has(slot, NodeFlags::SIZED).then_some(self.bodies[slot].size)
    }

    #[inline(always)]
    pub(crate) fn size(&self, slot: NodeSlot) -> Vec2 {
        self.own_size(slot).unwrap_or_else(|| match self.drawable(slot).kind() {
            DrawKind::Nothing => self.mask(slot).map_or(Vec2::ZERO, Mask::natural_size),
            _ => self.drawable(slot).natural_size(),
        })
    }

    /// A sprite's frame can be set with no word to its node, so the pivot is looked up here.
    #[inline(always)]
    pub(crate) fn anchor(&self, slot: NodeSlot) -> Vec2 {
        let body = &self.bodies[slot];
        match self.drawable(slot) {
            Drawable::Sprite(sprite) if !body.flags.contains(NodeFlags::KEEPS_ANCHOR) => {
                sprite.pivot().unwrap_or(body.anchor)
            }
            _ => body.anchor,
        }
    }

    /// A node's box, in its own coordinates.
    #[inline(always)]
    pub fn bounds(&self, slot: NodeSlot) -> Rect {
        let size = self.size(slot);
        let min = -self.anchor(slot) * size;
        Rect { min, max: min + size }
    }

    /// A node's box, moved as a flip about its sprite's pivot moves it.
    #[inline(always)]
    pub fn drawn_box(&self, slot: NodeSlot) -> Rect {
        match self.drawable(slot) {
            Drawable::Sprite(sprite) => sprite.extent(self.bounds(slot)),
            _ => self.bounds(slot),
        }
    }

    /// What overlap queries find a node by, in its own coordinates.
    #[inline(always)]
    pub(crate) fn hit_box(&self, slot: NodeSlot) -> Rect {
        match self.drawable(slot) {
            Drawable::Sprite(sprite) => sprite.extent(self.bounds(slot)),
            drawable => drawable.hit_box(self.bounds(slot)),
        }
    }

    /// Whether a node clips its descendants.
    #[inline]
    pub fn is_mask(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::MASK)
    }

    /// What a node clips its descendants to.
    pub fn mask(&self, slot: NodeSlot) -> Option<&Mask> {
        self.extra(slot)?.mask.as_ref()
    }

    /// A node's mask, placed by the node's transform within its plane.
    pub fn placed_mask(&self, slot: NodeSlot, world: Affine2) -> Option<MaskDraw<'_>> {
        let mask = self.mask(slot)?;
        Some(MaskDraw {
            figure: mask.figure(self.bounds(slot)),
            inverted: mask.inverted,
            soft: mask.is_soft(),
            world,
        })
    }

    #[inline]
    pub(crate) fn ask_needs(&self, slot: NodeSlot) -> Needs {
        let mut needs = self.drawable(slot).needs();
        needs.set(Needs::SHADOW, self.has(slot, NodeFlags::CASTS_SHADOW));
        if let Some(extra) = self.extra(slot) {
            needs.set(Needs::PICTURE, self.is_apart(slot));
            needs.set(Needs::PINNING, extra.pin.is_some() || self.parallax(slot).is_some());
            needs.set(Needs::BONE, extra.rider.is_some());
            if extra.mask.as_ref().and_then(Mask::texture).is_some_and(|t| t.is_render_target()) {
                needs |= Needs::MASK_CHECK;
            }
        }
        needs
    }

    /// The names from the root down to a node, with `#n` for an unnamed nth child.
    pub fn path(&self, slot: NodeSlot) -> String {
        let mut parts: Vec<String> = (self.lineage(slot).filter(|slot| *slot != NodeSlot::ROOT))
            .map(|slot| match self.name(slot) {
                "" => format!("#{}", self.place_among_siblings(slot)),
                name => name.to_owned(),
            })
            .collect();
        parts.reverse();
        if parts.is_empty() { "/".into() } else { parts.join("/") }
    }
}
