//! Pivots, the anchors that outlast them, and flips about them.

use super::*;
use crate::scene_files::Folder;

fn pivoted(pivot: [f32; 2]) -> SpriteFrame {
    let layout =
        FrameLayout { pivot: Some(pivot.into()), ..FrameLayout::new([0.0, 0.0, 32.0, 32.0]) };
    SpriteFrame::with(&quarters(32), layout, None)
}

#[test]
fn a_flip_about_the_pivot_is_a_negative_scale() {
    let frame = pivoted([0.125, 0.25]);
    let bar = SpriteMode::Filled(Fill::Horizontal { start: 0.0, amount: 0.75 });
    for mode in [SpriteMode::Simple, SpriteMode::Tiled, SpriteMode::Sliced([4.0; 4]), bar] {
        let mut flipped = Scene::new([288.0, 96.0]);
        let mut scaled = flipped.clone();
        for (place, [x, y]) in
            [(48.0, [true, false]), (144.0, [false, true]), (240.0, [true, true])]
        {
            let node = |sprite: Sprite| {
                Node::with(sprite.mode(mode)).size([48.0, 40.0]).position([place, 48.0])
            };
            let scale = [x, y].map(|flip| if flip { -1.0 } else { 1.0 });
            let first = flipped.spawn(node(Sprite::from_frame(&frame).flip(x, y)));
            let second = scaled.spawn(node(Sprite::from_frame(&frame)).scale(scale));
            let bounds = flipped.node(first).unwrap().world_bounds();
            assert_eq!(bounds, scaled.node(second).unwrap().world_bounds());
        }
        assert_alike(&render_all(&mut scaled), &render_all(&mut flipped), format!("{mode:?}"));
    }
}

#[test]
fn a_flip_brings_a_sprite_into_view_and_under_the_pointer() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        let node = Node::with(Sprite::from_frame(&pivoted([0.0, 0.5]))).size([2000.0, 32.0]);
        let node = scene.spawn(node.position([1000.0, 32.0]));
        for is_flipped in [false, true, false] {
            scene.node_mut(node).unwrap().get_mut::<Sprite>().unwrap().flip[0] = is_flipped;
            let shown = count(&renderer.capture(&mut scene).unwrap(), |color| color != BLACK);
            assert_eq!(shown, if is_flipped { 64 * 32 } else { 0 }, "{}", renderer.mode());
            assert_eq!(scene.pick([32.0, 32.0]), is_flipped.then_some(node));
        }
    }
}

#[test]
fn a_central_pivot_flips_within_the_box_whatever_the_anchor() {
    let mut scene = Scene::new([64.0, 64.0]);
    let sprite = Sprite::from_frame(&pivoted([0.5, 0.5])).flip(true, true);
    let node = scene.spawn(Node::with(sprite).anchor([0.0, 0.0]));
    assert_eq!(scene.node(node).unwrap().world_bounds(), Rect::new(0.0, 0.0, 32.0, 32.0));
}

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// The anchor of a node after each way of showing it a frame whose pivot is (1, 1).
fn anchors_after_a_frame(scene: &Scene, node: NodeId) -> [Vec2; 4] {
    let frame = pivoted([1.0, 1.0]);
    let clip = Clip::new([frame.clone(), frame.clone()], 10.0);
    std::array::from_fn(|way| {
        let mut scene = scene.clone();
        match way {
            0 => _ = scene.play(node, &clip).unwrap(),
            1 => _ = scene.run(node, Action::play(&clip)).unwrap(),
            2 => scene.node_mut(node).unwrap().get_mut::<Sprite>().unwrap().set_frame(&frame),
            _ => _ = scene.node_mut(node).unwrap().set_drawable(Sprite::from_frame(&frame)),
        }
        scene.advance(0.35);
        let node = scene.node(node).unwrap();
        assert_eq!(node.local_bounds().min, -32.0 * node.anchor());
        node.anchor()
    })
}

