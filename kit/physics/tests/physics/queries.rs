//! Rays, points and shapes.

use crate::stage::*;

#[test]
fn a_ray_finds_the_nearest_that_passes_its_filter_before_any_step() {
    let mut stage = Stage::new();
    let sensor = stage.scenery([10.0, 0.0], Collider::circle(2.0).sensor(true));
    let near = stage.crate_at([30.0, 0.0]);
    let far = stage.scenery([60.0, 0.0], Collider::circle(5.0).groups(4));
    let hit = stage.ray([0.0, 0.0], [100.0, 0.0]).unwrap();
    assert_eq!((hit.node, hit.point, hit.normal), (near, vec2(22.0, 0.0), -Vec2::X));
    assert_eq!(stage.ray([0.0, 0.0], [21.0, 0.0]), None);

    let all = QueryFilter::ALL;
    for (filter, expected) in
        [(all.sensors(true), sensor), (all.except(near), far), (4.into(), far)]
    {
        let hit = stage.physics.cast_ray(&mut stage.scene, [0.0, 0.0], [100.0, 0.0], filter);
        assert_eq!(hit.unwrap().unwrap().node, expected);
    }
    stage.scene.remove(near).unwrap();
    assert_eq!(stage.ray([0.0, 0.0], [100.0, 0.0]).unwrap().node, far);
    let new = stage.crate_at([40.0, 0.0]);
    stage.run(1);
    assert_eq!(stage.ray([0.0, 0.0], [100.0, 0.0]).unwrap().node, new);
}

#[test]
fn points_and_shapes_find_colliders() {
    let mut stage = Stage::new();
    let block = Node::new().position([50.0, 0.0]).size([20.0, 10.0]).rotation(90.0);
    let block = stage.scene.spawn(block.attach(Collider::of_node()));
    let Stage { scene, physics } = &mut stage;
    let (all, ball) = (QueryFilter::ALL, ColliderShape::Circle(5.0));
    assert_eq!(physics.at_point(scene, [50.0, 9.0], all).unwrap(), [block]);
    assert_eq!(physics.at_point(scene, [59.0, 0.0], all).unwrap(), []);
    assert_eq!(physics.overlapping(scene, &ball, [59.0, 0.0], all).unwrap(), [block]);
    let hit = physics.cast_shape(scene, &ball, [0.0, 0.0], [99.0, 0.0], all).unwrap().unwrap();
    assert_near(hit.distance, 40.0, 0.01);
    assert!(hit.point.distance(vec2(45.0, 0.0)) < 0.1 && hit.normal.x < -0.99, "{hit:?}");

    scene.node_mut(block).unwrap().set_size([20.0, 30.0]);
    physics.step(scene, 0.0).unwrap();
    assert_eq!(physics.at_point(scene, [59.0, 0.0], all).unwrap(), [block]);
}
