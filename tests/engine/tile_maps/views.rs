//! Layers as the camera moves and time passes.

use twinpipe::drawable::{Assembler, Primitives, Quad, Redraw, Viewing};
use twinpipe::{Parallax, TileOrientation, TileType};

use super::*;

fn view(layer: &mut TileLayer, centers: &[[f32; 2]]) -> Redraw {
    let visible: Vec<_> = centers.iter().map(|at| Rect::centered(*at, [320.0, 200.0])).collect();
    let viewing = Viewing { density: 1.0, visible: &visible, center: centers[0].into() };
    layer.follow(&viewing, Rect::UNIT).unwrap()
}

fn follow(layer: &mut TileLayer, center: [f32; 2]) -> bool {
    !view(layer, &[center]).is_empty()
}

#[test]
fn a_map_of_200_by_200_is_drawn_whole() {
    let layer = filled(TileGrid::new([200, 200], [8.0, 8.0]), plain_tiles(), |x, y| (x + y) % 4);
    let picture = render_all_at(&mut scene_of(layer).0, [400, 400]);
    let expected = Image::from_fn(400, 400, |x, y| COLORS[(x / 2 + y / 2) as usize % 4]).unwrap();
    assert_eq!(picture.pixels_apart(&expected, 1), 0);
}

#[test]
fn fractional_pans_and_zooms_show_no_gap_and_no_neighbouring_texel() {
    let sheet = Image::from_fn(24, 24, |x, y| if x / 8 == 1 && y / 8 == 1 { GREEN } else { RED });
    let sheet = sheet.unwrap();
    let mut random = fastrand::Rng::with_seed(8);
    for filter in [Filter::Linear, Filter::Nearest] {
        let texture =
            Texture2D::with(sheet.clone(), Sampling { filter, ..Default::default() }, None);
        let tilesets =
            [Tileset::new(&sheet, [8, 8], filter), Tileset::from_texture(&texture, [8, 8])];
        for (tileset, cell) in tilesets.into_iter().zip([8.0, 7.3]) {
            let grid = TileGrid { stretch: true, ..TileGrid::new([150, 150], [cell; 2]) };
            let mut layer = TileLayer::new(grid, tileset.unwrap()).unwrap();
            let flip = TileFlip::from_bits_truncate;
            layer.fill(|_, _| Some(Tile::new(4).flip(flip(random.u8(..8))))).unwrap();
            let mut scene = Scene::new([96.0, 64.0]);
            let mut renderers = renderers();
            let id = scene.spawn(Node::with(layer).position([0.37, -0.11]));
            for step in 0..16 {
                let camera = scene.camera_mut();
                let offset =
                    if step < 4 { Vec2::splat(0.5) } else { vec2(random.f32(), random.f32()) };
                camera.position = Some(offset * 131.0 + 480.0);
                camera.zoom = [1.0, 0.5, 1.5, 0.2 + random.f32() * 6.0][step.min(3)];
                camera.rotation = if step > 12 { random.f32() * 90.0 } else { 0.0 };
                if step == 9 {
                    edit(&mut scene, id).style.parallax = Parallax::new([0.93, 0.97]);
                }
                for renderer in &mut renderers {
                    let picture = renderer.capture(&mut scene).unwrap();
                    let wrong = count(&picture, |color| color != GREEN);
                    assert_eq!(wrong, 0, "{} {filter:?} {cell} step {step}", renderer.mode());
                }
            }
        }
    }
}

#[test]
fn a_pan_does_the_same_work_on_a_large_map_as_on_a_small_one() {
    let pan = |side: u32| {
        let mut layer = filled(TileGrid::new([side; 2], [8.0; 2]), plain_tiles(), |_, _| 0);
        let top = layer.grid().pixel_size().y;
        let mut work = Vec::new();
        for step in (0..400).map(|step| step as f32) {
            if follow(&mut layer, [200.0 + step, top - 200.0 - step]) {
                let mut quads = 0;
                let mut triangles = 0;
                layer.assemble(Rect::UNIT, &mut |_, given| quads += given.quad_count());
                layer.each_part(&mut |part| triangles += part.geometry.indices().len() / 3);
                assert_eq!((layer.quad_count(Rect::UNIT), triangles), (quads, quads * 2));
                work.push(quads);
            }
        }
        work
    };
    let small = pan(128);
    assert_eq!(small, pan(1024));
    assert!(small.len() <= 8 && small.iter().all(|quads| *quads == 64 * 48), "{small:?}");
}

