//! From glTF's materials to the looks of a mesh's parts.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use glam::{Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use twinpipe_core::MeshPart;
use twinpipe_gfx::{Color, Emission, Filter, Geometry, Image, Sampling, Texture2D, Wrap};

use super::file::File;
use crate::budget::{Budget, PIXEL, area};
use crate::error::{Cause, explained};
use crate::{Assets, ImageFile, Origin};

/// What makes a texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Recipe {
    image: usize,
    sampling: Sampling,
    /// Whether its alpha is ignored.
    is_opaque: bool,
}

pub struct Looks<'a> {
    file: &'a File,
    assets: &'a mut Assets,
    textures: HashMap<Recipe, Texture2D>,
}

impl<'a> Looks<'a> {
    pub fn new(file: &'a File, assets: &'a mut Assets) -> Self {
        Self { file, assets, textures: HashMap::new() }
    }

    /// Charges for the textures of these materials, before any is decoded.
    pub fn measure(
        &mut self,
        materials: impl Iterator<Item = gltf::Material<'a>>,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let mut seen = HashSet::new();
        let recipes = materials.flat_map(|it| [base_recipe(&it), emission_recipe(&it)]).flatten();
        for Recipe { image, .. } in recipes.filter(|it| seen.insert(*it)) {
            let size = self.bytes(image).and_then(|bytes| Ok(Image::size_of(&bytes)?));
            budget.charge(PIXEL, area(size.map_err(|cause| in_image(image, cause))?))?;
        }
        Ok(())
    }

    pub fn part(
        &mut self,
        geometry: Geometry,
        material: &gltf::Material,
    ) -> Result<MeshPart, Cause> {
        let base = material.pbr_metallic_roughness();
        let mode = alpha_mode(material);
        let tint = color(base.base_color_factor().into(), material);
        // A masked part is opaque where it shows, so its own alpha only moves the cutoff.
        let cutoff = material.alpha_cutoff().unwrap_or(0.5) / tint.to_vec4().w.max(1e-6);
        Ok(MeshPart {
            texture: base_recipe(material).map(|recipe| self.texture(recipe)).transpose()?,
            color: if mode == AlphaMode::Blend { tint } else { tint.with_alpha(255) },
            lit: !material.unlit(),
            transparent: mode == AlphaMode::Blend,
            alpha_cutoff: if mode == AlphaMode::Mask { cutoff } else { 0.0 },
            emission: self.emission(material)?,
            // An opaque part is blended too while its node fades.
            sorted: mode == AlphaMode::Blend || material.double_sided(),
            ..MeshPart::new(geometry)
        })
    }

    fn emission(&mut self, material: &gltf::Material) -> Result<Option<Emission>, Cause> {
        let Some(light) = emitted_light(material) else { return Ok(None) };
        let strength = light.max_element().max(1.0);
        Ok(Some(Emission {
            color: color((light / strength).extend(1.0), material),
            strength,
            texture: emission_recipe(material).map(|recipe| self.texture(recipe)).transpose()?,
        }))
    }

    fn texture(&mut self, key: Recipe) -> Result<Texture2D, Cause> {
        if let Some(known) = self.textures.get(&key) {
            return Ok(known.clone());
        }
        let loaded = self.load(key).map_err(|cause| in_image(key.image, cause))?;
        Ok(self.textures.entry(key).or_insert(loaded).clone())
    }

    /// An image as it is stored.
    fn bytes(&mut self, index: usize) -> Result<Cow<'a, [u8]>, Cause> {
        let file = self.file;
        let image = &self.file.document.as_json().images[index];
        let view = image.buffer_view.and_then(|view| file.document.views().nth(view.value()));
        match (view, &image.uri) {
            (Some(view), _) => Ok(file.view(&view)?.into()),
            (None, Some(uri)) => Ok(file.fetch(uri, self.assets)?.into()),
            (None, None) => Err("it has no `uri` and no `bufferView`".into()),
        }
    }

    fn load(
        &mut self,
        Recipe { image: index, sampling, is_opaque }: Recipe,
    ) -> Result<Texture2D, Cause> {
        let image = Image::decode(&self.bytes(index)?)?;
        let Self { file, assets, .. } = self;
        let uri = file.document.as_json().images[index].uri.as_deref();
        let own_file =
            uri.filter(|uri| !uri.starts_with("data:")).map(|uri| file.locate(uri, assets));
        // Textures are premultiplied, which would lose the colours that an opaque material shows.
        let solid = is_opaque.then(|| without_alpha(&image)).flatten();
        let item = format!("{}image {index}", if solid.is_some() { "opaque " } else { "" });
        Ok(match (solid, own_file) {
            (None, Some(path)) => assets.texture_with(path, sampling)?,
            (solid, _) => {
                let origin = Origin::item(&file.path, item);
                Texture2D::with(solid.unwrap_or(image), sampling, Some(origin.into()))
            }
        })
    }
}

fn in_image(index: usize, cause: Cause) -> Cause {
    explained(format!("images[{index}]"), cause)
}

/// A mask that lets every alpha through is no mask.
fn alpha_mode(material: &gltf::Material) -> AlphaMode {
    match (material.alpha_mode(), material.alpha_cutoff()) {
        (AlphaMode::Mask, Some(..=0.0)) => AlphaMode::Opaque,
        (mode, _) => mode,
    }
}

/// The emissive factor, if it shows. An unlit material has nothing but its base colour.
fn emitted_light(material: &gltf::Material) -> Option<Vec3> {
    let light = Vec3::from(material.emissive_factor()).clamp(Vec3::ZERO, Vec3::MAX);
    Some(light).filter(|light| *light != Vec3::ZERO && !material.unlit())
}

fn base_recipe(material: &gltf::Material) -> Option<Recipe> {
    let texture = material.pbr_metallic_roughness().base_color_texture()?.texture();
    Some(recipe(&texture, alpha_mode(material) == AlphaMode::Opaque))
}

fn emission_recipe(material: &gltf::Material) -> Option<Recipe> {
    let texture = emitted_light(material).and(material.emissive_texture())?.texture();
    Some(recipe(&texture, true))
}

fn recipe(texture: &gltf::Texture, is_opaque: bool) -> Recipe {
    Recipe { image: texture.source().index(), sampling: sampling(&texture.sampler()), is_opaque }
}

/// The same colours at full alpha; `None` if they are so already.
fn without_alpha(image: &Image) -> Option<Image> {
    let pixels = image.bytes().as_chunks::<4>().0;
    let [width, height] = image.size();
    pixels.iter().find(|[.., alpha]| *alpha < 255)?;
    Image::new(width, height, pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect()).ok()
}

fn sampling(sampler: &gltf::texture::Sampler) -> Sampling {
    let [across, down] = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    });
    let is_sharp = sampler.mag_filter() == Some(MagFilter::Nearest);
    Sampling {
        filter: if is_sharp { Filter::Nearest } else { Filter::Linear },
        wrap: across,
        wrap_v: (down != across).then_some(down),
        mipmaps: !matches!(sampler.min_filter(), Some(MinFilter::Nearest | MinFilter::Linear)),
    }
}

/// One of glTF's linear colours in the engine's sRGB encoding, as a material shows it.
pub fn color(linear: Vec4, material: &gltf::Material) -> Color {
    let [r, g, b, a] = linear.to_array();
    let [r, g, b] = [r, g, b].map(|linear| match linear {
        ..=0.003_130_8 => linear * 12.92,
        _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
    });
    let a = if alpha_mode(material) == AlphaMode::Opaque { 1.0 } else { a };
    Color::from_vec4(Vec4::new(r, g, b, a))
}
