//! Random edits leave the world as a new one would be built.

use std::collections::BTreeSet;

use crate::stage::*;

struct Dice(u32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 16) as usize % count
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.below(80) as f32, self.below(80) as f32)
    }
}

fn edit(stage: &mut Stage, dice: &mut Dice) {
    let nodes: Vec<_> = stage.scene.nodes().map(|node| node.id()).collect();
    let [node, other] = [(); 2].map(|()| nodes[dice.below(nodes.len())]);
    let bodies = [Body::dynamic(), Body::fixed(), Body::kinematic()];
    let colliders = [
        Collider::circle(6.0),
        Collider::rect([20.0, 8.0]).one_way(true),
        Collider::capsule([8.0, 20.0]).sensor(true),
        Collider::polygon([[0.0, 0.0], [20.0, 0.0], [6.0, 6.0], [0.0, 20.0]]),
        Collider::polyline([[0.0, 0.0], [9.0, 0.0], [20.0, 9.0]]),
    ];
    match dice.below(16) {
        0..3 => _ = stage.node(node).attach(colliders[dice.below(5)].clone()),
        3 | 4 => _ = stage.node(node).attach(bodies[dice.below(3)]),
        5 => _ = stage.node(node).attach(Character::default()),
        6 => _ = stage.node(node).detach::<Body>().detach::<Character>(),
        7 => _ = stage.node(node).detach::<Collider>(),
        8 => _ = stage.node(node).set_position(dice.point()).set_rotation(dice.point().x),
        9 => _ = stage.node(node).set_scale([[1.0, -1.0][dice.below(2)], 1.0]),
        10 => _ = stage.node(node).set_paused(dice.below(4) == 0),
        // These refuse a cycle, and a node with no body.
        11 => _ = stage.scene.reparent(node, other),
        12 => _ = stage.physics.set_velocity(&stage.scene, node, dice.point()),
        13 => _ = stage.physics.join(&stage.scene, node, other, Joint::Rope(200.0)),
        14 => _ = stage.ray([0.0, 0.0], [90.0, 90.0]),
        _ => stage.scene.remove(node).unwrap(),
    }
}

/// The middle of each collider's box.
fn middles(physics: &Physics) -> Vec<Vec2> {
    let boxes = physics.rapier().colliders.iter().map(|(_, collider)| collider.compute_aabb());
    boxes.map(|bounds| Vec2::from(bounds.center().to_array())).collect()
}

#[test]
fn bodies_and_nodes_stay_in_step_and_every_contact_ends() {
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let mut stage = Stage::new();
        stage.physics.gravity = vec2(0.0, -100.0);
        let mut open = BTreeSet::new();
        for frame in 0..=150 {
            for _ in 0..4 {
                while stage.scene.node_count() < 12 {
                    stage.crate_at(dice.point().into());
                }
                edit(&mut stage, &mut dice);
            }
            if frame == 150 {
                stage.scene.remove_children(stage.scene.root()).unwrap();
            }
            // A kinematic body under another catches up in the second step.
            for seconds in [[0.0, TICK, TICK, 2.0 * TICK][dice.below(4)], 0.0] {
                stage.step(seconds);
                for &Contact { phase, node, other, sensor, .. } in stage.physics.contacts() {
                    let key = (node.min(other), node.max(other), sensor);
                    let is_begun = phase == ContactPhase::Began;
                    assert!(if is_begun { open.insert(key) } else { open.remove(&key) });
                }
            }
            let mut fresh = Physics::default();
            fresh.step(&mut stage.scene.clone(), 0.0).unwrap();
            let (kept, built) = (middles(&stage.physics), middles(&fresh));
            assert_eq!(kept.len(), built.len(), "seed {seed}, frame {frame}");
            assert_eq!(stage.physics.rapier().bodies.len(), fresh.rapier().bodies.len());
            for middle in built {
                let is_kept = kept.iter().any(|kept| kept.distance(middle) < 0.05);
                assert!(is_kept, "{middle}, seed {seed}, frame {frame}");
            }
        }
        assert_eq!(open.len(), 0);
    }
}
