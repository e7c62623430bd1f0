use glam::Mat2;
use twinpipe_content::MapOutline;

use super::map_object::OutlineKey;
use super::*;

object! {
    /// The bounds of a shape, which is neither drawn nor picked.
    MapOutlineKeys as "MapOutline" {
        required {
            /// Measured from the node's origin, with y up.
            outline: OutlineKey,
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
        let projection = self.projection.or(Mat2::IDENTITY);
        Ok(MapOutline { shape: self.outline.load(loader)?, projection })
    }

    fn save(MapOutline { shape, projection }: &MapOutline, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            outline: OutlineKey::save(shape, saver)?,
            projection: Key::unless(*projection, Mat2::IDENTITY),
        })
    }

    fn weight(&self) -> usize {
        self.outline.weight()
    }
}
