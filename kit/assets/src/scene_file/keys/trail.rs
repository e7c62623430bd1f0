use twinpipe_content::Trail;
use twinpipe_core::{Assembler, HasSettings};
use twinpipe_gfx::Rect;

use super::frame::PictureKeys;
use super::*;

object! {
    /// A ribbon through the places where its node has lately been. It is loaded empty.
    TrailKeys as "Trail" {
        required {
            /// How long each part of it lasts.
            seconds: f32,
            /// At the node, in the world's units.
            width: f32,
        }
        optional {
            /// At its far end.
            end_width: f32,
            /// At the node.
            color: Hex,
            /// At its far end. Without this, `color` fades out.
            end_color: Hex,
            /// Stretched along it, with its right edge at the node.
            picture: PictureKeys,
            /// How it covers what is under it.
            blend: BlendKey,
        }
    }
}

impl Keys for TrailKeys {
    type Value = Trail;

    fn load(&self, loader: &mut Loader) -> Outcome<Trail> {
        let picture = self.picture.load(loader).at("picture")?;
        let mut trail = Trail::new(self.seconds, self.width);
        trail.edit_settings(|settings| {
            self.end_width.change(&mut settings.end_width);
            self.color.change(&mut settings.color);
            settings.end_color = self.end_color.get();
            settings.picture = picture;
            self.blend.change(&mut settings.blend);
        })?;
        Ok(trail)
    }

    fn save(trail: &Trail, saver: &mut Saver) -> Outcome<Self> {
        trail.check(Rect::UNIT)?;
        let (own, usual) = (trail.settings(), Trail::new(1.0, 1.0));
        let usual = usual.settings();
        Ok(Self {
            seconds: own.seconds,
            width: own.width,
            end_width: Key::unless(own.end_width, usual.end_width),
            color: Key::unless(own.color, usual.color),
            end_color: Key::maybe(own.end_color),
            picture: Key::save(own.picture.as_ref(), saver)?,
            blend: Key::unless(own.blend, usual.blend),
        })
    }
}
