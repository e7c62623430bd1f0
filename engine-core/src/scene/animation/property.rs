//! Everything that a tween or a timeline can set, by name.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

/// Something of a node, or of a camera, that can be animated.
///
/// As text it is its name in snake case, or `uniform.glow`, `effect.0.blur`, `camera.zoom` and
/// `camera.1.effect.0.strength`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Its position, or its offset from its pin or its place in a layout.
    Position,
    /// In degrees.
    Rotation,
    /// Two numbers.
    Scale,
    /// Two numbers, in degrees.
    Skew,
    /// The width and height of its box.
    Size,
    /// Two numbers.
    Anchor,
    /// From 0 to 1.
    Opacity,
    /// Its tint.
    Color,
    /// Its flash.
    Flash,
    /// Whether it shows. This changes when its key is reached, and not on the way there.
    Visible,
    /// Its position towards the camera.
    Z,
    /// Degrees about x, then y, then z.
    Rotation3d,
    /// Its four values for its material.
    Values,
    /// How much of its sprite shows.
    Fill,
    /// A uniform of its drawable's material. Every node that shares the material changes with it.
    Uniform(Arc<str>),
    /// A field of one of its effects, by index and name. One with a single number goes by its own
    /// [name](twinpipe_gfx::Effect::name), and a shader's fields are its uniforms.
    Effect(usize, Arc<str>),
    /// Something of a camera: that at an index, or else the first that draws to the screen.
    Camera(Option<usize>, CameraProperty),
}

/// Something of a camera that can be animated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraProperty {
    /// The point that it looks at.
    Position,
    /// Its zoom.
    Zoom,
    /// In degrees.
    Rotation,
    /// As [`Property::Effect`].
    Effect(usize, Arc<str>),
}

const NAMES: [(&str, Property); 14] = [
    ("position", Property::Position),
    ("rotation", Property::Rotation),
    ("scale", Property::Scale),
    ("skew", Property::Skew),
    ("size", Property::Size),
    ("anchor", Property::Anchor),
    ("opacity", Property::Opacity),
    ("color", Property::Color),
    ("flash", Property::Flash),
    ("visible", Property::Visible),
    ("z", Property::Z),
    ("rotation_3d", Property::Rotation3d),
    ("values", Property::Values),
    ("fill", Property::Fill),
];

impl Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uniform(name) => write!(f, "uniform.{name}"),
            Self::Effect(index, name) => write!(f, "effect.{index}.{name}"),
            Self::Camera(None, own) => write!(f, "camera.{own}"),
            Self::Camera(Some(index), own) => write!(f, "camera.{index}.{own}"),
            _ => NAMES.iter().filter(|(_, it)| it == self).try_for_each(|(name, _)| name.fmt(f)),
        }
    }
}

impl Display for CameraProperty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position => f.write_str("position"),
            Self::Zoom => f.write_str("zoom"),
            Self::Rotation => f.write_str("rotation"),
            Self::Effect(index, name) => write!(f, "effect.{index}.{name}"),
        }
    }
}

impl FromStr for Property {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_words(&text.split('.').collect::<Vec<_>>()).ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name).join(", ");
            format!(
                "`{text}` is no property; the choices are {names}, uniform.NAME, effect.INDEX.NAME, \
                 and camera. or camera.INDEX. before position, zoom, rotation or an effect"
            )
        })
    }
}

impl Property {
    fn from_words(words: &[&str]) -> Option<Self> {
        Some(match *words {
            [name] => NAMES.into_iter().find(|(known, _)| *known == name)?.1,
            ["uniform", name] => Self::Uniform(name.into()),
            ["effect", index, name] => Self::Effect(index.parse().ok()?, name.into()),
            ["camera", first, ref rest @ ..] => match first.parse() {
                Ok(index) => Self::Camera(Some(index), CameraProperty::from_words(rest)?),
                Err(_) => Self::Camera(None, CameraProperty::from_words(&words[1..])?),
            },
            _ => return None,
        })
    }
}

impl CameraProperty {
    fn from_words(words: &[&str]) -> Option<Self> {
        Some(match *words {
            ["position"] => Self::Position,
            ["zoom"] => Self::Zoom,
            ["rotation"] => Self::Rotation,
            ["effect", index, name] => Self::Effect(index.parse().ok()?, name.into()),
            _ => return None,
        })
    }
}
