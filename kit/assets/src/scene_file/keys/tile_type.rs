use twinpipe_content::TileType;

use super::map_object::MapObjectKeys;
use super::properties::PropertiesKey;
use super::*;

object! {
    /// What a tileset says of one of its tiles, beside the picture.
    TileTypeKeys as "TileType" {
        optional {
            /// What kind of thing it is to the game.
            class: String,
            /// The game's own values.
            properties: PropertiesKey,
            /// The ids of the tiles that it shows in a loop, each with the seconds that it lasts.
            frames: Vec<(Whole<u32>, f32)>,
            /// Its collision shapes, measured from the bottom left of its picture.
            shapes: Vec<MapObjectKeys>,
        }
    }
}

impl Keys for TileTypeKeys {
    type Value = TileType;

    fn load(&self, loader: &mut Loader) -> Outcome<TileType> {
        let frames: Vec<_> = self.frames.items().iter().map(|&(id, time)| (id.0, time)).collect();
        let is_forwards = frames.iter().all(|(_, seconds)| *seconds >= 0.0);
        require(is_forwards, "frames", "a time cannot be negative")?;
        Ok(TileType {
            class: self.class.or("".into()),
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
            frames,
            shapes: self.shapes.load(loader).at("shapes")?.unwrap_or_default(),
        })
    }

    fn save(known: &TileType, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            class: Key::unless(&*known.class, ""),
            properties: Key::save_unless(&known.properties, &Default::default(), saver)?,
            frames: Key::list(known.frames.iter().map(|&(id, time)| (Whole(id), time)).collect()),
            shapes: Key::list(Vec::save(&known.shapes, saver)?),
        })
    }
}
