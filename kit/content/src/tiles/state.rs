//! What a layer derives from its tiles and its views, and keeps between frames.

use glam::{DVec2, IVec2, Vec2};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use twinpipe_core::{MeshPart, Row};

use super::chunks::{Area, directed};
use super::window::ViewShare;
use super::{Tile, TileStyle};

/// What a layer last made of its [`Viewing`](twinpipe_core::Viewing).
#[derive(Clone, Default)]
pub(super) struct Window {
    /// What is drawn for each view.
    pub by_view: Vec<ViewShare>,
    /// Their areas of tiles, with those that overlap joined. No view shows tiles of two, so their
    /// order is free.
    pub areas: Vec<Area>,
    /// The style that they were worked out for, without what only shifts the layer.
    pub style: TileStyle,
    /// How far parallax moves the layer.
    pub lag: Vec2,
    /// How many whole periods a repeating layer is moved by, along its columns and its rows.
    pub laps: DVec2,
}

impl Window {
    /// The area that holds a view's tiles, which is empty if it has none.
    pub fn area_of_view(&self, view: usize) -> Option<Area> {
        let tiles = self.by_view.get(view)?.tiles;
        let holding = self.areas.iter().find(|area| !tiles.is_empty() && area.holds(tiles));
        Some(holding.copied().unwrap_or_default())
    }

    /// Each area's share of each band, in the order of painting.
    pub fn bands(&self) -> impl Iterator<Item = Area> {
        let backwards = self.style.order.backwards()[1];
        let bands_of =
            move |area: Area| directed(area.bands(), backwards).map(move |n| area.in_band(n));
        self.areas.iter().copied().flat_map(bands_of)
    }
}

#[derive(Clone, Default)]
pub(super) struct Animation {
    /// Whether any tile that was ever set has frames.
    pub is_needed: bool,
    /// The seconds that it has played for.
    pub clock: f64,
    /// The id that each animated tile in the window shows, by its tileset and its own id.
    pub frames: FxHashMap<(u16, u32), u32>,
    /// Those that show a picture.
    pub tiles: Vec<AnimatedTile>,
    /// Whether those two are right for the window as it is now.
    pub is_current: bool,
}

#[derive(Clone, Copy)]
pub(super) struct AnimatedTile {
    /// Its index among the window's quads.
    pub quad: u32,
    pub slot: IVec2,
    pub tile: Tile,
}

/// The window's rows, and the slots of each.
#[derive(Clone, Default)]
pub(super) struct RowList {
    pub rows: Vec<Row>,
    pub areas: Vec<Area>,
}

/// The bands of the window that have been built. A clone starts with none.
#[derive(Default)]
pub(super) struct PartCache(pub Mutex<FxHashMap<Area, Band>>);

pub(super) struct Band {
    pub parts: Vec<MeshPart>,
    pub is_animated: bool,
}

impl PartCache {
    pub fn keep(&mut self, is_current: impl Fn(Area) -> bool) {
        self.0.get_mut().retain(|band, _| is_current(*band));
    }

    pub fn forget_animated(&mut self) {
        self.0.get_mut().retain(|_, band| !band.is_animated);
    }
}

impl Clone for PartCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}
