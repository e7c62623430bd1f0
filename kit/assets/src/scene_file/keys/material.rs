use serde::{Deserialize, Serialize};
use twinpipe_gfx::{Material, Shader};

use super::*;
use crate::HasOrigin;
use crate::scene_file::named::{ByName, Declarable, Declarations, SceneAssets, Written};

object! {
    /// A shader, with values for its uniforms and extra textures.
    #[derive(Default)]
    MaterialKeys as "Material" {
        optional {
            /// A WGSL file.
            shader: String,
            /// The WGSL itself, in place of a file.
            source: String,
            /// In place of a shader: how 2D lights fall on each texel of the drawable's texture.
            normal_map: TextureKey,
            /// Members of the shader's uniform struct by name.
            uniforms: Table<Uniform>,
            /// The shader's extra textures by name.
            textures: Table<TextureKey>,
        }
    }
}

/// A number, or those of a vector, matrix or array.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a finite number or a list of them")]
pub enum Uniform {
    One(f32),
    Many(Vec<f32>),
}

impl Keys for MaterialKeys {
    type Value = Material;

    fn load(&self, loader: &mut Loader) -> Outcome<Material> {
        if let Some(map) = self.normal_map.load(loader).at("normal_map")? {
            only_if(
                false,
                presence!(self => shader, source, uniforms, textures),
                "a `normal_map` takes the place of a shader",
            )?;
            return Ok(Material::normal_mapped(&map));
        }
        let shader =
            match (&self.shader.0, &self.source.0) {
                (Some(file), None) => loader.assets.shader(loader.locate(file)).at("shader")?,
                (None, Some(source)) => compile(source, loader).at("source")?,
                _ => return Err(
                    "a material needs either a `shader` file or its `source`, or a `normal_map`"
                        .into(),
                ),
            };
        let material = Material::new(&shader);
        for (name, uniform) in self.uniforms.entries() {
            let numbers = match uniform {
                Uniform::One(number) => std::slice::from_ref(number),
                Uniform::Many(numbers) => numbers,
            };
            let is_finite = numbers.iter().all(|number| number.is_finite());
            require(is_finite, name, "number out of range").at("uniforms")?;
            material.set(name, numbers).at(name).at("uniforms")?;
        }
        for (name, keys) in self.textures.entries() {
            let texture = keys.load(loader).at(name).at("textures")?;
            material.set_texture(name, &texture).at(name).at("textures")?;
        }
        Ok(material)
    }

    fn save(material: &Material, saver: &mut Saver) -> Outcome<Self> {
        if let Some(map) = material.normal_map() {
            return Ok(Self { normal_map: Key::save(Some(&map), saver)?, ..Self::default() });
        }
        let file = saver.refer_to(material.shader().origin());
        let uniforms = material.uniforms().into_iter().map(|(name, numbers)| match *numbers {
            [number] => (name, Uniform::One(number)),
            _ => (name, Uniform::Many(numbers)),
        });
        let textures = (material.textures().into_iter())
            .map(|(name, texture)| Ok((name, TextureKey::save(&texture, saver)?)));
        Ok(Self {
            source: Key(file.is_none().then(|| material.shader().source())),
            shader: Key(file),
            normal_map: Key(None),
            uniforms: Key::table(uniforms.collect()),
            textures: Key::table(textures.collect::<Outcome<_>>()?),
        })
    }
}

fn compile(source: &str, loader: &mut Loader) -> Outcome<Shader> {
    if let Some(known) = loader.shaders.get(source) {
        return Ok(known.clone());
    }
    Ok(loader.shaders.entry(source.into()).or_insert(Shader::new(source)?).clone())
}

impl Declarable for MaterialKeys {
    const NOUN: &'static str = "material";

    /// Clones, and only they, hold their shader at one address.
    fn identity(material: &Material) -> u64 {
        std::ptr::from_ref(material.shader()).addr() as u64
    }

    fn declared(assets: &SceneAssets) -> &ByName<Material> {
        &assets.materials
    }

    fn written(declarations: &mut Declarations) -> &mut Written<Self> {
        &mut declarations.materials
    }
}
