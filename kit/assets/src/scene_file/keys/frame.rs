//! The part of a texture that a sprite, a mask, a particle or a clip shows.

use glam::Vec2;
use twinpipe_core::{FrameLayout, SpriteFrame};
use twinpipe_gfx::{FramePolygon, Rect, Texture2D};

use super::*;

object! {
    /// What a texture packer did to the picture in `rect`.
    PackingKeys as "Packing" {
        optional {
            /// Whether it is stored a quarter turn clockwise.
            turned: bool,
            /// Whether it is stored a half turn further.
            upside_down: bool,
            /// Its size before transparent edges were trimmed.
            size: Numbers<2>,
            /// Where the stored part begins within that size, from the top left.
            offset: Numbers<2>,
            /// The anchor that it gives a node.
            pivot: Numbers<2>,
            /// The nine-slice borders that came with it. A sprite is cut by its own `slice`.
            borders: Numbers<4>,
            /// The part of `rect` that is its own, where its neighbours reach into the rest.
            polygon: Box<PolygonKeys>,
        }
    }
}

object! {
    /// The outline of a packed picture, in pixels from the top left.
    PolygonKeys as "FramePolygon" {
        required {
            /// Where each vertex is in the untrimmed picture.
            vertices: Vec<Numbers<2>>,
            /// Where each vertex is in the texture.
            texels: Vec<Numbers<2>>,
            /// The three vertices of each triangle, counted from 0.
            triangles: Vec<[Whole<u32>; 3]>,
        }
        optional {}
    }
}

impl PolygonKeys {
    fn polygon(&self) -> Outcome<FramePolygon> {
        let points = |list: &[Numbers<2>]| list.iter().copied().map(Vec2::from).collect();
        let triangles = self.triangles.iter().map(|corners| corners.map(|corner| corner.0));
        Ok(FramePolygon::new(points(&self.vertices), points(&self.texels), triangles.collect())?)
    }

    fn of(polygon: &FramePolygon) -> Self {
        let numbers = |points: &[Vec2]| points.iter().copied().map(Numbers::from).collect();
        Self {
            vertices: numbers(polygon.vertices()),
            texels: numbers(polygon.texels()),
            triangles: polygon.triangles().iter().map(|corners| corners.map(Whole)).collect(),
        }
    }
}

/// Declares an object that has the keys of a picture, before some of its own.
macro_rules! with_picture_keys {
    ($(#[$meta:meta])* $name:ident as $title:literal { $($own:tt)* }) => {
        object! {
            $(#[$meta])*
            #[derive(Default)]
            $name as $title {
                optional {
                    /// An image file, a name in `textures`, or a texture's keys.
                    texture: TextureKey,
                    /// Its part of the texture: x, y, width and height, in pixels from the top left.
                    rect: Numbers<4>,
                    /// How that part was turned and trimmed.
                    packing: Box<frame::PackingKeys>,
                    /// An atlas file, in place of `texture`.
                    atlas: atlas::AtlasKey,
                    /// The name of one of that atlas's frames or slices.
                    frame: String,
                    $($own)*
                }
            }
        }

        impl $name {
            fn load_picture(&self, loader: &mut Loader) -> Outcome<twinpipe_core::SpriteFrame> {
                let is_packed = self.atlas.is_present();
                only_if(is_packed, presence!(self => frame), "it needs an `atlas`")?;
                let rule = "it cannot be used together with `atlas`";
                only_if(!is_packed, presence!(self => texture, rect, packing), rule)?;
                match (&self.texture.0, &self.atlas.0, &self.frame.0) {
                    (Some(texture), ..) => {
                        frame::cut(&texture.load(loader).at("texture")?, &self.rect, &self.packing)
                    }
                    (_, Some(atlas), Some(name)) => {
                        atlas.load(loader).at("atlas")?.frame(name).at("frame")
                    }
                    _ => Err("it needs a `texture`, or an `atlas` and a `frame`".into()),
                }
            }

            fn of_picture(picture: &twinpipe_core::SpriteFrame, saver: &mut Saver) -> Outcome<Self> {
                if let Some((atlas, _, name)) = atlas::AtlasKey::holding(picture, saver) {
                    let frame = Key::of(name.into());
                    return Ok(Self { atlas: Key::of(atlas), frame, ..Self::default() });
                }
                let (rect, packing) = frame::describe(picture);
                let texture = Key::save(Some(picture.texture()), saver)?;
                Ok(Self { texture, rect, packing, ..Self::default() })
            }
        }
    };
}

with_picture_keys! {
    /// A texture, a part of one, or a frame of an atlas.
    PictureKeys as "Picture" {}
}

impl Keys for PictureKeys {
    type Value = SpriteFrame;

    fn load(&self, loader: &mut Loader) -> Outcome<SpriteFrame> {
        self.load_picture(loader)
    }

    fn save(picture: &SpriteFrame, saver: &mut Saver) -> Outcome<Self> {
        Self::of_picture(picture, saver)
    }
}

/// The frame that the keys `rect` and `packing` cut from a texture.
pub fn cut(
    texture: &Texture2D,
    rect: &Key<Numbers<4>>,
    packing: &Key<Box<PackingKeys>>,
) -> Outcome<SpriteFrame> {
    let Some(rect) = rect.get::<Rect>() else {
        return require(packing.is_absent(), "packing", "it needs a `rect`")
            .map(|()| texture.into());
    };
    require(rect.size().min_element() >= 0.0, "rect", "its width and height cannot be negative")?;
    let layout = packing.0.as_ref().map_or(FrameLayout::new(rect), |keys| {
        let turned = keys.turned.or(false);
        FrameLayout {
            rect,
            turned,
            upside_down: keys.upside_down.or(false),
            size: keys.size.or(upright_size(rect, turned)),
            offset: keys.offset.or(Vec2::ZERO),
            pivot: keys.pivot.get(),
            borders: keys.borders.get(),
        }
    });
    let polygon = packing.0.as_ref().and_then(|keys| keys.polygon.0.as_deref());
    let polygon = polygon.map(PolygonKeys::polygon).transpose().at("polygon").at("packing")?;
    Ok(SpriteFrame::with(texture, layout, None).with_polygon(polygon))
}

/// The keys `rect` and `packing` of a frame.
pub fn describe(frame: &SpriteFrame) -> (Key<Numbers<4>>, Key<Box<PackingKeys>>) {
    if frame.is_whole() {
        return Default::default();
    }
    let layout @ FrameLayout { rect, turned, upside_down, size, offset, pivot, borders } =
        frame.layout();
    let is_packed = layout != FrameLayout::new(rect) || frame.polygon().is_some();
    let packing = is_packed.then(|| PackingKeys {
        turned: Key::unless(turned, false),
        upside_down: Key::unless(upside_down, false),
        size: Key::unless(size, upright_size(rect, turned)),
        offset: Key::unless(offset, Vec2::ZERO),
        pivot: Key::maybe(pivot),
        borders: Key::maybe(borders),
        polygon: Key::maybe(frame.polygon().map(PolygonKeys::of)),
    });
    (Key::of(rect.into()), Key::maybe(packing))
}

fn upright_size(rect: Rect, turned: bool) -> Vec2 {
    let size = rect.size();
    if turned { Vec2::new(size.y, size.x) } else { size }
}
