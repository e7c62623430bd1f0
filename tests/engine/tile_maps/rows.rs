//! Sprites between a layer's rows.

use super::*;

/// A green and a blue tree, each two cells tall.
fn trees() -> Tileset {
    let sheet = Image::from_fn(32, 32, |x, _| [GREEN, BLUE][x as usize / 16]).unwrap();
    Tileset::new(&sheet, [16, 32], Filter::Nearest).unwrap()
}

/// A red hero between a far green tree and a near blue one.
fn wood() -> (Scene, [NodeId; 2]) {
    let mut layer = TileLayer::new(TileGrid::new([4, 4], [16.0, 16.0]), trees()).unwrap();
    layer.set_tile([1, 1], 0).unwrap();
    layer.set_tile([1, 3], 1).unwrap();
    let mut scene = Scene::new([64.0, 80.0]);
    let world = scene.spawn(Node::new().y_sort(true));
    let layer = scene.add(world, Node::with(layer)).unwrap();
    let hero = block(RED, [24.0, 16.0], [8.0, 32.0]).anchor([0.5, 0.0]);
    let hero = scene.add(world, hero).unwrap();
    (scene, [layer, hero])
}

#[test]
fn a_hero_walks_between_rows_and_is_picked_where_it_shows() {
    let (mut scene, [layer, hero]) = wood();
    let mut renderers = renderers();
    for (feet, colors) in
        [(16.0, [BLUE, RED, GREEN]), (-2.0, [RED, GREEN, GREEN]), (33.0, [BLUE, GREEN, GREEN])]
    {
        scene.node_mut(hero).unwrap().set_position([24.0, feet]);
        let picture = redraw(&mut renderers, &mut scene);
        for (y, color) in [24, 40, 56].into_iter().zip(colors) {
            assert_at(&picture, [24, y], color);
            let picked = scene.pick([24.5, 79.5 - y as f32]);
            assert_eq!(picked, Some(if color == RED { hero } else { layer }), "{feet}, {y}");
        }
    }
    let mut tuned = renderers.iter().filter(|renderer| renderer.mode().batching == Batching::Tuned);
    assert!(tuned.all(|renderer| renderer.stats().draw_calls == 1));
}

#[test]
fn rows_follow_their_layer_and_its_edits() {
    let (mut scene, [layer, _]) = wood();
    let mut renderers = renderers();
    let mut at_waist = |scene: &mut Scene| at(&redraw(&mut renderers, scene), 24, 40);
    assert_eq!(at_waist(&mut scene), RED);
    edit(&mut scene, layer).style.offset = vec2(0.0, -20.0);
    assert_eq!(at_waist(&mut scene), GREEN);
    scene.node_mut(layer).unwrap().set_position([0.0, 19.0]);
    assert_eq!(at_waist(&mut scene), RED);
    edit(&mut scene, layer).set_tile([1, 2], 1).unwrap();
    assert_eq!(at_waist(&mut scene), BLUE);
    edit(&mut scene, layer).style.sorts_whole = true;
    assert_eq!(at_waist(&mut scene), RED);
    edit(&mut scene, layer).style.sorts_whole = false;
    assert_eq!(at_waist(&mut scene), BLUE);
    scene.node_mut(layer).unwrap().set_z_index(-1);
    assert_eq!(at_waist(&mut scene), RED);
}

#[test]
fn every_grid_is_drawn_as_if_each_tile_were_a_sprite() {
    let tileset = trees();
    let stagger = twinpipe::Stagger::OddColumns;
    for (orientation, rise) in [
        (TileOrientation::Orthogonal, 0.0),
        (TileOrientation::Isometric, 4.0),
        (TileOrientation::Hexagonal(stagger, 8.0), 4.0),
    ] {
        let mut random = fastrand::Rng::with_seed(3);
        let grid = TileGrid::new([6, 20], [16.0, 8.0]).orientation(orientation);
        let mut tiled = Scene::new([200.0, 200.0]);
        tiled.node_mut(tiled.root()).unwrap().set_y_sort(true);
        for _ in 0..200 {
            let feet = [random.u8(..200), random.u8(..200)].map(f32::from);
            tiled.spawn(block(RED, [feet[0], feet[1] + 0.25], [6.0, 20.0]).anchor([0.5, 0.0]));
        }
        let mut loose = tiled.clone();
        // Two layers, whose rows alternate.
        for id in 0..2 {
            let mut layer = TileLayer::new(grid, tileset.clone()).unwrap();
            layer.fill(|_, _| (random.u8(..4) == 0).then_some(id)).unwrap();
            layer.style.order = [TileOrder::RightDown, TileOrder::LeftUp][id as usize];
            for (cell, _) in layer.tiles() {
                let feet = grid.cell_center(cell) + vec2(0.0, rise - 4.0);
                let tree = Sprite::from_frame(&tileset.frame(id).unwrap());
                loose.spawn(Node::with(tree).position(feet).anchor([0.5, rise / 32.0]));
            }
            tiled.spawn(Node::with(layer));
        }
        assert_alike(&render_all(&mut loose), &render_all(&mut tiled), format!("{orientation:?}"));
    }
}
