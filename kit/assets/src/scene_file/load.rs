//! From files to nodes, in two passes: read and count every file, and only then build.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use twinpipe_core::{InitialActions, Node, NodeId, Prefab, Scene, start_actions};
use twinpipe_gfx::{Sampling, Shader, Texture2D};

use super::fault::{At, Fault, Outcome, Segment, at_most_one, require, too_deep};
use super::indexed::IndexedPrefab;
use super::json::{File, NODE};
use super::keys::{FileKeys, Keys, NodeKeys};
use super::link::Link;
use super::named::SceneAssets;
use crate::budget::Budget;
use crate::{Assets, MAX_NESTING, MAX_PREFAB_DEPTH, Result};

impl Assets {
    /// A prefab file, or the nodes of a scene file. Its copies stay linked to the file when a
    /// scene is saved. Their `actions` start as each is instantiated.
    pub fn prefab(&mut self, path: impl AsRef<Path>) -> Result<Prefab> {
        self.cached(path, Sampling::default(), |assets, path| {
            let mut prefab = build_prefab(&File::read(path, &Budget::default(), assets)?, assets)?;
            prefab.nodes_mut()[Prefab::ROOT].attachments.insert(Link::Prefab(path.into()));
            Ok(prefab)
        })
    }
}

pub fn read_scene(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let file = File::read(path, &Budget::default(), assets)?;
    with_loader(&file, assets, |loader| loader.scene(&file.keys, |_| true))
}

/// Fails as loading would. It makes every node, but adds only those that can fail in a scene.
pub fn check_scene(file: &File, assets: &mut Assets) -> Result {
    // A camera may name any node by its path, and a timeline any that comes later.
    let mut may_be_named = file.keys.has_follow();
    let matters = |keys: &NodeKeys| {
        may_be_named |= keys.actions.is_present();
        may_be_named || keys.children.is_present()
    };
    with_loader(file, assets, |loader| loader.scene(&file.keys, matters)).map(drop)
}

pub fn build_prefab(file: &File, assets: &mut Assets) -> Result<Prefab> {
    with_loader(file, assets, |loader| loader.prefab(&file.keys))
}

/// Builds the prefabs and maps that a file uses, and then has `build` do the rest.
fn with_loader<T>(
    top: &File,
    assets: &mut Assets,
    build: impl FnOnce(Loader) -> Outcome<T>,
) -> Result<T> {
    let mut counter = Counter::default();
    counter.count(top, assets)?;
    let Counter { prefabs: files, maps: mut prefabs, mut budget, .. } = counter;
    for File { text, keys } in files {
        let built = Loader::new(assets, &text.path, &prefabs, &mut budget).prefab(&keys);
        let indexed = IndexedPrefab::new(built.map_err(|fault| text.error(fault))?);
        prefabs.insert(Link::Prefab(text.path), indexed);
    }
    build(Loader::new(assets, &top.text.path, &prefabs, &mut budget))
        .map_err(|fault| top.text.error(fault))
}

/// The first pass.
#[derive(Default)]
struct Counter {
    /// Each after those that it uses.
    prefabs: Vec<File>,
    maps: HashMap<Link, IndexedPrefab>,
    /// How many nodes each file expands to.
    sizes: HashMap<PathBuf, usize>,
    /// The files that are being read, outermost first.
    chain: Vec<PathBuf>,
    budget: Budget,
}

impl Counter {
    /// Counts a file's nodes and, up to [`MAX_PREFAB_DEPTH`] calls deep, reads the prefabs that it
    /// uses.
    fn count(&mut self, File { text, keys }: &File, assets: &mut Assets) -> Result {
        self.chain.push(text.path.clone());
        let mut size = 0;
        let counted = each_node(keys, |node, _: Option<()>| {
            let mut weight = node.weight();
            weight += node.overrides.entries().map(|(_, keys)| keys.weight() - 1).sum::<usize>();
            at_most_one(&[("prefab", node.prefab.is_present()), ("map", node.map.is_present())])?;
            weight += match Link::written(node, &text.path, assets) {
                Some(Link::Prefab(path)) => self.size_of(path, assets).at("prefab")? - 1,
                Some(map) => self.size_of_map(map, assets).at("map")? - 1,
                None => 0,
            };
            size += weight;
            Ok(self.budget.charge(NODE, weight as u64)?)
        });
        counted.map_err(|fault| text.error(fault))?;
        self.sizes.extend(self.chain.pop().map(|path| (path, size)));
        Ok(())
    }

