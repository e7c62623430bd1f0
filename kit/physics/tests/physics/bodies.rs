//! Bodies and their nodes follow each other.

use crate::stage::*;

#[test]
fn a_body_falls_rests_and_sleeps() {
    let mut stage = Stage::with_floor();
    let falling = stage.crate_at([0.0, 200.0]);
    stage.run(30);
    assert_near(stage.velocity(falling).y, -490.0, 0.1);
    stage.run(120);
    assert_near(stage.at(falling).y, 8.0, 0.25);
    let handle = stage.physics.rapier_body(falling).unwrap();
    assert!(stage.physics.rapier().bodies[handle].is_sleeping());

    stage.physics.gravity = vec2(0.0, 100.0);
    stage.run(60);
    assert!(stage.at(falling).y > 50.0);
}

#[test]
fn stacks_of_small_and_large_crates_stand() {
    for size in [8.0, 100.0] {
        let mut stage = Stage::with_floor();
        let mut add = |y| stage.body([0.0, y], Body::dynamic(), Collider::rect([size, size]));
        let stack: Vec<_> = (0..6).map(|level| add(size * (level as f32 + 0.5))).collect();
        stage.run(240);
        assert!(stage.at(stack[5]).distance(vec2(0.0, size * 5.5)) < 2.0, "{}", stage.at(stack[5]));
    }
}

#[test]
fn moving_a_node_teleports_its_body_and_attaching_again_keeps_its_velocity() {
    let mut stage = Stage::new();
    let body = Body::dynamic().gravity_scale(0.0);
    let ball = stage.body([0.0, 0.0], body.velocity([60.0, 0.0]), Collider::circle(4.0));
    stage.run(10);
    stage
        .node(ball)
        .set_position([500.0, 7.0])
        .attach(body.ccd(true))
        .attach(Collider::circle(9.0));
    stage.run(1);
    assert!(stage.at(ball).distance(vec2(501.0, 7.0)) < 1e-3);
    stage.node(ball).detach::<Body>();
    stage.run(5);
    assert_near(stage.at(ball).x, 501.0, 1e-3);
    assert_eq!(stage.physics.rapier().bodies.len(), 0);
    assert_near(stage.ray([400.0, 7.0], [600.0, 7.0]).unwrap().point.x, 492.0, 1e-2);
}

#[test]
fn removing_a_node_or_its_ancestor_removes_its_body() {
    let mut stage = Stage::new();
    let group = stage.scene.spawn(Node::new());
    let inner = stage.crate_at([0.0, 0.0]);
    stage.scene.reparent(inner, group).unwrap();
    let floor = stage.scenery([100.0, -10.0], Collider::rect([40.0, 20.0]));
    let sleeper = stage.crate_at([100.0, 8.0]);
    stage.run(90);
    stage.scene.remove(group).unwrap();
    stage.scene.remove(floor).unwrap();
    stage.run(30);
    let rapier = stage.physics.rapier();
    assert_eq!((rapier.bodies.len(), rapier.colliders.len()), (1, 1));
    assert!(stage.at(sleeper).y < -50.0);
}

#[test]
fn a_body_under_a_turned_scaled_and_mirrored_parent_moves_in_the_world() {
    let mut stage = Stage::with_floor();
    let parent = Node::new().position([50.0, 100.0]).rotation(30.0).scale([-2.0, 2.0]);
    let parent = stage.scene.spawn(parent);
    let ball = Node::new().attach(Body::dynamic().angular_velocity(90.0));
    let ball = stage.scene.add(parent, ball).unwrap();
    stage.scene.add(ball, Node::new().attach(Collider::circle(5.0).friction(0.0))).unwrap();
    stage.run(10);
    assert_near(stage.at(ball).x, 50.0, 1e-3);
    assert_near(stage.scene.node(ball).unwrap().rotation(), -15.0, 0.01);
    stage.run(100);
    assert_near(stage.at(ball).y, 10.0, 0.25);

    let before = stage.at(ball);
    stage.node(parent).translate([300.0, 0.0]);
    stage.run(1);
    assert_near(stage.at(ball).x, before.x + 300.0, 1.0);
}

#[test]
fn a_body_under_another_keeps_its_own_course() {
    let mut stage = Stage::with_floor();
    let flying = Body::dynamic().gravity_scale(0.0).velocity([60.0, 0.0]).angular_velocity(45.0);
    let ship = stage.body([0.0, 100.0], flying, Collider::circle(4.0));
    let cargo = stage.crate_at([0.0, -50.0]);
    stage.scene.reparent(cargo, ship).unwrap();
    stage.run(180);
    assert!(stage.at(cargo).distance(vec2(0.0, 8.0)) < 0.3, "{}", stage.at(cargo));
    assert_near(stage.at(ship).x, 180.0, 0.01);
}

