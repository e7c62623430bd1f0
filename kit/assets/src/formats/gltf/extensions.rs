//! Which extensions a model may require, and what those that are read mean in glTF's own terms.

use serde_json::{Value, json};

use super::uv;
use crate::error::Cause;

const WEBP: &str = "EXT_texture_webp";

/// The beginnings of the names of those that are read, or that change nothing which is drawn here:
/// lights, reflections, animations and notes.
const ALLOWED: [&str; 9] = [
    WEBP,
    uv::EXTENSION,
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_pointer",
    "KHR_audio",
    "KHR_xmp",
];

pub fn check(required: &[String]) -> Result<(), Cause> {
    match required.iter().find(|name| !ALLOWED.iter().any(|start| name.starts_with(start))) {
        Some(name) => Err(format!("it needs {name}; export it without that extension").into()),
        None => Ok(()),
    }
}

/// The objects in one of a document's lists.
pub fn objects<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    let items = root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter(|item| item.is_object())
}

/// Writes what extensions say into the keys that they stand in for.
pub fn apply(root: &mut Value) {
    for texture in objects(root, "textures") {
        let webp = texture.pointer(&format!("/extensions/{WEBP}/source")).cloned();
        let has_fallback = texture.get("source").is_some();
        if let Some(source) = webp.filter(|_| cfg!(feature = "webp") || !has_fallback) {
            texture["source"] = source;
        }
    }
    for material in objects(root, "materials") {
        let extensions = material.get("extensions").cloned().unwrap_or_default();
        if let Some(older) = extensions.get("KHR_materials_pbrSpecularGlossiness") {
            let factor = older.get("diffuseFactor").cloned().unwrap_or(json!([1, 1, 1, 1]));
            material["pbrMetallicRoughness"] =
                json!({ "baseColorFactor": factor, "baseColorTexture": older["diffuseTexture"] });
        }
        let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
        let channels = material.get_mut("emissiveFactor").and_then(Value::as_array_mut);
        for channel in channels.into_iter().flatten() {
            if let Some((factor, strength)) = channel.as_f64().zip(strength) {
                *channel = json!(factor * strength);
            }
        }
    }
}
