//! Finding the nodes in a part of the world.

use twinpipe::prelude::*;

use crate::support::*;

fn in_circle(scene: &Scene, center: [f32; 2], radius: f32) -> Vec<NodeId> {
    scene.nodes_in_circle(center, radius, u32::MAX).collect()
}

#[test]
fn a_node_counts_by_its_own_turned_box_and_its_layers() {
    let mut scene = Scene::new([100, 100]);
    let group = scene.spawn(Node::new().position([50.0, 50.0]).rotation(45.0).scale([2.0, 2.0]));
    let plank = scene.add(group, block(RED, [0.0; 2], [40.0, 2.0]).layers(2)).unwrap();
    assert_eq!(in_circle(&scene, [70.0, 70.0], 0.0), [plank]);
    assert_eq!(in_circle(&scene, [70.0, 30.0], 26.0), []);
    assert_eq!(in_circle(&scene, [70.0, 30.0], 26.5), [plank]);
    let found = |rect, layers| scene.nodes_in_rect(rect, layers).collect::<Vec<_>>();
    assert_eq!(found(Rect::new(60.0, 20.0, 20.0, 20.0), 2), []);
    assert_eq!(found(Rect::new(50.0, 20.0, 30.0, 30.0), 6), [plank]);
    assert_eq!(found(Rect::EVERYTHING, 2), [plank]);
    assert_eq!(found(Rect::EVERYTHING, 5), []);
    assert_eq!(found(Rect::NOTHING, 2), []);
}

#[test]
fn a_bare_box_counts_and_hidden_nodes_lights_and_smoke_do_not() {
    let mut scene = Scene::new([100, 100]);
    let zone = scene.spawn(Node::new().size([10.0, 10.0]));
    let ghost = scene.spawn(block(RED, [0.0; 2], [4.0; 2]).opacity(0.0));
    let pool = scene.spawn(Node::new().visible(false));
    scene.add(pool, block(RED, [0.0; 2], [4.0; 2])).unwrap();
    scene.spawn(Node::with(Light2D::point(50.0)));
    scene.spawn(Node::with(Emitter::new(EmitterSettings::default()).unwrap()));
    scene.advance(1.0);
    assert_eq!(in_circle(&scene, [0.0; 2], 500.0), [zone, ghost]);
    assert_eq!(in_circle(&scene, [f32::NAN; 2], 500.0), []);
    assert_eq!(in_circle(&scene, [0.0; 2], -1.0), []);
}

#[test]
fn a_node_finds_what_it_overlaps_and_is_nearest_to_but_not_its_own_parts() {
    let mut scene = Scene::new([100, 100]);
    let hero = scene.spawn(block(RED, [0.0; 2], [10.0; 2]));
    scene.add(hero, block(RED, [0.0; 2], [4.0; 2])).unwrap();
    let coin = scene.spawn(block(GREEN, [8.0, 0.0], [8.0; 2]));
    let boss = scene.spawn(block(BLUE, [9e4, 0.0], [8.0; 2]).layers(2));
    for touched in scene.nodes_overlapping(hero, 1) {
        assert_eq!((touched, scene.nearest_to(hero, 4.0, 1)), (coin, Some(coin)));
        scene.remove(touched).unwrap();
    }
    assert!(!scene.contains(coin));
    assert_eq!(scene.nodes_overlapping(coin, 1).count(), 0);
    assert_eq!(scene.nearest_to(hero, f32::INFINITY, 3), Some(boss));
    assert_eq!(scene.nearest_to(hero, 8e4, 3), None);
    assert_eq!(scene.nearest([0.0; 2], f32::INFINITY, 4), None);
}

#[test]
fn queries_between_moves_spawns_and_frames_match_a_search_of_every_node() {
    let mut random = fastrand::Rng::with_seed(17);
    let mut point = move |reach: f32| (vec2(random.f32(), random.f32()) - 0.5) * reach;
    let mut scene = Scene::new([100, 100]);
    let crowd = scene.spawn(Node::new().position([7.0, -3.0]));
    let spawn =
        |scene: &mut Scene, at: Vec2| scene.add(crowd, block(RED, at.into(), [6.0; 2])).unwrap();
    let mut ids: Vec<NodeId> = (0..400).map(|_| spawn(&mut scene, point(400.0))).collect();
    let mut renderer = renderer(Pipeline::ALL[0]);
    let mut hits = 0;
    for turn in 0..4000 {
        let index = turn * 7 % ids.len();
        match turn % 500 {
            0 => ids.iter().for_each(|id| _ = scene.node_mut(*id).unwrap().translate(point(9.0))),
            100 | 300 => _ = renderer.render_offscreen(&mut scene, [100, 100]).unwrap(),
            _ if turn % 31 == 0 => {
                scene.remove(ids[index]).unwrap();
                ids[index] = spawn(&mut scene, point(400.0));
            }
            _ if turn % 37 == 0 => {
                _ = scene.node_mut(ids[index]).unwrap().set_position(point(400.0))
            }
            _ => _ = scene.node_mut(ids[index]).unwrap().translate(point(9.0)),
        }
        let center = scene.node(ids[index]).unwrap().world_position() + point(30.0);
        let distance = |id: &NodeId| {
            let Rect { min, max } = scene.node(*id).unwrap().world_bounds();
            center.distance(center.clamp(min, max))
        };
        let mut found = in_circle(&scene, center.into(), 15.0);
        assert!(found.iter().all(|id| distance(id) < 15.01), "turn {turn}");
        assert!(ids.iter().all(|id| distance(id) > 14.99 || found.contains(id)), "turn {turn}");
        hits += found.len();
        found.dedup();
        assert_eq!(found, in_circle(&scene, center.into(), 15.0), "each comes once");
        let least = ids.iter().map(distance).fold(f32::MAX, f32::min);
        assert!(distance(&scene.nearest(center, f32::INFINITY, 1).unwrap()) < least + 0.01);
    }
    assert!(hits > 8000, "{hits}");
}
