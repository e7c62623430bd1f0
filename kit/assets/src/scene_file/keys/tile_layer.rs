use glam::{UVec2, Vec2};
use twinpipe_content::{Stagger, TileGrid, TileLayer, TileOrder, TileOrientation, TileStyle};

use super::transform::ParallaxKeys;
use super::*;

object! {
    /// A grid with no tiles yet; its node's `tiles` fill it.
    TileLayerKeys as "TileLayer" {
        required {
            /// Columns and rows.
            size: [Whole<u32>; 2],
            /// The box round one cell, in pixels.
            cell: Numbers<2>,
            /// For each, a name in `tilesets` or a tileset's keys.
            tilesets: Vec<Named<TilesetKeys>>,
        }
        optional {
            /// The shape of cells, and how they fit together.
            orientation: Orientation,
            /// Which rows or columns of a staggered or hexagonal grid are moved by half a cell.
            stagger: StaggerKey,
            /// The length of a hexagon's two sides that are parallel to the staggered axis.
            side: f32,
            /// How far right of the last each row of an oblique grid is, and how far up each column.
            skew: Numbers<2>,
            /// Whether every tile is drawn at the size of a cell.
            stretch: bool,
            /// Which tile covers which, where they overlap.
            order: OrderKey,
            /// How its tiles cover what is under them.
            blend: BlendKey,
            /// Moves all its cells within the node.
            offset: Numbers<2>,
            /// How it lags behind the camera.
            parallax: ParallaxKeys,
            /// Whether its columns, and its rows, come round again without end.
            repeat: [bool; 2],
            /// Whether a parent that sorts by y takes it as one thing, and not row by row.
            sorts_whole: bool,
        }
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

words!(StaggerKey as "Stagger" for Stagger { OddRows, EvenRows, OddColumns, EvenColumns });
words!(OrderKey as "TileOrder" for TileOrder { RightDown, RightUp, LeftDown, LeftUp });

impl TileLayerKeys {
    fn load_orientation(&self) -> Outcome<TileOrientation> {
        let kind = self.orientation.or(Orientation::Orthogonal);
        let is_staggered = matches!(kind, Orientation::Staggered | Orientation::Hexagonal);
        only_if(is_staggered, presence!(self => stagger), "this orientation has none")?;
        only_if(kind == Orientation::Hexagonal, presence!(self => side), "only hexagons have one")?;
        only_if(
            kind == Orientation::Oblique,
            presence!(self => skew),
            "only oblique grids have one",
        )?;
        let stagger = self.stagger.or(Stagger::default());
        Ok(match kind {
            Orientation::Orthogonal => TileOrientation::Orthogonal,
            Orientation::Isometric => TileOrientation::Isometric,
            Orientation::Staggered => TileOrientation::Staggered(stagger),
            Orientation::Oblique => TileOrientation::Oblique(self.skew.or(Vec2::ZERO)),
            Orientation::Hexagonal => {
                TileOrientation::Hexagonal(stagger, self.side.0.ok_or("hexagons need a `side`")?)
            }
        })
    }
}

impl Keys for TileLayerKeys {
    type Value = TileLayer;

    fn load(&self, loader: &mut Loader) -> Outcome<TileLayer> {
        let grid = TileGrid {
            size: UVec2::from(self.size.map(u32::from)),
            cell: self.cell.into(),
            orientation: self.load_orientation()?,
            stretch: self.stretch.or(false),
        };
        let mut layer = TileLayer::with_tilesets(grid, self.tilesets.load(loader).at("tilesets")?)?;
        let usual = layer.style;
        layer.style = TileStyle {
            order: self.order.or(usual.order),
            blend: self.blend.or(usual.blend),
            offset: self.offset.or(usual.offset),
            parallax: self.parallax.or(usual.parallax),
            repeat: self.repeat.or(usual.repeat),
            sorts_whole: self.sorts_whole.or(usual.sorts_whole),
        };
        Ok(layer)
    }

    fn save(layer: &TileLayer, saver: &mut Saver) -> Outcome<Self> {
        let grid = layer.grid();
        let style = layer.style;
        let usual = TileStyle::default();
        let (kind, stagger, side) = match grid.orientation {
            TileOrientation::Orthogonal => (Orientation::Orthogonal, Stagger::default(), None),
            TileOrientation::Isometric => (Orientation::Isometric, Stagger::default(), None),
            TileOrientation::Staggered(stagger) => (Orientation::Staggered, stagger, None),
            TileOrientation::Oblique(_) => (Orientation::Oblique, Stagger::default(), None),
            TileOrientation::Hexagonal(stagger, side) => {
                (Orientation::Hexagonal, stagger, Some(side))
            }
        };
        Ok(Self {
            size: grid.size.to_array().map(Whole),
            cell: grid.cell.into(),
            tilesets: Vec::save(&layer.tilesets().to_vec(), saver)?,
            orientation: Key::unless(kind, Orientation::Orthogonal),
            stagger: Key::unless(stagger, Stagger::default()),
            side: Key(side),
            skew: match grid.orientation {
                TileOrientation::Oblique(skew) => Key::unless(skew, Vec2::ZERO),
                _ => Key(None),
            },
            stretch: Key::unless(grid.stretch, false),
            order: Key::unless(style.order, usual.order),
            blend: Key::unless(style.blend, usual.blend),
            offset: Key::unless(style.offset, usual.offset),
            parallax: Key::unless(style.parallax, usual.parallax),
            repeat: Key::unless(style.repeat, usual.repeat),
            sorts_whole: Key::unless(style.sorts_whole, usual.sorts_whole),
        })
    }
}