#[test]
fn a_collider_belongs_to_the_nearest_body_above_it() {
    let mut stage = Stage::new();
    let group = stage.scene.spawn(Node::new());
    let part = Node::new().position([30.0, 0.0]).attach(Collider::rect([10.0, 10.0]));
    let part = stage.scene.add(group, part).unwrap();
    stage.run(1);
    assert_eq!(stage.ray([30.0, 50.0], [30.0, 0.0]).unwrap().body, part);
    stage.node(group).attach(Body::dynamic().gravity_scale(0.0));
    assert_near(stage.physics.mass(&stage.scene, group).unwrap(), 100.0, 1e-3);
    stage.node(group).set_scale([-1.0, 1.0]);
    stage.run(1);
    assert_eq!(stage.ray([-30.0, 50.0], [-30.0, 0.0]).unwrap().body, group);
    stage.scene.reparent(part, stage.scene.root()).unwrap();
    assert_eq!(stage.ray([30.0, 50.0], [30.0, 0.0]).unwrap().body, part);
}

#[test]
fn flipping_a_symmetric_body_rebuilds_nothing() {
    for figure in figures() {
        let mut stage = Stage::with_floor();
        let hero = stage.hero([0.0, 1.0], figure);
        let handles = |stage: &Stage| -> Vec<_> {
            stage.physics.rapier().colliders.iter().map(|(handle, _)| handle).collect()
        };
        let before = (handles(&stage), stage.at(hero));
        stage.node(hero).set_scale([-1.0, 1.0]);
        stage.run(1);
        assert_eq!((handles(&stage), stage.at(hero)), before);
        assert_eq!(stage.physics.contacts(), []);
    }
}

#[test]
fn a_new_node_can_be_pushed_before_any_step() {
    let mut stage = Stage::new();
    stage.physics.gravity = Vec2::ZERO;
    let pushed = stage.crate_at([0.0, 0.0]);
    stage.physics.apply_impulse(&stage.scene, pushed, [256.0 * 30.0, 0.0]).unwrap();
    stage.physics.apply_force(&stage.scene, pushed, [0.0, 256.0 * 600.0]).unwrap();
    assert_eq!(stage.velocity(pushed), vec2(30.0, 0.0));
    stage.run(3);
    assert!(stage.velocity(pushed).distance(vec2(30.0, 10.0)) < 1e-3);
    let point = stage.at(pushed) + vec2(8.0, 0.0);
    stage.physics.apply_impulse_at(&stage.scene, pushed, [0.0, 1000.0], point).unwrap();
    assert_near(stage.physics.angular_velocity(&stage.scene, pushed).unwrap(), 41.96, 0.01);

    let bare = stage.scene.spawn(Node::new().attach(Body::dynamic()));
    stage.physics.gravity = vec2(0.0, -60.0);
    stage.run(1);
    assert_near(stage.velocity(bare).y, -1.0, 1e-4);
}

#[test]
fn a_kinematic_body_follows_its_velocity_and_carries_a_crate() {
    let mut stage = Stage::new();
    let belt = stage.body([0.0, -5.0], Body::kinematic(), Collider::rect([200.0, 10.0]));
    let load = stage.crate_at([0.0, 8.0]);
    stage.run(90);
    stage.scene.run(belt, Action::move_by(2.0, [100.0, 0.0])).unwrap();
    stage.run(120);
    assert_near(stage.at(load).x, 100.0, 4.0);
    stage.set_velocity(belt, [0.0, 30.0]);
    stage.run(60);
    assert_near(stage.at(belt).y, 25.0, 0.01);
    assert_near(stage.at(load).y, 38.0, 0.3);
}

#[test]
fn a_pause_freezes_bodies_and_keeps_their_velocities() {
    let mut stage = Stage::new();
    let [frozen, free] = [0.0, 50.0].map(|x| stage.crate_at([x, 0.0]));
    stage.run(10);
    let before = (stage.at(frozen), stage.velocity(frozen));
    stage.step(0.0);
    assert_eq!(stage.at(free).y, before.0.y);
    stage.node(frozen).set_paused(true);
    stage.run(10);
    assert_eq!((stage.at(frozen), stage.velocity(frozen)), before);
    let later = stage.at(free).y;
    stage.node(frozen).set_paused(false);
    stage.run(10);
    assert_near(stage.at(frozen).y, later, 1e-3);
}

#[test]
fn a_long_step_is_many_short_ones() {
    let heights = [1, 6].map(|ticks| {
        let mut stage = Stage::new();
        let falling = stage.crate_at([0.0, 0.0]);
        (0..12 / ticks).for_each(|_| stage.step(TICK * ticks as f32));
        stage.at(falling).y
    });
    assert_near(heights[0], heights[1], 1e-3);
}

