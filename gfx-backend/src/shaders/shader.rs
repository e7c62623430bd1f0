use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, LazyLock};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, ImageClass, ImageDimension, Scalar, ScalarKind, TypeInner};
use parking_lot::Mutex;

use super::compose::{VertexSource, compose};
use super::layouts::{MATERIAL_BYTES, record_slots};
use super::portable::portable;
use crate::edit_clock::EditStamp;
use crate::{EditTime, Error, Tag};

/// A user's WGSL, checked and ready for a [`Material`](crate::Material). Clones share it.
///
/// The source defines `fn shade(in: Fragment) -> vec4f`, which returns a premultiplied colour; the
/// node's tint and opacity apply afterwards. In `@group(2)` it may declare a uniform struct of
/// floats and float vectors at binding 0, textures at 1 to 4, and their samplers at 5 to 8.
#[derive(Clone)]
pub struct Shader(Arc<ShaderInner>);

struct ShaderInner {
    identity: u64,
    tag: Option<Tag>,
    current: Mutex<Arc<Program>>,
    replaced_at: EditStamp,
}

/// One version of a shader's source, and the parameters that it declares.
pub(crate) struct Program {
    pub source: String,
    /// The same as every backend takes it.
    pub portable: String,
    pub fingerprint: u64,
    /// Whether it may need to know which way 2D lights shine.
    pub uses_normal_map: bool,
    pub uniforms: Vec<Uniform>,
    /// Each texture's name and its place among the material's textures.
    pub textures: Vec<(String, usize)>,
}

pub(crate) struct Uniform {
    pub name: String,
    pub offset: usize,
    pub floats: usize,
}

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl Shader {
    /// Checks WGSL. An error carries the compiler's message and the line.
    pub fn new(source: &str) -> Result<Self, Error> {
        Self::with_tag(source, None)
    }

    /// As [`new`](Self::new), with a tag.
    pub fn with_tag(source: &str, tag: Option<Tag>) -> Result<Self, Error> {
        let current = Mutex::new(Arc::new(Program::compile(source)?));
        let identity = fingerprint((source, format!("{tag:?}")));
        Ok(Self(Arc::new(ShaderInner {
            identity,
            tag,
            current,
            replaced_at: EditStamp::default(),
        })))
    }

    /// Swaps in new source for every material that uses this shader; on error the old one stays.
    pub fn replace(&self, source: &str) -> Result<(), Error> {
        *self.0.current.lock() = Arc::new(Program::compile(source)?);
        self.0.replaced_at.touch();
        Ok(())
    }

    /// The WGSL.
    pub fn source(&self) -> String {
        self.program().source.clone()
    }

    /// What its maker noted on it.
    pub fn tag(&self) -> Option<&Tag> {
        self.0.tag.as_ref()
    }

    /// Whether this is the only handle.
    pub fn is_last_handle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// That of [`Material::normal_mapped`](crate::Material::normal_mapped).
    pub(crate) fn normal_mapped() -> &'static Self {
        static SHADER: LazyLock<Shader> = LazyLock::new(|| {
            Shader::new(include_str!("wgsl/normal_mapped.wgsl")).expect("it is the engine's own")
        });
        &SHADER
    }

    pub(crate) fn was_replaced_after(&self, time: EditTime) -> bool {
        self.0.replaced_at.is_after(time)
    }

    pub(crate) fn identity(&self) -> u64 {
        self.0.identity
    }

    pub(crate) fn program(&self) -> Arc<Program> {
        self.0.current.lock().clone()
    }
}

impl Program {
    fn compile(source: &str) -> Result<Self, Error> {
        // The engine's half has no faults of its own: one found there is a clash with the user's.
        let fault = |at: Option<naga::Span>, message: String| {
            let start = at.and_then(|span| span.to_range()).map(|range| range.start);
            let before = start.and_then(|start| source.get(..start));
            Error::Shader { line: before.map(|s| s.matches('\n').count() as u32 + 1), message }
        };
        let in_source = |span: &naga::Span| span.to_range().is_some_and(|r| r.end <= source.len());
        let flags = ["material", "records", "flags", "forms", "flash", "slots"];
        let parse = |source: &str| {
            let whole = compose(VertexSource::Records, &flags, record_slots(true, false), source);
            naga::front::wgsl::parse_str(&whole)
        };
        let module = parse(source).map_err(|error| {
            let mut message = error.message().to_owned();
            if message.contains("`shade`") {
                message += "; a material defines `fn shade(in: Fragment) -> vec4f`";
            }
            fault(error.labels().map(|(span, _)| span).find(in_source), message)
        })?;
        if let Err(error) =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)
        {
            let first: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(first), |cause| cause.source());
            let message = causes.map(|cause| cause.to_string()).collect::<Vec<_>>().join(": ");
            return Err(fault(
                error.spans().map(|(span, _)| *span).filter(in_source).last(),
                message,
            ));
        }

        let mut program = Self {
            source: source.to_owned(),
            portable: portable(source, &module, |source| parse(source).ok()),
            fingerprint: fingerprint(source),
            uses_normal_map: source.contains("use_normal_map"),
            uniforms: Vec::new(),
            textures: Vec::new(),
        };
        for (handle, global) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            if global.binding.is_some() && in_source(&span) {
                program.reflect(&module, global).map_err(|why| fault(Some(span), why))?;
            }
        }
        Ok(program)
    }

    fn reflect(
        &mut self,
        module: &naga::Module,
        global: &naga::GlobalVariable,
    ) -> Result<(), String> {
        let name = global.name.clone().unwrap_or_default();
        let binding = global.binding.as_ref().filter(|at| at.group == 2).map(|at| at.binding);
        match (binding, &module.types[global.ty].inner) {
            (Some(0), TypeInner::Struct { members, span })
                if global.space == AddressSpace::Uniform =>
            {
                if *span as usize > MATERIAL_BYTES {
                    return Err(format!("`{name}` is past the limit of {MATERIAL_BYTES} bytes"));
                }
                for member in members {
                    let name = member.name.clone().unwrap_or_default();
                    let floats = packed_floats(module, member.ty).ok_or_else(|| {
                        format!("`{name}` must be an f32, a vector of them, a mat4x4f or an array of vec4f")
                    })?;
                    self.uniforms.push(Uniform { name, offset: member.offset as usize, floats });
                }
            }
            (
                Some(binding @ 1..=4),
                TypeInner::Image {
                    dim: ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
                },
            ) => self.textures.push((name, binding as usize - 1)),
            (Some(5..=8), TypeInner::Sampler { comparison: false }) => {}
            _ => {
                return Err(format!(
                    "`{name}` has no place: @group(2) takes a uniform struct at binding 0, \
                     texture_2d<f32> at 1 to 4 and samplers at 5 to 8"
                ));
            }
        }
        Ok(())
    }
}

/// How many floats a type holds, if it is nothing but floats with no padding between them.
fn packed_floats(module: &naga::Module, ty: naga::Handle<naga::Type>) -> Option<usize> {
    match module.types[ty].inner {
        TypeInner::Scalar(Scalar::F32) => Some(1),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(size as usize),
        TypeInner::Matrix { columns, rows: naga::VectorSize::Quad, scalar: Scalar::F32 } => {
            Some(columns as usize * 4)
        }
        TypeInner::Array { base, size: naga::ArraySize::Constant(count), stride } => {
            let each = packed_floats(module, base).filter(|each| each * 4 == stride as usize)?;
            Some(each * count.get() as usize)
        }
        _ => None,
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Shader").field(&self.0.tag).finish()
    }
}
