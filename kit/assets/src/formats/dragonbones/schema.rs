//! The JSON that DragonBones writes. Y points down there, and angles turn clockwise.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::json::Flag;

/// Declares objects whose keys may all be left out.
macro_rules! objects {
    ($($(#[$meta:meta])* $name:ident { $($(#[$key_meta:meta])* $key:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$key_meta])* pub $key: $type,)* }
    )*};
}

objects! {
    File {
        name: Text,
        version: Text,
        compatible_version: Text,
        frame_rate: Given,
        is_global: Flag,
        armature: Vec<Armature>,
        /// Spine's files have this.
        bones: Option<IgnoredAny>,
    }

    Armature {
        name: Text,
        frame_rate: Given,
        bone: Vec<Bone>,
        slot: Vec<Slot>,
        ik: Vec<Ik>,
        skin: Vec<Skin>,
        animation: Vec<Animation>,
        default_actions: Actions,
    }

    Bone {
        name: Text,
        r#type: Text,
        parent: Text,
        length: Given,
        transform: Transform,
        inherit_translation: Option<Flag>,
        inherit_rotation: Option<Flag>,
        inherit_scale: Option<Flag>,
        inherit_reflection: Option<Flag>,
    }

    /// It has either the first pair of angles or the second.
    Transform {
        x: Given,
        y: Given,
        rotate: Given,
        skew: Given,
        sk_x: Given,
        sk_y: Given,
        sc_x: Given,
        sc_y: Given,
    }

    Slot {
        name: Text,
        parent: Text,
        display_index: Given,
        blend_mode: Text,
        color: Color,
        /// For the armature that it shows at first.
        actions: Actions,
    }

    /// In hundredths.
    Color {
        r_m: Given,
        g_m: Given,
        b_m: Given,
        a_m: Given,
    }

    Ik {
        name: Text,
        bone: Text,
        target: Text,
        chain: Given,
        bend_positive: Option<Flag>,
        weight: Given,
    }

    Skin {
        name: Text,
        slot: Vec<SkinSlot>,
    }

    SkinSlot {
        name: Text,
        display: Vec<Option<Box<Display>>>,
    }

    Display {
        name: Text,
        r#type: Text,
        /// Its picture or armature, if that has another name.
        path: Text,
        transform: Transform,
        pivot: Point,
        actions: Actions,
        vertices: Numbers,
        uvs: Numbers,
        triangles: Numbers,
        /// For each vertex, a count, and then that many bones, each with its share.
        weights: Numbers,
        slot_pose: Numbers,
        /// A bone, and then its matrix, for each that it is bound to.
        bone_pose: Numbers,
        /// The mesh whose triangles it uses, and the skin that has that.
        share: Text,
        skin: Text,
        #[serde(alias = "inheritFFD")]
        inherit_deform: Option<Flag>,
    }

    Point {
        x: Given,
        y: Given,
    }

    Animation {
        name: Text,
        /// In frames.
        duration: Given,
        play_times: Given,
        fade_in_time: Given,
        /// How many times as long it takes.
        scale: Given,
        frame: Vec<Frame>,
        z_order: Timeline,
        bone: Vec<Timeline>,
        slot: Vec<Timeline>,
        ffd: Vec<Timeline>,
        ik: Vec<Timeline>,
        /// Version 5.6 has this in place of those.
        timeline: Option<IgnoredAny>,
    }

    /// Before version 5.5, `frame` holds all that a bone or a slot does.
    Timeline {
        name: Text,
        slot: Text,
        skin: Text,
        scale: Given,
        offset: Given,
        frame: Vec<Frame>,
        translate_frame: Vec<Frame>,
        rotate_frame: Vec<Frame>,
        scale_frame: Vec<Frame>,
        display_frame: Vec<Frame>,
        color_frame: Vec<Frame>,
    }

    /// A key of any timeline.
    Frame {
        duration: Given,
        tween_easing: Given,
        curve: Numbers,
        x: Given,
        y: Given,
        rotate: Given,
        skew: Given,
        transform: Option<Box<Transform>>,
        /// How many times the way to the next key goes round, in two spellings.
        clockwise: Given,
        tween_rotate: Given,
        value: Option<Box<SlotValue>>,
        display_index: Given,
        color: Option<Box<Color>>,
        z_order: Numbers,
        offset: Given,
        vertices: Numbers,
        weight: Given,
        bend_positive: Option<Flag>,
        event: Actions,
        events: Actions,
        sound: Actions,
        action: Actions,
        actions: Actions,
    }

    Action {
        name: Text,
        r#type: Text,
        goto_and_play: Option<Text>,
        bone: Option<Text>,
        slot: Option<Text>,
        /// As text, since a float would lose the last digits of a long one.
        ints: Vec<Text>,
        floats: Numbers,
        strings: Vec<Text>,
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a display's index or a colour")]
pub enum SlotValue {
    Index(Given),
    Color(Color),
}

/// A number that may be missing, which the editor also writes as `null` or `"NaN"`.
#[derive(Clone, Copy, Default)]
pub struct Given(pub Option<f32>);

impl Given {
    pub fn or(self, usual: f32) -> f32 {
        self.0.unwrap_or(usual)
    }
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        match Value::deserialize(json)? {
            Value::Null => Ok(Self(None)),
            Value::String(text) if text == "NaN" => Ok(Self(None)),
            other => {
                Ok(Self(Some(crate::json::Number::deserialize(other).map_err(Error::custom)?.0)))
            }
        }
    }
}

/// Those that are missing count as 0.
#[derive(Default, Deserialize)]
#[serde(from = "Option<Vec<Given>>")]
pub struct Numbers(pub Box<[f32]>);

impl From<Option<Vec<Given>>> for Numbers {
    fn from(list: Option<Vec<Given>>) -> Self {
        Self(list.into_iter().flatten().map(|number| number.or(0.0)).collect())
    }
}

/// A name, which may be written as a number.
#[derive(Default)]
pub struct Text(Box<str>);

impl Text {
    pub fn or<'a>(&'a self, usual: &'a str) -> &'a str {
        if self.is_empty() { usual } else { self }
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        match Value::deserialize(json)? {
            Value::Null => Ok(Self::default()),
            Value::String(text) => Ok(Self(text.into())),
            Value::Number(number) => Ok(Self(number.to_string().into())),
            _ => Err(Error::custom("a name must be a string")),
        }
    }
}

/// A list, or the name of one alone. Anything else is the editor's own note.
#[derive(Default)]
pub struct Actions(pub Box<[Action]>);

impl<'de> Deserialize<'de> for Actions {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        // Older files list an action as its kind and then its arguments.
        let one = |item| match item {
            Value::Object(_) => Some(Action::deserialize(item).map_err(Error::custom)),
            Value::Array(words) if words.first()? == "gotoAndPlay" => {
                let name = Text(words.get(1)?.as_str()?.into());
                Some(Ok(Action { goto_and_play: Some(name), ..Action::default() }))
            }
            _ => None,
        };
        Ok(Self(match Value::deserialize(json)? {
            Value::String(name) if !name.is_empty() => {
                [Action { name: Text(name.into()), ..Action::default() }].into()
            }
            Value::Array(items) => items.into_iter().filter_map(one).collect::<Result<_, _>>()?,
            _ => [].into(),
        }))
    }
}

impl Actions {
    /// The last animation that they ask for.
    pub fn animation(&self) -> Option<&str> {
        self.0.last().map(|action| &**action.goto_and_play.as_ref().unwrap_or(&action.name))
    }
}

impl Display {
    pub fn is_armature(&self) -> bool {
        matches!(&*self.r#type, "armature" | "1")
    }

    pub fn is_mesh(&self) -> bool {
        matches!(&*self.r#type, "mesh" | "2")
    }

    pub fn is_image(&self) -> bool {
        matches!(&*self.r#type, "image" | "0" | "")
    }

    /// The name of its picture or its armature.
    pub fn source(&self) -> &str {
        self.path.or(&self.name)
    }
}

impl Armature {
    pub fn displays(&self) -> impl Iterator<Item = &Display> {
        let slots = self.skin.iter().flat_map(|skin| &skin.slot);
        slots.flat_map(|slot| &slot.display).flatten().map(|display| &**display)
    }
}
