use twinpipe_gfx::{AttributeType, Geometry, VertexFormat};

use super::*;
use crate::scene_file::named::{ByName, Declarable, Declarations, SceneAssets, Written};

object! {
    /// Triangles. Counter-clockwise is the front.
    GeometryKeys as "Geometry" {
        required {
            /// The name and type of each attribute of a vertex. `position` is needed.
            format: Vec<(String, AttributeKey)>,
            /// Each vertex's numbers in that order; normalised ones go from 0 to 1.
            vertices: Vec<Vec<f32>>,
        }
        optional {
            /// Three vertices a triangle. Without them, the vertices are taken in order.
            indices: Vec<Whole<u32>>,
        }
    }
}

words!(AttributeKey as "AttributeType" for AttributeType {
    Float, Float2, Float3, Float4, Unorm8x4, Unorm16x2
});

impl Keys for GeometryKeys {
    type Value = Geometry;

    fn load(&self, _: &mut Loader) -> Outcome<Geometry> {
        let attributes = self.format.iter().map(|(name, kind)| (name.as_str(), (*kind).into()));
        let format = VertexFormat::new(attributes).at("format")?;
        let each = numbers_in(&format);
        if let Some(index) = self.vertices.iter().position(|vertex| vertex.len() != each) {
            let found = self.vertices[index].len();
            return Err(format!("the format takes {each} numbers, not {found}"))
                .at(index)
                .at("vertices");
        }
        let indices: Vec<u32> = match &self.indices.0 {
            Some(indices) => indices.iter().map(|index| index.0).collect(),
            None => (0..self.vertices.len() as u32).collect(),
        };
        Geometry::from_numbers(&format, &self.vertices.concat(), indices).at("indices")
    }

    fn save(geometry: &Geometry, _: &mut Saver) -> Outcome<Self> {
        let format = geometry.format().attributes().map(|(name, kind)| (name.into(), kind.into()));
        let vertices: Vec<_> =
            geometry.numbers().chunks(numbers_in(geometry.format())).map(Vec::from).collect();
        let indices = geometry.indices().iter().copied();
        let is_in_order = indices.clone().eq(0..vertices.len() as u32);
        let indices = Key((!is_in_order).then(|| indices.map(Whole).collect()));
        Ok(Self { format: format.collect(), vertices, indices })
    }
}

fn numbers_in(format: &VertexFormat) -> usize {
    format.attributes().map(|(_, kind)| kind.components()).sum()
}

impl Declarable for GeometryKeys {
    const NOUN: &'static str = "geometry";

    /// Clones, and only they, hold their format at one address.
    fn identity(geometry: &Geometry) -> u64 {
        std::ptr::from_ref(geometry.format()).addr() as u64
    }

    fn declared(assets: &SceneAssets) -> &ByName<Geometry> {
        &assets.geometries
    }

    fn written(declarations: &mut Declarations) -> &mut Written<Self> {
        &mut declarations.geometries
    }
}
