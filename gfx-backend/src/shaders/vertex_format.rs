use std::sync::{Arc, LazyLock};

use crate::Error;

/// How one attribute of a vertex is stored. Shaders see each as four floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeType {
    /// One `f32`.
    Float,
    /// Two `f32`.
    Float2,
    /// Three `f32`.
    Float3,
    /// Four `f32`.
    Float4,
    /// Four `u8`, where 255 is 1.
    Unorm8x4,
    /// Two `u16`, where 65,535 is 1.
    Unorm16x2,
}

impl AttributeType {
    fn to_wgpu(self) -> wgpu::VertexFormat {
        match self {
            Self::Float => wgpu::VertexFormat::Float32,
            Self::Float2 => wgpu::VertexFormat::Float32x2,
            Self::Float3 => wgpu::VertexFormat::Float32x3,
            Self::Float4 => wgpu::VertexFormat::Float32x4,
            Self::Unorm8x4 => wgpu::VertexFormat::Unorm8x4,
            Self::Unorm16x2 => wgpu::VertexFormat::Unorm16x2,
        }
    }

    /// How many numbers it holds.
    pub fn components(self) -> usize {
        match self {
            Self::Float => 1,
            Self::Float2 | Self::Unorm16x2 => 2,
            Self::Float3 => 3,
            Self::Float4 | Self::Unorm8x4 => 4,
        }
    }

    /// How many bytes it takes.
    pub fn size(self) -> usize {
        self.to_wgpu().size() as usize
    }
}

/// The named, typed attributes of a vertex, packed in order.
///
/// `position` is required. `uv`, `color`, `normal` and `emission_uv` mean what they say. Up to four
/// attributes with other names reach a material as `in.extra[0]` to `in.extra[3]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VertexFormat(Arc<Layout>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Layout {
    named: Vec<(String, AttributeType)>,
    attributes: Vec<wgpu::VertexAttribute>,
}

/// The attributes that the engine's shader knows, at their shader locations.
const KNOWN: [&str; 5] = ["position", "uv", "color", "normal", "emission_uv"];
/// What it calls the others, which follow those.
const EXTRAS: [&str; MAX_EXTRA] = ["extra0", "extra1", "extra2", "extra3"];
const MAX_EXTRA: usize = 4;

impl VertexFormat {
    /// From attributes in the order that they are stored.
    pub fn new<'a>(
        attributes: impl IntoIterator<Item = (&'a str, AttributeType)>,
    ) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::VertexFormat(why));
        let mut layout = Layout { named: Vec::new(), attributes: Vec::new() };
        let mut offset = 0;
        let mut extra_locations = KNOWN.len()..KNOWN.len() + MAX_EXTRA;
        for (name, kind) in attributes {
            if layout.named.iter().any(|(other, _)| other == name) {
                return refuse(format!("`{name}` is named twice"));
            }
            let known = KNOWN.iter().position(|known| *known == name);
            let Some(location) = known.or_else(|| extra_locations.next()) else {
                return refuse(format!(
                    "`{name}` is past the limit of {MAX_EXTRA} beside {KNOWN:?}"
                ));
            };
            let format = kind.to_wgpu();
            let shader_location = location as u32;
            layout.attributes.push(wgpu::VertexAttribute { format, offset, shader_location });
            layout.named.push((name.to_owned(), kind));
            offset += format.size();
        }
        let format = Self(Arc::new(layout));
        match format.find("position") {
            Some((_, AttributeType::Float2 | AttributeType::Float3)) => Ok(format),
            _ => refuse("it needs a `position` of two or three floats".into()),
        }
    }

    /// The 20 bytes of a classic sprite's vertex: `position`, `uv` and `color`.
    pub fn sprite() -> &'static Self {
        use AttributeType::{Float2, Unorm8x4};
        static FORMAT: LazyLock<VertexFormat> = LazyLock::new(|| {
            VertexFormat::new([("position", Float2), ("uv", Float2), ("color", Unorm8x4)])
                .expect("it has a position")
        });
        &FORMAT
    }

    /// The 36 bytes of a lit mesh's vertex: `position`, `normal`, `uv` and `color`.
    pub fn mesh() -> &'static Self {
        use AttributeType::{Float2, Float3, Unorm8x4};
        static FORMAT: LazyLock<VertexFormat> = LazyLock::new(|| {
            let named =
                [("position", Float3), ("normal", Float3), ("uv", Float2), ("color", Unorm8x4)];
            VertexFormat::new(named).expect("it has a position")
        });
        &FORMAT
    }

    /// The names and types, in order.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, AttributeType)> {
        self.0.named.iter().map(|(name, kind)| (name.as_str(), *kind))
    }

    /// What the engine's shader calls each attribute.
    pub(crate) fn shader_names(&self) -> impl Iterator<Item = &'static str> {
        let locations = self.0.attributes.iter().map(|at| at.shader_location as usize);
        locations.filter_map(|location| KNOWN.into_iter().chain(EXTRAS).nth(location))
    }

    /// An attribute's byte offset and type.
    pub fn find(&self, name: &str) -> Option<(usize, AttributeType)> {
        let at = self.attributes().position(|(other, _)| other == name)?;
        Some((self.0.attributes[at].offset as usize, self.0.named[at].1))
    }

    /// The bytes of one vertex.
    pub fn stride(&self) -> usize {
        self.attributes().map(|(_, kind)| kind.size()).sum()
    }

    /// The same format as wgpu describes it.
    pub fn layout(&self) -> wgpu::VertexBufferLayout<'_> {
        wgpu::VertexBufferLayout {
            array_stride: self.stride() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &self.0.attributes,
        }
    }
}
