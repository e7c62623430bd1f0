//! Setting a node's place in the world, and keeping it under another parent.

use twinpipe::glam::Mat4;
use twinpipe::prelude::*;

use crate::support::*;

fn any_node(dice: &mut fastrand::Rng, is_spatial: bool) -> Node {
    let mut between = |least: f32, most: f32| least + (most - least) * dice.f32();
    let mirror = vec2(between(-0.3, 1.0), between(-0.3, 1.0)).signum();
    let node = Node::new()
        .position([between(-50.0, 50.0), between(-50.0, 50.0)])
        .rotation(between(-400.0, 400.0))
        .scale(vec2(between(0.5, 2.0), between(0.5, 2.0)) * mirror)
        .skew([between(-20.0, 20.0), between(-20.0, 20.0)]);
    if !is_spatial {
        return node;
    }
    let turn =
        Quat::from_rotation_y(between(-0.6, 0.6)) * Quat::from_rotation_x(between(-0.6, 0.6));
    let position = node.position.extend(between(-20.0, 20.0));
    node.position_3d(position).rotation_3d(turn)
}

/// Where it takes its own plane, in which all 2D content lies.
fn plane_of(matrix: Mat4) -> Mat4 {
    Mat4 { z_axis: Default::default(), ..matrix }
}

#[test]
fn any_node_can_be_put_at_a_point_and_kept_there_under_any_parent() -> Result {
    for seed in 0..400 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let mut scene = Scene::new([8, 8]);
        let old = scene.spawn(any_node(dice, seed % 4 == 1));
        let new = scene.spawn(any_node(dice, seed % 4 == 2));
        let node = scene.add(old, any_node(dice, seed % 8 >= 6))?;

        scene.node_mut(node)?.set_world_position([12.0, -7.0])?;
        assert!(scene.node(node)?.world_position().abs_diff_eq(vec2(12.0, -7.0), 1e-3), "{seed}");

        let before = plane_of(scene.node(node)?.world_matrix());
        scene.reparent_in_place(node, new)?;
        let after = scene.node(node)?;
        assert_eq!(after.parent(), Some(new));
        assert!(plane_of(after.world_matrix()).abs_diff_eq(before, 5e-3), "{seed}");
        assert!(seed % 4 != 0 || after.spatial().is_none(), "a flat node stays flat");
    }
    Ok(())
}

#[test]
fn a_plain_move_keeps_the_picture_the_mirroring_and_the_skew() -> Result {
    let mut scene = Scene::new([64, 64]);
    let hand = scene.spawn(Node::new().position([10.0, 20.0]).rotation(90.0).scale([2.0, 2.0]));
    let sword =
        Node::sprite(&quarters(16)).position([32.0, 32.0]).scale([-2.0, 1.0]).skew([0.0, 10.0]);
    let sword = scene.spawn(sword);
    let before = render_all(&mut scene);
    scene.reparent_in_place(sword, hand)?;
    assert_alike(&before, &render_all(&mut scene), "in the hand");
    let sword = scene.node(sword)?;
    assert!(
        sword.scale().abs_diff_eq(vec2(-1.0, 0.5), 1e-5) && (sword.rotation() + 90.0).abs() < 1e-3
    );
    assert_eq!(sword.skew(), vec2(0.0, 10.0));
    Ok(())
}

#[test]
fn a_mesh_keeps_its_depth_or_is_left_where_it_was() -> Result {
    let mut scene = Scene::new([8, 8]);
    let cube =
        Node::with(Mesh::cube()).scale_3d([2.0, 3.0, 4.0]).rotation_3d(Quat::from_rotation_y(0.5));
    let cube = scene.spawn(cube);
    let even = scene.spawn(Node::new().scale_3d([2.0; 3]).rotation_3d(Quat::from_rotation_x(2.5)));
    let stretched = scene.spawn(Node::new().scale([3.0, 1.0]));
    let before = scene.node(cube)?.world_matrix();
    scene.reparent_in_place(cube, even)?;
    assert!(scene.node(cube)?.world_matrix().abs_diff_eq(before, 1e-4));
    assert!(matches!(
        scene.reparent_in_place(cube, stretched),
        Err(SceneError::Unplaceable { .. })
    ));
    assert_eq!(scene.node(cube)?.parent(), Some(even));
    Ok(())
}

#[test]
fn a_parent_with_no_area_and_a_cycle_change_nothing() -> Result {
    let mut scene = Scene::new([8, 8]);
    let flat = scene.spawn(Node::new().scale([0.0, 1.0]));
    let inside = scene.add(flat, Node::new())?;
    let node = scene.spawn(Node::new().position([1.0, 2.0]));
    let child = scene.add(node, Node::new().position([5.0, 5.0]))?;
    assert!(matches!(scene.reparent_in_place(node, flat), Err(SceneError::Unplaceable { .. })));
    assert!(matches!(scene.reparent_in_place(node, child), Err(SceneError::Cycle { .. })));
    assert!(scene.node_mut(inside)?.set_world_position([1.0, 1.0]).is_err());
    assert_eq!(scene.node(node)?.position(), vec2(1.0, 2.0));

    scene.reparent_in_place(inside, node)?;
    assert_eq!(scene.node(inside)?.scale().abs(), vec2(0.0, 1.0));
    Ok(())
}
