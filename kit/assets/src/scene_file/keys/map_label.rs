use twinpipe_content::MapLabel;
use twinpipe_core::Parallax;

use super::label::LabelKeys;
use super::transform::ParallaxKeys;
use super::*;

object! {
    /// A label that is clipped to its node's box, as a map's text is.
    MapLabelKeys as "MapLabel" {
        required {
            /// What it says, and how that looks.
            label: LabelKeys,
        }
        optional {
            /// How it lags behind the camera.
            parallax: ParallaxKeys,
            /// Whether its glyphs lean.
            italic: bool,
            /// Whether a rule runs under each line.
            underline: bool,
            /// Whether a rule runs through each line.
            strikeout: bool,
        }
    }
}

impl Keys for MapLabelKeys {
    type Value = MapLabel;

    fn load(&self, loader: &mut Loader) -> Outcome<MapLabel> {
        let mut text = MapLabel::new(self.label.load(loader).at("label")?);
        text.parallax = self.parallax.or(text.parallax);
        text.italic = self.italic.or(false);
        text.underline = self.underline.or(false);
        text.strikeout = self.strikeout.or(false);
        Ok(text)
    }

    fn save(text: &MapLabel, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            label: LabelKeys::save(&text.label, saver)?,
            parallax: Key::unless(text.parallax, Parallax::default()),
            italic: Key::unless(text.italic, false),
            underline: Key::unless(text.underline, false),
            strikeout: Key::unless(text.strikeout, false),
        })
    }

    fn weight(&self) -> usize {
        self.label.weight()
    }
}
