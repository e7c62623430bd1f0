use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use twinpipe_gfx::Color;
use twinpipe_ui::{Part, Skin, Theme};

use super::*;

object! {
    /// The colours, font and skins of the widgets under a node.
    ThemeKeys as "Theme" {
        optional {
            /// Of panels. Other grounds are mixed from this and the text's colour.
            surface: Hex,
            /// Of text.
            text: Hex,
            /// Of primary buttons, fills and selections.
            accent: Hex,
            /// Of corners.
            radius: f32,
            /// Of text.
            font: label::FontKey,
            /// The size of its em, which widgets' sizes follow.
            font_size: f32,
            /// 400 is the font as it is, and 700 is bold.
            weight: Whole<u16>,
            /// By the parts that they paint, in place of those that the colours give.
            skins: Table<SkinKeys>,
        }
    }
}

words!(PartKey as "Part" for Part {
    Panel, Button, ButtonHovered, ButtonPressed, Primary, PrimaryHovered, PrimaryPressed, Highlight,
    Selection, Field, Track, Fill, Knob, Thumb, Popup, Veil, Ring
});

impl Keys for ThemeKeys {
    type Value = Arc<Theme>;

    fn load(&self, loader: &mut Loader) -> Outcome<Arc<Theme>> {
        let mut theme = Theme::default();
        self.surface.change(&mut theme.surface);
        self.text.change(&mut theme.text);
        self.accent.change(&mut theme.accent);
        self.radius.change(&mut theme.radius);
        self.font.load_into(&mut theme.font, loader).at("font")?;
        self.font_size.change(&mut theme.font_size);
        self.weight.change(&mut theme.weight);
        for (name, keys) in self.skins.entries() {
            let part = PartKey::deserialize(Value::from(name)).at(name).at("skins")?;
            theme.skins.insert(part.into(), keys.load(loader).at(name).at("skins")?);
        }
        theme.check()?;
        Ok(theme.into())
    }

    fn save(theme: &Arc<Theme>, saver: &mut Saver) -> Outcome<Self> {
        theme.check()?;
        let usual = Theme::default();
        let mut skins = Vec::new();
        for (part, skin) in &theme.skins {
            let name = String::deserialize(serde_json::to_value(PartKey::from(*part))?)?;
            skins.push((name, SkinKeys::save(skin, saver)?));
        }
        Ok(Self {
            surface: Key::unless(theme.surface, usual.surface),
            text: Key::unless(theme.text, usual.text),
            accent: Key::unless(theme.accent, usual.accent),
            radius: Key::unless(theme.radius, usual.radius),
            font: Key::save_change(&theme.font, &usual.font, saver)?,
            font_size: Key::unless(theme.font_size, usual.font_size),
            weight: Key::unless(theme.weight, usual.weight),
            skins: Key::table(skins),
        })
    }
}

with_picture_keys! {
    /// A rounded box, or a picture that is stretched or nine-sliced.
    SkinKeys as "Skin" {
        /// Fills the box, or tints the picture.
        color: Hex,
        /// Of the box's corners.
        radius: f32,
        /// Of the line inside the box's edge.
        border_width: f32,
        /// Of that line.
        border_color: Hex,
        /// Nine-slice borders, in place of the frame's own: left, top, right and bottom.
        slice: Numbers<4>,
        /// How many units a pixel of those borders takes.
        scale: f32,
        /// Of text on it, in place of the theme's.
        text: Hex,
        /// How far it is taken towards white, from 0 to 1.
        glow: f32,
    }
}

impl Keys for SkinKeys {
    type Value = Skin;

    fn load(&self, loader: &mut Loader) -> Outcome<Skin> {
        let of_picture = presence!(self => texture, rect, packing, atlas, frame);
        let has_picture = of_picture.iter().any(|(_, is_present)| *is_present);
        let mut skin = Skin::color(self.color.or(Color::WHITE));
        skin.frame = has_picture.then(|| self.load_picture(loader)).transpose()?;
        skin.slice = self.slice.get();
        skin.text = self.text.get();
        self.radius.change(&mut skin.radius);
        self.border_width.change(&mut skin.border_width);
        self.border_color.change(&mut skin.border_color);
        self.scale.change(&mut skin.scale);
        self.glow.change(&mut skin.glow);
        Ok(skin)
    }

    fn save(skin: &Skin, saver: &mut Saver) -> Outcome<Self> {
        let usual = Skin::color(Color::WHITE);
        let picture =
            skin.frame.as_ref().map(|frame| Self::of_picture(frame, saver)).transpose()?;
        Ok(Self {
            color: Key::unless(skin.color, usual.color),
            radius: Key::unless(skin.radius, usual.radius),
            border_width: Key::unless(skin.border_width, usual.border_width),
            border_color: Key::unless(skin.border_color, usual.border_color),
            slice: Key::maybe(skin.slice),
            scale: Key::unless(skin.scale, usual.scale),
            text: Key::maybe(skin.text),
            glow: Key::unless(skin.glow, usual.glow),
            ..picture.unwrap_or_default()
        })
    }
}
