//! A model's document and buffers, checked wherever the `gltf` crate would panic instead.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Source, View};
use gltf::json::validation::{Checked, Error as Invalid};
use serde_json::Value;

use super::Outcome;
use super::uv::{self, UvSource};
use crate::assets::data_uri;
use crate::{Assets, Error, MAX_FILE_BYTES, Result};

pub struct File {
    pub path: PathBuf,
    pub document: gltf::Document,
    buffers: Vec<Rc<Vec<u8>>>,
    /// By material.
    uv_sources: Vec<UvSource>,
}

impl File {
    pub fn open(assets: &mut Assets, path: &Path) -> Result<Self> {
        let blame = |cause| Error::file(path, cause);
        let bytes = assets.read(path)?;
        let (json, blob) = match bytes.starts_with(b"glTF") {
            true => split(&bytes).map_err(blame)?,
            false => (assets.read_text(path)?, None),
        };
        let root = parse(&json, path)?;
        let uv_sources = uv::sources(&root).map_err(blame)?;
        let root = serde_path_to_error::deserialize(root).map_err(|error| {
            Error::file_at(path, None, Some(error.path().to_string()), error.into_inner())
        })?;
        let document = validate(root).map_err(blame)?;
        let file = Self { path: path.into(), document, buffers: Vec::new(), uv_sources };
        Ok(Self { buffers: file.read_buffers(blob, assets)?, ..file })
    }

    /// Buffers that name one file share its bytes.
    fn read_buffers(
        &self,
        mut blob: Option<Vec<u8>>,
        assets: &mut Assets,
    ) -> Result<Vec<Rc<Vec<u8>>>> {
        let check = |total: u64| match total {
            0..=MAX_FILE_BYTES => Ok(()),
            _ => Err(Error::file(
                &self.path,
                format!("its buffers are past the file size limit of {MAX_FILE_BYTES}"),
            )),
        };
        let declared = self.document.buffers().map(|buffer| buffer.length() as u64);
        check(declared.fold(0, u64::saturating_add))?;
        let (mut known, mut total) = (HashMap::new(), 0);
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
            total += bytes.len() as u64;
            check(total).map(|()| bytes)
        };
        self.document.buffers().map(read).collect()
    }

    pub fn uv_source(&self, material: &gltf::Material) -> UvSource {
        material.index().and_then(|index| self.uv_sources.get(index)).copied().unwrap_or_default()
    }

    /// The bytes that a URI holds or names.
    pub fn fetch(&self, uri: &str, assets: &mut Assets) -> Outcome<Vec<u8>> {
        match data_uri::decode(uri) {
            Some(bytes) => Ok(bytes?),
            None => Ok(assets.read(self.locate(uri, assets))?),
        }
    }

    /// The file that a URI names. Some exporters do not escape theirs.
    pub fn locate(&self, uri: &str, assets: &Assets) -> PathBuf {
        let [unescaped, literal] = [&String::from_utf8_lossy(&data_uri::unescape(uri)), uri]
            .map(|reference| assets.beside(&self.path, reference));
        if assets.exists(&literal) && !assets.exists(&unescaped) { literal } else { unescaped }
    }

    pub fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|bytes| bytes.as_slice())
    }

    pub fn view(&self, view: &View) -> Outcome<&[u8]> {
        let bytes = self.buffer(&view.buffer()).and_then(|all| all.get(view.offset()..));
        let bytes = bytes.and_then(|rest| rest.get(..view.length()));
        Ok(bytes.ok_or_else(|| format!("bufferViews[{}] is outside its buffer", view.index()))?)
    }

    /// Proves that an accessor, if there is one, has one of these types and lies in its buffer.
    pub fn check(
        &self,
        accessor: Option<gltf::Accessor>,
        dimensions: &[Dimensions],
        types: &[DataType],
        role: &str,
    ) -> Outcome<()> {
        let Some(accessor) = accessor else { return Ok(()) };
        let (count, shape, kind) = (accessor.count(), accessor.dimensions(), accessor.data_type());
        if !dimensions.contains(&shape) || !types.contains(&kind) {
            return Err(format!("{role} cannot be {shape:?} of {kind:?}").into());
        }
        let holds = |view: View, offset: usize, count: usize, size: usize| -> Outcome<()> {
            let stride = Some(view.stride().unwrap_or(size)).filter(|stride| *stride >= size);
            let last = || count.checked_sub(1)?.checked_mul(stride?)?.checked_add(offset);
            match last().and_then(|last| last.checked_add(size)) {
                Some(end) if end <= self.view(&view)?.len() => Ok(()),
                _ => {
                    Err(format!("the {count} elements of {role} do not fit their buffer view")
                        .into())
                }
            }
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            holds(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
            holds(values.view(), values.offset(), sparse.count(), accessor.size())?;
        }
        accessor
            .view()
            .map_or(Ok(()), |view| holds(view, accessor.offset(), count, accessor.size()))
    }
}

/// The JSON and binary chunks of a GLB file.
fn split(bytes: &[u8]) -> Outcome<(String, Option<Vec<u8>>)> {
    const HEADER: usize = 12;
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|at| u32::from_le_bytes(*at));
    let whole = length.and_then(|length| bytes.get(..length as usize));
    let whole = whole.filter(|whole| whole.len() >= HEADER).ok_or("the GLB file is cut short")?;
    let glb = gltf::Glb::from_slice(whole).map_err(|why| format!("bad GLB file: {why}"))?;
    let json = std::str::from_utf8(&glb.json)?.trim_end_matches('\0');
    Ok((json.into(), glb.bin.map(Vec::from)))
}

fn parse(json: &str, path: &Path) -> Result<Value> {
    let mut root: Value = serde_json::from_str(json).map_err(|error| {
        Error::file_at(path, Some(error.line()), None, format!("it is not glTF: {error}"))
    })?;
    let version = root.pointer("/asset/version").and_then(Value::as_str);
    if let Some(version) = version.filter(|version| !version.starts_with('2')) {
        return Err(Error::file(path, format!("it is glTF {version}; only glTF 2 is read")));
    }
    root.as_object_mut().and_then(|keys| keys.remove("animations"));
    // The crate refuses `1.0` for an index, which the specification allows.
    let mut pending = vec![&mut root];
    while let Some(value) = pending.pop() {
        match (value.as_f64(), value) {
            (_, Value::Array(items)) => pending.extend(items),
            (_, Value::Object(keys)) => pending.extend(keys.values_mut()),
            (Some(number), value) if f64::from(number as u32) == number => {
                *value = (number as u32).into();
            }
            _ => {}
        }
    }
    Ok(root)
}

fn validate(mut root: gltf::json::Root) -> Outcome<gltf::Document> {
    root.extensions_required.retain(|name| name != uv::EXTENSION);
    let unsupported = root.extensions_required.iter().find(|name| *name != "KHR_materials_unlit");
    if let Some(extension) = unsupported {
        return Err(format!("it needs {extension}; export it without that extension").into());
    }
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
    gltf::Document::from_json(root).map_err(|error| match error {
        gltf::Error::Validation(faults) => describe(&faults[..faults.len().min(3)]).into(),
        error => error.into(),
    })
}

fn describe(faults: &[(gltf::json::Path, Invalid)]) -> String {
    let faults: Vec<_> = faults.iter().map(|(path, why)| format!("{path}: {why}")).collect();
    format!("invalid glTF: {}", faults.join("; "))
}
