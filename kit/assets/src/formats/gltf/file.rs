//! A model's document and buffers, checked wherever the `gltf` crate would panic instead.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gltf::buffer::{Source, View};
use gltf::json::validation::{Checked, Error as Invalid, Validate};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::extensions;
use super::uv::{self, UvMappings};
use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};
use crate::json::without_position;
use crate::{Assets, Error, Result, data_uri};

const BUFFER_BYTE: Price = Price { what: "buffers", bytes: 4 };

pub struct File {
    pub path: PathBuf,
    pub document: gltf::Document,
    /// As they are written, so that a fault in them stops only what plays them.
    #[cfg_attr(not(feature = "skeletons"), expect(dead_code, reason = "only a skeleton does"))]
    pub animations: Option<Value>,
    buffers: Vec<Rc<Vec<u8>>>,
    /// By material.
    uv_mappings: Vec<UvMappings>,
}

impl File {
    pub fn open(assets: &mut Assets, path: &Path, budget: &mut Budget) -> Result<Self> {
        let in_file = |cause| Error::file(path, cause);
        let (mut root, blob) = read(assets, path)?;
        let animations = root.as_object_mut().and_then(|keys| keys.remove("animations"));
        let uv_mappings = uv::mappings(&root).map_err(in_file)?;
        let root = serde_path_to_error::deserialize(root).map_err(|error| {
            Error::file_at(path, None, crate::json::key_path(error.path()), error.into_inner())
        })?;
        let document = validate(root).map_err(in_file)?;
        let file =
            Self { path: path.into(), document, animations, buffers: Vec::new(), uv_mappings };
        Ok(Self { buffers: file.read_buffers(blob, assets, budget)?, ..file })
    }

    /// Buffers that name one file share its bytes.
    fn read_buffers(
        &self,
        mut blob: Option<Vec<u8>>,
        assets: &mut Assets,
        budget: &mut Budget,
    ) -> Result<Vec<Rc<Vec<u8>>>> {
        let in_file = |over| Error::file(&self.path, over);
        let declared = self.document.buffers().map(|buffer| buffer.length() as u64);
        budget
            .clone()
            .charge(BUFFER_BYTE, declared.fold(0, u64::saturating_add))
            .map_err(in_file)?;
        let mut known = HashMap::new();
        let read = |buffer: gltf::Buffer<'_>| {
            let place = match buffer.source() {
                Source::Uri(uri) if !uri.starts_with("data:") => Some(self.locate(uri, assets)),
                _ => None,
            };
            if let Some(bytes) = place.as_ref().and_then(|place| known.get(place)) {
                return Ok(Rc::clone(bytes));
            }
            let bytes = match buffer.source() {
                Source::Bin => blob.take().ok_or("it has no `uri` and no binary chunk".into()),
                Source::Uri(uri) => self.fetch(uri, assets),
            };
            let keys = || Some(format!("buffers[{}]", buffer.index()));
            let bytes =
                Rc::new(bytes.map_err(|why| Error::file_at(&self.path, None, keys(), why))?);
            known.extend(place.map(|place| (place, bytes.clone())));
            budget.charge(BUFFER_BYTE, bytes.len() as u64).map_err(in_file)?;
            Ok(bytes)
        };
        self.document.buffers().map(read).collect()
    }

    pub fn uv_mappings(&self, material: &gltf::Material) -> UvMappings {
        material.index().and_then(|index| self.uv_mappings.get(index)).copied().unwrap_or_default()
    }

    /// The bytes that a URI holds or names.
    pub fn fetch(&self, uri: &str, assets: &mut Assets) -> Result<Vec<u8>, Cause> {
        match data_uri::decode(uri) {
            Some(bytes) => bytes,
            None => Ok(assets.read(self.locate(uri, assets))?),
        }
    }

    /// The file that a URI names. Some exporters do not escape theirs.
    pub fn locate(&self, uri: &str, assets: &Assets) -> PathBuf {
        let unescaped = assets.beside(&self.path, &percent_decode_str(uri).decode_utf8_lossy());
        let literal = assets.beside(&self.path, uri);
        if !assets.exists(&unescaped) && assets.exists(&literal) { literal } else { unescaped }
    }

    pub fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|bytes| bytes.as_slice())
    }

    pub fn view(&self, view: &View) -> Result<&[u8], Cause> {
        let bytes = self.buffer(&view.buffer()).and_then(|all| all.get(view.offset()..));
        let bytes = bytes.and_then(|rest| rest.get(..view.length()));
        Ok(bytes.ok_or_else(|| format!("bufferViews[{}] is outside its buffer", view.index()))?)
    }
}

