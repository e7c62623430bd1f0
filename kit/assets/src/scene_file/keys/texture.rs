use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use twinpipe_gfx::{Filter, Image, Sampling, Texture2D, Wrap};

use super::*;
use crate::error::reworded;
use crate::scene_file::named::{ByName, Declarable, Declarations, SceneAssets, Written, is_bare};
use crate::{HasOrigin, ImageFile, Origin, data_uri};

object! {
    /// An image or a render target, and how it is sampled.
    #[derive(Default)]
    TextureKeys as "Texture" {
        optional {
            /// An image file, or a `data:` URI that holds one.
            image: String,
            /// The width and height of a render target, for a camera to draw into.
            size: [Whole<u32>; 2],
            /// How texels are blended when it is scaled.
            filter: FilterKey,
            /// What lies beyond its edges.
            wrap: WrapKey,
            /// What lies beyond its top and bottom edges, where that differs.
            wrap_v: WrapKey,
            /// Whether smaller copies are kept, against shimmer when shrunk.
            mipmaps: bool,
        }
    }
}

words!(FilterKey as "Filter" for Filter { Linear, Nearest });
words!(WrapKey as "Wrap" for Wrap { Clamp, Repeat, Mirror });

/// The keys that a texture and an atlas share.
pub struct SamplingKeys {
    pub filter: Key<FilterKey>,
    pub wrap: Key<WrapKey>,
    pub wrap_v: Key<WrapKey>,
    pub mipmaps: Key<bool>,
}

impl From<SamplingKeys> for Sampling {
    fn from(keys: SamplingKeys) -> Self {
        let usual = Self::default();
        Self {
            filter: keys.filter.or(usual.filter),
            wrap: keys.wrap.or(usual.wrap),
            wrap_v: keys.wrap_v.get(),
            mipmaps: keys.mipmaps.or(usual.mipmaps),
        }
    }
}

impl From<Sampling> for SamplingKeys {
    fn from(Sampling { filter, wrap, wrap_v, mipmaps }: Sampling) -> Self {
        let usual = Sampling::default();
        Self {
            filter: Key::unless(filter, usual.filter),
            wrap: Key::unless(wrap, usual.wrap),
            wrap_v: Key::maybe(wrap_v),
            mipmaps: Key::unless(mipmaps, usual.mipmaps),
        }
    }
}

impl TextureKeys {
    /// As `load`. Messages call a render target by its name.
    pub fn load_as(&self, name: Option<&str>, loader: &mut Loader) -> Outcome<Texture2D> {
        let Self { filter, wrap, wrap_v, mipmaps, .. } = *self;
        let sampling = Sampling::from(SamplingKeys { filter, wrap, wrap_v, mipmaps });
        match (&self.image.0, self.size.0) {
            (Some(image), None) => load_image(image, sampling, loader).at("image"),
            (None, Some([Whole(width), Whole(height)])) => {
                require(!sampling.mipmaps, "mipmaps", "a render target has none")?;
                let tag = name.map(|name| Origin::item(loader.file, name).into());
                Texture2D::render_target_with(width, height, sampling, tag).at("size")
            }
            _ => Err("a texture needs either an `image` or a render target's `size`".into()),
        }
    }
}

fn load_image(image: &str, sampling: Sampling, loader: &mut Loader) -> Outcome<Texture2D> {
    let key = (image.to_owned(), sampling);
    if let Some(known) = loader.images.get(&key) {
        return Ok(known.clone());
    }
    let texture = match data_uri::decode(image) {
        Some(bytes) => Texture2D::with(Image::decode(&bytes?)?, sampling, None),
        None => loader.assets.texture_with(loader.locate(image), sampling)?,
    };
    Ok(loader.images.entry(key).or_insert(texture).clone())
}

impl Keys for TextureKeys {
    type Value = Texture2D;

    fn load(&self, loader: &mut Loader) -> Outcome<Texture2D> {
        self.load_as(None, loader)
    }

    fn save(texture: &Texture2D, saver: &mut Saver) -> Outcome<Self> {
        let SamplingKeys { filter, wrap, wrap_v, mipmaps } = texture.sampling().into();
        let mut keys = Self { filter, wrap, wrap_v, mipmaps, ..Self::default() };
        match (file_of(texture, saver), texture.origin()) {
            _ if texture.is_render_target() => {
                keys.size = Key::of(texture.dimensions().map(Whole));
                // Two targets of one size are still not alike.
                keys.image = Key(saver.is_comparing().then(|| texture.id().to_string()));
            }
            (Some(file), _) => keys.image = Key::of(file),
            // Two loads of a model's own image are alike, whatever is in it.
            (None, Some(origin)) if saver.is_comparing() && !texture.is_edited() => {
                keys.image = Key::of(format!("{origin:?}"));
            }
            (None, _) => {
                let image = texture.to_image().map_err(|error| {
                    reworded(
                        format!("a scene file cannot hold a host's texture ({})", texture.name()),
                        error,
                    )
                })?;
                keys.image = Key::of(to_data_uri(&image)?);
            }
        }
        Ok(keys)
    }
}

fn to_data_uri(image: &Image) -> Outcome<String> {
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(image.encode_png()?)))
}

/// How the new file refers to a texture's file, if that holds its pixels.
fn file_of(texture: &Texture2D, saver: &mut Saver) -> Option<String> {
    saver.refer_to(texture.origin()).filter(|_| !texture.is_render_target() && !texture.is_edited())
}

impl Declarable for TextureKeys {
    const NOUN: &'static str = "texture";

    fn identity(texture: &Texture2D) -> u64 {
        texture.id()
    }

    fn declared(assets: &SceneAssets) -> &ByName<Texture2D> {
        &assets.textures
    }

    fn written(declarations: &mut Declarations) -> &mut Written<Self> {
        &mut declarations.textures
    }
}

/// A name in `textures`, or else an image file; or a texture's own keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "TextureReference")]
pub struct TextureKey(Named<TextureKeys>);

impl TextureKey {
    /// In place, for pixels that nothing else shares.
    pub fn embedding(image: &Image) -> Outcome<Self> {
        Ok(Self(Named::Name(to_data_uri(image)?)))
    }
}

impl Keys for TextureKey {
    type Value = Texture2D;

    fn load(&self, loader: &mut Loader) -> Outcome<Texture2D> {
        match &self.0 {
            Named::Name(name) if loader.declared.texture(name).is_none() => {
                let image = load_image(name, Sampling::default(), loader);
                let is_like_a_name = !loader.declared.textures.is_empty() && is_bare(name);
                image.or_else(|fault| if is_like_a_name { self.0.load(loader) } else { Err(fault) })
            }
            named => named.load(loader),
        }
    }

    fn save(texture: &Texture2D, saver: &mut Saver) -> Outcome<Self> {
        let is_named = saver.declarations.textures.name_of(texture).is_some();
        Ok(Self(match file_of(texture, saver) {
            Some(_) if is_named && !saver.is_comparing() => Named::save(texture, saver)?,
            Some(_) if texture.sampling() != Sampling::default() => {
                Named::Inline(Box::new(TextureKeys::save(texture, saver)?))
            }
            Some(file) => saver.declarations.textures.file(file),
            None => Named::save(texture, saver)?,
        }))
    }
}
