//! Gathers a scene's primitives into one part for each material.

use std::collections::BTreeMap;

use gltf::{Node, Primitive};
use twinpipe_core::MeshPart;

use super::file::File;
use super::look::Looks;
use super::primitive::{self, Triangles};
use crate::Assets;
use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};

/// A vertex or an index, once nodes are baked in. It is copied a few times on the way.
const VERTEX: Price = Price { what: "vertices and indices", bytes: 128 };

/// `add` puts a node's primitive into its part, and may keep a `T` beside that.
pub fn gather<'a, T: Default>(
    file: &'a File,
    nodes: &[Node<'a>],
    assets: &mut Assets,
    budget: &mut Budget,
    mut add: impl FnMut(&Node, &Primitive, &mut Triangles, &mut T) -> Result<(), Cause>,
) -> Result<Vec<(MeshPart, T)>, Cause> {
    let shown = nodes.iter().filter_map(|node| Some((node, node.mesh()?)));
    let mut looks = Looks::new(file, assets);
    let primitives = primitives(nodes).map(|(_, primitive)| primitive);
    looks.measure(primitives.filter(primitive::has_triangles).map(|it| it.material()), budget)?;

    let mut by_material = BTreeMap::new();
    for (node, mesh) in shown {
        for primitive in mesh.primitives().filter(primitive::has_triangles) {
            let material = primitive.material();
            let (_, triangles, extra) = by_material.entry(material.index()).or_insert((
                material,
                Triangles::default(),
                T::default(),
            ));
            let place = || format!("meshes[{}].primitives[{}]", mesh.index(), primitive.index());
            add(node, &primitive, triangles, extra).map_err(|cause| explained(place(), cause))?;
        }
    }
    let filled = by_material.into_values().filter(|(_, triangles, _)| !triangles.is_empty());
    let parts = filled.map(|(material, triangles, extra)| {
        let linear_colors = triangles.mixes_colors();
        let geometry = triangles.into_geometry(file.uv_mappings(&material).emission.is_some())?;
        Ok((MeshPart { linear_colors, ..looks.part(geometry, &material)? }, extra))
    });
    parts.collect()
}

/// Pays for the triangles of these nodes, which must come before anything visits each of them.
pub fn charge(file: &File, nodes: &[Node], budget: &mut Budget) -> Result<(), Cause> {
    let costs: Vec<usize> = (file.document.meshes())
        .map(|mesh| mesh.primitives().map(|p| primitive::cost(&p)).fold(0, usize::saturating_add))
        .collect();
    let meshes = nodes.iter().filter_map(Node::mesh);
    let cost = meshes.map(|mesh| costs[mesh.index()]).fold(0, usize::saturating_add);
    Ok(budget.charge(VERTEX, cost as u64)?)
}

/// Each primitive of each node.
pub fn primitives<'a, 'b>(
    nodes: &'b [Node<'a>],
) -> impl Iterator<Item = (&'b Node<'a>, Primitive<'a>)> {
    let of_node = |node| {
        Node::mesh(node).into_iter().flat_map(|mesh| mesh.primitives()).map(move |it| (node, it))
    };
    nodes.iter().flat_map(of_node)
}
