use glam::Mat2;
use twinpipe_content::MapOutline;

use super::tile_type::TileOutlineKey;
use super::*;

object! {
    /// The bounds of a shape, which is neither drawn nor picked.
    MapOutlineKeys as "MapOutline" {
        required {
            /// Measured from the node's origin, with y up.
            outline: TileOutlineKey,
        }
        optional {
            /// The matrix that takes its points to the node's coordinates, column by column.
            projection: Numbers<4>,
        }
    }
}

impl Keys for MapOutlineKeys {
    type Value = MapOutline;

    fn load(&self, loader: &mut Loader) -> Outcome<MapOutline> {
        let projection = Mat2::from_cols_array(&self.projection.or(Mat2::IDENTITY.to_cols_array()));
        Ok(MapOutline { shape: self.outline.load(loader)?, projection })
    }

    fn save(MapOutline { shape, projection }: &MapOutline, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            outline: TileOutlineKey::save(shape, saver)?,
            projection: Key::unless(projection.to_cols_array(), Mat2::IDENTITY.to_cols_array()),
        })
    }

    fn weight(&self) -> usize {
        self.outline.weight()
    }
}
