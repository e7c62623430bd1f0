//! The geometry of the built-in shapes.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use twinpipe_gfx::{Geometry, VertexFormat};

/// A built-in shape, one unit across and centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    /// With the whole texture on each face.
    Cube,
    /// With its poles on the y axis.
    Sphere,
    /// A square that faces +z.
    Plane,
}

#[derive(Default)]
struct Builder {
    numbers: Vec<f32>,
    indices: Vec<u32>,
    vertices: u32,
}

impl Builder {
    /// Adds a grid of cells. `surface` gives the position and normal at a texture coordinate.
    fn patch(mut self, [columns, rows]: [u32; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) -> Self {
        for (x, y) in (0..=rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
            let uv = Vec2::new(x as f32 / columns as f32, y as f32 / rows as f32);
            let (position, normal) = surface(uv);
            self.numbers.extend([position, normal].iter().flat_map(Vec3::to_array));
            self.numbers.extend([uv.x, uv.y, 1.0, 1.0, 1.0, 1.0]);
            if x < columns && y < rows {
                let here = self.vertices;
                let below = self.vertices + columns + 1;
                self.indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
            self.vertices += 1;
        }
        self
    }

    fn face(self, normal: Vec3, up: Vec3, distance: f32) -> Self {
        let right = up.cross(normal);
        self.patch([1, 1], |uv| {
            (normal * distance + right * (uv.x - 0.5) + up * (0.5 - uv.y), normal)
        })
    }

    fn finish(self) -> Geometry {
        Geometry::from_numbers(VertexFormat::mesh(), &self.numbers, self.indices)
            .expect("patches are whole")
    }
}

fn cube() -> Geometry {
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
    let faces = sides.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]);
    faces.fold(Builder::default(), |cube, (normal, up)| cube.face(normal, up, 0.5)).finish()
}

fn sphere() -> Geometry {
    let surface = |uv: Vec2| {
        let around = Vec2::from_angle((uv.x - 0.5) * TAU);
        let down = Vec2::from_angle(uv.y * PI);
        let normal = Vec3::new(around.y * down.y, down.x, around.x * down.y);
        (normal / 2.0, normal)
    };
    Builder::default().patch([48, 24], surface).finish()
}

impl Solid {
    /// Its triangles, which all meshes of this shape share.
    pub fn geometry(self) -> Geometry {
        static SHAPES: LazyLock<[Geometry; 3]> = LazyLock::new(|| {
            [cube(), sphere(), Builder::default().face(Vec3::Z, Vec3::Y, 0.0).finish()]
        });
        SHAPES[self as usize].clone()
    }

    /// The shape whose triangles these are.
    pub fn of(geometry: &Geometry) -> Option<Self> {
        [Self::Cube, Self::Sphere, Self::Plane]
            .into_iter()
            .find(|solid| solid.geometry() == *geometry)
    }
}