    fn size_of_map(&mut self, map: Link, assets: &mut Assets) -> Outcome<usize> {
        if !self.maps.contains_key(&map) {
            self.maps.insert(map.clone(), IndexedPrefab::new(map.open(assets)?));
        }
        Ok(self.maps[&map].prefab.nodes().len())
    }

    fn size_of(&mut self, path: PathBuf, assets: &mut Assets) -> Outcome<usize> {
        if let Some(size) = self.sizes.get(&path) {
            return Ok(*size);
        }
        if let Some(first) = self.chain.iter().position(|outer| *outer == path) {
            let files = self.chain[first..].iter().chain([&path]);
            let names: Vec<_> = files.filter_map(|file| file.file_name()?.to_str()).collect();
            return Err(format!("a prefab includes itself: {}", names.join(" → ")).into());
        }
        if self.chain.len() > MAX_PREFAB_DEPTH {
            return Err(format!("prefabs nest past the limit of {MAX_PREFAB_DEPTH} files").into());
        }
        let file = File::read(&path, &self.budget, assets)?;
        self.count(&file, assets)?;
        self.prefabs.push(file);
        Ok(self.sizes[&path])
    }
}

/// Visits a file's nodes, parents first, and gives each what the visit of its parent returned.
fn each_node<T: Copy>(
    file: &FileKeys,
    mut visit: impl FnMut(&NodeKeys, Option<T>) -> Outcome<T>,
) -> Outcome {
    let plain = NodeKeys::default();
    let root = file.root.0.as_ref().unwrap_or(&plain);
    let top = visit(root, None).at("root")?;
    for (start, list) in [(&["root", "children"][..], &root.children), (&["nodes"], &file.nodes)] {
        // Each level is a parent, its children, and how many of them have been visited.
        let mut levels = vec![(top, list.items(), 0)];
        while let Some((parent, children, visited)) = levels.last_mut() {
            let parent = *parent;
            let Some(node) = children.get(*visited) else {
                levels.pop();
                continue;
            };
            *visited += 1;
            let is_too_deep = levels.len() > MAX_NESTING;
            let made = if is_too_deep { Err(too_deep()) } else { visit(node, Some(parent)) };
            let made = made.map_err(|fault: Fault| {
                let below =
                    levels.iter().flat_map(|level| ["children".into(), (level.2 - 1).into()]);
                fault.under(start.iter().map(|key| Segment::from(*key)).chain(below.skip(1)))
            })?;
            if node.children.is_present() {
                levels.push((made, node.children.items(), 0));
            }
        }
    }
    Ok(())
}

/// The second pass over one file, and all that its keys can refer to.
pub struct Loader<'a> {
    pub assets: &'a mut Assets,
    pub file: &'a Path,
    pub declared: SceneAssets,
    /// By the reference as it is written, so that each is resolved once.
    pub images: HashMap<(String, Sampling), Texture2D>,
    /// By their inline source.
    pub shaders: HashMap<String, Shader>,
    pub budget: &'a mut Budget,
    /// Whether it makes a scene, and not a prefab.
    pub is_scene: bool,
    prefabs: &'a HashMap<Link, IndexedPrefab>,
}