#[test]
fn tiles_appear_wherever_the_camera_roams() {
    let mut random = fastrand::Rng::with_seed(3);
    for orientation in [TileOrientation::Orthogonal, TileOrientation::Isometric] {
        let grid = TileGrid::new([300, 300], [4.0, 4.0]).orientation(orientation);
        let mut tileset = plain_tiles();
        tileset.offset = vec2(70.0, -90.0);
        let layer = filled(grid, tileset, |x, y| (x * 7 + y * y) % 4);
        let mut scene = Scene::new([64.0, 64.0]);
        let mut renderers = renderers();
        scene.spawn(Node::with(layer));
        let mut center = vec2(670.0, 510.0);
        for _ in 0..24 {
            center += vec2(random.i32(-40..40) as f32, random.i32(-40..40) as f32);
            scene.camera_mut().position = Some(center);
            scene.camera_mut().zoom = [0.5, 1.0, 2.0][random.usize(..3)];
            assert_eq!(count(&redraw(&mut renderers, &mut scene), |color| color == BLACK), 0);
        }
    }
}

#[test]
fn prebuilt_parts_are_kept_until_their_tiles_change_or_leave_the_view() {
    let mut layer = filled(TileGrid::new([64, 256], [8.0; 2]), plain_tiles(), |_, _| 0);
    let parts = |layer: &TileLayer| {
        let mut parts = Vec::new();
        layer.each_part(&mut |part| parts.push(part.geometry.clone()));
        parts
    };
    let kept = |old: &[Geometry], layer: &TileLayer| {
        parts(layer).iter().filter(|p| old.contains(p)).count()
    };
    follow(&mut layer, [200.0, 1900.0]);
    let first = parts(&layer);
    assert_eq!((first.len(), kept(&first, &layer)), (3, 3));
    layer.set_tile([9, 20], 1).unwrap();
    assert_eq!(kept(&first, &layer), 2);
    follow(&mut layer, [200.0, 200.0]);
    follow(&mut layer, [200.0, 1900.0]);
    assert_eq!(kept(&first, &layer), 0);
}

#[test]
fn an_animation_reports_a_change_only_when_a_visible_frame_changes() {
    let frames = vec![(0, 0.25), (0, 0.25), (2, 0.5)];
    let tileset = plain_tiles().with_type(1, TileType { frames, ..Default::default() });
    let mut layer = filled(TileGrid::new([200, 1], [8.0; 2]), tileset, |_, _| 3);
    layer.set_tile([0, 0], 1).unwrap();
    let changes = |layer: &mut TileLayer| {
        [0; 8].map(|_| u8::from(!layer.advance(0.125, &Default::default()).is_empty()))
    };
    follow(&mut layer, [0.0, 0.0]);
    assert_eq!(changes(&mut layer), [0, 0, 0, 1, 0, 0, 0, 1]);
    follow(&mut layer, [1200.0, 0.0]);
    assert_eq!(changes(&mut layer), [0; 8]);

    let mut scene = Scene::new([16.0, 8.0]);
    let mut renderers = renderers();
    let id = scene.spawn(Node::with(layer));
    for (seconds, color) in [(0.0, RED), (0.625, BLUE), (0.5, RED), (100.5, BLUE)] {
        scene.advance(seconds);
        assert_at(&redraw(&mut renderers, &mut scene), [4, 4], color);
    }
    edit(&mut scene, id).set_tile([1, 0], 1).unwrap();
    assert_at(&redraw(&mut renderers, &mut scene), [12, 4], BLUE);
}

