//! Where sprites and batches take a click.

use twinpipe::FramePolygon;

use super::*;

/// Asserts that a node is picked at just those pixels where it shows.
#[track_caller]
fn assert_picked_where_drawn(scene: &mut Scene, context: impl std::fmt::Debug) {
    let picture = renderers().remove(0).capture(scene).unwrap();
    let pixels = (0..64).flat_map(|y| (0..64).map(move |x| [x, y]));
    let is_wrong = |&[x, y]: &[u32; 2]| {
        let is_picked = scene.pick(vec2(x as f32, y as f32) + 0.5).is_some();
        is_picked != (picture.pixel(x, y) != BLACK)
    };
    // The rasteriser rounds corners, which decides the odd centre that lies on an edge.
    let wrong = pixels.filter(is_wrong).count();
    assert!(wrong <= 4 && count(&picture, |color| color != BLACK) > 100, "{wrong} for {context:?}");
}

/// A whole texture, a turned and trimmed frame, and a polygon, all with holes.
fn pictures() -> [SpriteFrame; 3] {
    let color =
        |x: u32, y: u32| if (x / 5 + y / 3).is_multiple_of(3) { Color::TRANSPARENT } else { RED };
    let page = Texture2D::with(Image::from_fn(24, 20, color).unwrap(), Sampling::NEAREST, None);
    let packed = FrameLayout {
        turned: true,
        size: vec2(22.0, 24.0),
        offset: vec2(5.0, 1.0),
        pivot: Some(vec2(0.4, 0.6)),
        ..FrameLayout::new([2.0, 3.0, 18.0, 14.0])
    };
    let corners = vec![vec2(0.0, 0.0), vec2(24.0, 3.0), vec2(5.0, 20.0)];
    let polygon = FramePolygon::new(corners.clone(), corners, vec![[0, 1, 2]]).unwrap();
    let whole = SpriteFrame::from(&page);
    [whole.clone(), SpriteFrame::with(&page, packed, None), whole.with_polygon(Some(polygon))]
}

#[test]
fn a_sprite_that_asks_is_picked_only_where_it_is_opaque() {
    let modes = [
        SpriteMode::Simple,
        SpriteMode::Sliced([4.0, 5.0, 6.0, 3.0]),
        SpriteMode::Tiled,
        SpriteMode::Filled(Fill::Vertical { start: 0.2, amount: 0.6 }),
        SpriteMode::Filled(Fill::Radial { center: vec2(0.5, 0.5), start: 10.0, amount: 0.7 }),
    ];
    for (frame, mode) in pictures().iter().flat_map(|frame| modes.map(|mode| (frame, mode))) {
        for is_flipped in [false, true] {
            let sprite = Sprite::from_frame(frame).mode(mode).flip(is_flipped, is_flipped);
            let node = Node::with(sprite.pick_opaque(true)).size([47.0, 41.0]).rotation(17.0);
            let mut scene = Scene::new([64.0, 64.0]);
            scene.spawn(node.position([32.2, 31.9]));
            assert_picked_where_drawn(&mut scene, (frame.layout(), mode, is_flipped));
        }
    }
}

#[test]
fn opaque_picking_follows_a_clip() {
    let mut scene = Scene::new([64.0, 64.0]);
    let sprite = Sprite::new(Texture2D::white()).pick_opaque(true);
    let node =
        scene.spawn(Node::with(sprite).position([32.0, 32.0]).scale([2.0, 2.0]).rotation(17.0));
    scene.play(node, &Clip::new(pictures(), 1.0)).unwrap();
    for frame in 0..4 {
        scene.advance(0.99);
        assert_picked_where_drawn(&mut scene, frame);
    }
}

#[test]
fn other_sprites_and_those_of_a_render_target_keep_their_boxes() {
    let clear = texture(8, 8, |_, _| Color::TRANSPARENT);
    let target = Sprite::new(&Texture2D::render_target(8, 8).unwrap());
    let empty = SpriteMode::Filled(Fill::Horizontal { start: 0.0, amount: 0.0 });
    for sprite in [Sprite::new(&clear), target.mode(empty).pick_opaque(true)] {
        let mut scene = Scene::new([8.0, 8.0]);
        let node = scene.spawn(Node::with(sprite).position([4.0, 4.0]));
        assert_eq!(scene.pick([6.0, 6.0]), Some(node));
    }
}

#[test]
fn the_gaps_in_a_batch_take_no_click() {
    let red = texture(20, 10, |_, _| RED);
    let layout = FrameLayout { pivot: Some(Vec2::ZERO), ..FrameLayout::new([0.0, 0.0, 12.0, 7.0]) };
    let items = [
        BatchItem { rotation: 40.0, ..BatchItem::at([14.0, 14.0]) },
        BatchItem { scale: vec2(-1.0, 2.0), ..BatchItem::at([50.0, 50.0]) },
        BatchItem { scale: Vec2::ZERO, ..BatchItem::at([32.5, 32.5]) },
        BatchItem { frame: Some(0), rotation: 200.0, ..BatchItem::at([55.0, 20.0]) },
    ];
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(Node::with(
        SpriteBatch::new(&red, items).frames([SpriteFrame::with(&red, layout, None)]),
    ));
    assert_picked_where_drawn(&mut scene, "a batch");
}
