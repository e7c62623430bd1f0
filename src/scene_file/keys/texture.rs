use std::path::Path;

use serde::{Deserialize, Serialize};

use super::*;
use crate::assets::data_uri;
use crate::scene_file::named::{Declarable, SceneAssets, Shelf, Shelves, Written};
use crate::{Color, Filter, GraphicsError, Image, Node, Origin, Renderer, Sampling};
use crate::{Error, Scene, Texture2D, Wrap};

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
            /// Whether smaller copies are kept, against shimmer when shrunk.
            mipmaps: bool,
        }
    }
}

words!(FilterKey as "Filter" for Filter { Linear, Nearest });
words!(WrapKey as "Wrap" for Wrap { Clamp, Repeat, Mirror });

impl TextureKeys {
    /// As `load`. Messages call a render target by its name.
    pub fn load_as(&self, name: Option<&str>, loader: &mut Loader) -> Outcome<Texture2D> {
        let usual = Sampling::default();
        let sampling = Sampling {
            filter: self.filter.or(usual.filter),
            wrap: self.wrap.or(usual.wrap),
            mipmaps: self.mipmaps.or(usual.mipmaps),
        };
        match (&self.image.0, self.size.0) {
            (Some(image), None) => load_image(image, sampling, loader).at("image"),
            (None, Some([Whole(width), Whole(height)])) => {
                require(!sampling.mipmaps, "mipmaps", "a render target has none")?;
                let origin = name.map(|name| Origin::item(loader.file, name));
                Texture2D::render_target_with(width, height, sampling, origin).at("size")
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
        let (Sampling { filter, wrap, mipmaps }, usual) = (texture.sampling(), Sampling::default());
        let mut keys = Self {
            filter: Key::unless(filter, usual.filter),
            wrap: Key::unless(wrap, usual.wrap),
            mipmaps: Key::unless(mipmaps, usual.mipmaps),
            ..Self::default()
        };
        match (saver.refer_to(texture.origin()), texture.origin()) {
            _ if texture.is_render_target() => {
                keys.size = Key::of(texture.dimensions().map(Whole));
                // Two targets of one size are still not alike.
                keys.image = Key(saver.is_comparing().then(|| texture.id().to_string()));
            }
            (Some(file), _) => keys.image = Key::of(file),
            // Two loads of a model's own image are alike, whatever is in it.
            (None, Some(origin)) if saver.is_comparing() => {
                keys.image = Key::of(format!("{origin:?}"));
            }
            (None, _) => {
                let png = read_back(texture, saver)?.encode_png()?;
                keys.image = Key::of(data_uri::encode("image/png", &png)?);
            }
        }
        Ok(keys)
    }
}

/// A texture's pixels, by drawing it one to one on nothing.
fn read_back(texture: &Texture2D, saver: &mut Saver) -> Outcome<Image> {
    let mut scene = Scene::new(texture.size());
    scene.background = Color::TRANSPARENT;
    scene.spawn(Node::sprite(texture).anchor([0.0, 0.0]));
    let renderer = match &mut saver.renderer {
        Some(renderer) => renderer,
        none => none.insert(Renderer::headless()?),
    };
    renderer.capture(&mut scene).map_err(|error| match error {
        Error::Graphics(GraphicsError::ForeignTexture { name }) => {
            format!("a scene file cannot hold a host's texture ({name})").into()
        }
        error => error.into(),
    })
}

impl Declarable for TextureKeys {
    const NOUN: &'static str = "texture";

    fn identity(texture: &Texture2D) -> u64 {
        texture.id()
    }

    fn declared(assets: &SceneAssets) -> &Shelf<Texture2D> {
        &assets.textures
    }

    fn written(shelves: &mut Shelves) -> &mut Written<Self> {
        &mut shelves.textures
    }
}

/// A name in `textures`, or else an image file; or a texture's own keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "TextureReference")]
pub struct TextureKey(Named<TextureKeys>);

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
        let is_named = saver.shelves.textures.name_of(texture).is_some();
        let file = saver.refer_to(texture.origin()).filter(|_| !texture.is_render_target());
        Ok(Self(match file {
            Some(_) if is_named && !saver.is_comparing() => Named::save(texture, saver)?,
            Some(_) if texture.sampling() != Sampling::default() => {
                Named::Inline(Box::new(TextureKeys::save(texture, saver)?))
            }
            Some(file) if is_bare(&file) || saver.shelves.textures.has_name(&file) => {
                Named::Name(format!("./{file}"))
            }
            Some(file) => Named::Name(file),
            None => Named::save(texture, saver)?,
        }))
    }
}

/// Whether a reference has neither a folder nor an extension, as the names that saving makes up.
fn is_bare(reference: &str) -> bool {
    !reference.contains('/') && Path::new(reference).extension().is_none()
}
