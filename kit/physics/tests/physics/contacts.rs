//! What touches what.

use crate::stage::*;

/// The contacts of a node over some steps.
fn record(stage: &mut Stage, node: NodeId, steps: usize) -> Vec<Contact> {
    let mut found = Vec::new();
    for _ in 0..steps {
        stage.run(1);
        found.extend(stage.physics.contacts().iter().filter_map(|c| c.seen_from(node)));
    }
    found
}

#[test]
fn a_landing_begins_a_contact_and_a_removal_ends_it_even_in_a_pause() {
    let mut stage = Stage::new();
    let floor = stage.scenery([0.0, -10.0], Collider::rect([100.0, 20.0]));
    let falling = stage.crate_at([0.0, 53.0]);
    let [landing] = record(&mut stage, falling, 90)[..] else { panic!("not one contact") };
    assert_eq!((landing.phase, landing.other, landing.sensor), (ContactPhase::Began, floor, false));
    assert!(landing.normal.unwrap().distance(Vec2::Y) < 1e-3);
    assert_near(landing.impulse / 256.0, 300.0, 40.0);
    assert_eq!(stage.physics.touching(floor)[0].other, falling);

    stage.node(falling).attach(Collider::rect([16.0, 16.0]).friction(0.1));
    assert_eq!(record(&mut stage, falling, 5), []);
    stage.scene.remove(falling).unwrap();
    stage.step(0.0);
    assert_eq!(stage.physics.ended(floor)[0].other, falling);
    assert_eq!(stage.physics.touching(floor), []);
}

#[test]
fn a_sensor_notices_bodies_of_every_kind_and_stops_none() {
    let ball = || Node::new().position([-30.0, 0.0]).attach(Collider::circle(4.0));
    let kinds = [Body::dynamic(), Body::kinematic()].map(|body| ball().attach(body));
    for node in kinds.into_iter().chain([ball().attach(Character::default())]) {
        let mut stage = Stage::new();
        stage.physics.gravity = Vec2::ZERO;
        let coin = stage.scenery([0.0, 0.0], Collider::circle(4.0).sensor(true));
        let mover = stage.scene.spawn(node);
        stage.set_velocity(mover, [60.0, 0.0]);
        let seen: Vec<_> =
            record(&mut stage, coin, 60).iter().map(|c| (c.phase, c.other, c.sensor)).collect();
        assert_eq!(seen, [(ContactPhase::Began, mover, true), (ContactPhase::Ended, mover, true)]);
        assert_near(stage.at(mover).x, 30.0, 0.01);
    }
}

#[test]
fn a_sensor_notices_a_character_that_has_long_stood_still() {
    let mut stage = Stage::with_floor();
    let hero = stage.hero([0.0, 1.0], figures()[0].clone());
    stage.run(200);
    let blast = stage.scenery([100.0, 10.0], Collider::circle(9.0).sensor(true));
    stage.run(1);
    stage.node(blast).set_position([0.0, 10.0]);
    stage.run(1);
    assert_eq!(stage.physics.began(blast)[0].other, hero);
}

#[test]
fn a_character_touches_scenery() {
    let mut stage = Stage::new();
    let floor = stage.scenery([0.0, -10.0], Collider::rect([100.0, 20.0]));
    let hero = stage.hero([0.0, 1.0], figures()[1].clone());
    let [touch] = stage.physics.touching(hero)[..] else { panic!("not one contact") };
    assert_eq!((touch.other, touch.normal), (floor, Some(Vec2::Y)));
    stage.set_velocity(hero, [0.0, 200.0]);
    let phases: Vec<_> = record(&mut stage, hero, 60).iter().map(|c| c.phase).collect();
    assert_eq!(phases, [ContactPhase::Ended, ContactPhase::Began]);
    stage.scene.remove(hero).unwrap();
    stage.run(1);
    assert_eq!(stage.physics.ended(floor).len(), 1);
}

#[test]
fn groups_let_bodies_and_characters_through() {
    let mut stage = Stage::with_floor();
    stage.scenery([0.0, 50.0], Collider::rect([200.0, 10.0]).groups(2));
    let ghost = stage.body([50.0, 70.0], Body::dynamic(), Collider::circle(4.0).collides_with(1));
    let solid = stage.crate_at([-50.0, 70.0]);
    let hero = stage.hero([0.0, 70.0], figures()[0].clone().collides_with(1));
    stage.run(30);
    assert_eq!([ghost, solid, hero].map(|node| stage.at(node).y.round()), [4.0, 63.0, 0.0]);
}
