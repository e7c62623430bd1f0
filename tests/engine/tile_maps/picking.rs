//! Where a layer takes a click.

use super::layers::orientations;
use super::*;

#[test]
fn an_empty_cell_leaves_the_click_to_what_is_under_it() {
    let mut layer = TileLayer::new(TileGrid::new([6, 6], [8.0; 2]), plain_tiles()).unwrap();
    layer.set_tile([0, 0], 0).unwrap();
    layer.set_tile([5, 5], 0).unwrap();
    let mut scene = Scene::new([48.0, 48.0]);
    let ground = scene.spawn(block(BLUE, [24.0; 2], [48.0; 2]));
    let roofs = scene.spawn(Node::with(layer));
    let picks = [[4.0, 4.0], [20.0, 20.0], [44.0, 44.0], [44.0, 4.0]].map(|at| scene.pick(at));
    assert_eq!(picks, [roofs, ground, roofs, ground].map(Some));
    edit(&mut scene, roofs).remove_tile([0, 0]);
    assert_eq!(scene.pick([4.0, 4.0]), Some(ground));
}

#[test]
fn a_layer_is_picked_just_where_it_is_drawn() {
    let mut random = fastrand::Rng::with_seed(2);
    let tall = Image::from_fn(6, 20, |_, _| RED).unwrap();
    let oblique = TileOrientation::Oblique(vec2(3.0, -2.0));
    for (index, orientation) in orientations().chain([oblique]).enumerate() {
        let mut tileset = Tileset::new(&tall, [6, 20], Filter::Nearest).unwrap();
        tileset.offset = vec2(-3.0, 2.0);
        let grid = TileGrid::new([3, 3], [12.0; 2]).orientation(orientation);
        let mut layer = TileLayer::new(grid, tileset).unwrap();
        let flip = |bits| Tile::new(0).flip(TileFlip::from_bits_truncate(bits));
        layer.fill(|x, y| ((x + y) % 2 == 0).then(|| flip(random.u8(..)))).unwrap();
        layer.style.offset = vec2(5.0, 3.0);
        layer.style.parallax = Parallax::new([0.75, 0.5]);
        layer.style.repeat = [index % 2 == 1, index % 3 == 0];
        let mut scene = Scene::new([64.0, 64.0]);
        scene.spawn(Node::with(layer));
        let picture = render_all(&mut scene);
        let is_wrong = |[x, y]: &[u32; 2]| {
            let picked = scene.pick([*x as f32 + 0.5, *y as f32 + 0.5]);
            picked.is_some() != (picture.pixel(*x, *y) == RED)
        };
        // A turned tile's edge may pass within rounding of a pixel's middle.
        let wrong = (0..64 * 64).map(|n| [n % 64, n / 64]).filter(is_wrong).count();
        assert!(
            wrong <= 4 && count(&picture, |color| color == RED) > 200,
            "{orientation:?} {wrong}"
        );
    }
}

#[test]
fn the_clear_corners_round_a_diamond_take_no_click_but_a_hole_in_it_does() {
    let diamond = Image::from_fn(32, 16, |x, y| {
        let distance = (x as f32 - 15.5).abs() / 16.0 + (y as f32 - 7.5).abs() / 8.0;
        if (0.3..1.0).contains(&distance) { RED } else { Color::TRANSPARENT }
    });
    let tileset = Tileset::new(&diamond.unwrap(), [32, 16], Filter::Nearest).unwrap();
    let grid = TileGrid::new([1, 1], [32.0, 16.0]).orientation(TileOrientation::Isometric);
    let (scene, id) = scene_of(filled(grid, tileset, |_, _| 0));
    let picks = [[2.0, 2.0], [6.0, 8.0], [16.0, 8.0]].map(|at| scene.pick(at));
    assert_eq!(picks, [None, Some(id), Some(id)]);
}