impl<'a> Loader<'a> {
    fn new(
        assets: &'a mut Assets,
        file: &'a Path,
        prefabs: &'a HashMap<Link, IndexedPrefab>,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            assets,
            file,
            declared: SceneAssets::default(),
            images: HashMap::new(),
            shaders: HashMap::new(),
            budget,
            is_scene: false,
            prefabs,
        }
    }

    /// The file that a reference stands for.
    pub fn locate(&self, reference: &str) -> PathBuf {
        self.assets.beside(self.file, reference)
    }

    fn prefab(mut self, file: &FileKeys) -> Outcome<Prefab> {
        self.declare(file)?;
        let mut tree = Prefab::new(Node::new());
        each_node(file, |keys, parent| {
            Ok(match (self.instance(keys)?, parent) {
                (None, Some(parent)) => tree.add(parent, keys.to_node(&mut self)?)?,
                (Some(copy), Some(parent)) => tree.graft(parent, copy)?,
                (copy, None) => {
                    tree = self.or_alone(copy, keys)?;
                    Prefab::ROOT
                }
            })
        })?;
        Ok(tree)
    }

    fn scene(
        mut self,
        file: &FileKeys,
        mut is_added: impl FnMut(&NodeKeys) -> bool,
    ) -> Outcome<Scene> {
        self.is_scene = true;
        self.declare(file)?;
        let mut scene = file.load_view(&mut self)?;
        let root = scene.root();
        each_node(file, |keys, parent| {
            let is_added = is_added(keys);
            Ok(match (self.instance(keys)?, parent) {
                (None, Some(parent)) => {
                    let node = keys.to_node(&mut self)?;
                    if is_added { scene.add(parent, node)? } else { parent }
                }
                (Some(copy), Some(parent)) if keys.children.is_present() => {
                    instantiate_waiting(&mut scene, parent, copy)?
                }
                (Some(copy), Some(parent)) => scene.instantiate(parent, &copy)?,
                (copy, None) => replace_root(&mut scene, &self.or_alone(copy, keys)?)?,
            })
        })?;
        scene.node_mut(root)?.attach(self.declared);
        file.load_follows(&mut scene)?;
        start_actions(&mut scene, root)?;
        Ok(scene)
    }

    /// The copy of a node's prefab or map, or else the node alone.
    fn or_alone(&mut self, copy: Option<Prefab>, keys: &NodeKeys) -> Outcome<Prefab> {
        copy.map_or_else(|| keys.to_node(self).map(Prefab::new), Ok)
    }

    fn declare(&mut self, file: &FileKeys) -> Outcome {
        self.declared.schema = file.schema.get();
        for (name, keys) in file.textures.entries() {
            let texture = keys.load_as(Some(name), self).at(name).at("textures")?;
            self.declared.textures.add(name, texture);
        }
        for (name, keys) in file.geometries.entries() {
            let geometry = keys.load(self).at(name).at("geometries")?;
            self.declared.geometries.add(name, geometry);
        }
        for (name, keys) in file.materials.entries() {
            let material = keys.load(self).at(name).at("materials")?;
            self.declared.materials.add(name, material);
        }
        for (name, keys) in file.bitmap_fonts.entries() {
            let font = keys.load(self).at(name).at("bitmap_fonts")?;
            self.declared.bitmap_fonts.add(name, font);
        }
        for (name, keys) in file.tilesets.entries() {
            let tileset = keys.load(self).at(name).at("tilesets")?;
            self.declared.tilesets.add(name, tileset);
        }
        Ok(())
    }

    /// A node with the descendants that its prefab or map gives it, but not its own children.
    /// `None` if it has neither.
    fn instance(&mut self, keys: &NodeKeys) -> Outcome<Option<Prefab>> {
        let Some(link) = Link::written(keys, self.file, self.assets) else {
            require(keys.overrides.is_absent(), "overrides", "it needs a `prefab` or a `map`")?;
            return Ok(None);
        };
        let indexed = &self.prefabs[&link];
        #[cfg(feature = "skeletons")]
        super::keys::charge_for_copy(&indexed.prefab, self.budget)?;
        let mut copy = indexed.prefab.clone();
        let nodes = copy.nodes_mut();
        for (below, keys) in keys.overrides.entries() {
            let changed =
                indexed.find(below).and_then(|index| self.change(&mut nodes[index], keys));
            changed.at(below).at("overrides")?;
        }
        let root = &mut nodes[Prefab::ROOT];
        keys.apply(root, self)?;
        root.attachments.insert(link);
        Ok(Some(copy))
    }

    fn change(&mut self, node: &mut Node, keys: &NodeKeys) -> Outcome {
        let rule = "an override changes a node's own properties, not the tree";
        require(keys.prefab.is_absent(), "prefab", rule)?;
        require(keys.map.is_absent(), "map", rule)?;
        require(keys.overrides.is_absent(), "overrides", rule)?;
        require(keys.children.is_absent(), "children", rule)?;
        keys.apply(node, self)
    }
}

/// Its root's actions are left to start later, since a timeline may name children that are to come.
fn instantiate_waiting(scene: &mut Scene, parent: NodeId, mut copy: Prefab) -> Outcome<NodeId> {
    let attachments = &mut copy.nodes_mut()[Prefab::ROOT].attachments;
    let actions = attachments.get::<InitialActions>().cloned().unwrap_or_default();
    attachments.remove::<InitialActions>();
    let id = scene.instantiate(parent, &copy)?;
    scene.node_mut(id)?.attach(actions);
    Ok(id)
}

/// Makes a prefab's root the root of an empty scene.
fn replace_root(scene: &mut Scene, prefab: &Prefab) -> Outcome<NodeId> {
    let mut ids = vec![scene.root()];
    scene.node_mut(scene.root())?.assign(prefab.nodes()[Prefab::ROOT].clone());
    while let Some(parent) = prefab.parent(ids.len()) {
        ids.push(scene.add(ids[parent], prefab.nodes()[ids.len()].clone())?);
    }
    Ok(scene.root())
}
