//! Draws equal meshes as copies in one draw.

use glam::{Mat3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use twinpipe_core::pipeline::{
    Frame, NodeSlot, Placement, Planes, Tree, View, each_copy, float_key,
};
use twinpipe_core::{Error, MeshPart};
use twinpipe_gfx::records::PlaneIndex;
use twinpipe_gfx::{
    BreakReason, Cause, DepthMode, DrawState, Geometry, MeshInstance, Rect, index_types,
};

use crate::{ItemIndex, Joiner};

/// A part is compared with no more than this many others that have its geometry.
const MOST_COMPARED: usize = 16;

index_types! {
    struct KeyIndex;
}

/// Collects the parts of meshes that follow each other in one group.
#[derive(Default)]
pub(crate) struct Instancer {
    keys: Vec<InstanceKey>,
    keys_by_geometry: FxHashMap<Geometry, SmallVec<[KeyIndex; 2]>>,
    copies: Vec<PartCopy>,
    joiner: Joiner,
    order: Vec<ItemIndex>,
    instances: Vec<MeshInstance>,
}

/// All that the copies of one draw share.
struct InstanceKey {
    part: MeshPart,
    is_mirrored: bool,
    /// That of a 2D mesh.
    plane: PlaneIndex,
}

struct PartCopy {
    slot: NodeSlot,
    key: KeyIndex,
    instance: MeshInstance,
}

impl InstanceKey {
    #[inline]
    fn suits(&self, part: &MeshPart, is_mirrored: bool, plane: PlaneIndex) -> bool {
        let own = &self.part;
        (self.is_mirrored, self.plane) == (is_mirrored, plane)
            && (&own.geometry, &own.texture, &own.material)
                == (&part.geometry, &part.texture, &part.material)
            && (own.blend, own.lit, own.alpha_cutoff) == (part.blend, part.lit, part.alpha_cutoff)
            && (own.linear_colors, own.sorted) == (part.linear_colors, part.sorted)
            && own.emission == part.emission
    }
}

impl Instancer {
    pub fn is_empty(&self) -> bool {
        self.copies.is_empty()
    }

    /// Adds those of a node's parts that suit a depth mode.
    pub fn add(
        &mut self,
        tree: &Tree,
        slot: NodeSlot,
        placement: &Placement,
        planes: &Planes,
        view: &View,
        depth: DepthMode,
    ) {
        let is_flat = depth == DepthMode::Flat;
        let state = DrawState { plane: planes.get(placement.plane), stencil: 0, depth };
        each_copy(tree, slot, placement, state, &view.setup.clip_from_world, |part, instance| {
            let plane = if is_flat { placement.plane } else { PlaneIndex::WORLD };
            let key = self.key(part, !is_flat && instance.is_mirrored(), plane);
            self.copies.push(PartCopy { slot, key, instance });
        });
    }

    #[inline]
    fn key(&mut self, part: &MeshPart, is_mirrored: bool, plane: PlaneIndex) -> KeyIndex {
        let suits = |key: &KeyIndex| self.keys[*key].suits(part, is_mirrored, plane);
        let known = self.copies.last().map(|last| last.key).filter(suits).or_else(|| {
            let alike = self.keys_by_geometry.get(&part.geometry)?;
            alike.iter().rev().take(MOST_COMPARED).copied().find(suits)
        });
        known.unwrap_or_else(|| {
            let key = KeyIndex::from_index(self.keys.len());
            self.keys.push(InstanceKey { part: part.clone(), is_mirrored, plane });
            self.keys_by_geometry.entry(part.geometry.clone()).or_default().push(key);
            key
        })
    }

    /// Draws what was added. `state` has no plane.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        view: &View,
        planes: &Planes,
        state: DrawState,
        mut reason: BreakReason,
    ) -> Result<(), Error> {
        self.order.clear();
        self.order.extend((0..self.copies.len() as u32).map(ItemIndex::new));
        match state.depth {
            DepthMode::Flat => {}
            DepthMode::Opaque => self.group_by_key(),
            DepthMode::Transparent => radsort::sort_by_cached_key(&mut self.order, |index| {
                !float_key(view.distance(self.copies[*index].instance.world.w_axis.truncate()))
            }),
        }
        let copy = |index: &ItemIndex| &self.copies[*index];
        for run in self.order.chunk_by(|a, b| copy(a).key == copy(b).key) {
            let InstanceKey { part, plane, .. } = &self.keys[copy(&run[0]).key];
            self.instances.clear();
            self.instances.extend(run.iter().map(|index| copy(index).instance));
            let cause = Cause { owner: copy(&run[0]).slot.as_owner(), reason };
            let state = DrawState { plane: planes.get(*plane), ..state };
            frame.canvas.draw_mesh(&part.draw(&self.instances), state, cause)?;
            reason = BreakReason::VertexFormat;
        }
        self.copies.clear();
        self.keys.clear();
        self.keys_by_geometry.clear();
        Ok(())
    }

    /// The order of opaque parts shows only where they are at the same depth, so those that do not
    /// touch may change places.
    fn group_by_key(&mut self) {
        if self.copies.chunk_by(|a, b| a.key == b.key).count() == self.keys.len() {
            return;
        }
        let origins = self.copies.iter().map(|copy| copy.instance.world.w_axis.truncate());
        let spread =
            origins.clone().fold(Vec3::MIN, Vec3::max) - origins.fold(Vec3::MAX, Vec3::min);
        let thinnest = spread.min_position();
        let from_above =
            |point: Vec3| Vec2::new(point[(thinnest + 1) % 3], point[(thinnest + 2) % 3]);
        let items = self.copies.iter().map(|PartCopy { key, instance, .. }| {
            let [min, max] = self.keys[*key].part.geometry.bounds();
            let center = from_above(instance.world.transform_point3(min.midpoint(max)));
            let half = from_above(Mat3::from_mat4(instance.world).abs() * (max - min)) * 0.501;
            let bounds = Rect { min: center - half, max: center + half };
            (key.get(), if bounds.size().is_finite() { bounds } else { Rect::EVERYTHING })
        });
        if self.joiner.join(items) {
            self.joiner.sort(&mut self.order);
        }
    }
}
