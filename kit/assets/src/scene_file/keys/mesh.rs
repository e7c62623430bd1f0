use serde::{Deserialize, Serialize};
use twinpipe_core::{Mesh, Mesh2D, MeshPart, Solid};
use twinpipe_gfx::{Color, Emission, Geometry};

use super::*;
use crate::HasOrigin;

/// Declares an object that has the keys of a part, after some of its own.
macro_rules! with_part_keys {
    ($(#[$meta:meta])* $name:ident as $title:literal { $($own:tt)* }) => {
        object! {
            $(#[$meta])*
            #[derive(Default)]
            $name as $title {
                optional {
                    $($own)*
                    /// A built-in shape, one unit across.
                    shape: SolidKey,
                    /// A name in `geometries`, or a geometry's keys.
                    geometry: Named<GeometryKeys>,
                    /// What it is painted with.
                    texture: Option<TextureKey>,
                    /// Multiplies the texture, the vertices' colours and the node's.
                    color: Hex,
                    /// How it covers what is under it, unless it is an opaque 3D part.
                    blend: BlendKey,
                    /// A name in `materials`, or a material's keys.
                    material: Option<Named<MaterialKeys>>,
                    /// Whether the scene's light falls on it.
                    lit: bool,
                    /// Whether a 3D part is blended even at full opacity.
                    transparent: bool,
                    /// Fragments with less alpha than this are left out.
                    alpha_cutoff: f32,
                    /// The light that it gives off.
                    emission: Option<EmissionKeys>,
                    /// Whether the vertices' colours are mixed in linear light.
                    linear_colors: bool,
                    /// Whether a blended 3D part is drawn from far to near.
                    sorted: bool,
                }
            }
        }
    };
}

with_part_keys! {
    /// Triangles with one look.
    PartKeys as "MeshPart" {}
}

with_part_keys! {
    /// A 3D model: a `model`, `parts`, or the keys of its one part. Those keys apply to every part.
    MeshKeys as "Mesh" {
        /// A glTF or GLB file.
        model: String,
        /// Its parts or, with a `model`, changes to that one's in order.
        parts: Vec<PartKeys>,
    }
}

words!(SolidKey as "Solid" for Solid { Cube, Sphere, Plane });

object! {
    /// Light that a surface gives off.
    EmissionKeys as "Emission" {
        optional {
            /// Its alpha plays no part.
            color: Hex,
            /// Multiplies the light.
            strength: f32,
            /// Multiplies the colour.
            texture: TextureKey,
        }
    }
}

impl Keys for EmissionKeys {
    type Value = Emission;

    fn load(&self, loader: &mut Loader) -> Outcome<Emission> {
        let strength = self.strength.or(1.0);
        require(strength >= 0.0, "strength", "it cannot be negative")?;
        let texture = self.texture.load(loader).at("texture")?;
        Ok(Emission { color: self.color.or(Color::WHITE), strength, texture })
    }

    fn save(emission: &Emission, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            color: Key::unless(emission.color, Color::WHITE),
            strength: Key::unless(emission.strength, 1.0),
            texture: Key::save(emission.texture.as_ref(), saver)?,
        })
    }
}

impl PartKeys {
    fn triangles(&self, loader: &mut Loader) -> Outcome<Option<Geometry>> {
        at_most_one(&[
            ("shape", self.shape.is_present()),
            ("geometry", self.geometry.is_present()),
        ])?;
        let geometry = self.geometry.load(loader).at("geometry")?;
        Ok(geometry.or(self.shape.get().map(Solid::geometry)))
    }

    /// `base` with the look of these keys.
    fn restyle(&self, base: MeshPart, loader: &mut Loader) -> Outcome<MeshPart> {
        Ok(MeshPart {
            geometry: base.geometry,
            texture: self.texture.load(loader).at("texture")?.unwrap_or(base.texture),
            color: self.color.or(base.color),
            blend: self.blend.or(base.blend),
            material: self.material.load(loader).at("material")?.unwrap_or(base.material),
            lit: self.lit.or(base.lit),
            transparent: self.transparent.or(base.transparent),
            alpha_cutoff: self.alpha_cutoff.or(base.alpha_cutoff),
            emission: self.emission.load(loader).at("emission")?.unwrap_or(base.emission),
            linear_colors: self.linear_colors.or(base.linear_colors),
            sorted: self.sorted.or(base.sorted),
        })
    }

    /// The keys that give `base` the look of `part`.
    fn between(base: &MeshPart, part: &MeshPart, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            texture: Key::save_unless(&part.texture, &base.texture, saver)?,
            color: Key::unless(part.color, base.color),
            blend: Key::unless(part.blend, base.blend),
            material: Key::save_unless(&part.material, &base.material, saver)?,
            lit: Key::unless(part.lit, base.lit),
            transparent: Key::unless(part.transparent, base.transparent),
            alpha_cutoff: Key::unless(part.alpha_cutoff, base.alpha_cutoff),
            emission: Key::save_unless(&part.emission, &base.emission, saver)?,
            linear_colors: Key::unless(part.linear_colors, base.linear_colors),
            sorted: Key::unless(part.sorted, base.sorted),
            ..Self::default()
        })
    }

    /// The look that `start` gives these keys' triangles, which they must have.
    fn begin(&self, start: fn(Geometry) -> MeshPart, loader: &mut Loader) -> Outcome<MeshPart> {
        Ok(start(self.triangles(loader)?.ok_or("it needs a `shape` or a `geometry`")?))
    }

    /// All the keys of a part that began as `start` makes one.
    fn whole(part: &MeshPart, start: fn(Geometry) -> MeshPart, saver: &mut Saver) -> Outcome<Self> {
        let look = Self::between(&start(part.geometry.clone()), part, saver)?;
        Ok(match Solid::of(&part.geometry) {
            Some(solid) => Self { shape: Key::of(solid.into()), ..look },
            None => Self { geometry: Key::save(Some(&part.geometry), saver)?, ..look },
        })
    }
}

