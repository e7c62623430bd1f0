//! What a cell holds.

use super::{Class, MapObject, MapProperties};

/// One tile of one of a layer's tilesets. A bare number converts into a tile of the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its number in the tileset. A sheet's tiles count from 0, row by row.
    pub id: u32,
    /// The index of the tileset among the layer's.
    pub tileset: u16,
    /// How it is mirrored and turned.
    pub flip: TileFlip,
}

impl Tile {
    /// An upright tile of a layer's first tileset.
    pub const fn new(id: u32) -> Self {
        Self { id, tileset: 0, flip: TileFlip::empty() }
    }

    /// Sets [`tileset`](field@Self::tileset).
    #[must_use]
    pub const fn tileset(self, tileset: u16) -> Self {
        Self { tileset, ..self }
    }

    /// Sets [`flip`](field@Self::flip).
    #[must_use]
    pub const fn flip(self, flip: TileFlip) -> Self {
        Self { flip, ..self }
    }
}

impl From<u32> for Tile {
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}

bitflags::bitflags! {
    /// How a tile is mirrored and turned. The flags apply in the order that they are listed in.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TileFlip: u8 {
        /// Mirrored in the diagonal through its top left. With `HORIZONTAL`, that makes a quarter
        /// turn clockwise.
        const DIAGONAL = 1;
        /// Left and right are swapped.
        const HORIZONTAL = 1 << 1;
        /// Top and bottom are swapped.
        const VERTICAL = 1 << 2;
        /// Turned 60 degrees clockwise about its middle, as suits a hexagon.
        const TURN_60 = 1 << 3;
        /// Turned 120 degrees clockwise about its middle.
        const TURN_120 = 1 << 4;
    }
}

impl TileFlip {
    /// In radians, counter-clockwise.
    #[inline]
    pub(super) fn angle(self) -> Option<f32> {
        let sixths =
            u8::from(self.contains(Self::TURN_60)) + u8::from(self.contains(Self::TURN_120)) * 2;
        (sixths > 0).then(|| f32::from(sixths) * -std::f32::consts::FRAC_PI_3)
    }
}

/// What a tileset says of one of its tiles, beside the picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileType {
    /// What kind of thing it is to the game.
    pub class: Class,
    /// The game's own values.
    pub properties: MapProperties,
    /// The tiles of the same tileset that it shows in a loop, and the seconds that each lasts.
    /// They are drawn at this tile's size.
    pub frames: Vec<(u32, f32)>,
    /// Its collision shapes, measured from the bottom left of its picture.
    pub shapes: Vec<MapObject>,
}

impl TileType {
    /// A tile that shows these tiles in a loop, this many a second.
    pub fn animated(ids: impl IntoIterator<Item = u32>, per_second: f32) -> Self {
        let frames = ids.into_iter().map(|id| (id, 1.0 / per_second)).collect();
        Self { frames, ..Self::default() }
    }

    /// The tile that it shows after this many seconds; `None` if it is not animated.
    pub(super) fn frame_at(&self, seconds: f64) -> Option<u32> {
        let lengths = self.frames.iter().map(|(id, length)| (*id, f64::from(length.max(0.0))));
        let mut left = seconds % lengths.clone().map(|(_, length)| length).sum::<f64>();
        let current = lengths.clone().find(|(_, length)| {
            left -= length;
            left < 0.0
        });
        current.or(lengths.clone().next()).map(|(id, _)| id)
    }
}