#[test]
fn parallax_moves_a_layer_by_its_share_of_the_camera() {
    let mut layer = filled(TileGrid::new([1, 1], [8.0; 2]), plain_tiles(), |_, _| 0);
    layer.style.parallax = Parallax { origin: vec2(32.0, 32.0), ..Parallax::new([0.5, 0.0]) };
    let mut scene = Scene::new([64.0, 64.0]);
    let mut renderers = renderers();
    let id = scene.spawn(Node::with(layer.clone()));
    assert_at(&redraw(&mut renderers, &mut scene), [4, 4], RED);
    scene.camera_mut().position = Some(vec2(-8.0, 1032.0));
    let picture = redraw(&mut renderers, &mut scene);
    assert_eq!([19, 20, 27, 28].map(|x| at(&picture, x, 7)), [BLACK, RED, RED, BLACK]);
    assert_eq!(edit(&mut scene, id).cell_center([0, 0]), vec2(-16.0, 1004.0));
    assert_eq!(edit(&mut scene, id).cell_at([-16.0, 1004.0]).to_array(), [0, 0]);

    assert_eq!(
        [[0.0; 2], [0.0; 2], [1.0, 0.0]].map(|at| follow(&mut layer, at)),
        [true, false, true]
    );
    assert_eq!([[9000.0, 0.0], [9001.0, 0.0]].map(|at| follow(&mut layer, at)), [true, false]);
}

#[test]
fn parallax_shifts_a_layer_and_leaves_its_quads() {
    let mut layer = filled(TileGrid::new([200, 200], [8.0; 2]), plain_tiles(), |_, _| 0);
    layer.style.parallax = Parallax::new([0.5; 2]);
    let redraws = (0..20).map(|step| view(&mut layer, &[[600.0 + step as f32, 600.0]]));
    assert_eq!(redraws.skip(1).collect::<Vec<_>>(), [Redraw::SHIFT; 19]);
    assert_eq!(layer.shift(), vec2(309.5, 300.0));
}

#[test]
fn animated_quads_are_those_that_assembling_again_would_change() {
    let mut tileset = plain_tiles().with_type(1, TileType::animated([0, 2, 9], 1.0));
    tileset = tileset.with_type(9, TileType::default());
    let mut layer = filled(TileGrid::new([40, 40], [8.0; 2]), tileset, |x, y| (x + y * y) % 4);
    let assembled = |layer: &TileLayer| {
        let mut all: Vec<Quad> = Vec::new();
        layer.assemble(Rect::UNIT, &mut |_, primitives| {
            let Primitives::Quads(quads) = primitives else { panic!("tiles are quads") };
            all.extend(quads);
        });
        all
    };
    follow(&mut layer, [160.0, 160.0]);
    for _ in 0..2 {
        let mut quads = assembled(&layer);
        assert_eq!(layer.advance(1.0, &Default::default()), Redraw::ANIMATED_QUADS);
        assert_ne!(quads, assembled(&layer));
        layer.each_animated_quad(&mut |index, _, quad| quads[index] = *quad);
        assert_eq!(quads, assembled(&layer));
        // The frame with no picture takes quads away, and the next brings them back.
        assert_eq!([(); 2].map(|()| layer.advance(1.0, &Default::default())), [Redraw::ALL; 2]);
    }
}

#[test]
fn two_views_of_one_map_cost_what_each_shows() {
    let mut layer = filled(TileGrid::new([512; 2], [8.0; 2]), plain_tiles(), |x, y| {
        (x / 256 + y / 256 * 2) % 4
    });
    let mut quads = |centers: &[[f32; 2]]| {
        view(&mut layer, centers);
        layer.quad_count(Rect::UNIT)
    };
    let one = quads(&[[500.0; 2]]);
    assert_eq!(quads(&[[500.0; 2], [3500.0; 2]]), 2 * one);
    assert_eq!(quads(&[[500.0; 2], [500.0; 2]]), one);

    let mut scene = Scene::new([64.0, 32.0]);
    scene.spawn(Node::with(layer));
    let camera = |left: f32, place: f32| Camera {
        viewport: Rect::new(left, 0.0, 0.5, 1.0),
        position: Some(Vec2::splat(place)),
        ..Camera::default()
    };
    scene.cameras = vec![camera(0.0, 500.0), camera(0.5, 3500.0)];
    let picture = render_all(&mut scene);
    assert_eq!([BLUE, GREEN].map(|color| count(&picture, |found| found == color)), [32 * 32; 2]);
}