/// Lit if it has normals.
fn solid_part(geometry: Geometry) -> MeshPart {
    Mesh::new(geometry).parts.remove(0)
}

/// Copies the keys of a part from one kind of object to the other.
macro_rules! part_keys {
    ($to:ident, $from:expr $(, $rest:expr)?) => {
        part_keys!(
            $to, $from;
            shape geometry texture color blend material lit transparent alpha_cutoff
            emission linear_colors sorted;
            $($rest)?
        )
    };
    ($to:ident, $from:expr; $($key:ident)*; $($rest:expr)?) => {
        $to { $($key: $from.$key.clone(),)* $(..$rest)? }
    };
}

impl Keys for MeshKeys {
    type Value = Mesh;

    fn load(&self, loader: &mut Loader) -> Outcome<Mesh> {
        let common = part_keys!(PartKeys, self);
        let own = self.parts.items();
        let has_triangles = self.shape.is_present() || self.geometry.is_present();
        let mut mesh = match (&self.model.0, self.parts.is_present(), has_triangles) {
            (Some(file), _, false) => model(loader.locate(file), loader.assets).at("model")?,
            (None, true, false) => {
                let begin =
                    |(index, keys): (usize, &PartKeys)| keys.begin(solid_part, loader).at(index);
                let parts = own.iter().enumerate().map(begin).collect::<Outcome<_>>();
                Mesh { parts: parts.at("parts")?, tag: None }
            }
            (None, false, true) => Mesh::new(common.begin(MeshPart::new, loader)?.geometry),
            _ => return Err("a mesh needs one of `shape`, `geometry`, `model` and `parts`".into()),
        };
        let excess = format!("the model has only {} parts", mesh.parts.len());
        require(own.len() <= mesh.parts.len(), "parts", &excess)?;
        for (index, part) in mesh.parts.iter_mut().enumerate() {
            *part = common.restyle(part.clone(), loader)?;
            let Some(keys) = own.get(index) else { continue };
            *part = keys.restyle(part.clone(), loader).at(index).at("parts")?;
            if self.model.is_present() && (keys.shape.is_present() || keys.geometry.is_present()) {
                return Err("a model's part keeps its triangles").at(index).at("parts");
            }
        }
        Ok(mesh)
    }

    fn save(mesh: &Mesh, saver: &mut Saver) -> Outcome<Self> {
        let (file, base) = unchanged_model(mesh, saver)?.unzip();
        let parts = mesh.parts.iter().enumerate().map(|(index, part)| match &base {
            Some(base) => PartKeys::between(&base.parts[index], part, saver),
            None => PartKeys::whole(part, solid_part, saver),
        });
        let parts = parts.collect::<Outcome<Vec<_>>>()?;
        let rest = Self { model: Key(file), ..Self::default() };
        Ok(match &*parts {
            [only] => part_keys!(Self, only, rest),
            [first, others @ ..] if base.is_some() && others.iter().all(|keys| keys == first) => {
                part_keys!(Self, first, rest)
            }
            _ => Self { parts: Key::of(parts), ..rest },
        })
    }

    fn weight(&self) -> usize {
        self.parts.items().len()
    }
}

/// The reference to a mesh's file and what that holds, if the triangles are still the file's.
fn unchanged_model(mesh: &Mesh, saver: &mut Saver) -> Outcome<Option<(String, Mesh)>> {
    let file = saver.refer_to(mesh.origin());
    let base = mesh.origin().and_then(|origin| model(&origin.path, &mut saver.assets).ok());
    let Some((file, base)) = file.zip(base) else { return Ok(None) };
    let triangles = |mesh: &Mesh| mesh.parts.iter().map(|part| part.geometry.clone()).collect();
    let save = Vec::<Named<GeometryKeys>>::save;
    Ok((!saver.differ(&triangles(mesh), &triangles(&base), save)?).then_some((file, base)))
}

fn model(path: impl AsRef<std::path::Path>, assets: &mut crate::Assets) -> Outcome<Mesh> {
    with_feature!("gltf", |path, assets| assets.model(path))
}

/// Triangles that are drawn among sprites.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "Mesh2D")]
pub struct Mesh2DKeys(PartKeys);

impl Keys for Mesh2DKeys {
    type Value = Mesh2D;

    fn load(&self, loader: &mut Loader) -> Outcome<Mesh2D> {
        self.0.restyle(self.0.begin(MeshPart::new, loader)?, loader).map(Mesh2D)
    }

    fn save(mesh: &Mesh2D, saver: &mut Saver) -> Outcome<Self> {
        PartKeys::whole(&mesh.0, MeshPart::new, saver).map(Self)
    }
}
