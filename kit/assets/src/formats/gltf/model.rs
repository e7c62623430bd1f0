//! A model that stands still.

use std::collections::HashMap;
use std::path::Path;

use glam::Mat4;
use twinpipe_core::Mesh;
use twinpipe_gfx::Sampling;

use super::file::File;
use super::parts;
use super::scene::{bindings, place_nodes, weights};
use super::vertices::{self, Pose};
use crate::budget::{Budget, Price};
use crate::error::Cause;
use crate::{Assets, Error, Origin, Result};

/// A vertex of a morph target that is added to a node's mesh.
const MORPHED_VERTEX: Price = Price { what: "morph targets", bytes: 16 };

impl Assets {
    /// The default scene of a glTF or GLB file, in its own units, with a part for each material.
    ///
    /// Node transforms and default morph weights are baked in, and a skinned mesh is in its rest
    /// pose. Of a material, the base colour, emission, alpha mode, double-sidedness and
    /// `KHR_materials_unlit` are used. Lights, points and lines are left out, and so are
    /// animations: `skeleton` plays those.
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
    parts::charge(file, &nodes, budget)?;
    for (node, primitive) in parts::primitives(&nodes) {
        let targets = primitive.morph_targets().len().min(weights(node).len());
        budget
            .charge(MORPHED_VERTEX, vertices::count(&primitive).max(1) as u64 * targets as u64)?;
    }
    let mut skins = HashMap::<_, Vec<Mat4>>::new();
    for skin in nodes.iter().filter(|node| node.mesh().is_some()).filter_map(gltf::Node::skin) {
        if let std::collections::hash_map::Entry::Vacant(entry) = skins.entry(skin.index()) {
            entry.insert(
                bindings(file, &skin)?
                    .into_iter()
                    .map(|(node, bind)| worlds[node] * bind)
                    .collect(),
            );
        }
    }
    let parts =
        parts::gather(file, &nodes, assets, budget, |node, primitive, triangles, (): &mut ()| {
            let joints = node.skin().map_or(&[][..], |skin| &skins[&skin.index()]);
            let pose = Pose { world: worlds[node.index()], joints, weights: weights(node) };
            let (vertices, is_mirrored) = vertices::read(file, primitive, &pose)?;
            triangles.add(file, primitive, vertices, is_mirrored).map(drop)
        })?;
    let is_empty_scene = nodes.is_empty() && file.document.scenes().len() > 0;
    if parts.is_empty() && !is_empty_scene {
        return Err("its scene holds no triangles".into());
    }
    let parts = parts.into_iter().map(|(part, ())| part).collect();
    Ok(Mesh { parts, tag: Some(Origin::file(&file.path).into()) })
}
