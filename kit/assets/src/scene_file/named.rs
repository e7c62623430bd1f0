//! Textures, materials and the like, which a file declares once and uses by name.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use twinpipe_content::{BitmapFont, Tileset};
use twinpipe_core::Scene;
use twinpipe_gfx::{Geometry, Material, Texture2D};

use super::fault::{Outcome, unknown};
use super::keys::{BitmapFontKeys, GeometryKeys, Keys, MaterialKeys, TextureKeys, TilesetKeys};
use super::load::Loader;
use super::save::Saver;

/// What a scene's file declared by name. It travels with the scene's root, so saving keeps the
/// names.
#[derive(Debug, Default)]
pub struct SceneAssets {
    pub(super) schema: Option<String>,
    pub(super) textures: ByName<Texture2D>,
    pub(super) geometries: ByName<Geometry>,
    pub(super) materials: ByName<Material>,
    pub(super) bitmap_fonts: ByName<BitmapFont>,
    pub(super) tilesets: ByName<Arc<Tileset>>,
}

impl SceneAssets {
    /// Those of a scene that was loaded from a file.
    pub fn of(scene: &Scene) -> Option<&Self> {
        scene.node(scene.root()).ok()?.attached()
    }

    /// An entry of the file's `textures`.
    pub fn texture(&self, name: &str) -> Option<&Texture2D> {
        self.textures.get(name)
    }

    /// An entry of the file's `geometries`.
    pub fn geometry(&self, name: &str) -> Option<&Geometry> {
        self.geometries.get(name)
    }

    /// An entry of the file's `materials`.
    pub fn material(&self, name: &str) -> Option<&Material> {
        self.materials.get(name)
    }

    /// An entry of the file's `bitmap_fonts`.
    pub fn bitmap_font(&self, name: &str) -> Option<&BitmapFont> {
        self.bitmap_fonts.get(name)
    }

    /// An entry of the file's `tilesets`.
    pub fn tileset(&self, name: &str) -> Option<&Arc<Tileset>> {
        self.tilesets.get(name)
    }
}

/// Values by name, in the file's order.
#[derive(Debug)]
pub struct ByName<T> {
    entries: Vec<(String, T)>,
    places: HashMap<String, usize>,
}

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: HashMap::new() }
    }
}

impl<T> ByName<T> {
    pub fn add(&mut self, name: &str, value: T) {
        self.places.insert(name.into(), self.entries.len());
        self.entries.push((name.into(), value));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn get(&self, name: &str) -> Option<&T> {
        Some(&self.entries[*self.places.get(name)?].1)
    }
}

/// The keys of something that nodes share.
pub trait Declarable: Keys<Value: Clone> + Serialize {
    const NOUN: &'static str;

    /// Equal for clones alone, for as long as one of them lives.
    fn identity(value: &Self::Value) -> u64;

    fn declared(assets: &SceneAssets) -> &ByName<Self::Value>;

    fn written(declarations: &mut Declarations) -> &mut Written<Self>;
}

/// The declarations of a file that is being saved.
#[derive(Default)]
pub struct Declarations {
    pub textures: Written<TextureKeys>,
    pub geometries: Written<GeometryKeys>,
    pub materials: Written<MaterialKeys>,
    pub bitmap_fonts: Written<BitmapFontKeys>,
    pub tilesets: Written<TilesetKeys>,
}

pub struct Written<K: Keys> {
    pub entries: Vec<(String, K)>,
    taken: HashSet<String>,
    /// By identity. The value is held so that no other can take its identity.
    names: HashMap<u64, (String, K::Value)>,
    /// While comparing, the name of each distinct content.
    contents: HashMap<String, String>,
}

impl<K: Keys> Default for Written<K> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            taken: HashSet::new(),
            names: HashMap::new(),
            contents: HashMap::new(),
        }
    }
}

impl<K: Declarable> Written<K> {
    pub fn name_of(&self, value: &K::Value) -> Option<&String> {
        self.names.get(&K::identity(value)).map(|(name, _)| name)
    }

    /// A reference to a file that cannot be taken for a name.
    pub fn file(&self, file: String) -> Named<K> {
        let is_like_a_name = is_bare(&file) || self.taken.contains(&file);
        Named::Name(if is_like_a_name { format!("./{file}") } else { file })
    }

    fn unused_name(&self) -> String {
        let names = (self.entries.len() + 1..).map(|number| format!("{}-{number}", K::NOUN));
        names.into_iter().find(|name| !self.taken.contains(name)).expect("the numbers never end")
    }

    fn add(&mut self, name: &str, value: &K::Value, keys: K) {
        self.taken.insert(name.into());
        self.names.entry(K::identity(value)).or_insert((name.into(), value.clone()));
        self.entries.push((name.into(), keys));
    }
}

/// Whether a reference has neither a folder nor an extension, as the names that saving makes up.
pub fn is_bare(reference: &str) -> bool {
    !reference.contains('/') && Path::new(reference).extension().is_none()
}

/// Declares again what a scene's file declared, used or not.
pub fn redeclare<K: Declarable>(assets: &SceneAssets, saver: &mut Saver) -> Outcome {
    for (name, value) in &K::declared(assets).entries {
        let keys = K::save(value, saver)?;
        K::written(&mut saver.declarations).add(name, value, keys);
    }
    Ok(())
}

/// A string, such as the name of a declaration, or keys in place.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Named<K> {
    Name(String),
    Inline(Box<K>),
}

impl<K: Declarable> Keys for Named<K> {
    type Value = K::Value;

    fn load(&self, loader: &mut Loader) -> Outcome<K::Value> {
        let name = match self {
            Self::Name(name) => name,
            Self::Inline(keys) => return K::load(keys, loader),
        };
        let declared = K::declared(&loader.declared);
        let names = declared.entries.iter().map(|(name, _)| name.as_str());
        Ok(declared.get(name).ok_or_else(|| unknown(K::NOUN, name, names))?.clone())
    }

    fn save(value: &K::Value, saver: &mut Saver) -> Outcome<Self> {
        if let Some(name) = K::written(&mut saver.declarations).name_of(value) {
            return Ok(Self::Name(name.clone()));
        }
        let keys = K::save(value, saver)?;
        let content = saver.is_comparing().then(|| serde_json::to_string(&keys)).transpose()?;
        let written = K::written(&mut saver.declarations);
        let mut name = written.unused_name();
        if let Some(content) = content {
            name = written.contents.entry(content).or_insert(name).clone();
        }
        written.add(&name, value, keys);
        Ok(Self::Name(name))
    }
}

// An untagged enum would lose the path to a fault inside the keys.
impl<'de, K: Deserialize<'de>> Deserialize<'de> for Named<K> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(NamedVisitor(PhantomData))
    }
}

struct NamedVisitor<K>(PhantomData<K>);

impl<'de, K: Deserialize<'de>> Visitor<'de> for NamedVisitor<K> {
    type Value = Named<K>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or an object")
    }

    fn visit_str<E>(self, name: &str) -> Result<Named<K>, E> {
        Ok(Named::Name(name.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Named<K>, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(object)).map(Named::Inline)
    }
}