#[test]
fn an_anchor_that_was_set_outlasts_frames_copies_and_files() {
    let sprite = Sprite::from_frame(&pivoted([0.5, 0.5]));
    let plain = Sprite::new(&quarters(32));
    let mut scene = Scene::new([64.0, 64.0]);
    let by_setter = scene.spawn(Node::with(sprite.clone()));
    scene.node_mut(by_setter).unwrap().set_anchor(MIDDLE);
    let reset = scene.spawn(Node::with(sprite.clone()).anchor(Vec2::X));
    scene.node_mut(reset).unwrap().reset_anchor();
    let after_a_pivot =
        Node::with(Sprite::from_frame(&pivoted([0.0, 0.0]))).drawable(plain.clone());
    let cases = [
        (by_setter, MIDDLE),
        (reset, Vec2::ONE),
        (scene.spawn(Node::with(sprite.clone())), Vec2::ONE),
        (scene.spawn(after_a_pivot), Vec2::ONE),
        (scene.spawn(Node::with(plain).anchor(MIDDLE)), MIDDLE),
        (scene.spawn(Node::new().anchor(Vec2::X).drawable(sprite.clone())), Vec2::X),
        (scene.spawn(Node { anchor: Vec2::Y, ..Node::with(sprite) }), Vec2::Y),
    ];
    let (loaded, _) = Folder::new().round_trip(&mut scene);
    for (index, (node, expected)) in cases.into_iter().enumerate() {
        let copy = scene.duplicate(scene.root(), node).unwrap();
        let read = loaded.find_path(&format!("#{index}")).unwrap();
        for (scene, node) in [(&scene, node), (&scene, copy), (&loaded, read)] {
            assert_eq!(anchors_after_a_frame(scene, node), [expected; 4], "case {index}");
        }
    }
}

#[test]
fn an_anchor_that_is_set_while_a_clip_plays_stays() {
    let clip = Clip::new([pivoted([0.0, 0.0]), pivoted([1.0, 1.0])], 1.0);
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        let node = scene.spawn(Node::new().position([32.0, 32.0]));
        scene.play(node, &clip).unwrap();
        scene.advance(0.5);
        assert_at(&renderer.capture(&mut scene).unwrap(), [40, 40], BLUE);
        scene.node_mut(node).unwrap().set_anchor(Vec2::ZERO);
        scene.advance(1.0);
        assert_at(&renderer.capture(&mut scene).unwrap(), [40, 40], BLUE);
        scene.node_mut(node).unwrap().reset_anchor();
        assert_at(&renderer.capture(&mut scene).unwrap(), [8, 8], BLUE);
    }
}

#[test]
fn a_copy_of_a_prefab_file_keeps_or_gives_up_its_anchor() {
    let sprite = |pivot| {
        let packing = format!(r#""rect": [0, 0, 8, 8], "packing": {{ "pivot": [{pivot}, 0] }}"#);
        format!(r#""sprite": {{ "texture": "white.png", {packing} }}"#)
    };
    let folder = Folder::new();
    folder.write_prefab("hero.json", &format!(r#"{{ "anchor": [0, 1], {} }}"#, sprite(0)));
    let copy = r#"{ "prefab": "hero.json" }"#;
    let other = format!(r#"{{ "prefab": "hero.json", {} }}"#, sprite(1));
    let mut scene = folder.load(&[copy, copy, copy, &other].join(",")).unwrap();
    let path = |scene: &Scene, index| scene.find_path(&format!("#{index}")).unwrap();
    scene.node_mut(path(&scene, 1)).unwrap().reset_anchor();
    let repainted = Sprite::from_frame(&pivoted([1.0, 1.0]));
    scene.node_mut(path(&scene, 2)).unwrap().set_drawable(repainted);
    let (loaded, _) = folder.round_trip(&mut scene);
    let found = [0, 1, 2, 3].map(|index| {
        let node = loaded.node(path(&loaded, index)).unwrap();
        (node.anchor(), node.keeps_anchor())
    });
    assert_eq!(found, [(Vec2::Y, true), (Vec2::ZERO, false), (Vec2::Y, true), (Vec2::X, false)]);
}