#[test]
fn a_replay_gives_the_same_bits() {
    let mut start = Stage::with_floor();
    let hero = Node::new().position([-90.0, 1.0]).attach(Character::default());
    let hero = start.scene.spawn(hero.attach(Collider::circle(8.0).offset([0.0, 8.0])));
    let mut add = |n: u32| start.crate_at([(n * 37 % 100) as f32, 20.0 + 9.0 * n as f32]);
    let crates: Vec<_> = (0..60).map(&mut add).collect();
    let mut physics = Physics::default();
    let [first, second] = [(); 2].map(|()| {
        let mut stage = Stage { scene: start.scene.clone(), physics: std::mem::take(&mut physics) };
        let mut contacts = Vec::new();
        for frame in 0..200 {
            if frame % 10 == 9 {
                stage.scene.remove(crates[frame / 10]).unwrap();
            }
            stage.walk(hero, 90.0);
            contacts.extend_from_slice(stage.physics.contacts());
        }
        let places: Vec<_> = stage.scene.nodes().map(|n| (n.position(), n.rotation())).collect();
        physics = stage.physics;
        (places, contacts)
    });
    assert!(first.1.len() > 100);
    assert!(first == second);
}

#[test]
fn joints_hold_bodies_together() {
    let spring = Joint::Spring { length: 50.0, frequency: 5.0, damping: 1.0 };
    for joint in [Joint::Pin(Vec2::ZERO), Joint::Weld, Joint::Rope(50.0), spring] {
        let mut stage = Stage::new();
        let hook = stage.scene.spawn(Node::new().attach(Body::fixed()));
        let weight = stage.crate_at([30.0, -40.0]);
        let id = stage.physics.join(&stage.scene, hook, weight, joint).unwrap();
        stage.run(40);
        assert_near(stage.at(weight).length(), 50.0, 1.5);
        assert_eq!(stage.at(weight).x > 29.0, joint == Joint::Weld);
        assert!(stage.physics.unjoin(id) && !stage.physics.unjoin(id));
        stage.run(60);
        assert!(stage.at(weight).y < -300.0);
    }
}

#[test]
fn a_concave_polygon_holds_a_ball() {
    let mut stage = Stage::new();
    let cup = [[-30.0, 40.0], [-20.0, 0.0], [20.0, 0.0], [30.0, 40.0], [40.0, -9.0], [-40.0, -9.0]];
    stage.scenery([0.0, 0.0], Collider::polygon(cup));
    let ball = stage.body([0.0, 90.0], Body::dynamic(), Collider::circle(5.0));
    stage.run(90);
    assert_near(stage.at(ball).y, 5.0, 0.25);
}

#[test]
fn a_crate_passes_up_through_a_one_way_platform_and_lands_on_it() {
    for speed in [450.0, 900.0] {
        let mut stage = Stage::new();
        stage.scenery([0.0, 50.0], Collider::rect([100.0, 8.0]).one_way(true));
        let thrown = stage.crate_at([0.0, 0.0]);
        stage.set_velocity(thrown, [0.0, speed]);
        stage.run(200);
        assert_near(stage.at(thrown).y, 62.0, 0.25);
    }
}

#[test]
fn a_crate_slides_over_the_joints_of_a_polyline() {
    let mut stage = Stage::new();
    let points = (-2..60).map(|index| [index as f32 * 16.0, 0.0]);
    stage.scenery([0.0, 0.0], Collider::polyline(points).friction(0.0));
    let ice = Collider::rect([14.0, 14.0]).friction(0.0);
    let slider = stage.body([0.0, 7.0], Body::dynamic().velocity([200.0, 0.0]), ice);
    stage.run(200);
    assert_near(stage.velocity(slider).x, 200.0, 0.5);
    assert_near(stage.at(slider).y, 7.0, 0.25);
}

#[test]
fn a_spinning_node_has_its_bodys_angle_and_counts_its_turns() {
    let mut stage = Stage::new();
    let wheel =
        stage.body([0.0, 0.0], Body::dynamic().angular_velocity(-100.0), Collider::circle(9.0));
    for _ in 0..300 {
        stage.run(1);
        let body = &stage.physics.rapier().bodies[stage.physics.rapier_body(wheel).unwrap()];
        let apart =
            stage.scene.node(wheel).unwrap().rotation() - body.rotation().angle().to_degrees();
        assert_near(apart, (apart / 360.0).round() * 360.0, 1e-4);
    }
    assert_near(stage.scene.node(wheel).unwrap().rotation(), -500.0, 0.1);
}
