//! Where a material reads its textures: `texCoord`, and the `KHR_texture_transform` extension.

use glam::{Affine2, Vec2};
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Cause, explained};

pub const EXTENSION: &str = "KHR_texture_transform";

#[derive(Clone, Copy, Default)]
pub struct UvMappings {
    pub base: UvMapping,
    /// That of the emissive texture, where there is one and it differs.
    pub emission: Option<UvMapping>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct UvMapping {
    /// The n of `TEXCOORD_n`.
    pub set: u32,
    pub transform: Affine2,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

/// One for each of a document's materials.
pub fn mappings(root: &Value) -> Result<Vec<UvMappings>, Cause> {
    let of_material = |(index, material): (usize, &Value)| {
        let bad = |error| explained(format!("materials[{index}]: bad {EXTENSION}"), error);
        let base = mapping(&material["pbrMetallicRoughness"]["baseColorTexture"]).map_err(bad)?;
        let emission = material.get("emissiveTexture").map(mapping).transpose().map_err(bad)?;
        Ok(UvMappings { base, emission: emission.filter(|own| *own != base) })
    };
    root["materials"].as_array().into_iter().flatten().enumerate().map(of_material).collect()
}

fn mapping(texture: &Value) -> serde_json::Result<UvMapping> {
    let given = Option::<Transform>::deserialize(&texture["extensions"][EXTENSION])?;
    let Transform { offset, rotation, scale, tex_coord } = given.unwrap_or_default();
    let scale = scale.map_or(Vec2::ONE, Vec2::from);
    Ok(UvMapping {
        set: tex_coord.unwrap_or(texture["texCoord"].as_u64().unwrap_or(0) as u32),
        // The rotation is counter-clockwise, with v pointing down.
        transform: Affine2::from_scale_angle_translation(scale, -rotation, offset.into()),
    })
}
