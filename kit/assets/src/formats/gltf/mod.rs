//! Static glTF and GLB models.

mod accessor;
mod extensions;
mod file;
mod look;
mod primitive;
mod uv;
mod vertices;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::Mat4;
use gltf::accessor::{DataType, Dimensions};
use twinpipe_core::{Mesh, MeshPart};
use twinpipe_gfx::Sampling;

use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};
use crate::{Assets, Error, Origin, Result};
use file::File;
use look::Looks;
use primitive::Triangles;
use vertices::Pose;

/// A vertex or an index, once nodes are baked in. It is copied a few times on the way.
const VERTEX: Price = Price { what: "vertices and indices", bytes: 128 };
/// A vertex of a morph target that is added to a node's mesh.
const MORPHED_VERTEX: Price = Price { what: "morph targets", bytes: 16 };

impl Assets {
    /// The default scene of a glTF or GLB file, in its own units, with a part for each material.
    ///
    /// Node transforms and default morph weights are baked in, and a skinned mesh is in its rest
    /// pose. Of a material, the base colour, emission, alpha mode, double-sidedness and
    /// `KHR_materials_unlit` are used. Animations, lights, points and lines are left out.
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<Mesh> {
        self.cached(path, Sampling::default(), |assets, path| {
            let mut budget = Budget::default();
            let file = File::open(assets, path, &mut budget)?;
            bake(&file, assets, &mut budget).map_err(|cause| Error::file(path, cause))
        })
    }
}

fn bake(file: &File, assets: &mut Assets, budget: &mut Budget) -> Result<Mesh, Cause> {
    let (nodes, worlds) = place_nodes(&file.document)?;
    let shown = nodes.iter().filter_map(|node| Some((node, node.mesh()?)));
    let costs: Vec<usize> = (file.document.meshes())
        .map(|mesh| mesh.primitives().map(|p| primitive::cost(&p)).fold(0, usize::saturating_add))
        .collect();
    let cost = shown.clone().map(|(_, mesh)| costs[mesh.index()]).fold(0, usize::saturating_add);
    budget.charge(VERTEX, cost as u64)?;
    for (node, mesh) in shown.clone() {
        for primitive in mesh.primitives() {
            let targets = primitive.morph_targets().len().min(weights(node).len());
            let morphed = vertices::count(&primitive).max(1) as u64 * targets as u64;
            budget.charge(MORPHED_VERTEX, morphed)?;
        }
    }

    let mut looks = Looks::new(file, assets);
    let primitives = shown.clone().flat_map(|(_, mesh)| mesh.primitives());
    looks.measure(primitives.filter(primitive::has_triangles).map(|it| it.material()), budget)?;

    let mut by_material = BTreeMap::new();
    let mut skins = HashMap::new();
    for (node, mesh) in shown {
        let joints = match node.skin() {
            Some(skin) if skins.contains_key(&skin.index()) => &skins[&skin.index()],
            Some(skin) => skins.entry(skin.index()).or_insert(joints(file, &skin, &worlds)?),
            None => &[][..],
        };
        let pose = Pose { world: worlds[node.index()], joints, weights: weights(node) };
        for primitive in mesh.primitives() {
            let material = primitive.material();
            let (_, all) =
                by_material.entry(material.index()).or_insert((material, Triangles::default()));
            all.add(file, &primitive, &pose).map_err(|cause| {
                explained(
                    format!("meshes[{}].primitives[{}]", mesh.index(), primitive.index()),
                    cause,
                )
            })?;
        }
    }
    let parts = (by_material.into_values().filter(|(_, triangles)| !triangles.is_empty()))
        .map(|(material, triangles)| {
            let linear_colors = triangles.mixes_colors();
            let geometry =
                triangles.into_geometry(file.uv_mappings(&material).emission.is_some())?;
            Ok(MeshPart { linear_colors, ..looks.part(geometry, &material)? })
        })
        .collect::<Result<Vec<_>, Cause>>()?;
    let is_empty_scene = nodes.is_empty() && file.document.scenes().len() > 0;
    if parts.is_empty() && !is_empty_scene {
        return Err("its scene holds no triangles".into());
    }
    Ok(Mesh { parts, tag: Some(Origin::file(&file.path).into()) })
}

/// The weights of the morph targets of a node's mesh: its own, or else the mesh's.
fn weights<'a>(node: &gltf::Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default()
}

/// The nodes of the scene to show, and the world matrix of every node of the file.
fn place_nodes(document: &gltf::Document) -> Result<(Vec<gltf::Node<'_>>, Vec<Mat4>), Cause> {
    let mut has_parent = vec![false; document.nodes().len()];
    for child in document.nodes().flat_map(|node| node.children()) {
        if std::mem::replace(&mut has_parent[child.index()], true) {
            return Err(format!("node {} has two parents or is in a cycle", child.index()).into());
        }
    }
    let first_with_nodes = || document.scenes().min_by_key(|scene| scene.nodes().len() == 0);
    let scene = document.default_scene().or_else(first_with_nodes);
    let mut is_shown = vec![scene.is_none(); has_parent.len()];
    scene.iter().flat_map(gltf::Scene::nodes).for_each(|node| is_shown[node.index()] = true);

    let roots = document.nodes().filter(|node| !has_parent[node.index()]);
    let mut pending: Vec<_> = roots.map(|root| (root, Mat4::IDENTITY, false)).collect();
    pending.reverse();
    let mut shown = Vec::new();
    let mut worlds = vec![None; has_parent.len()];
    while let Some((node, parent, is_parent_shown)) = pending.pop() {
        let world = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        let is_shown = is_parent_shown || is_shown[node.index()];
        let first = pending.len();
        pending.extend(node.children().map(|child| (child, world, is_shown)));
        pending[first..].reverse();
        worlds[node.index()] = Some(world);
        shown.extend(is_shown.then_some(node));
    }
    match worlds.iter().position(Option::is_none) {
        Some(index) => Err(format!("node {index} is in or under a cycle of nodes").into()),
        None => Ok((shown, worlds.into_iter().flatten().collect())),
    }
}

/// What takes a vertex to the world for each joint of a skin, at rest.
fn joints(file: &File, skin: &gltf::Skin, worlds: &[Mat4]) -> Result<Vec<Mat4>, Cause> {
    let accessor = skin.inverse_bind_matrices();
    file.check(accessor, &[Dimensions::Mat4], &[DataType::F32], "inverseBindMatrices")?;
    let reader = skin.reader(|buffer| file.buffer(&buffer));
    let binds = reader.read_inverse_bind_matrices().into_iter().flatten();
    let binds = binds.map(|bind| Mat4::from_cols_array_2d(&bind));
    let pairs = skin.joints().zip(binds.chain(std::iter::repeat(Mat4::IDENTITY)));
    Ok(pairs.map(|(joint, bind)| worlds[joint.index()] * bind).collect())
}
