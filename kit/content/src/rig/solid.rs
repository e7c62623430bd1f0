//! The parts of a 3D rig.

use glam::{Mat4, Quat, Vec3};
use twinpipe_core::MeshPart;

use super::Weights;

/// A model on bones. Its parts name each other by their indices here.
#[derive(Clone, Debug, Default)]
pub struct SolidRig {
    /// In any order.
    pub bones: Vec<SolidBone>,
    /// A bone, and what takes a vertex to that bone's coordinates.
    pub bindings: Vec<(usize, Mat4)>,
    /// What is drawn.
    pub parts: Vec<SkinnedPart>,
    /// The morph weights of each [`Target::Deform`](super::Target::Deform), at rest.
    pub deforms: Vec<Vec<f32>>,
}

/// A bone of a [`SolidRig`], at rest in its parent.
#[derive(Clone, Debug)]
pub struct SolidBone {
    /// What riders and games know it by.
    pub name: String,
    /// The bone that it hangs from.
    pub parent: Option<usize>,
    /// Of its joint.
    pub position: Vec3,
    /// About that.
    pub rotation: Quat,
    /// Along each of its axes.
    pub scale: Vec3,
}

/// Triangles that bones move.
#[derive(Clone, Debug)]
pub struct SkinnedPart {
    /// Its look, and its vertices before any bone moves them.
    pub part: MeshPart,
    /// For each of those vertices.
    pub weights: Weights,
    /// What is added to them first.
    pub morphs: Vec<Morph>,
}

/// Another shape for a stretch of a part's vertices.
#[derive(Clone, Debug)]
pub struct Morph {
    /// The deform that has its weight.
    pub deform: usize,
    /// Which of that one's weights it is.
    pub weight: usize,
    /// Where the stretch begins.
    pub first_vertex: usize,
    /// What it adds to the position and the normal of each, at a weight of 1.
    pub offsets: Vec<[Vec3; 2]>,
}
