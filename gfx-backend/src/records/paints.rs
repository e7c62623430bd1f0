//! The paints that quads use, each kept once.

use rustc_hash::FxHashMap;

use crate::primitives::quad_flags::TEXTURE_SHIFT;
use crate::resources::WeakTexture;
use crate::{Blend, Material, Texture2D, index_types};

/// A blank quad that holds a place in a list for something that is not made of quads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// A 2D mesh, or a user's callback.
    Unbatched,
    /// The opaque parts of a 3D mesh.
    Opaque,
    /// Its other parts.
    Transparent,
    /// Where a mask begins.
    EnterMask,
    /// Where it ends.
    LeaveMask,
    /// Where a subtree that is drawn apart begins.
    EnterPicture,
    /// Where it ends.
    LeavePicture,
}

const MARKERS: [Marker; 7] = [
    Marker::Unbatched,
    Marker::Opaque,
    Marker::Transparent,
    Marker::EnterMask,
    Marker::LeaveMask,
    Marker::EnterPicture,
    Marker::LeavePicture,
];

index_types! {
    /// Names one of the [`Paints`], or else a marker.
    pub(super) struct PaintIndex;
}

impl PaintIndex {
    /// That of a quad which is not in use.
    pub const NONE: Self = Self(u32::MAX);

    pub fn of_marker(marker: Marker) -> Self {
        Self(u32::MAX - 1 - marker as u32)
    }

    #[inline]
    pub fn marker(self) -> Option<Marker> {
        MARKERS.get((u32::MAX - 1).wrapping_sub(self.0) as usize).copied()
    }
}

/// What quads must share to be in one draw, textures aside. Equal materials give equal keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawKey {
    pub(super) material: Option<u64>,
    pub(super) blend: Blend,
}

#[derive(Default)]
pub(super) struct PaintRecord {
    /// Weak, so that a renderer keeps no texture of a dropped scene alive. Its id is 0 for none.
    pub texture: WeakTexture,
    pub material: Option<Material>,
    /// Never additive: that is a flag of the quad.
    pub blend: Blend,
    quads: u32,
}

impl PaintRecord {
    #[inline]
    pub fn draw_key(&self) -> DrawKey {
        DrawKey { material: self.material.as_ref().map(Material::key), blend: self.blend }
    }

    /// Whether they are in one draw whatever happens to their materials.
    #[inline]
    pub fn always_joins(&self, other: &Self) -> bool {
        let own = self.identity();
        let others = other.identity();
        (own.material, own.blend) == (others.material, others.blend)
    }

    #[inline]
    fn identity(&self) -> Identity {
        let material = self.material.as_ref().map_or(0, Material::address);
        Identity { texture: self.texture.id, material, blend: self.blend }
    }
}

/// What a quad's record holds of a texture's id. The shader finds the slot that has the same.
#[inline]
pub(super) fn texture_tag(id: u64) -> u32 {
    id as u32 & (u32::MAX >> TEXTURE_SHIFT)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity {
    texture: u64,
    material: usize,
    blend: Blend,
}

#[derive(Default)]
pub(super) struct Paints {
    records: Vec<PaintRecord>,
    ids: FxHashMap<Identity, PaintIndex>,
    last: Option<(Identity, PaintIndex)>,
    free: Vec<PaintIndex>,
    /// Paints that have had no quads at some time in this frame.
    idle: Vec<PaintIndex>,
}

impl Paints {
    #[inline]
    pub fn get(&self, id: PaintIndex) -> &PaintRecord {
        &self.records[id]
    }

    #[inline]
    pub fn find(
        &mut self,
        texture: Option<&Texture2D>,
        material: Option<&Material>,
        blend: Blend,
    ) -> PaintIndex {
        let identity = Identity {
            texture: texture.map_or(0, Texture2D::id),
            material: material.map_or(0, Material::address),
            blend: if blend == Blend::Add { Blend::Alpha } else { blend },
        };
        if let Some((_, id)) = self.last.filter(|(last, _)| *last == identity) {
            return id;
        }
        let id = self.ids.get(&identity).copied().unwrap_or_else(|| {
            let texture = texture.map(Texture2D::downgrade).unwrap_or_default();
            let material = material.cloned();
            self.add(PaintRecord { texture, material, blend: identity.blend, quads: 0 })
        });
        self.last = Some((identity, id));
        id
    }

    #[cold]
    fn add(&mut self, paint: PaintRecord) -> PaintIndex {
        let id = self.free.pop().unwrap_or_else(|| {
            self.records.push(PaintRecord::default());
            PaintIndex(self.records.len() as u32 - 1)
        });
        self.ids.insert(paint.identity(), id);
        self.records[id] = paint;
        self.idle.push(id);
        id
    }

    /// Gives some quads another paint. Returns whether any of them had a different one.
    #[inline]
    pub fn assign(&mut self, quads: &mut [PaintIndex], new: PaintIndex) -> bool {
        if quads.iter().fold(true, |all, old| all & (*old == new)) {
            return false;
        }
        if let Some(paint) = self.records.get_mut(new.index()) {
            paint.quads += quads.len() as u32;
        }
        for old in quads.iter_mut().map(|quad| std::mem::replace(quad, new)) {
            if let Some(paint) = self.records.get_mut(old.index()) {
                paint.quads -= 1;
                self.idle.extend((paint.quads == 0).then_some(old));
            }
        }
        true
    }

    /// Lets go of the paints that no quad uses.
    pub fn tidy(&mut self) {
        self.last = None;
        for id in self.idle.drain(..) {
            let paint = &mut self.records[id];
            if paint.quads == 0 && self.ids.get(&paint.identity()) == Some(&id) {
                self.ids.remove(&std::mem::take(paint).identity());
                self.free.push(id);
            }
        }
    }

    /// The key of each paint, in an order that holds for as long as the paints do.
    pub fn draw_keys(&self) -> impl Iterator<Item = DrawKey> {
        self.records.iter().map(PaintRecord::draw_key)
    }
}
