//! The tree itself: handles, look-ups, coordinates and prefabs.

use twinpipe::prelude::*;

use crate::support::*;

fn family() -> (Scene, [NodeId; 3]) {
    let mut scene = Scene::new([16.0, 16.0]);
    let ship = scene.spawn(Node::new().name("ship"));
    let unnamed = scene.add(ship, Node::new()).unwrap();
    let flame = scene.add(unnamed, Node::new().name("flame")).unwrap();
    (scene, [ship, unnamed, flame])
}

#[test]
fn nodes_are_found_by_name_and_by_path() {
    let (scene, [ship, unnamed, flame]) = family();
    assert_eq!((scene.find("flame"), scene.find("smoke")), (Some(flame), None));
    assert_eq!(scene.node(flame).unwrap().path(), "ship/#0/flame");
    for id in [scene.root(), ship, unnamed, flame] {
        assert_eq!(scene.find_path(&scene.node(id).unwrap().path()).unwrap(), id);
    }
    assert!(
        matches!(scene.find_path("ship/flame"), Err(SceneError::NotFound { path }) if path == "ship/flame")
    );
}

#[test]
fn a_handle_is_stale_once_its_node_is_gone_even_if_the_slot_is_reused() {
    let (mut scene, [ship, _, flame]) = family();
    scene.remove(ship).unwrap();
    let fresh: Vec<_> = (0..3).map(|_| scene.spawn(Node::new())).collect();
    for stale in [ship, flame, family().1[0]] {
        assert!(matches!(scene.node(stale), Err(SceneError::StaleHandle(id)) if id == stale));
        assert!(scene.node_mut(stale).is_err() && scene.remove(stale).is_err());
        assert!(scene.add(stale, Node::new()).is_err() && scene.reparent(fresh[0], stale).is_err());
    }
    assert_eq!(scene.nodes().map(NodeRef::id).collect::<Vec<_>>(), fresh);
}

#[test]
fn a_cycle_is_refused_and_changes_nothing() {
    let (mut scene, [ship, _, flame]) = family();
    let error = scene.reparent(ship, flame).unwrap_err();
    assert!(
        matches!(&error, SceneError::Cycle { node, parent } if node == "ship" && parent == "ship/#0/flame")
    );
    assert!(matches!(scene.reparent(flame, flame), Err(SceneError::Cycle { .. })));
    assert!(matches!(scene.remove(scene.root()), Err(SceneError::Root)));
    assert_eq!(scene.find_path("ship/#0/flame").unwrap(), flame);
}

#[test]
fn coordinates_convert_both_ways_between_frames() {
    let (mut scene, [ship, unnamed, flame]) = family();
    scene.node_mut(ship).unwrap().set_position([10.0, 20.0]).set_rotation(90.0);
    scene.node_mut(unnamed).unwrap().set_scale([2.0, 3.0]).set_skew([45.0, 0.0]);
    scene.node_mut(flame).unwrap().set_position([1.0, 0.0]);
    let node = scene.node(flame).unwrap();
    assert!(node.to_world([0.0, 1.0]).abs_diff_eq(vec2(7.0, 24.0), 1e-5));
    assert!(node.to_local([7.0, 24.0]).unwrap().abs_diff_eq(vec2(0.0, 1.0), 1e-5));
    scene.node_mut(ship).unwrap().set_scale([0.0, 1.0]);
    assert_eq!(scene.node(flame).unwrap().to_local([0.0, 0.0]), None);
}

#[test]
fn asking_for_the_wrong_drawable_names_both_kinds() {
    let (mut scene, [ship, ..]) = family();
    let message = scene.node_mut(ship).unwrap().get_mut::<Sprite>().unwrap_err().to_string();
    assert_eq!(message, "`ship` draws nothing, not a sprite");
}

#[test]
fn siblings_keep_their_order_through_many_removals() {
    let mut scene = Scene::new([8.0, 8.0]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut expected = Vec::new();
    for _ in 0..2000 {
        match random.u8(..5) {
            0 | 1 if !expected.is_empty() => {
                scene.remove(expected.remove(random.usize(..expected.len()))).unwrap()
            }
            _ => expected.push(scene.spawn(Node::new())),
        }
    }
    assert_eq!(scene.node(scene.root()).unwrap().children().collect::<Vec<_>>(), expected);
    assert_eq!(scene.node(expected[77]).unwrap().path(), "#77");
}

#[test]
fn an_instance_draws_at_once_with_its_siblings_in_order() {
    let mut prefab = Prefab::new(Node::new().attach(7u8));
    let arm = prefab.add(Prefab::ROOT, Node::new().name("arm")).unwrap();
    prefab.add(arm, block(GREEN, [2.0, 2.0], [4.0, 4.0]).z_index(1)).unwrap();
    prefab.add(arm, block(RED, [2.0, 2.0], [4.0, 4.0])).unwrap();
    for mut renderer in renderers() {
        let mut scene = Scene::new([16.0, 16.0]);
        for step in 0..4u8 {
            let copy = match scene.find_path("#0").ok() {
                Some(first) if step % 2 == 1 => scene.duplicate(scene.root(), first),
                _ => scene.instantiate(scene.root(), &prefab),
            };
            let mut copy = scene.node_mut(copy.unwrap()).unwrap();
            assert_eq!(
                copy.set_position([f32::from(step) * 4.0, 0.0]).read().attached(),
                Some(&7u8)
            );
            assert_eq!(
                count(&renderer.capture(&mut scene).unwrap(), |color| color == GREEN),
                16 * usize::from(step + 1)
            );
        }
    }
}

#[test]
fn many_nodes_move_in_one_call_until_a_stale_handle() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([32.0, 32.0]);
        let ids: Vec<_> =
            (0..1000).map(|_| scene.spawn(block(RED, [-9.0, 0.0], [1.0, 1.0]))).collect();
        renderer.capture(&mut scene).unwrap();
        scene.remove(ids[900]).unwrap();
        let places = (0..).map(|index: u16| vec2((index % 32).into(), (index / 32).into()) + 0.5);
        let moved = scene.set_positions(ids.iter().copied().zip(places));
        assert!(matches!(moved, Err(SceneError::StaleHandle(id)) if id == ids[900]));
        assert_eq!(count(&renderer.capture(&mut scene).unwrap(), |color| color == RED), 900);
    }
}
