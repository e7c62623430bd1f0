use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::edit_clock::EditStamp;
use crate::shaders::fingerprint;
use crate::{EditTime, Error, Shader, Texture2D};

/// A [`Shader`] with values for its uniforms and extra textures.
///
/// Clones share the values, so one [`set`](Self::set) changes every node that uses the material.
/// Materials with the same shader and values are equal, and batch together.
#[derive(Clone, Debug)]
pub struct Material(Arc<MaterialInner>);

#[derive(Debug)]
struct MaterialInner {
    shader: Shader,
    values: Mutex<Values>,
    key: AtomicU64,
    edited_at: EditStamp,
}

#[derive(Clone, Debug, Default)]
struct Values {
    uniforms: BTreeMap<String, Vec<f32>>,
    textures: BTreeMap<String, Texture2D>,
}

const NORMAL_MAP: &str = "normal_map";

/// How many times any material has been given a camera's target.
static TARGETS: AtomicU64 = AtomicU64::new(0);

impl Material {
    /// With every uniform zero and every extra texture white.
    pub fn new(shader: &Shader) -> Self {
        let material = Self(Arc::new(MaterialInner {
            shader: shader.clone(),
            values: Mutex::default(),
            key: AtomicU64::new(0),
            edited_at: EditStamp::default(),
        }));
        material.edit(|_| {});
        material
    }

    /// Has 2D lights fall on a drawable as a normal map says. The map is laid out as the drawable's
    /// texture is, with red to the right and green up.
    pub fn normal_mapped(normal_map: &Texture2D) -> Self {
        let material = Self::new(Shader::normal_mapped());
        material.set_texture(NORMAL_MAP, normal_map).expect("the shader has it");
        material
    }

    /// The map of one that is [`normal_mapped`](Self::normal_mapped).
    pub fn normal_map(&self) -> Option<Texture2D> {
        let map = self.0.values.lock().textures.get(NORMAL_MAP).cloned();
        map.filter(|_| self.shader().identity() == Shader::normal_mapped().identity())
    }

    /// A material with the same values, which it does not share.
    pub fn duplicate(&self) -> Self {
        let copy = Self::new(self.shader());
        copy.edit(|values| values.clone_from(&self.0.values.lock()));
        copy
    }

    /// How many numbers a uniform has.
    fn length_of(&self, name: &str) -> Result<usize, Error> {
        let program = self.shader().program();
        let Some(uniform) = program.uniforms.iter().find(|uniform| uniform.name == name) else {
            let known = program.uniforms.iter().map(|uniform| uniform.name.clone()).collect();
            return Err(Error::UnknownParameter { kind: "uniform", name: name.into(), known });
        };
        Ok(uniform.floats)
    }

    /// Reads a member of the shader's uniform struct.
    pub fn get(&self, name: &str) -> Result<Vec<f32>, Error> {
        let length = self.length_of(name)?;
        let mut numbers = self.0.values.lock().uniforms.get(name).cloned().unwrap_or_default();
        numbers.resize(length, 0.0);
        Ok(numbers)
    }

    /// Sets one.
    pub fn set(&self, name: &str, numbers: &[f32]) -> Result<&Self, Error> {
        let (expected, found) = (self.length_of(name)?, numbers.len());
        if expected != found {
            return Err(Error::UniformLength { name: name.into(), expected, found });
        }
        self.edit(|values| drop(values.uniforms.insert(name.into(), numbers.into())));
        Ok(self)
    }

    /// Sets one of the shader's extra textures.
    pub fn set_texture(&self, name: &str, texture: &Texture2D) -> Result<&Self, Error> {
        let program = self.shader().program();
        if !program.textures.iter().any(|(other, _)| other == name) {
            let known = program.textures.iter().map(|(name, _)| name.clone()).collect();
            return Err(Error::UnknownParameter { kind: "texture", name: name.into(), known });
        }
        self.edit(|values| drop(values.textures.insert(name.into(), texture.clone())));
        TARGETS.fetch_add(texture.is_render_target().into(), Ordering::Release);
        Ok(self)
    }

    /// How many times any material has been given a camera's target, which no node hears of.
    #[doc(hidden)]
    pub fn target_count() -> u64 {
        TARGETS.load(Ordering::Acquire)
    }

    fn edit(&self, change: impl FnOnce(&mut Values)) {
        let mut values = self.0.values.lock();
        change(&mut values);
        let uniforms = values.uniforms.iter().filter(|(_, v)| v.iter().any(|n| *n != 0.0));
        let uniforms =
            uniforms.map(|(name, v)| fingerprint((name, bytemuck::cast_slice::<_, u32>(v))));
        let textures = values.textures.iter().map(|(name, t)| fingerprint((name, t.id())));
        let key =
            uniforms.chain(textures).fold(self.shader().identity(), |a, b| fingerprint((a, b)));
        if self.0.key.swap(key, Ordering::Relaxed) != key {
            self.0.edited_at.touch();
        }
    }

    /// Whether it, its shader or one of its textures may give other pixels than at some time.
    #[doc(hidden)]
    pub fn may_differ_from(&self, time: EditTime) -> bool {
        self.0.edited_at.is_after(time)
            || self.shader().was_replaced_after(time)
            || self.0.values.lock().textures.values().any(|texture| texture.may_differ_from(time))
    }

    /// The shader.
    pub fn shader(&self) -> &Shader {
        &self.0.shader
    }

    /// The uniforms that have been set.
    pub fn uniforms(&self) -> BTreeMap<String, Vec<f32>> {
        self.0.values.lock().uniforms.clone()
    }

    /// The extra textures that have been set.
    pub fn textures(&self) -> BTreeMap<String, Texture2D> {
        self.0.values.lock().textures.clone()
    }

    /// Whether one of its extra textures is `texture`.
    pub fn samples(&self, texture: &Texture2D) -> bool {
        self.0.values.lock().textures.values().any(|other| other == texture)
    }

    /// Equal for equal materials.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.0.key.load(Ordering::Relaxed)
    }

    /// Equal only for clones.
    #[doc(hidden)]
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn with_values<R>(
        &self,
        read: impl FnOnce(&BTreeMap<String, Vec<f32>>, &BTreeMap<String, Texture2D>) -> R,
    ) -> R {
        let values = self.0.values.lock();
        read(&values.uniforms, &values.textures)
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}
