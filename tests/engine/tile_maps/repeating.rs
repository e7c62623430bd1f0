//! Repeating layers, however far they scroll and however much of them is in view.

use twinpipe::drawable::{Assembler, Primitives, Viewing};

use super::layers::orientations;
use super::*;

fn endless(grid: TileGrid, tileset: Tileset, id_at: impl Fn(i32, i32) -> i32) -> TileLayer {
    let mut layer = filled(grid, tileset, id_at);
    layer.style.repeat = [true; 2];
    layer
}

fn small_scene(node: Node) -> (Scene, NodeId) {
    let mut scene = Scene::new([64.0, 48.0]);
    let id = scene.spawn(node);
    (scene, id)
}

fn quad_count(scene: &mut Scene, id: NodeId) -> usize {
    scene.node(id).unwrap().get::<TileLayer>().unwrap().quad_count(Rect::UNIT)
}

#[test]
fn a_layer_that_has_scrolled_far_looks_as_it_did_whole_periods_ago() {
    for orientation in orientations().chain([TileOrientation::Oblique(vec2(2.0, 0.0))]) {
        let orientation = match orientation {
            TileOrientation::Hexagonal(stagger, _) => TileOrientation::Hexagonal(stagger, 4.0),
            other => other,
        };
        let grid = TileGrid::new([3, 3], [8.0; 2]).orientation(orientation);
        let layer = endless(grid, plain_tiles(), |x, y| (x + 2 * y) % 4);
        let (mut scene, id) = small_scene(Node::with(layer).position([3.0, 5.0]));
        let mut renderers = renderers();
        for far in [1e6, -3e7, 1e9] {
            // Each of these grids comes round again after 288 units, along both axes.
            edit(&mut scene, id).style.offset = Vec2::splat(far % 288.0);
            let near = render_all(&mut scene.clone());
            edit(&mut scene, id).style.offset = Vec2::splat(far);
            assert_alike(
                &near,
                &redraw(&mut renderers, &mut scene),
                format!("{orientation:?} {far}"),
            );
        }
    }
}

#[test]
fn a_far_node_or_a_far_parallax_leaves_no_gap() {
    for far in [1e6, 3e7, 1e9] {
        let mut layer = endless(TileGrid::new([3, 3], [8.0; 2]), plain_tiles(), |x, _| x);
        let moved = Node::with(layer.clone()).position([far, -far]);
        layer.style.parallax = Parallax { origin: Vec2::splat(far), ..Parallax::new([0.3; 2]) };
        for node in [moved, Node::with(layer)] {
            let picture = render_all(&mut small_scene(node).0);
            assert_eq!(count(&picture, |color| color == BLACK), 0, "{far}");
        }
    }
}

#[test]
fn a_point_of_any_repetition_names_the_cell_that_is_drawn_there() {
    let layer = endless(TileGrid::new([3, 2], [8.0; 2]), plain_tiles(), |x, _| x);
    assert_eq!(layer.cell_at([-4.0, 20.0]), ivec2(2, 1));
}

#[test]
fn a_layer_fills_the_view_at_any_zoom_with_few_quads() {
    for orientation in [TileOrientation::Orthogonal, TileOrientation::Isometric] {
        let grid = TileGrid::new([2, 2], [8.0; 2]).orientation(orientation);
        let tileset = plain_tiles().with_type(3, TileType::animated([2, 1], 1.0));
        let (mut scene, id) = small_scene(Node::with(endless(grid, tileset, |x, _| 3 * x)));
        let mut renderers = renderers();
        for zoom in [4e-3, 1e-5, 1e-9] {
            scene.camera_mut().zoom = zoom;
            let picture = redraw(&mut renderers, &mut scene);
            let is_purple = |color: Color| color.r > 100 && color.g == 0 && color.b > 100;
            assert_eq!(count(&picture, is_purple), 64 * 48, "{orientation:?} {zoom}");
            assert_eq!(quad_count(&mut scene, id), 2);
        }
        scene.advance(1.5);
        assert_at(&redraw(&mut renderers, &mut scene), [1, 1], Color::rgb(128, 128, 0));
        edit(&mut scene, id).fill(|_, _| Some(0)).unwrap();
        assert_eq!(count(&redraw(&mut renderers, &mut scene), |color| color == RED), 64 * 48);
    }
}

