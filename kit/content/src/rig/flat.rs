//! The parts of a 2D rig. Y points up, and angles are in degrees, counter-clockwise.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use twinpipe_core::SpriteFrame;
use twinpipe_core::pipeline::turn;
use twinpipe_gfx::{Blend, Rect};

use super::{Rig, Weights};

/// Pictures on bones. Its parts name each other by their indices here.
#[derive(Clone, Debug, Default)]
pub struct FlatRig {
    /// In any order.
    pub bones: Vec<Bone>,
    /// From back to front.
    pub slots: Vec<Slot>,
    /// Other sets of attachments.
    pub skins: Vec<Skin>,
    /// In the order that they apply to one bone.
    pub constraints: Vec<Ik>,
    /// How many vertices each [`Target::Deform`](super::Target::Deform) moves.
    pub deforms: Vec<usize>,
}

/// A bone of a [`FlatRig`].
#[derive(Clone, Debug, Default)]
pub struct Bone {
    /// What riders and games know it by.
    pub name: String,
    /// The bone that it hangs from.
    pub parent: Option<usize>,
    /// Where it is at rest.
    pub pose: BonePose,
    /// How far its tip is along its x axis.
    pub length: f32,
    /// What it does not take from its parent.
    pub ignores: Inheritance,
}

bitflags::bitflags! {
    /// The parts of a parent's transform.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Inheritance: u8 {
        /// Without it, a bone's position is measured from the rig's origin.
        const POSITION = 1;
        /// Its turning.
        const ROTATION = 1 << 1;
        /// Its scale and skew.
        const SCALE = 1 << 2;
        /// Its mirroring. Only a bone that ignores its scale can ignore this.
        const REFLECTION = 1 << 3;
    }
}

/// A bone's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BonePose {
    /// Of its joint.
    pub position: Vec2,
    /// Of its x axis.
    pub rotation: f32,
    /// How much further its y axis is turned.
    pub skew: f32,
    /// Along each axis.
    pub scale: Vec2,
}

impl Default for BonePose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: 0.0, skew: 0.0, scale: Vec2::ONE }
    }
}

impl BonePose {
    /// Takes the bone's coordinates to its parent's.
    #[inline]
    pub fn matrix(&self) -> Affine2 {
        let along = turn(self.rotation);
        let across = if self.skew == 0.0 { along } else { turn(self.rotation + self.skew) }.perp();
        Affine2::from_cols(along * self.scale.x, across * self.scale.y, self.position)
    }

    pub(crate) fn to_array(self) -> [f32; 6] {
        let Self { position, rotation, skew, scale } = self;
        [position.x, position.y, rotation, skew, scale.x, scale.y]
    }

    #[inline]
    pub(crate) fn from_array([x, y, rotation, skew, width, height]: [f32; 6]) -> Self {
        Self { position: Vec2::new(x, y), rotation, skew, scale: Vec2::new(width, height) }
    }
}

/// A place in the draw order, which shows one attachment on a bone.
#[derive(Clone, Debug)]
pub struct Slot {
    /// What games know it by.
    pub name: String,
    /// The bone that carries it.
    pub bone: usize,
    /// What it can show, unless a skin has others for it.
    pub attachments: Vec<Attachment>,
    /// The one that it shows at rest.
    pub shown: Option<usize>,
    /// Its red, green, blue and alpha at rest, from 0 to 1.
    pub color: Vec4,
    /// How it covers what is under it.
    pub blend: Blend,
}

impl Slot {
    /// One that shows the first of some attachments as it is.
    pub fn new(name: impl Into<String>, bone: usize, attachments: Vec<Attachment>) -> Self {
        let name = name.into();
        Self { name, bone, attachments, shown: Some(0), color: Vec4::ONE, blend: Blend::Alpha }
    }
}

/// Other attachments for some slots.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// What games know it by.
    pub name: String,
    /// Each slot's index, and what takes the place of its own attachments.
    pub slots: std::collections::BTreeMap<usize, Vec<Attachment>>,
}

/// Something that a slot can show.
#[derive(Clone, Debug, Default)]
pub struct Attachment {
    /// What games know it by.
    pub name: String,
    /// Its place on the slot's bone. A mesh with weights ignores this.
    pub transform: Affine2,
    /// What is drawn.
    pub look: Look,
}

/// What an [`Attachment`] draws.
#[derive(Clone, Debug, Default)]
pub enum Look {
    /// It only holds a place among the slot's attachments.
    #[default]
    Nothing,
    /// A picture over a rectangle.
    Image(SpriteFrame, Rect),
    /// A picture over triangles, with the index of the deform that moves them.
    Mesh(SpriteFrame, Arc<FlatMesh>, Option<usize>),
    /// Another rig. When it is shown it plays this animation, or else its default one.
    Rig(Rig, Option<String>),
}

/// Triangles that bend.
#[derive(Clone, Debug, Default)]
pub struct FlatMesh {
    /// Where each is at rest.
    pub vertices: Vec<Vec2>,
    /// Each one's point of the picture as it is packed, from (0, 0) at its top left to (1, 1).
    pub uvs: Vec<Vec2>,
    /// The three vertices of each.
    pub triangles: Arc<[[u32; 3]]>,
    /// A bone, and what takes a vertex to that bone's coordinates.
    pub bindings: Vec<(usize, Affine2)>,
    /// With none, it moves with its slot's bone.
    pub weights: Weights,
}

/// Turns a bone, or it and its parent, so that its tip reaches for another bone.
#[derive(Clone, Debug)]
pub struct Ik {
    /// The bone that reaches.
    pub bone: usize,
    /// The bone that it reaches for.
    pub target: usize,
    /// Whether its parent turns too, as a thigh does with a shin.
    pub turns_parent: bool,
    /// Whether their joint then lies to the left of the way to the target.
    pub bends_left: bool,
    /// How far it holds, from 0 to 1.
    pub weight: f32,
}

impl FlatRig {
    /// The upper bone of those that a constraint turns.
    pub(crate) fn root_of(&self, ik: &Ik) -> usize {
        self.bones[ik.bone].parent.filter(|_| ik.turns_parent).unwrap_or(ik.bone)
    }

    /// Each slot's index with its attachments, its own and then those of each skin.
    pub(super) fn attachment_lists(&self) -> impl Iterator<Item = (usize, &[Attachment])> {
        let own = self.slots.iter().map(|slot| &slot.attachments).enumerate();
        let skins =
            self.skins.iter().flat_map(|skin| &skin.slots).map(|(slot, list)| (*slot, list));
        own.chain(skins).map(|(slot, list)| (slot, list.as_slice()))
    }
}
