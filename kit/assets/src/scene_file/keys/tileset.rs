use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use twinpipe_content::{MAX_TILESET_PIXELS, SheetLayout, TileFit, Tileset};
use twinpipe_gfx::{Filter, Image, Rect, Texture2D};

use super::properties::PropertiesKey;
use super::tile_type::TileTypeKeys;
use super::*;
use crate::scene_file::named::{ByName, Declarable, Declarations, SceneAssets, Written};
use crate::{Assets, HasOrigin, Origin};

object! {
    /// Pictures for tiles: a `file`, a `texture` or `pictures`. Its other keys change what that gives.
    #[derive(Default)]
    TilesetKeys as "Tileset" {
        optional {
            /// A Tiled tileset in TSX or JSON or, with an `index`, a Tiled map.
            file: String,
            /// Which of that map's tilesets, from 0.
            index: Whole<u32>,
            /// A sheet of equal tiles, whose ids count from 0, row by row.
            texture: TextureKey,
            /// The size of each tile of that sheet.
            tile: [Whole<u32>; 2],
            /// The gap above that sheet's first row and left of its first column.
            margin: Whole<u32>,
            /// The gap between its tiles.
            spacing: Whole<u32>,
            /// A texture for each tile, by id.
            pictures: Table<TextureKey>,
            /// How texels are blended when it is scaled.
            filter: FilterKey,
            /// For the game and for messages.
            name: String,
            /// Moves every tile from its cell, in pixels with y up.
            offset: Numbers<2>,
            /// The size at which its tiles are drawn.
            fit: TileFitKey,
            /// Whether a picture keeps its shape wherever it fills a box of another.
            keep_aspect: bool,
            /// The point of a tile that sits at the position of a map's object.
            object_anchor: Option<Numbers<2>>,
            /// The game's own values.
            properties: PropertiesKey,
            /// More about some of its tiles, by id. `null` takes away what its file says.
            types: Table<Option<TileTypeKeys>>,
        }
    }
}

words!(TileFitKey as "TileFit" for TileFit { Natural, Stretch, Contain });

impl TilesetKeys {
    fn load_pictures(&self, loader: &mut Loader) -> Outcome<Arc<Tileset>> {
        exactly_one(presence!(self => file, texture, pictures))?;
        only_if(self.file.is_present(), presence!(self => index), "it needs a `file`")?;
        let layout_keys = presence!(self => tile, margin, spacing);
        only_if(self.texture.is_present(), layout_keys, "it needs a `texture`")?;
        let filter = self.filter.or(Filter::default());
        if let Some(file) = &self.file.0 {
            return open(&loader.locate(file), self.index.get(), filter, loader.assets).at("file");
        }
        if let Some(sheet) = self.texture.load(loader).at("texture")? {
            return Ok(self.cut(&sheet)?.into());
        }
        let mut textures = BTreeMap::new();
        let mut pixels = 0;
        for (id, keys) in self.pictures.entries() {
            let texture = keys.load(loader).at(id).at("pictures")?;
            pixels += texture.size().element_product() as u64;
            let excess = format!("they are past the limit of {MAX_TILESET_PIXELS} pixels");
            require(pixels <= MAX_TILESET_PIXELS, "pictures", &excess)?;
            textures.insert(parse_id(id).at("pictures")?, texture);
        }
        Ok(Tileset::from_textures(&textures, filter).at("pictures")?.into())
    }

    fn cut(&self, sheet: &Texture2D) -> Outcome<Tileset> {
        let tile = self.tile.0.ok_or("a `texture` needs the size of a `tile`")?.map(u32::from);
        let margin = self.margin.or(0);
        let spacing = self.spacing.or(0);
        let layout = SheetLayout { tile: tile.into(), margin, spacing };
        let filter = self.filter.or(sheet.sampling().filter);
        let is_own = filter == sheet.sampling().filter;
        require(is_own || !sheet.is_render_target(), "filter", "a render target has its own")?;
        Ok(Tileset::from_texture_with(sheet, layout, filter)?)
    }

    /// The keys of a tileset's pictures, and what else those bring with them.
    fn of_pictures(tileset: &Tileset, saver: &mut Saver) -> Outcome<(Self, Arc<Tileset>)> {
        let origin = tileset.origin().filter(|_| !tileset.is_edited());
        if let Some(found) =
            origin.and_then(|origin| Self::of_file(origin, tileset.filter(), saver))
        {
            return Ok(found);
        }
        let Some(layout) = tileset.layout() else {
            let pictures = pictures_of(tileset)?
                .into_iter()
                .map(|(id, image)| Ok((id.to_string(), TextureKey::embedding(&image)?)));
            let pictures = Key::of(Table(pictures.collect::<Outcome<_>>()?));
            return Ok((Self { pictures, ..Self::default() }, Arc::default()));
        };
        let file = origin.filter(|origin| origin.item.is_none());
        let (sheet, layout) = match file.and_then(|file| saver.assets.texture(&file.path).ok()) {
            Some(sheet) => (TextureKey::save(&sheet, saver)?, layout),
            None => sheet_of(tileset, layout, saver)?,
        };
        let keys = Self {
            texture: Key::of(sheet),
            tile: Key::of(layout.tile.to_array().map(Whole)),
            margin: Key::unless(layout.margin, 0),
            spacing: Key::unless(layout.spacing, 0),
            ..Self::default()
        };
        Ok((keys, Arc::default()))
    }

    fn of_file(origin: &Origin, filter: Filter, saver: &mut Saver) -> Option<(Self, Arc<Tileset>)> {
        let index = origin.item.as_deref().map(str::parse::<u32>).transpose().ok()?;
        let base = open(&origin.path, index, filter, &mut saver.assets).ok()?;
        let file = Key::of(saver.refer_to_file(&origin.path)?);
        Some((Self { file, index: Key::maybe(index), ..Self::default() }, base))
    }
}

