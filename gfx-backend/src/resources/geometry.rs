use std::sync::{Arc, OnceLock};

use glam::{DMat4, Vec2, Vec3};

use super::depth_tree::DepthTree;
use crate::device::{Owned, Resident, Uploads};
use crate::{AttributeType, Error, Eye, VertexFormat};

/// Prebuilt triangles, uploaded once. Clones share them. Counter-clockwise is the front.
#[derive(Clone)]
pub struct Geometry(Arc<GeometryInner>);

struct GeometryInner {
    format: VertexFormat,
    vertices: Vec<u8>,
    indices: Arc<Indices>,
    bounds: [Vec3; 2],
    depth_order: OnceLock<DepthOrder>,
    resident: Resident<Owned<wgpu::Buffer>>,
}

/// The poses of one geometry share these.
struct Indices {
    list: Vec<u32>,
    resident: Resident<Owned<wgpu::Buffer>>,
}

/// How a geometry's triangles are drawn from far to near.
pub(crate) enum DepthOrder {
    /// As these, from wherever they are seen.
    Fixed(Geometry),
    ByEye(DepthTree),
}

impl Geometry {
    /// From vertices laid out as `format` says, and three indices a triangle.
    pub fn new<V: bytemuck::Pod>(
        format: &VertexFormat,
        vertices: &[V],
        indices: impl Into<Vec<u32>>,
    ) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Geometry(why));
        let vertices: &[u8] = bytemuck::cast_slice(vertices);
        let indices = indices.into();
        let stride = format.stride();
        let bytes = vertices.len();
        if !bytes.is_multiple_of(stride) {
            return refuse(format!("{bytes} bytes are not whole vertices of {stride} bytes"));
        }
        if indices.len() % 3 != 0 {
            return refuse(format!("{} indices are not whole triangles", indices.len()));
        }
        if let Some(index) = indices.iter().find(|index| **index as usize >= bytes / stride) {
            return refuse(format!("index {index} is past the {} vertices", bytes / stride));
        }
        let indices = Arc::new(Indices { list: indices, resident: Resident::default() });
        Ok(Self::of(format, vertices.to_vec(), indices))
    }

    fn of(format: &VertexFormat, vertices: Vec<u8>, indices: Arc<Indices>) -> Self {
        let (offset, kind) = format.find("position").expect("every format has a position");
        let positions =
            vertices.chunks(format.stride()).map(|vertex| read_position(vertex, offset, kind));
        let bounds =
            positions.fold([Vec3::MAX, Vec3::MIN], |[min, max], p| [min.min(p), max.max(p)]);
        let bounds = if vertices.is_empty() { [Vec3::ZERO; 2] } else { bounds };
        Self(Arc::new(GeometryInner {
            format: format.clone(),
            vertices,
            indices,
            bounds,
            depth_order: OnceLock::new(),
            resident: Resident::default(),
        }))
    }

    /// The same triangles in another pose. `place` is given each vertex's position and normal in
    /// turn, and returns the new ones.
    pub fn posed(&self, mut place: impl FnMut([Vec3; 2]) -> [Vec3; 2]) -> Self {
        let format = self.format();
        let (offset, kind) = format.find("position").expect("every format has a position");
        let normal = format.find("normal").filter(|(_, kind)| *kind == AttributeType::Float3);
        let mut vertices = self.0.vertices.clone();
        for vertex in vertices.chunks_mut(format.stride()) {
            let facing = normal.map_or(Vec3::Z, |(at, kind)| read_position(vertex, at, kind));
            let [position, facing] = place([read_position(vertex, offset, kind), facing]);
            write_position(vertex, offset, kind, position);
            normal.inspect(|(at, kind)| write_position(vertex, *at, *kind, facing));
        }
        Self::of(format, vertices, self.0.indices.clone())
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.0.vertices.len() / self.format().stride()
    }

    /// From each vertex's numbers in the order of `format`; normalised ones go from 0 to 1.
    pub fn from_numbers(
        format: &VertexFormat,
        numbers: &[f32],
        indices: impl Into<Vec<u32>>,
    ) -> Result<Self, Error> {
        let kinds = component_types(format);
        if !numbers.len().is_multiple_of(kinds.len()) {
            let found = numbers.len();
            let each = kinds.len();
            return Err(Error::Geometry(format!(
                "{found} numbers are not whole vertices of {each}"
            )));
        }
        let mut bytes = Vec::new();
        for (number, kind) in numbers.iter().zip(kinds.iter().cycle()) {
            match kind {
                AttributeType::Unorm8x4 => bytes.push((number * 255.0).round() as u8),
                AttributeType::Unorm16x2 => {
                    bytes.extend(((number * 65535.0).round() as u16).to_ne_bytes());
                }
                _ => bytes.extend(number.to_ne_bytes()),
            }
        }
        Self::new(format, &bytes, indices)
    }

    /// The vertices as [`from_numbers`](Self::from_numbers) takes them.
    pub fn numbers(&self) -> Vec<f32> {
        let mut rest = self.0.vertices.as_slice();
        let kinds = component_types(self.format());
        let numbers = kinds.iter().cycle().map_while(|kind| {
            let bytes = rest.split_off(..kind.size() / kind.components())?;
            Some(match *bytes {
                [byte] => f32::from(byte) / 255.0,
                [a, b] => f32::from(u16::from_ne_bytes([a, b])) / 65535.0,
                _ => bytemuck::pod_read_unaligned(bytes),
            })
        });
        numbers.collect()
    }

    /// How its vertices are laid out.
    pub fn format(&self) -> &VertexFormat {
        &self.0.format
    }

    /// Three indices a triangle.
    pub fn indices(&self) -> &[u32] {
        &self.0.indices.list
    }

    /// The position of a vertex that [`indices`](Self::indices) names.
    pub fn position(&self, index: u32) -> Vec3 {
        let (offset, kind) = self.format().find("position").expect("every format has a position");
        read_position(&self.0.vertices[index as usize * self.format().stride()..], offset, kind)
    }

    /// The lowest and highest corner of its bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.bounds
    }

    /// It is worked out on first use.
    pub(crate) fn depth_order(&self) -> &DepthOrder {
        self.0.depth_order.get_or_init(|| {
            let tree = DepthTree::new(self.indices(), |index| self.position(index));
            if !tree.suits_any_eye() {
                return DepthOrder::ByEye(tree);
            }
            let mut order = Vec::new();
            tree.far_to_near(Eye::new(&DMat4::IDENTITY), &mut order);
            let sorted = Self::new(self.format(), &self.0.vertices, order);
            DepthOrder::Fixed(sorted.expect("they are its own triangles"))
        })
    }

    /// The vertex buffer and the index buffer.
    pub(crate) fn buffers(&self, uploads: &mut Uploads) -> Result<[wgpu::Buffer; 2], Error> {
        use wgpu::BufferUsages as Usages;
        let mut buffer = |resident: &Resident<Owned<wgpu::Buffer>>, label, usage, bytes| {
            resident.with(uploads.device, |copy| match copy {
                Some(buffer) => Ok::<_, Error>((**buffer).clone()),
                None => Ok((**copy.insert(uploads.buffer_with(label, usage, bytes)?)).clone()),
            })
        };
        let GeometryInner { vertices, indices, resident, .. } = &*self.0;
        let list = bytemuck::cast_slice(&indices.list);
        Ok([
            buffer(resident, "geometry vertices", Usages::VERTEX, vertices)?,
            buffer(&indices.resident, "geometry indices", Usages::INDEX, list)?,
        ])
    }
}

fn read_position(vertex: &[u8], offset: usize, kind: AttributeType) -> Vec3 {
    match kind {
        AttributeType::Float2 => {
            bytemuck::pod_read_unaligned::<Vec2>(&vertex[offset..][..8]).extend(0.0)
        }
        _ => bytemuck::pod_read_unaligned(&vertex[offset..][..12]),
    }
}

fn write_position(vertex: &mut [u8], offset: usize, kind: AttributeType, position: Vec3) {
    match kind {
        AttributeType::Float2 => {
            vertex[offset..][..8].copy_from_slice(bytemuck::bytes_of(&position.truncate()))
        }
        _ => vertex[offset..][..12].copy_from_slice(bytemuck::bytes_of(&position)),
    }
}

/// The type of the attribute that each number of a vertex belongs to.
fn component_types(format: &VertexFormat) -> Vec<AttributeType> {
    format.attributes().flat_map(|(_, kind)| std::iter::repeat_n(kind, kind.components())).collect()
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Geometry({} triangles)", self.indices().len() / 3)
    }
}

impl PartialEq for Geometry {
    /// Only clones are equal.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Geometry {}

impl std::hash::Hash for Geometry {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
