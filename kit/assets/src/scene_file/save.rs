//! From nodes to a file.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use twinpipe_core::{Node, Prefab, Scene};
use twinpipe_gfx::Sampling;

use super::actions::with_running_actions;
use super::fault::{Fault, Outcome, too_deep};
use super::indexed::IndexedPrefab;
use super::json::File;
use super::keys::{
    BitmapFontKeys, FileKeys, GeometryKeys, Key, MaterialKeys, NodeKeys, SCENE_VERSION,
    TextureKeys, TilesetKeys, Whole,
};
use super::link::Link;
use super::load::{build_prefab, check_scene};
use super::named::{Declarations, SceneAssets, redeclare};
use crate::error::{Cause, explained, reworded};
use crate::{Assets, Error, MAX_NESTING, Origin, Result, SpriteSheet, write_atomically};

impl Assets {
    /// Writes a scene file that [`scene`](Self::scene) opens, or else leaves the file as it was.
    ///
    /// Assets with a file are referred to, relative to `path`, and the others are embedded. Running
    /// actions are saved whole, and start again when the file is loaded.
    ///
    /// Nothing is dropped silently. An attachment that is neither
    /// [registered](Self::register_attachment) nor [`unsaved`](Self::unsaved), a callback that is
    /// not [`unsaved`](twinpipe_core::Action::unsaved), or a host's texture is an error that names
    /// the node.
    pub fn save_scene(&self, scene: &Scene, path: impl AsRef<Path>) -> Result {
        let describe = |saver: &mut Saver| {
            let schema = saver.keep_names(SceneAssets::of(scene))?;
            let view = FileKeys::save_view(scene, saver)?;
            let mut root = saver.tree(with_running_actions(scene)?)?;
            let nodes = std::mem::take(&mut root.children);
            Ok(FileKeys { schema, nodes, root: Key::unless(root, NodeKeys::default()), ..view })
        };
        self.save(path.as_ref(), describe, check_scene)
    }

    /// As [`save_scene`](Self::save_scene), for a file that [`prefab`](Self::prefab) opens.
    pub fn save_prefab(&self, prefab: &Prefab, path: impl AsRef<Path>) -> Result {
        let describe = |saver: &mut Saver| {
            Ok(FileKeys { root: Key::of(saver.tree(prefab.clone())?), ..FileKeys::default() })
        };
        self.save(path.as_ref(), describe, |file, assets| build_prefab(file, assets).map(drop))
    }

    fn save(
        &self,
        path: &Path,
        describe: impl FnOnce(&mut Saver) -> Outcome<FileKeys>,
        build: fn(&File, &mut Self) -> Result,
    ) -> Result {
        let mut saver = Saver::new(self.uncached(), self.locate(path));
        let described = describe(&mut saver);
        let Saver { mut assets, path, declarations, .. } = saver;
        let refuse = |key_path, cause: Cause| {
            Error::file_at(&path, None, key_path, explained("it was not saved", cause))
        };
        let refuse_fault = |fault: Fault| refuse(fault.key_path(), fault.cause);
        let keys = FileKeys {
            version: Key::of(Whole(SCENE_VERSION)),
            textures: Key::table(declarations.textures.entries),
            geometries: Key::table(declarations.geometries.entries),
            materials: Key::table(declarations.materials.entries),
            bitmap_fonts: Key::table(declarations.bitmap_fonts.entries),
            tilesets: Key::table(declarations.tilesets.entries),
            ..described.map_err(refuse_fault)?
        };
        let file = File::write(&path, keys).map_err(refuse_fault)?;
        // Building the nodes is the one sure test of every rule that loading has.
        assets.keep_only_live();
        match build(&file, &mut assets) {
            Ok(()) => write_atomically(&path, file.text.json),
            Err(Error::File(error)) => Err(refuse(error.key_path, error.cause)),
            Err(error) => Err(error),
        }
    }
}

