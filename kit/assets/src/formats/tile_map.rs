//! A loaded map, and what it says of itself.

use std::sync::Arc;

use glam::Vec2;
use twinpipe_content::{MapProperties, TileGrid, Tileset};
use twinpipe_core::{Node, NodeId, Prefab, Scene};
use twinpipe_gfx::{Color, Filter, Rect};

use crate::budget::{Budget, Price};
use crate::{Error, Origin, Result};

/// A node of a map, or its copy in a world.
pub(super) const NODE: Price = Price { what: "nodes", bytes: 1 << 10 };

/// A map, or a world of them, ready to be added to any number of scenes. Clones share it.
#[derive(Clone, Debug)]
pub struct TileMap {
    info: Arc<MapInfo>,
    prefab: Arc<Prefab>,
    pub(super) levels: Arc<[TileMap]>,
}

/// What a map says of itself. It is attached to the map's root node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// The map's file and, for a level of an LDtk project, its name.
    pub origin: Origin,
    /// How its pictures are filtered.
    pub filter: Filter,
    /// The cells of its tile layers.
    pub grid: TileGrid,
    /// Whether it may have tiles outside the grid's size.
    pub infinite: bool,
    /// Round all that it draws before parallax, and round its grid unless it is infinite.
    pub bounds: Rect,
    /// The colour that it asks to be seen against.
    pub background: Option<Color>,
    /// The tilesets of its tile layers, by index.
    pub tilesets: Vec<Arc<Tileset>>,
    /// What kind of thing it is to the game.
    pub class: String,
    /// The game's own values.
    pub properties: MapProperties,
}

/// What a map says of one of its layers. It is attached to the layer's node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// A number that no other layer of its map has.
    pub id: u32,
    /// What it holds.
    pub kind: MapLayerKind,
    /// What kind of thing it is to the game.
    pub class: String,
    /// The game's own values.
    pub properties: MapProperties,
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapLayerKind {
    /// Its node draws a [`TileLayer`](twinpipe_content::TileLayer).
    Tiles,
    /// Each child has a [`MapObject`](twinpipe_content::MapObject) attached.
    Objects,
    /// Its node draws one image, perhaps repeated.
    Image,
    /// Its children are layers.
    Group,
}

impl MapInfo {
    /// Of a map that says nothing but its size.
    pub(super) fn new(origin: Origin, filter: Filter, size: Vec2) -> Self {
        Self {
            origin,
            filter,
            grid: TileGrid::new([1, 1], size.max(Vec2::ONE)),
            infinite: false,
            bounds: Rect { min: Vec2::ZERO, max: size },
            background: None,
            tilesets: Vec::new(),
            class: String::new(),
            properties: MapProperties::new(),
        }
    }
}

impl TileMap {
    /// The prefab's root is given the map's name, and all that it says of itself.
    pub(super) fn new(info: MapInfo, mut prefab: Prefab) -> Self {
        let Origin { path, item } = &info.origin;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = item.as_deref().and_then(|item| item.rsplit('/').next()).unwrap_or(&stem);
        prefab.nodes_mut()[Prefab::ROOT] = Node::new().name(name).attach(info.clone());
        Self { info: Arc::new(info), prefab: Arc::new(prefab), levels: Arc::default() }
    }

    /// From levels, each with its top left as editors measure that: with y down.
    pub(super) fn world(
        origin: Origin,
        filter: Filter,
        background: Option<Color>,
        levels: Vec<(Vec2, Self)>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let nodes = levels.iter().map(|(_, level)| level.prefab.nodes().len() as u64).sum();
        budget.charge(NODE, nodes).map_err(|over| Error::file(&origin.path, over))?;
        let area = |(corner, level): &(Vec2, Self)| {
            Rect::new(corner.x, -corner.y - level.size().y, level.size().x, level.size().y)
        };
        let whole = levels.iter().map(area).reduce(Rect::union).unwrap_or_default();
        let mut info = MapInfo { background, ..MapInfo::new(origin, filter, whole.size()) };
        let mut prefab = Prefab::new(Node::new());
        for placed @ (_, level) in &levels {
            let position = area(placed).min - whole.min;
            let root = prefab.graft(Prefab::ROOT, level.prefab().clone())?;
            prefab.nodes_mut()[root].position = position;
            info.bounds = info.bounds.union(level.info.bounds.moved(position));
        }
        let levels = levels.into_iter().map(|(_, level)| level).collect();
        Ok(Self { levels, ..Self::new(info, prefab) })
    }

    /// The name of its root: a level's own, or else that of its file.
    pub fn name(&self) -> &str {
        &self.prefab.nodes()[Prefab::ROOT].name
    }

    /// The maps of a Tiled world, or the levels of an LDtk project. A project of several worlds
    /// gives those, which have the levels.
    pub fn levels(&self) -> &[Self] {
        &self.levels
    }

    /// One of its [`levels`](Self::levels), or of theirs, by itself. `World/Level` tells apart two of
    /// one name.
    pub fn level(&self, name: &str) -> Result<Self> {
        let is_named =
            |level: &&Self| level.name() == name || level.origin().item.as_deref() == Some(name);
        self.all_levels().find(is_named).cloned().ok_or_else(|| {
            const SHOWN: usize = 12;
            let names = self.all_levels().take(SHOWN).map(|level| format!("`{}`", level.name()));
            let others = match self.all_levels().count() {
                0 => "it has none at all".into(),
                1..=SHOWN => format!("it has {}", Vec::from_iter(names).join(", ")),
                _ => format!("the first are {}", Vec::from_iter(names).join(", ")),
            };
            Error::file(&self.origin().path, format!("it has no level `{name}`; {others}"))
        })
    }

    fn all_levels(&self) -> impl Iterator<Item = &Self> {
        self.levels.iter().chain(self.levels.iter().flat_map(Self::levels))
    }

    /// Its nodes: a root whose origin is the map's bottom left, with a child for each layer or level.
    pub fn prefab(&self) -> &Prefab {
        &self.prefab
    }

    /// Adds a copy of it as the last child of a scene's root, and returns the copy's root.
    pub fn spawn(&self, scene: &mut Scene) -> NodeId {
        scene.instantiate(scene.root(), &self.prefab).expect("a scene always has its root")
    }

    /// All that it says of itself.
    pub fn info(&self) -> &MapInfo {
        &self.info
    }

    /// The size of its grid in pixels.
    pub fn size(&self) -> Vec2 {
        self.info.grid.pixel_size()
    }

    /// The game's own values.
    pub fn properties(&self) -> &MapProperties {
        &self.info.properties
    }

    /// The file that it came from.
    pub fn origin(&self) -> &Origin {
        &self.info.origin
    }
}