#[cfg(all(feature = "preview", feature = "skeletons"))]
pub fn is_animated(assets: &mut Assets, path: &Path) -> Result<bool> {
    Ok(read(assets, path)?.0["animations"].get(0).is_some())
}

/// A file's document, and its binary chunk.
fn read(assets: &mut Assets, path: &Path) -> Result<(Value, Option<Vec<u8>>)> {
    let bytes = assets.read(path)?;
    let (json, blob) = match bytes.starts_with(b"glTF") {
        true => split(&bytes).map_err(|cause| Error::file(path, cause))?,
        false => (assets.read_text(path)?, None),
    };
    Ok((parse(&json, path)?, blob))
}

/// The JSON and binary chunks of a GLB file.
fn split(bytes: &[u8]) -> Result<(String, Option<Vec<u8>>), Cause> {
    const HEADER: usize = 12;
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    if let Some(version) = word(4).filter(|version| *version != 2) {
        return Err(other_version(version).into());
    }
    let whole = word(8).and_then(|length| bytes.get(..length as usize));
    let whole = whole.filter(|whole| whole.len() >= HEADER).ok_or("the GLB file is cut short")?;
    let glb = gltf::Glb::from_slice(whole).map_err(|error| explained("bad GLB file", error))?;
    let json = std::str::from_utf8(&glb.json)?.trim_end_matches('\0');
    Ok((json.into(), glb.bin.map(Vec::from)))
}

fn other_version(version: impl std::fmt::Display) -> String {
    format!("it is glTF {version}; only glTF 2 is read")
}

/// The version of a document, unless that is 2.
fn version_unless_2(root: &Value) -> Option<String> {
    let version = match &root["asset"]["version"] {
        Value::String(version) => version.clone(),
        Value::Number(version) => version.to_string(),
        // glTF 1 need not state its version, and has objects where glTF 2 has lists.
        _ if root["meshes"].is_object() || root["nodes"].is_object() => "1".into(),
        _ => return None,
    };
    Some(version).filter(|version| !version.starts_with('2'))
}

fn parse(json: &str, path: &Path) -> Result<Value> {
    let mut root: Value = serde_json::from_str(json).map_err(|error| {
        Error::file_at(
            path,
            Some(error.line()),
            None,
            explained("it is not glTF", without_position(error)),
        )
    })?;
    if let Some(version) = version_unless_2(&root) {
        return Err(Error::file(path, other_version(version)));
    }
    extensions::apply(&mut root);
    // The crate refuses a scene with no list of nodes.
    for scene in extensions::objects(&mut root, "scenes").filter(|it| it.get("nodes").is_none()) {
        scene["nodes"] = Value::Array(Vec::new());
    }
    // The crate refuses `1.0` for an index, which the specification allows.
    crate::json::drop_points(&mut root);
    Ok(root)
}

fn validate(mut root: gltf::json::Root) -> Result<gltf::Document, Cause> {
    extensions::check(&std::mem::take(&mut root.extensions_required))?;
    for mesh in &mut root.meshes {
        let position = Checked::Valid(gltf::Semantic::Positions);
        mesh.primitives.retain(|primitive| primitive.attributes.contains_key(&position));
        for primitive in &mut mesh.primitives {
            // An application's own attributes, such as `_BATCHID`, are no fault.
            primitive.attributes.remove(&Checked::Invalid);
            let index = primitive.attributes[&position].value();
            if index >= root.accessors.len() {
                return Err(
                    format!("a mesh's POSITION is accessor {index}, which is missing").into()
                );
            }
        }
    }
    let mut faults = Vec::new();
    root.validate(&root, gltf::json::Path::new, &mut |path, why| {
        let path = path().0;
        // The crate asks for a buffer view, without which an accessor holds zeros.
        let is_of_zeros = why == Invalid::Missing && path.ends_with("].bufferView");
        if !is_of_zeros && faults.len() < 3 {
            faults.push(format!("{path}: {why}"));
        }
    });
    match faults.is_empty() {
        true => Ok(gltf::Document::from_json_without_validation(root)),
        false => Err(format!("invalid glTF: {}", faults.join("; ")).into()),
    }
}
