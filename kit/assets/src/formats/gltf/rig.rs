//! A model that moves: each of its nodes is a bone.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use glam::{Mat4, Quat, Vec3, Vec4, Vec4Swizzles};
use gltf::accessor::Dimensions;
use gltf::{Node, Primitive};
use twinpipe_content::rig::{
    Morph, Rig, RigBody, RigData, SkinnedPart, SolidBone, SolidRig, Weights,
};

use super::file::File;
use super::primitive::{self, Triangles};
use super::scene::{bindings, place_nodes, weights};
use super::vertices::{self, Influences, Pose};
use super::{animation, parts};
use crate::budget::{Budget, Price};
use crate::error::Cause;
use crate::{Assets, Error, Origin, Result};

/// What one morph target adds to one vertex or index.
const MORPH_OFFSET: Price = Price { what: "morph targets", bytes: 24 };

pub fn load(assets: &mut Assets, path: &Path) -> Result<Rig> {
    let mut budget = Budget::default();
    let file = File::open(assets, path, &mut budget)?;
    read(&file, assets, &mut budget).map_err(|cause| Error::file(path, cause))
}

fn read(file: &File, assets: &mut Assets, budget: &mut Budget) -> Result<Rig, Cause> {
    let (nodes, worlds) = place_nodes(&file.document)?;
    parts::charge(file, &nodes, budget)?;
    for (_, primitive) in parts::primitives(&nodes) {
        let targets = primitive.morph_targets().len() as u64;
        budget.charge(MORPH_OFFSET, targets.saturating_mul(primitive::cost(&primitive) as u64))?;
    }
    let mut builder = Builder::new(file, worlds);
    nodes.iter().try_for_each(|node| builder.add_node(node))?;
    let add = |node: &Node, primitive: &Primitive, triangles: &mut _, moving: &mut _| {
        builder.add_primitive(node, primitive, triangles, moving)
    };
    let parts = parts::gather(file, &nodes, assets, budget, add)?.into_iter();
    let Builder { mut rig, deforms, .. } = builder;
    rig.parts =
        parts.map(|(part, (weights, morphs))| SkinnedPart { part, weights, morphs }).collect();
    Ok(Rig::new(RigData {
        name: String::new(),
        animations: animation::read_all(file, &rig, &deforms, budget)?,
        body: RigBody::Solid(rig),
        default_animation: 0,
        tag: Some(Origin::file(&file.path).into()),
    })?)
}

fn bones(file: &File) -> Vec<SolidBone> {
    let mut bones = Vec::from_iter(file.document.nodes().map(|node| {
        let (position, rotation, scale) = node.transform().decomposed();
        SolidBone {
            name: node.name().map_or_else(|| node.index().to_string(), String::from),
            parent: None,
            position: position.into(),
            // A matrix that is scaled to nothing has none.
            rotation: Some(Quat::from_array(rotation))
                .filter(|it| it.is_finite())
                .unwrap_or_default(),
            scale: scale.into(),
        }
    }));
    for node in file.document.nodes() {
        node.children().for_each(|child| bones[child.index()].parent = Some(node.index()));
    }
    bones
}

struct Builder<'a> {
    file: &'a File,
    rig: SolidRig,
    /// Of each node at rest, and of each binding.
    worlds: Vec<Mat4>,
    bound: Vec<Mat4>,
    /// The bindings of each skin.
    skins: HashMap<usize, Range<usize>>,
    /// By node, its own binding, and the deform of its mesh.
    own_bindings: HashMap<usize, usize>,
    deforms: HashMap<usize, usize>,
}

impl<'a> Builder<'a> {
    fn new(file: &'a File, worlds: Vec<Mat4>) -> Self {
        let rig = SolidRig { bones: bones(file), ..SolidRig::default() };
        let (bound, skins, own_bindings, deforms) = Default::default();
        Self { file, rig, worlds, bound, skins, own_bindings, deforms }
    }

    fn bind(&mut self, bindings: &[(usize, Mat4)]) -> Range<usize> {
        let first = self.bound.len();
        self.bound.extend(bindings.iter().map(|(node, into)| self.worlds[*node] * *into));
        self.rig.bindings.extend(bindings);
        first..self.bound.len()
    }

    fn add_node(&mut self, node: &Node) -> Result<(), Cause> {
        let Some(mesh) = node.mesh() else { return Ok(()) };
        let own = self.bind(&[(node.index(), Mat4::IDENTITY)]);
        self.own_bindings.insert(node.index(), own.start);
        if let Some(skin) = node.skin().filter(|skin| !self.skins.contains_key(&skin.index())) {
            let joints = self.bind(&bindings(self.file, &skin)?);
            self.skins.insert(skin.index(), joints);
        }
        if let Some(targets @ 1..) = mesh.primitives().map(|it| it.morph_targets().len()).max() {
            let at_rest = weights(node).iter().copied().chain(std::iter::repeat(0.0));
            self.deforms.insert(node.index(), self.rig.deforms.len());
            self.rig.deforms.push(at_rest.take(targets).collect());
        }
        Ok(())
    }

    fn add_primitive(
        &self,
        node: &Node,
        primitive: &Primitive,
        triangles: &mut Triangles,
        (weights, morphs): &mut (Weights, Vec<Morph>),
    ) -> Result<(), Cause> {
        let unposed = Pose { world: Mat4::IDENTITY, joints: &[], weights: &[] };
        let (vertices, _) = vertices::read(self.file, primitive, &unposed)?;
        let joints = node.skin().map_or(0..0, |skin| self.skins[&skin.index()].clone());
        let influences = Influences::read(self.file, primitive, joints.len())?;
        let own = self.own_bindings[&node.index()];
        let at_rest = |vertex| {
            influences.blend(vertex, &self.bound[joints.clone()]).unwrap_or(self.bound[own])
        };
        let handedness: f32 =
            (0..vertices.len()).map(|it| at_rest(it).determinant().signum()).sum();

        let first_vertex = triangles.vertex_count();
        let sources = triangles.add(self.file, primitive, vertices, false)?;
        if handedness < 0.0 {
            triangles.turn_over_from(first_vertex);
        }
        let sides = if primitive.material().double_sided() { &[1.0, -1.0][..] } else { &[1.0] };
        let made =
            || sides.iter().flat_map(|side| sources.iter().map(move |it| (*it as usize, *side)));
        for (source, _) in made() {
            let mut shares = influences.of(source).peekable();
            let alone = shares.peek().is_none().then_some((own as u32, 1.0));
            weights.push(
                shares.map(|(joint, share)| ((joints.start + joint) as u32, share)).chain(alone),
            );
        }
        for (weight, target) in primitive.morph_targets().enumerate() {
            let read = |accessor: Option<_>, name| {
                let role = format!("targets[{weight}].{name}");
                let read = |it| {
                    self.file.attribute(it, &[Dimensions::Vec3], vertices::count(primitive), &role)
                };
                accessor.map(read).transpose().map(Option::unwrap_or_default)
            };
            let (moves, turns) =
                (read(target.positions(), "POSITION")?, read(target.normals(), "NORMAL")?);
            let of =
                |all: &[Vec4], source: usize| all.get(source).map_or(Vec3::ZERO, |it| it.xyz());
            let offsets = made()
                .map(|(source, side)| [of(&moves, source), of(&turns, source) * side])
                .collect();
            morphs.push(Morph {
                deform: self.deforms[&node.index()],
                weight,
                first_vertex,
                offsets,
            });
        }
        Ok(())
    }
}