impl Keys for TilesetKeys {
    type Value = Arc<Tileset>;

    fn load(&self, loader: &mut Loader) -> Outcome<Arc<Tileset>> {
        let mut tileset = Arc::unwrap_or_clone(self.load_pictures(loader)?);
        tileset.name = self.name.or(tileset.name);
        tileset.offset = self.offset.or(tileset.offset);
        tileset.fit = self.fit.or(tileset.fit);
        tileset.keep_aspect = self.keep_aspect.or(tileset.keep_aspect);
        tileset.object_anchor = self.object_anchor.nullable_or(tileset.object_anchor);
        if let Some(properties) = self.properties.load(loader).at("properties")? {
            tileset.properties = properties;
        }
        for (name, keys) in self.types.entries() {
            let id = parse_id(name).at("types")?;
            match keys.load(loader).at(name).at("types")? {
                Some(tile_type) => tileset.types.insert(id, tile_type),
                None => tileset.types.remove(&id),
            };
        }
        Ok(tileset.into())
    }

    fn save(tileset: &Arc<Tileset>, saver: &mut Saver) -> Outcome<Self> {
        let (pictures, base) = Self::of_pictures(tileset, saver)?;
        let ids: BTreeSet<_> = tileset.types.keys().chain(base.types.keys()).collect();
        let changed = ids.into_iter().filter(|id| tileset.types.get(id) != base.types.get(id));
        let types = changed.map(|id| {
            Ok((id.to_string(), Key::<TileTypeKeys>::save(tileset.types.get(id), saver)?.0))
        });
        let types = Key::table(types.collect::<Outcome<_>>()?);
        let properties = Some(&tileset.properties).filter(|own| **own != base.properties);
        Ok(Self {
            filter: Key::unless(tileset.filter(), Filter::default()),
            name: Key::unless(&tileset.name, &base.name),
            offset: Key::unless(tileset.offset, base.offset),
            fit: Key::unless(tileset.fit, base.fit),
            keep_aspect: Key::unless(tileset.keep_aspect, base.keep_aspect),
            object_anchor: Key::nullable(tileset.object_anchor, base.object_anchor),
            properties: Key::save(properties, saver)?,
            types,
            ..pictures
        })
    }
}

fn parse_id(name: &str) -> Outcome<u32> {
    name.parse().map_err(|_| "a tile's id is a whole number from 0").at(name)
}

/// A tileset file or, with an index, one of a map's tilesets.
fn open(
    path: &Path,
    index: Option<u32>,
    filter: Filter,
    assets: &mut Assets,
) -> Outcome<Arc<Tileset>> {
    with_feature!("tiled", |path, index, filter, assets| match index {
        None => assets.tileset_as_found(path, filter),
        Some(index) => assets.tile_map_with(path, filter).and_then(|map| {
            let missing = || crate::Error::file(path, format!("it has no tileset {index}"));
            map.info().tilesets.get(index as usize).cloned().ok_or_else(missing)
        }),
    })
}

/// Each tile's pixels, by rising id.
fn pictures_of(tileset: &Tileset) -> Outcome<Vec<(u32, Image)>> {
    let pages = tileset.textures().iter().map(|page| Ok((page.id(), page.to_image()?)));
    let pages: HashMap<_, _> = pages.collect::<Outcome<_>>()?;
    let ids: BTreeSet<_> = tileset.ids().collect();
    let frames = ids.into_iter().filter_map(|id| Some((id, tileset.frame(id)?)));
    let cut = |page: &Image, rect: Rect| {
        let corner = rect.min.as_uvec2();
        let size = rect.size().as_uvec2();
        Image::from_fn(size.x, size.y, |x, y| page.pixel(corner.x + x, corner.y + y))
    };
    frames
        .map(|(id, frame)| Ok((id, cut(&pages[&frame.texture().id()], frame.layout().rect)?)))
        .collect()
}

/// A sheet that gives a tileset's pictures again, and its layout.
fn sheet_of(
    tileset: &Tileset,
    layout: SheetLayout,
    saver: &mut Saver,
) -> Outcome<(TextureKey, SheetLayout)> {
    // Only a texture that the GPU draws into has no pixels, and its tiles are still inside it.
    let Ok(pictures) = pictures_of(tileset) else {
        return Ok((TextureKey::save(&tileset.textures()[0], saver)?, layout));
    };
    // A spare cell would be one more tile, so the sheet is the squarest that they fill exactly.
    let tile = layout.tile;
    let count = pictures.len() as u32;
    let grids = (1..=count).filter(|columns| count.is_multiple_of(*columns));
    let grids = grids.map(|columns| UVec2::new(columns, count / columns));
    let grid = grids.min_by_key(|grid| grid.saturating_mul(tile).max_element()).unwrap_or_default();
    let sheet = Image::from_fn(grid.x * tile.x, grid.y * tile.y, |x, y| {
        let (_, picture) = &pictures[(y / tile.y * grid.x + x / tile.x) as usize];
        picture.pixel(x % tile.x, y % tile.y)
    })?;
    Ok((TextureKey::embedding(&sheet)?, tile.to_array().into()))
}

impl Declarable for TilesetKeys {
    const NOUN: &'static str = "tileset";

    fn identity(tileset: &Arc<Tileset>) -> u64 {
        Arc::as_ptr(tileset).addr() as u64
    }

    fn declared(assets: &SceneAssets) -> &ByName<Arc<Tileset>> {
        &assets.tilesets
    }

    fn written(declarations: &mut Declarations) -> &mut Written<Self> {
        &mut declarations.tilesets
    }
}