/// What saving one file keeps track of.
pub struct Saver {
    /// These read prefabs and models afresh: the scene shares, and may have changed, the cached
    /// ones' materials.
    pub assets: Assets,
    pub declarations: Declarations,
    path: PathBuf,
    /// Takes the place of `declarations` while comparing, and is `None` meanwhile.
    for_comparing: Option<Declarations>,
    references: HashMap<PathBuf, Option<String>>,
    prefabs: HashMap<Link, Option<Rc<IndexedPrefab>>>,
    atlases: HashMap<(PathBuf, Sampling), Option<SpriteSheet>>,
}

impl Saver {
    fn new(assets: Assets, path: PathBuf) -> Self {
        Self {
            assets,
            declarations: Declarations::default(),
            path,
            for_comparing: Some(Declarations::default()),
            references: HashMap::new(),
            prefabs: HashMap::new(),
            atlases: HashMap::new(),
        }
    }

    /// How the new file refers to an asset, if that is a whole file which still exists.
    pub fn refer_to(&mut self, origin: Option<&Origin>) -> Option<String> {
        self.refer_to_file(&origin.filter(|origin| origin.item.is_none())?.path)
    }

    pub fn refer_to_file(&mut self, file: &Path) -> Option<String> {
        if !self.references.contains_key(file) {
            let reference = self.path_to(file).filter(|_| self.assets.exists(file));
            self.references.insert(file.into(), reference);
        }
        self.references[file].clone()
    }

    /// A path as seen from the new file, whether or not anything is there.
    pub fn path_to(&self, file: &Path) -> Option<String> {
        relative(&self.assets.locate(file), self.path.parent()?)
    }

    /// What an atlas file holds now, unless it is gone or broken.
    pub fn atlas(&mut self, file: &Path, sampling: Sampling) -> Option<SpriteSheet> {
        let read = || self.assets.atlas_with(file, sampling).ok();
        self.atlases.entry((file.into(), sampling)).or_insert_with(read).clone()
    }

    /// Whether two values would be saved differently. Shared assets are told apart by content, and
    /// nothing is declared in the file.
    pub fn differ<V, K: PartialEq>(
        &mut self,
        a: &V,
        b: &V,
        save: fn(&V, &mut Self) -> Outcome<K>,
    ) -> Outcome<bool> {
        let outer = self.for_comparing.take();
        let outer =
            outer.map(|declarations| std::mem::replace(&mut self.declarations, declarations));
        let differ = save(a, self).and_then(|a| Ok(a != save(b, self)?));
        self.for_comparing = outer.map(|real| std::mem::replace(&mut self.declarations, real));
        differ
    }

    /// Whether keys are being made only for [`differ`](Self::differ).
    pub fn is_comparing(&self) -> bool {
        self.for_comparing.is_none()
    }

    /// Declares what the scene's file did, and returns its `$schema`.
    fn keep_names(&mut self, declared: Option<&SceneAssets>) -> Outcome<Key<String>> {
        let Some(declared) = declared else { return Ok(Key(None)) };
        redeclare::<TextureKeys>(declared, self)?;
        redeclare::<GeometryKeys>(declared, self)?;
        redeclare::<MaterialKeys>(declared, self)?;
        redeclare::<BitmapFontKeys>(declared, self)?;
        redeclare::<TilesetKeys>(declared, self)?;
        Ok(Key(declared.schema.clone()))
    }

    /// The keys of a tree's root, with all the others inside them.
    fn tree(&mut self, tree: Prefab) -> Outcome<NodeKeys> {
        let tree = IndexedPrefab::new(tree);
        // Each level is a node's keys, and its children that are still to be added to them.
        let mut levels = vec![self.node(&tree, Prefab::ROOT)?];
        loop {
            let (_, children) = levels.last_mut().expect("the root ends the loop");
            if let Some(child) = children.split_off_first() {
                if levels.len() > MAX_NESTING {
                    return Err(too_deep());
                }
                levels.push(self.node(&tree, *child)?);
                continue;
            }
            let (keys, _) = levels.pop().expect("the root ends the loop");
            let Some((parent, rest)) = levels.last_mut() else { return Ok(keys) };
            parent.children.0.get_or_insert_with(|| Vec::with_capacity(1 + rest.len())).push(keys);
        }
    }

