//! Blended triangles from far to near. A depth buffer tells which wall is the nearest.

use std::f32::consts::TAU;

use twinpipe::MeshPart;

use super::*;

type Corners = [Vec3; 4];

/// Double-sided quads, each with a colour of its own.
fn walls(quads: impl IntoIterator<Item = Corners>) -> Mesh {
    use AttributeType::{Float3, Unorm8x4};
    let mut random = fastrand::Rng::with_seed(5);
    let mut numbers = Vec::new();
    let mut indices = Vec::new();
    for (corners, first) in quads.into_iter().zip((0..).step_by(4)) {
        let [r, g, b] = [(); 3].map(|()| random.f32());
        numbers.extend(corners.iter().flat_map(|at| [at.x, at.y, at.z, r, g, b, 1.0]));
        indices.extend([0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2].map(|corner| first + corner));
    }
    let format = VertexFormat::new([("position", Float3), ("color", Unorm8x4)]).unwrap();
    let geometry = Geometry::from_numbers(&format, &numbers, indices).unwrap();
    Mesh { parts: vec![MeshPart { sorted: true, ..MeshPart::new(geometry) }], tag: None }
}

/// The quads of a surface, which takes two numbers from 0 to 1.
fn grid([columns, rows]: [u32; 2], surface: impl Fn(f32, f32) -> Vec3) -> Vec<Corners> {
    let at = |x: u32, y: u32| surface(x as f32 / columns as f32, y as f32 / rows as f32);
    let cells = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y)));
    cells.map(|(x, y)| [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)]).collect()
}

fn tube(sides: u32, radius: f32, x: f32) -> Vec<Corners> {
    grid([sides, 1], |u, v| {
        (Vec2::from_angle(u * TAU) * radius + Vec2::X * x).extend(v * 40.0 - 20.0)
    })
}

fn panes(depths: &[f32]) -> Vec<Corners> {
    let pane = |z: &f32| grid([1, 1], |u, v| vec3(u * 40.0 - 20.0, v * 40.0 - 20.0, *z));
    depths.iter().flat_map(pane).collect()
}

fn ring() -> Vec<Corners> {
    grid([40, 16], |u, v| {
        let section = Vec2::from_angle(v * TAU) * 7.0;
        (Vec2::from_angle(u * TAU) * (18.0 + section.x)).extend(section.y)
    })
}

/// Copies at many turns, some of them mirrored.
fn copies(mesh: &Mesh, camera: &Camera) -> Scene {
    let mut scene = Scene::new([256.0, 192.0]);
    scene.cameras = vec![camera.clone()];
    for index in 0..12 {
        let turn = Quat::from_rotation_y(index as f32 * 0.9) * Quat::from_rotation_x(index as f32);
        let place = vec2((index % 4) as f32, (index / 4) as f32) * 64.0 + 32.0;
        let mirror = if index % 3 == 0 { -0.8 } else { 0.8 };
        let node = Node::with(mesh.clone()).position(place).scale_3d([mirror, 0.8, 0.7]);
        scene.spawn(node.rotation_3d(turn));
    }
    scene
}

#[test]
fn the_last_wall_to_be_blended_is_the_nearest_from_any_side() {
    let nested = [tube(4, 8.0, 0.0), tube(4, 16.0, 0.0)].concat();
    let apart = [tube(4, 8.0, -10.0), tube(6, 8.0, 10.0)].concat();
    for quads in [panes(&[0.0, 1.0, -1.0, 2.0]), tube(32, 9.0, 0.0), nested, apart, ring()] {
        let mesh = walls(quads);
        for camera in cameras() {
            let nearest = renderers()[0].capture(&mut copies(&mesh, &camera)).unwrap();
            let mut blended = mesh.clone().transparent(true);
            assert_alike(&nearest, &render_all(&mut copies(&blended, &camera)), "sorted");
            blended.parts[0].sorted = false;
            let unsorted = renderers()[0].capture(&mut copies(&blended, &camera)).unwrap();
            let wrong = unsorted.pixels_apart(&nearest, 3);
            assert!(wrong > 120, "only {wrong} pixels need the sorting");
        }
    }
}

#[test]
fn copies_of_a_convex_mesh_are_still_one_tuned_draw() {
    let mesh = walls(tube(32, 9.0, 0.0)).transparent(true);
    let mut scene = Scene::new([64.0, 64.0]);
    scene.cameras = vec![Camera::perspective()];
    for index in 0..20 {
        scene.spawn(Node::with(mesh.clone()).rotation_3d(Quat::from_rotation_y(index as f32)));
    }
    for mut renderer in renderers().into_iter().filter(|it| it.mode().batching == Batching::Tuned) {
        renderer.capture(&mut scene).unwrap();
        assert_eq!(renderer.stats().draw_calls, 1);
    }
}
