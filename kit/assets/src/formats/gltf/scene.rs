//! Which nodes a model shows, and where they are at rest.

use glam::Mat4;
use gltf::accessor::{DataType, Dimensions};

use super::file::File;
use crate::error::Cause;

/// The weights of the morph targets of a node's mesh: its own, or else the mesh's.
pub fn weights<'a>(node: &gltf::Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default()
}

/// The nodes of the scene to show, and the world matrix of every node of the file.
pub fn place_nodes(document: &gltf::Document) -> Result<(Vec<gltf::Node<'_>>, Vec<Mat4>), Cause> {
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

/// Each joint of a skin: its node, and what takes a vertex to that node's coordinates.
pub fn bindings(file: &File, skin: &gltf::Skin) -> Result<Vec<(usize, Mat4)>, Cause> {
    let accessor = skin.inverse_bind_matrices();
    file.check(accessor, &[Dimensions::Mat4], &[DataType::F32], "inverseBindMatrices")?;
    let reader = skin.reader(|buffer| file.buffer(&buffer));
    let binds = reader.read_inverse_bind_matrices().into_iter().flatten();
    let binds = binds.map(|bind| Mat4::from_cols_array_2d(&bind));
    let nodes = skin.joints().map(|joint| joint.index());
    Ok(nodes.zip(binds.chain(std::iter::repeat(Mat4::IDENTITY))).collect())
}
