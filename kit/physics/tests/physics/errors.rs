//! What is refused, and that the rest goes on.

use crate::stage::*;

const NAN: f32 = f32::NAN;

/// What a step says of a node. It says so once, and steps another all the same.
fn fault(node: Node) -> Error {
    let mut stage = Stage::new();
    stage.scene.spawn(node.name("odd"));
    let sound = stage.crate_at([500.0, 0.0]);
    let error = stage.physics.step(&mut stage.scene, TICK).unwrap_err();
    assert!(error.to_string().contains("`odd`"), "{error}");
    assert!(stage.at(sound).y < 0.0);
    stage.run(2);
    error
}

#[test]
fn a_bad_collider_is_named() {
    let colliders = [
        (Collider::rect([0.0, 1.0]), "width"),
        (Collider::capsule([1.0, -1.0]), "height"),
        (Collider::circle(NAN), "radius"),
        (Collider::circle(1.0).offset([f32::INFINITY, 0.0]), "offset"),
        (Collider::circle(1.0).density(-1.0), "density"),
        (Collider::polygon(Vec::<Vec2>::new()), "no area"),
        (Collider::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "no area"),
        (Collider::polygon([[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 5.0]]), "crosses"),
        (Collider::polygon([[0.0, 0.0], [NAN, 1.0], [2.0, 0.0]]), "coordinate"),
        (Collider::polyline([[1.0, 1.0], [1.0, 1.0]]), "two points"),
        (Collider::of_node(), "box"),
    ];
    for (collider, word) in colliders {
        let error = fault(Node::new().attach(Body::dynamic()).attach(collider));
        assert!(
            matches!(&error, Error::InvalidCollider { why, .. } if why.contains(word)),
            "{error}"
        );
    }
}

#[test]
fn a_bad_body_character_or_place_is_named() {
    let ball = || Node::new().attach(Collider::circle(1.0));
    let body = fault(ball().attach(Body::dynamic().damping(-1.0)));
    assert!(matches!(body, Error::InvalidBody { .. }));
    let character = fault(ball().attach(Character::default().max_slope(NAN)));
    assert!(matches!(character, Error::InvalidCharacter { .. }));
    for node in [ball().position([NAN, 0.0]), ball().rotation(NAN), ball().scale([1e30, 1.0])] {
        assert!(matches!(fault(node.attach(Body::dynamic())), Error::InvalidPlace { .. }));
    }
}

#[test]
fn a_body_that_is_given_a_bad_place_goes_on_from_its_last() {
    let mut stage = Stage::with_floor();
    let falling = stage.crate_at([5.0, 50.0]);
    stage.run(1);
    stage.node(falling).set_position([NAN, 0.0]).set_rotation(NAN);
    assert!(matches!(stage.physics.step(&mut stage.scene, TICK), Err(Error::InvalidPlace { .. })));
    stage.run(60);
    assert!(stage.at(falling).distance(vec2(5.0, 8.0)) < 0.3, "{}", stage.at(falling));
}

#[test]
fn a_node_may_grow_from_nothing() {
    let mut stage = Stage::with_floor();
    let growing = stage.crate_at([0.0, 20.0]);
    stage.node(growing).set_scale([0.0, 0.0]);
    stage.run(1);
    stage.scene.run(growing, Action::scale_to(0.3, [2.0, 2.0])).unwrap();
    stage.run(120);
    assert_near(stage.at(growing).y, 16.0, 0.25);
}

#[test]
fn bad_calls_are_refused() {
    let mut stage = Stage::new();
    let [body, gone] = [0.0, 50.0].map(|x| stage.crate_at([x, 0.0]));
    let bare = stage.scene.spawn(Node::new().name("bare"));
    stage.scene.remove(gone).unwrap();
    let Stage { scene, physics } = &mut stage;
    assert_eq!(physics.velocity(scene, gone), Err(Error::StaleHandle(gone)));
    let no_body = Error::NoBody { node: "bare".into() };
    assert_eq!(physics.set_velocity(scene, bare, Vec2::X), Err(no_body));
    assert!(matches!(physics.character(scene, body), Err(Error::NoCharacter { .. })));
    let impulse = physics.apply_impulse(scene, body, [NAN, 0.0]);
    assert!(matches!(impulse, Err(Error::InvalidMotion { .. })));
    assert!(matches!(
        physics.join(scene, body, body, Joint::Weld),
        Err(Error::InvalidJoint { .. })
    ));
    let ray = physics.cast_ray(scene, [NAN, 0.0], Vec2::X, QueryFilter::ALL);
    assert!(matches!(ray, Err(Error::InvalidQuery { .. })));
    for seconds in [NAN, -1.0, f32::INFINITY] {
        assert!(matches!(physics.step(scene, seconds), Err(Error::InvalidStep { .. })));
    }
    physics.step(scene, 1e30).unwrap();
    assert_near(stage.velocity(body).y, -980.0 * MAX_STEP_SECONDS, 1.0);
}

#[test]
fn no_polygon_on_a_small_grid_panics() {
    let mut seed = 1u32;
    let mut coordinate = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 30) as f32 * 10.0
    };
    let mut accepted = 0;
    for count in (3..9).cycle().take(3000) {
        let points: Vec<_> = (0..count).map(|_| [coordinate(), coordinate()]).collect();
        let mut stage = Stage::with_floor();
        let odd = stage.body([0.0, 0.0], Body::dynamic(), Collider::polygon(points));
        accepted += usize::from(stage.physics.step(&mut stage.scene, TICK).is_ok());
        assert!(stage.at(odd).is_finite());
    }
    assert!((500..2500).contains(&accepted), "{accepted}");
}
