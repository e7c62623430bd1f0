//! What is under a point.

use twinpipe::prelude::*;

use crate::support::*;

#[test]
fn the_picked_node_is_the_one_whose_colour_shows() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut scene = Scene::new([96.0, 96.0]);
    let mut nodes = vec![scene.spawn(Node::new().position([48.0, 48.0]))];
    for index in 1..60 {
        let mut spread = |reach: f32| (random.f32() - 0.5) * reach;
        let mut node =
            block(Color::rgb(index * 4, 255, 0), [spread(50.0), spread(50.0)], [25.0, 14.0])
                .rotation(spread(360.0));
        node.z_index = random.i32(-1..2);
        node.global_z = random.i8(-1..2).into();
        node.visible = index % 19 != 0;
        node.layers = 1 + u32::from(index % 5 == 0);
        node.mask = [Mask::ellipse(), Mask::rect().inverted(), Mask::rect()]
            .get(random.usize(..12))
            .cloned()
            .filter(|_| index > 4);
        if index % 13 == 0 {
            node = node.rotation_3d(Quat::from_rotation_y(0.7));
        }
        nodes.push(scene.add(nodes[random.usize(..nodes.len().min(9))], node).unwrap());
    }
    let cube =
        Node::with(Mesh::cube().lit(false)).color(Color::rgb(240, 255, 0)).scale_3d([20.0; 3]);
    nodes.push(
        scene
            .add(nodes[0], cube.position([-30.0, 25.0]).rotation_3d(Quat::from_rotation_x(0.5)))
            .unwrap(),
    );
    scene.cameras = vec![
        Camera { mask: 2, depth: 1, zoom: 1.3, ..Camera::default() },
        Camera { mask: 1, rotation: 20.0, ..Camera::perspective() },
    ];

    let picture = render_all(&mut scene);
    let shown = |x, y| {
        Some(picture.pixel(x, y))
            .filter(|color| color.g == 255)
            .map(|color| nodes[usize::from(color.r / 4)])
    };
    let pixels = || (0..96 * 96).step_by(3).map(|pixel| (pixel % 96, pixel / 96));
    let wrong = pixels()
        .filter(|&(x, y)| scene.pick([x as f32 + 0.5, y as f32 + 0.5]) != shown(x, y))
        .count();
    assert!(wrong <= 3, "{wrong} picks differ; only a centre on an edge may");
    assert!(
        pixels().filter_map(|(x, y)| shown(x, y)).collect::<std::collections::HashSet<_>>().len()
            > 20
    );
}

#[test]
fn picking_sees_edits_made_since_the_last_frame() {
    let mut scene = Scene::new([10.0, 10.0]);
    let [below, above] =
        [RED, GREEN].map(|color| scene.spawn(block(color, [5.0, 8.0], [4.0, 4.0])));
    assert_eq!(scene.pick_all([5.0, 2.0]), [above, below]);
    scene.node_mut(below).unwrap().set_z_index(1);
    assert_eq!(scene.pick([5.0, 2.0]), Some(below));
    assert_eq!(scene.pick([5.0, 8.0]), None);
}

#[test]
fn picking_passes_through_a_subtree_that_is_not_pickable() {
    let mut scene = Scene::new([10.0, 10.0]);
    let button = scene.spawn(block(RED, [5.0; 2], [4.0; 2]));
    let vignette = scene.spawn(block(BLUE, [5.0; 2], [10.0; 2]).pickable(false));
    let grain = scene.add(vignette, block(GREEN, [0.0; 2], [10.0; 2])).unwrap();
    assert_eq!(scene.pick_all([5.0; 2]), [button]);
    assert_at(&render_all(&mut scene), [5, 5], GREEN);
    scene.node_mut(vignette).unwrap().set_pickable(true);
    assert_eq!(scene.pick_all([5.0; 2]), [grain, vignette, button]);
}

#[test]
fn world_bounds_follow_every_ancestor() {
    let mut scene = Scene::new([10.0, 10.0]);
    let parent = scene.spawn(Node::new().position([10.0, 0.0]).rotation(90.0).scale([2.0, 1.0]));
    let child = scene.add(parent, block(RED, [3.0, 0.0], [4.0, 2.0])).unwrap();
    assert_eq!(scene.node(child).unwrap().world_bounds(), Rect::new(9.0, 2.0, 2.0, 8.0));
}

#[test]
fn a_sprite_is_picked_at_its_new_size_as_soon_as_its_texture_is_replaced() {
    let picture = Texture2D::solid(RED);
    let mut scene = Scene::new([64.0, 64.0]);
    let group = scene.spawn(Node::new());
    let sprite = scene.add(group, Node::sprite(&picture).position([32.0, 32.0])).unwrap();
    render_all(&mut scene);
    assert_eq!(scene.pick([40.0, 40.0]), None);
    picture.replace(Image::from_fn(32, 32, |_, _| RED).unwrap()).unwrap();
    assert_eq!(scene.pick([40.0, 40.0]), Some(sprite));
}