    /// A node's keys, and the children that they do not already stand for.
    fn node<'a>(
        &mut self,
        tree: &'a IndexedPrefab,
        index: usize,
    ) -> Outcome<(NodeKeys, &'a [usize])> {
        let children = tree.children(index);
        let linked = Link::of(&tree.prefab.nodes()[index]).and_then(|link| {
            let base = self.prefab(&link)?;
            Some((link.keys(self)?, counterparts(&base, tree, index)?, base))
        });
        let Some((NodeKeys { prefab, map, .. }, pairs, base)) = linked else {
            return Ok((self.changes(&Node::new(), tree, index)?, children));
        };
        let root = self.changes(&base.prefab.nodes()[Prefab::ROOT], tree, index)?;
        let mut overrides = Vec::new();
        for &(original, copy) in &pairs[1..] {
            let keys = self.changes(&base.prefab.nodes()[original], tree, copy)?;
            if keys != NodeKeys::default() {
                overrides.push((base.path(original), keys));
            }
        }
        let keys = NodeKeys { prefab, map, overrides: Key::table(overrides), ..root };
        Ok((keys, &children[base.children(Prefab::ROOT).len()..]))
    }

    fn changes(&mut self, base: &Node, tree: &IndexedPrefab, index: usize) -> Outcome<NodeKeys> {
        NodeKeys::between(base, &tree.prefab.nodes()[index], self).map_err(
            |Fault { cause, .. }| {
                reworded(format!("at `{}`, {cause}", tree.path(index)), cause).into()
            },
        )
    }

    /// What a prefab or map file holds now, unless it is gone, broken or about to be overwritten,
    /// or overrides could not tell its nodes apart.
    fn prefab(&mut self, link: &Link) -> Option<Rc<IndexedPrefab>> {
        let Self { assets, path, prefabs, .. } = self;
        let read = || {
            let prefab = link.open(assets).ok().filter(|_| link.path() != path)?;
            Some(IndexedPrefab::new(prefab)).filter(IndexedPrefab::has_distinct_paths).map(Rc::new)
        };
        prefabs.entry(link.clone()).or_insert_with(read).clone()
    }
}

/// Each node of a prefab beside its copy under `top`, the roots first; `None` if the copy's
/// structure has changed. Children that were added to `top` itself are no change.
fn counterparts(
    base: &IndexedPrefab,
    tree: &IndexedPrefab,
    top: usize,
) -> Option<Vec<(usize, usize)>> {
    let mut pairs = vec![(Prefab::ROOT, top)];
    let mut next = 0;
    while let Some(&(parent, its_copy)) = pairs.get(next) {
        let originals = base.children(parent);
        let copies = tree.children(its_copy);
        if copies.len() < originals.len() || next > 0 && copies.len() > originals.len() {
            return None;
        }
        for (&original, &copy) in originals.iter().zip(copies) {
            let old = &base.prefab.nodes()[original];
            let new = &tree.prefab.nodes()[copy];
            let has_moved = old.name != new.name && base.child_named(parent, &new.name).is_some();
            if has_moved || Link::of(old) != Link::of(new) {
                return None;
            }
            pairs.push((original, copy));
        }
        next += 1;
    }
    Some(pairs)
}

/// An absolute path as seen from a folder, with forward slashes; `None` if it is not Unicode.
fn relative(file: &Path, folder: &Path) -> Option<String> {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // It is on another drive.
        return Some(file.to_str()?.replace('\\', "/"));
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared)).map(|part| part.as_os_str().to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