#[test]
fn a_strip_runs_across_the_view_and_keeps_its_height() {
    let grid = TileGrid { stretch: true, ..TileGrid::new([2, 4], [1.0, 8.0]) };
    let mut layer = filled(grid, plain_tiles(), |_, y| y);
    layer.style.repeat = [true, false];
    for squeeze in [1.0 / 64.0, 1e-5] {
        let node = Node::with(layer.clone()).position([0.0, 8.0]).scale([squeeze, 1.0]);
        let picture = render_all(&mut small_scene(node).0);
        assert_eq!(count(&picture, |color| color != BLACK), 64 * 32, "{squeeze}");
    }
}

#[test]
fn a_near_view_keeps_its_own_tiles_beside_a_distant_one() {
    let layer = endless(TileGrid::new([2, 2], [8.0; 2]), plain_tiles(), |x, y| x + 2 * y);
    let (mut scene, _) = small_scene(Node::with(layer).opacity(0.5));
    let camera =
        |left, zoom| Camera { viewport: Rect::new(left, 0.0, 0.5, 1.0), zoom, ..Camera::default() };
    scene.cameras = vec![camera(0.0, 1.0)];
    let alone = render_all(&mut scene);
    scene.cameras.push(camera(0.5, 1e-3));
    let both = render_all(&mut scene);
    assert!((0..32 * 48).all(|n| alone.pixel(n % 32, n / 32) == both.pixel(n % 32, n / 32)));
    assert_at(&both, [33, 1], Color::rgb(64, 64, 64));
}

#[test]
fn each_camera_costs_its_own_tiles_with_repetition_and_parallax() {
    let mut layer = filled(TileGrid::new([256; 2], [8.0; 2]), plain_tiles(), |_, _| 0);
    layer.style.parallax = Parallax::new([0.9; 2]);
    for (repeat, far) in [(false, 1800.0), (true, 1800.0), (true, 47_500.0)] {
        layer.style.repeat = [repeat; 2];
        let (mut scene, id) = small_scene(Node::with(layer.clone()));
        let camera = |left, at| Camera {
            viewport: Rect::new(left, 0.0, 0.5, 1.0),
            position: Some(Vec2::splat(at)),
            ..Camera::default()
        };
        scene.cameras = vec![camera(0.0, 300.0), camera(0.5, far)];
        assert_eq!(count(&render_all(&mut scene), |color| color == RED), 64 * 48);
        assert_eq!(quad_count(&mut scene, id), 2 * 32 * 32);
    }
}

#[test]
fn a_view_with_a_horizon_has_tiles_round_its_middle_and_triangles_beyond() {
    let mut layer = TileLayer::new(TileGrid::new([8, 8], [8.0; 2]), plain_tiles()).unwrap();
    layer.set_tile([0, 0], 0).unwrap();
    layer.style.repeat = [true; 2];
    let viewing = Viewing { density: 1.0, visible: &[Rect::EVERYTHING], center: Vec2::ZERO };
    layer.follow(&viewing, Rect::UNIT).unwrap();
    let mut tiles = 0;
    let mut beyond = Vec::new();
    layer.assemble(Rect::UNIT, &mut |_, primitives| match primitives {
        Primitives::Triangles(triangles) => {
            beyond.extend(triangles.vertices.iter().map(|vertex| vertex.position))
        }
        _ => tiles += primitives.quad_count(),
    });
    assert_eq!((tiles, beyond.len()), (128 * 128, 4 * 4));
    assert!(Rect::around(beyond).encloses(Rect::centered([0.0; 2], [2e6; 2])));
}