#[test]
fn a_repeating_layer_goes_on_along_its_axes() {
    let mut layer = filled(TileGrid::new([2, 2], [8.0; 2]), plain_tiles(), |x, y| x + 2 * y);
    layer.style.repeat = [true, false];
    let mut scene = Scene::new([64.0, 64.0]);
    let mut renderers = renderers();
    let id = scene.spawn(Node::with(layer));
    scene.camera_mut().position = Some(vec2(-16_000.0, 32.0));
    let picture = redraw(&mut renderers, &mut scene);
    assert_quarters(&picture, [48, 0], COLORS);
    assert_eq!(count(&picture, |color| color != BLACK), 64 * 16);
    edit(&mut scene, id).style.repeat = [true; 2];
    assert_quarters(&redraw(&mut renderers, &mut scene), [16, 48], COLORS);
    edit(&mut scene, id).set_tile([0, 0], 1).unwrap();
    assert_eq!(count(&redraw(&mut renderers, &mut scene), |color| color == GREEN), 64 * 32);
}

#[test]
fn senseless_placements_harm_no_other_node() {
    let layer = filled(TileGrid::new([40, 40], [8.0; 2]), plain_tiles(), |_, _| 0);
    for bad in [f32::NAN, f32::INFINITY, 0.0, 1e30, -1e-30] {
        let mut scene = Scene::new([16.0, 16.0]);
        let mut shifted = layer.clone();
        shifted.style.offset = Vec2::splat(bad);
        shifted.style.parallax = Parallax::new([bad; 2]);
        scene.spawn(Node::with(shifted));
        scene.spawn(Node::with(layer.clone()).scale([bad; 2]));
        scene.spawn(Node::with(layer.clone()).position([bad; 2]));
        scene.spawn(block(GREEN, [8.0; 2], [16.0; 2]));
        assert_eq!(count(&render_all(&mut scene), |color| color == GREEN), 256);
    }
}

#[test]
fn each_camera_draws_only_the_tiles_round_its_own_view() {
    let layer = filled(TileGrid::new([512; 2], [8.0; 2]), plain_tiles(), |x, y| (x + y / 3) % 4);
    let mut scene = Scene::new([96.0, 32.0]);
    scene.spawn(Node::with(layer));
    let camera = |third: u8, at: f32| Camera {
        viewport: Rect::new(f32::from(third) / 3.0, 0.0, 1.0 / 3.0, 1.0),
        position: Some(Vec2::splat(at)),
        ..Camera::default()
    };
    let costs = |renderers: &[Renderer]| -> Vec<u64> {
        let cost = |renderer: &Renderer| match renderer.mode().batching {
            Batching::Classic => renderer.stats().draw_calls.into(),
            Batching::Tuned => renderer.stats().quads,
        };
        renderers.iter().map(cost).collect()
    };
    for y_sort in [false, true] {
        scene.node_mut(scene.root()).unwrap().set_y_sort(y_sort);
        let mut renderers = renderers();
        scene.cameras = vec![camera(0, 300.0)];
        redraw(&mut renderers, &mut scene);
        let alone = costs(&renderers);
        for places in
            [[300.0, 3000.0, 300.0], [300.0, 3000.0, 3000.0], [3000.0, 300.0, 1500.0], [300.0; 3]]
        {
            scene.cameras = (0..).zip(places).map(|(third, at)| camera(third, at)).collect();
            let picture = redraw(&mut renderers, &mut scene);
            assert_eq!(count(&picture, |color| color == BLACK), 0);
            let mut both = costs(&renderers).into_iter().zip(&alone);
            assert!(
                both.all(|(three, one)| three <= 3 * one),
                "{:?}, {alone:?}",
                costs(&renderers)
            );
        }
        scene.cameras.remove(0);
        scene.cameras[0].position = Some(Vec2::splat(2000.0));
        assert_eq!(count(&redraw(&mut renderers, &mut scene), |color| color == BLACK), 32 * 32);
    }
}
