//! Tells what a file is. A broken one is taken for what it most looks like, whose loader then says
//! what is wrong with it.

use std::collections::HashSet;
use std::path::Path;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::formats::is_gdx_atlas;
use crate::images::{EXTENSIONS, Format};
use crate::json::file_error;
use crate::sniff::root_tag;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scene,
    Prefab,
    Image,
    Shader,
    Atlas,
    Font,
    BitmapFont,
    Map,
    Tileset,
    Emitter,
    Model,
    Skeleton,
}

impl Kind {
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(kind) = by_extension(&extension).or_else(|| by_signature(bytes)) {
            return Ok(kind);
        }
        let kind = by_text(bytes, &extension).map_err(|error| file_error(path, None, error))?;
        let unknown = if bytes.is_empty() { "it is empty" } else { "it is no known kind of file" };
        kind.ok_or_else(|| Error::file(path, unknown))
    }

    /// The cargo feature that loads it, if it needs one.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Font => "text",
            Self::BitmapFont => "bmfont",
            Self::Map | Self::Tileset => "tiled",
            Self::Emitter => "plist",
            Self::Model => "gltf",
            Self::Skeleton => "skeletons",
            Self::Scene | Self::Prefab | Self::Image | Self::Shader | Self::Atlas => "",
        }
    }
}

/// For the extensions that only one kind has.
fn by_extension(extension: &str) -> Option<Kind> {
    Some(match extension {
        _ if EXTENSIONS.contains(&extension) => Kind::Image,
        "atlas" => Kind::Atlas,
        "dbbin" => Kind::Skeleton,
        "wgsl" => Kind::Shader,
        "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2" => Kind::Font,
        "fnt" => Kind::BitmapFont,
        "tmx" | "tmj" | "world" | "ldtk" | "ldtkl" => Kind::Map,
        "tsx" | "tsj" => Kind::Tileset,
        "gltf" | "glb" => Kind::Model,
        _ => return None,
    })
}

fn by_signature(bytes: &[u8]) -> Option<Kind> {
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|start| bytes.starts_with(start));
    Some(match Format::of(bytes) {
        _ if starts(&[b"\0\x01\0\0", b"OTTO", b"ttcf", b"wOF"]) => Kind::Font,
        _ if starts(&[b"BMF"]) => Kind::BitmapFont,
        _ if starts(&[b"glTF"]) => Kind::Model,
        _ if starts(&[b"DBDT"]) => Kind::Skeleton,
        Some(_) => Kind::Image,
        None => return None,
    })
}

/// The error is that of JSON which is too broken to tell.
fn by_text(bytes: &[u8], extension: &str) -> serde_json::Result<Option<Kind>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start();
    Ok(match root_tag(text) {
        _ if extension == "plist" || text.starts_with("bplist") => Some(property_list(text)),
        _ if extension == "json" || text.starts_with('{') => json(text)?,
        Some("plist") => Some(property_list(text)),
        Some("map") => Some(Kind::Map),
        Some("tileset") => Some(Kind::Tileset),
        Some("font") => Some(Kind::BitmapFont),
        Some("TextureAtlas") => Some(Kind::Atlas),
        None if is_gdx_atlas(text) => Some(Kind::Atlas),
        _ if text.starts_with("info ") || text.starts_with("common ") => Some(Kind::BitmapFont),
        _ => None,
    })
}

/// A binary list spells its keys out too. Tools sort them, so an emitter's first are here as well.
fn property_list(text: &str) -> Kind {
    let keys = ["maxParticles", "particleLifespan", "angleVariance", "blendFuncSource"];
    if keys.iter().any(|key| text.contains(key)) { Kind::Emitter } else { Kind::Atlas }
}

fn json(text: &str) -> serde_json::Result<Option<Kind>> {
    let mut keys = HashSet::new();
    let mut reader = serde_json::Deserializer::from_str(text);
    let read = reader.deserialize_map(TopKeys(&mut keys)).and_then(|()| reader.end());
    let has = |any: &[&str]| any.iter().any(|key| keys.contains(*key));
    // A Tiled file has a `version` too, and a model has `nodes`, but neither has both.
    let is_scene = has(&["version"]) && has(&["size", "nodes", "root"]);
    Ok(Some(match read {
        Ok(()) if is_scene && has(&["root"]) && !has(&["size"]) => Kind::Prefab,
        _ if is_scene => Kind::Scene,
        Ok(()) => return Ok(by_top_keys(&keys)),
        Err(_) => {
            let Err(error) = serde_json::from_str::<IgnoredAny>(text) else { return Ok(None) };
            return broken_json(text).or_else(|| by_top_keys(&keys)).map(Some).ok_or(error);
        }
    }))
}

fn by_top_keys(keys: &HashSet<String>) -> Option<Kind> {
    let has = |any: &[&str]| any.iter().any(|key| keys.contains(*key));
    Some(match () {
        () if has(&["asset", "accessors", "meshes", "bufferViews"]) => Kind::Model,
        () if has(&["armature", "skeleton", "bones"]) => Kind::Skeleton,
        () if has(&["SubTexture"]) => Kind::Atlas,
        () if has(&["jsonVersion"]) => Kind::Map,
        () if has(&["layers", "tilesets", "orientation", "infinite", "compressionlevel"]) => {
            Kind::Map
        }
        () if has(&["tilecount", "tilewidth", "tiles", "columns"]) => Kind::Tileset,
        () if has(&["size", "nodes", "root"]) => Kind::Scene,
        () if has(&["frames", "meta", "animations"]) => Kind::Atlas,
        () if has(&["version"]) => Kind::Scene,
        () if has(&["textures"]) => Kind::Atlas,
        () => return None,
    })
}

/// A fault hides the keys after it, and how deep they lie. So this goes by keys that only one kind
/// has at any depth, however they are quoted.
fn broken_json(text: &str) -> Option<Kind> {
    const TELLTALES: [(Kind, &[&str]); 7] = [
        (Kind::Skeleton, &["armature", "compatibleVersion"]),
        (
            Kind::Atlas,
            &["sourceSize", "spriteSourceSize", "rotated", "frameTags", "meta", "w", "SubTexture"],
        ),
        (Kind::Model, &["asset", "accessors", "bufferViews", "primitives", "scenes", "scene"]),
        (Kind::Map, &["firstgid", "nextobjectid", "renderorder", "infinite", "compressionlevel"]),
        (Kind::Tileset, &["tilecount", "imagewidth"]),
        (Kind::Map, &["tilewidth", "tileheight"]),
        (Kind::Scene, &["nodes", "root", "cameras", "sprite"]),
    ];
    let mut first = TELLTALES.len();
    for before_colon in text.split(':') {
        let key = before_colon.trim_end().trim_end_matches(['"', '\'']);
        let key = key.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        first =
            TELLTALES[..first].iter().position(|(_, keys)| keys.contains(&key)).unwrap_or(first);
    }
    Some(TELLTALES.get(first)?.0)
}

/// Gathers an object's keys, for as far as it can be read.
struct TopKeys<'a>(&'a mut HashSet<String>);

impl<'de> Visitor<'de> for TopKeys<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        // Far more than any known kind has.
        const MOST_KEYS: usize = 256;
        while let Some(key) = object.next_key()? {
            self.0.extend((self.0.len() < MOST_KEYS).then_some(key));
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
